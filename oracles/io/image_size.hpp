#pragma once

// Measures an image without decoding it.

#include <cstdint>
#include <optional>
#include <string_view>

namespace animaudit::io {

struct ImageSize {
  std::uint32_t width = 0;
  std::uint32_t height = 0;

  double decoded_bytes() const { return 4.0 * width * height; }
};

/// From the header of a PNG, JPEG or WebP.
std::optional<ImageSize> image_size(std::string_view bytes);

}  // namespace animaudit::io
