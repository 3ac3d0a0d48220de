#include "oracles/io/image.hpp"

#include <fmt/core.h>
#include <stb_image.h>
#include <webp/decode.h>

#include <climits>
#include <memory>

#include "oracles/io/digest.hpp"
#include "oracles/io/image_size.hpp"

namespace animaudit::io {

DecodedImage decode_image(std::string_view bytes) {
  constexpr int channels = 4;
  constexpr double most_bytes = channels * 8192.0 * 8192;
  const auto size = image_size(bytes);
  if (!size || size->decoded_bytes() > most_bytes || bytes.size() > INT_MAX) return {digest_in_words(bytes)};

  int width = 0;
  int height = 0;
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  using Pixels = std::unique_ptr<std::uint8_t, void (*)(void*)>;
  const Pixels pixels =
      bytes.starts_with("RIFF")
          ? Pixels(WebPDecodeRGBA(data, bytes.size(), &width, &height), WebPFree)
          : Pixels(stbi_load_from_memory(data, static_cast<int>(bytes.size()), &width, &height, nullptr, channels),
                   stbi_image_free);
  if (!pixels) return {digest_in_words(bytes)};

  DecodedImage image{.width = static_cast<std::size_t>(width), .height = static_cast<std::size_t>(height)};
  image.rgba.assign(pixels.get(), pixels.get() + image.width * image.height * channels);
  image.digest =
      fmt::format("digest {} of {} x {} pixels",
                  short_digest({reinterpret_cast<const char*>(image.rgba.data()), image.rgba.size()}), width, height);
  return image;
}

}  // namespace animaudit::io
