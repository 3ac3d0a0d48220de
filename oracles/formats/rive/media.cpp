#include "oracles/formats/rive/media.hpp"

#include <freetype/freetype.h>

#include <memory>
#include <set>

#include "oracles/io/unicode.hpp"

namespace animaudit::rive {
namespace {

bool is_never_drawn(char32_t c) {
  return c <= 0x20 || (c >= 0x7F && c <= 0xA0) || c == 0xAD || (c >= 0x2000 && c <= 0x200F) ||
         (c >= 0x2028 && c <= 0x202F) || (c >= 0x2060 && c <= 0x206F) || (c >= 0xFE00 && c <= 0xFE0F) || c == 0xFEFF;
}

}  // namespace

std::optional<std::u32string> missing_glyphs(std::string_view font, std::string_view text) {
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
  // Closing the library closes its faces.
  const std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> owner(library, FT_Done_FreeType);
  FT_Face face = nullptr;
  if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(font.data()), static_cast<FT_Long>(font.size()), 0,
                         &face) != 0)
    return std::nullopt;
  std::set<char32_t> seen;
  std::u32string missing;
  while (!text.empty()) {
    const auto character = unicode::take_code_point(text);
    if (character && !is_never_drawn(*character) && seen.insert(*character).second &&
        FT_Get_Char_Index(face, *character) == 0)
      missing += *character;
  }
  return missing;
}

}  // namespace animaudit::rive
