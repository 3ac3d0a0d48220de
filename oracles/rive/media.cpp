#include "oracles/rive/media.hpp"

#include <freetype/freetype.h>

#include <memory>
#include <set>

#include "oracles/io/unicode.hpp"

namespace animaudit::rive {
namespace {

/// Bytes past the end read as 0.
std::uint32_t number_at(std::string_view bytes, std::size_t at, unsigned count, bool is_big_endian) {
  std::uint32_t value = 0;
  for (unsigned i = 0; i < count && at + i < bytes.size(); ++i)
    value |= std::uint32_t{static_cast<unsigned char>(bytes[at + i])} << (8 * (is_big_endian ? count - 1 - i : i));
  return value;
}

std::optional<ImageSize> jpeg_size(std::string_view bytes) {
  for (std::size_t at = 2; at + 9 <= bytes.size() && bytes[at] == '\xFF';) {
    const std::uint32_t marker = number_at(bytes, at + 1, 1, true);
    const bool starts_frame = marker >= 0xC0 && marker <= 0xCF && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
    if (starts_frame) return ImageSize{number_at(bytes, at + 7, 2, true), number_at(bytes, at + 5, 2, true)};
    at += marker == 0xFF ? 1 : 2 + number_at(bytes, at + 2, 2, true);
  }
  return std::nullopt;
}

std::optional<ImageSize> webp_size(std::string_view bytes) {
  const std::string_view chunk = bytes.substr(12, 4);
  const auto little = [&](std::size_t at, unsigned count) { return number_at(bytes, at, count, false); };
  constexpr std::uint32_t fourteen_bits = 0x3FFF;
  if (chunk == "VP8X") return ImageSize{little(24, 3) + 1, little(27, 3) + 1};
  if (chunk == "VP8L")
    return ImageSize{(little(21, 4) & fourteen_bits) + 1, ((little(21, 4) >> 14U) & fourteen_bits) + 1};
  if (chunk == "VP8 ") return ImageSize{little(26, 2) & fourteen_bits, little(28, 2) & fourteen_bits};
  return std::nullopt;
}

bool is_never_drawn(char32_t c) {
  return c <= 0x20 || (c >= 0x7F && c <= 0xA0) || c == 0xAD || (c >= 0x2000 && c <= 0x200F) ||
         (c >= 0x2028 && c <= 0x202F) || (c >= 0x2060 && c <= 0x206F) || (c >= 0xFE00 && c <= 0xFE0F) || c == 0xFEFF;
}

}  // namespace

std::optional<ImageSize> image_size(std::string_view bytes) {
  if (bytes.size() < 25) return std::nullopt;
  if (bytes.starts_with("\x89PNG\r\n\x1a\n"))
    return ImageSize{number_at(bytes, 16, 4, true), number_at(bytes, 20, 4, true)};
  if (bytes.starts_with("\xFF\xD8")) return jpeg_size(bytes);
  if (bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP") return webp_size(bytes);
  return std::nullopt;
}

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
