#pragma once

// Decodes an image, to tell whether two files show the same.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace animaudit::io {

struct DecodedImage {
  /// Of its pixels, so that packing it again without loss changes nothing. Of its bytes if it cannot be decoded.
  std::string digest;
  std::size_t width = 0;
  std::size_t height = 0;
  std::vector<std::uint8_t> rgba;  ///< empty if it cannot be decoded
};

/// Decodes PNG, JPEG and WebP of up to 8192 x 8192 pixels.
DecodedImage decode_image(std::string_view bytes);

}  // namespace animaudit::io
