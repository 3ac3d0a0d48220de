#pragma once

// A drawn frame, and how two differ.

#include <cstdint>
#include <vector>

namespace animaudit::picture {

/// As a canvas has it: sRGB, and not multiplied by its alpha.
struct Pixel {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 0;

  bool operator==(const Pixel&) const = default;
  Pixel over(Pixel ground) const;
};

struct Box {
  std::size_t left = 0;
  std::size_t top = 0;
  std::size_t right = 0;  ///< one past the last, as `bottom` is
  std::size_t bottom = 0;

  bool has(std::size_t x, std::size_t y) const { return x >= left && x < right && y >= top && y < bottom; }
  std::size_t area() const { return (right - left) * (bottom - top); }
};

template <class T>
struct Grid {
  Grid() = default;
  Grid(std::size_t columns, std::size_t rows, T fill = {})
      : width(columns), height(rows), cells(columns * rows, fill) {}

  T& at(std::size_t x, std::size_t y) { return cells[y * width + x]; }
  const T& at(std::size_t x, std::size_t y) const { return cells[y * width + x]; }

  std::size_t width = 0;
  std::size_t height = 0;
  std::vector<T> cells;
};

using Image = Grid<Pixel>;
/// 1 where something holds.
using Mask = Grid<std::uint8_t>;

std::size_t area_of(const Mask& mask);
/// Empty for an empty mask.
Box bounds_of(const Mask& mask);
/// The largest difference of a channel, as it shows on black or on white.
int distance(Pixel a, Pixel b);
/// The pixels that lie further than `tolerance` from all that the other image has within one pixel of them. An edge
/// that is only smoothed in another way, or has moved by less than a pixel, is not among them.
Mask changes(const Image& a, const Image& b, int tolerance);
/// Each pixel is the mean of four.
Image halved(const Image& image);

}  // namespace animaudit::picture
