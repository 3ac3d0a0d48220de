#include "oracles/model/picture/pictures.hpp"

#include <gif_lib.h>
#include <stb_image_write.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "oracles/model/picture/lettering.hpp"

namespace animaudit::picture {
namespace {

constexpr Pixel paper{255, 255, 255, 255};
constexpr Pixel chequer{226, 229, 233, 255};
constexpr Pixel ink{31, 35, 40, 255};
constexpr Pixel outline{110, 119, 129, 255};
constexpr Pixel marker{230, 0, 126, 255};

constexpr std::size_t least_panel = 192;
constexpr std::size_t most_columns = 8;
constexpr std::size_t gap = 6;
constexpr std::size_t label_height = 20;
constexpr std::size_t chequer_size = 8;

void draw_box(Image& image, Box box, std::size_t thickness, Pixel colour) {
  const Box inner{box.left + thickness, box.top + thickness, box.right - thickness, box.bottom - thickness};
  for (std::size_t y = box.top; y < std::min(box.bottom, image.height); ++y)
    for (std::size_t x = box.left; x < std::min(box.right, image.width); ++x)
      if (!inner.has(x, y)) image.at(x, y) = colour;
}

Image drawn(const Panel& panel, std::size_t scale) {
  Image image(panel.image.width * scale, panel.image.height * scale);
  for (std::size_t y = 0; y < image.height; ++y)
    for (std::size_t x = 0; x < image.width; ++x)
      image.at(x, y) =
          panel.image.at(x / scale, y / scale).over((x / chequer_size + y / chequer_size) % 2 == 0 ? paper : chequer);
  const auto scaled = [&](const Box& box, std::size_t room) {
    return Box{box.left * scale - std::min(room, box.left * scale), box.top * scale - std::min(room, box.top * scale),
               std::min(box.right * scale + room, image.width), std::min(box.bottom * scale + room, image.height)};
  };
  if (panel.artboard) draw_box(image, scaled(*panel.artboard, 0), 1, outline);
  if (const Box place = bounds_of(panel.marked); place.area() > 0) draw_box(image, scaled(place, 4), 2, marker);
  return image;
}

/// Its palette has one entry more than the quantiser may use, for what is transparent.
void add_gif_frame(GifFileType& gif, const Image& frame, int hundredths) {
  constexpr int transparent = 255;
  constexpr int half = 128;
  std::array<std::vector<GifByteType>, 3> planes;
  for (const Pixel& pixel : frame.cells) {
    planes[0].push_back(pixel.red);
    planes[1].push_back(pixel.green);
    planes[2].push_back(pixel.blue);
  }
  std::array<GifColorType, transparent + 1> colours{};
  std::vector<GifByteType> indices(frame.cells.size());
  int count = transparent;
  GifQuantizeBuffer(static_cast<unsigned>(frame.width), static_cast<unsigned>(frame.height), &count, planes[0].data(),
                    planes[1].data(), planes[2].data(), indices.data(), colours.data());
  for (std::size_t pixel = 0; pixel < indices.size(); ++pixel)
    if (frame.cells[pixel].alpha < half) indices[pixel] = transparent;

  const GraphicsControlBlock control{DISPOSE_BACKGROUND, false, hundredths, transparent};
  std::array<GifByteType, 4> extension{};
  EGifPutExtension(&gif, GRAPHICS_EXT_FUNC_CODE, static_cast<int>(EGifGCBToExtension(&control, extension.data())),
                   extension.data());
  const ColorMapObject palette{static_cast<int>(colours.size()), 8, false, colours.data()};
  EGifPutImageDesc(&gif, 0, 0, static_cast<int>(frame.width), static_cast<int>(frame.height), false, &palette);
  EGifPutLine(&gif, indices.data(), static_cast<int>(indices.size()));
}

}  // namespace

Image strip_of(const std::vector<Panel>& panels) {
  const std::size_t scale = std::max<std::size_t>(1, least_panel / panels.front().image.width);
  const std::size_t side = panels.front().image.width * scale;
  const std::size_t columns = std::min(panels.size(), most_columns);
  const std::size_t rows = (panels.size() + columns - 1) / columns;
  Image strip(columns * (side + gap) + gap, rows * (side + label_height) + gap, paper);
  for (std::size_t at = 0; at < panels.size(); ++at) {
    const std::size_t left = gap + at % columns * (side + gap);
    const std::size_t top = at / columns * (side + label_height);
    const Mask label = lettering(panels[at].label, side, label_height);
    const Image image = drawn(panels[at], scale);
    for (std::size_t x = 0; x < side; ++x) {
      for (std::size_t y = 0; y < label_height; ++y)
        if (label.at(x, y) != 0) strip.at(left + x, top + y) = ink;
      for (std::size_t y = 0; y < side; ++y) strip.at(left + x, top + label_height + y) = image.at(x, y);
    }
  }
  return strip;
}

Image highlighted(Image image, const Mask& changed) {
  constexpr int fading = 4;
  for (std::size_t at = 0; at < image.cells.size(); ++at) {
    image.cells[at].alpha /= fading;
    if (changed.cells[at] != 0) image.cells[at] = marker;
  }
  return image;
}

std::string to_png(const Image& image) {
  std::string png;
  const auto append = [](void* out, void* bytes, int size) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(size));
  };
  stbi_write_png_to_func(append, &png, static_cast<int>(image.width), static_cast<int>(image.height), sizeof(Pixel),
                         image.cells.data(), 0);
  return png;
}

std::string to_gif(const std::vector<Image>& frames, double fps) {
  std::string bytes;
  const auto append = [](GifFileType* gif, const GifByteType* more, int size) {
    static_cast<std::string*>(gif->UserData)->append(more, more + size);
    return size;
  };
  GifFileType* gif = EGifOpen(&bytes, append, nullptr);
  if (gif == nullptr) throw std::bad_alloc();
  EGifSetGifVersion(gif, true);
  EGifPutScreenDesc(gif, static_cast<int>(frames.front().width), static_cast<int>(frames.front().height), 8, 0,
                    nullptr);
  constexpr std::string_view looping = "NETSCAPE2.0";
  constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
  EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE);
  EGifPutExtensionBlock(gif, static_cast<int>(looping.size()), looping.data());
  EGifPutExtensionBlock(gif, static_cast<int>(for_ever.size()), for_ever.data());
  EGifPutExtensionTrailer(gif);
  // A delay is in whole hundredths, so each is rounded from the running time.
  const auto time_of = [&](std::size_t frame) {
    return static_cast<int>(std::lround(100 * static_cast<double>(frame) / fps));
  };
  for (std::size_t frame = 0; frame < frames.size(); ++frame)
    add_gif_frame(*gif, frames[frame], time_of(frame + 1) - time_of(frame));
  EGifCloseFile(gif, nullptr);
  return bytes;
}

}  // namespace animaudit::picture
