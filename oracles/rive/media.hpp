#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// The images and fonts that a file embeds.
namespace animaudit::rive {

struct ImageSize {
  std::uint32_t width = 0;
  std::uint32_t height = 0;

  double decoded_bytes() const { return 4.0 * width * height; }
};

/// From the header of a PNG, JPEG or WebP.
std::optional<ImageSize> image_size(std::string_view bytes);

/// The characters of UTF-8 `text` that the font has no glyph for, each once. Nothing if it is no font. Spaces,
/// controls and other characters that are never drawn do not count.
std::optional<std::u32string> missing_glyphs(std::string_view font, std::string_view text);

}  // namespace animaudit::rive
