#pragma once

#include <optional>
#include <string_view>

// The fonts that a file embeds.
namespace animaudit::rive {

/// The characters of UTF-8 `text` that the font has no glyph for, each once. Nothing if it is no font. Spaces,
/// controls and other characters that are never drawn do not count.
std::optional<std::u32string> missing_glyphs(std::string_view font, std::string_view text);

}  // namespace animaudit::rive
