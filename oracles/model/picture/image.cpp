#include "oracles/model/picture/image.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>

namespace animaudit::picture {
namespace {

constexpr int full = 255;
constexpr Pixel black{0, 0, 0, full};
constexpr Pixel white{full, full, full, full};

using Channels = std::array<int, 6>;

/// As it shows on black, and then on white.
Channels shown(Pixel pixel) {
  const Pixel dark = pixel.over(black);
  const Pixel light = pixel.over(white);
  return {dark.red, dark.green, dark.blue, light.red, light.green, light.blue};
}

/// Smoothing gives an edge any colour between those on its two sides.
bool lies_among_neighbours(Pixel pixel, const Image& other, std::size_t x, std::size_t y, int tolerance) {
  const Channels own = shown(pixel);
  Channels lowest = shown(other.at(x, y));
  Channels highest = lowest;
  for (std::size_t row = y > 0 ? y - 1 : 0; row <= y + 1 && row < other.height; ++row) {
    for (std::size_t column = x > 0 ? x - 1 : 0; column <= x + 1 && column < other.width; ++column) {
      const Channels near = shown(other.at(column, row));
      for (std::size_t c = 0; c < near.size(); ++c) {
        lowest[c] = std::min(lowest[c], near[c]);
        highest[c] = std::max(highest[c], near[c]);
      }
    }
  }
  for (std::size_t c = 0; c < own.size(); ++c)
    if (own[c] < lowest[c] - tolerance || own[c] > highest[c] + tolerance) return false;
  return true;
}

}  // namespace

Pixel Pixel::over(Pixel ground) const {
  const auto mix = [&](int own, int under) {
    return static_cast<std::uint8_t>((own * alpha + under * (full - alpha) + full / 2) / full);
  };
  return {mix(red, ground.red), mix(green, ground.green), mix(blue, ground.blue), full};
}

std::size_t area_of(const Mask& mask) { return std::accumulate(mask.cells.begin(), mask.cells.end(), std::size_t{0}); }

Box bounds_of(const Mask& mask) {
  Box box{mask.width, mask.height, 0, 0};
  for (std::size_t y = 0; y < mask.height; ++y)
    for (std::size_t x = 0; x < mask.width; ++x)
      if (mask.at(x, y) != 0) box = {std::min(box.left, x), std::min(box.top, y), std::max(box.right, x + 1), y + 1};
  return box.right > 0 ? box : Box{};
}

int distance(Pixel a, Pixel b) {
  const Channels first = shown(a);
  const Channels second = shown(b);
  int furthest = 0;
  for (std::size_t c = 0; c < first.size(); ++c) furthest = std::max(furthest, std::abs(first[c] - second[c]));
  return furthest;
}

Mask changes(const Image& a, const Image& b, int tolerance) {
  Mask changed(a.width, a.height);
  for (std::size_t y = 0; y < a.height; ++y) {
    for (std::size_t x = 0; x < a.width; ++x) {
      if (a.at(x, y) == b.at(x, y) || distance(a.at(x, y), b.at(x, y)) <= tolerance) continue;
      if (!lies_among_neighbours(a.at(x, y), b, x, y, tolerance) ||
          !lies_among_neighbours(b.at(x, y), a, x, y, tolerance))
        changed.at(x, y) = 1;
    }
  }
  return changed;
}

Image halved(const Image& image) {
  Image half(image.width / 2, image.height / 2);
  for (std::size_t y = 0; y < half.height; ++y) {
    for (std::size_t x = 0; x < half.width; ++x) {
      const std::array four{image.at(2 * x, 2 * y), image.at(2 * x + 1, 2 * y), image.at(2 * x, 2 * y + 1),
                            image.at(2 * x + 1, 2 * y + 1)};
      const int alpha = four[0].alpha + four[1].alpha + four[2].alpha + four[3].alpha;
      const auto mean = [&](std::uint8_t Pixel::* channel) {
        int sum = 0;
        for (const Pixel& each : four) sum += each.*channel * each.alpha;
        return static_cast<std::uint8_t>(sum / alpha);
      };
      if (alpha > 0)
        half.at(x, y) = {mean(&Pixel::red), mean(&Pixel::green), mean(&Pixel::blue),
                         static_cast<std::uint8_t>(alpha / 4)};
    }
  }
  return half;
}

}  // namespace animaudit::picture
