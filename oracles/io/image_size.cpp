#include "oracles/io/image_size.hpp"

#include <stb_image.h>
#include <webp/decode.h>

namespace animaudit::io {

std::optional<ImageSize> image_size(std::string_view bytes) {
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  int width = 0;
  int height = 0;
  // stb knows more formats than the players do.
  const bool is_png_or_jpeg = bytes.starts_with("\x89PNG") || bytes.starts_with("\xFF\xD8");
  const int is_read = is_png_or_jpeg
                          ? stbi_info_from_memory(data, static_cast<int>(bytes.size()), &width, &height, nullptr)
                          : WebPGetInfo(data, bytes.size(), &width, &height);
  if (is_read == 0) return std::nullopt;
  return ImageSize{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

}  // namespace animaudit::io
