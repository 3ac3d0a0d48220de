#include "oracles/model/picture/figure.hpp"

#include <algorithm>
#include <array>

namespace animaudit::picture {
namespace {

/// A quarter of a pixel's worth, so that a thin limb stays in one piece.
constexpr int least_contrast = 64;
constexpr int least_contrast_on_backdrop = 24;

/// Takes the piece at `start` out of `rest`, and gives its pixels.
std::vector<std::size_t> take_piece(Mask& rest, std::size_t start) {
  const std::size_t width = rest.width;
  std::vector<std::size_t> piece{start};
  rest.cells[start] = 0;
  for (std::size_t next = 0; width > 0 && next < piece.size(); ++next) {
    const std::size_t x = piece[next] % width;
    const std::size_t y = piece[next] / width;
    for (std::size_t row = y > 0 ? y - 1 : 0; row <= y + 1 && row < rest.height; ++row) {
      for (std::size_t column = x > 0 ? x - 1 : 0; column <= x + 1 && column < rest.width; ++column) {
        if (rest.at(column, row) == 0) continue;
        rest.at(column, row) = 0;
        piece.push_back(row * rest.width + column);
      }
    }
  }
  return piece;
}

}  // namespace

Pixel ground_of(const Image& frame, const Box& artboard) {
  constexpr std::size_t inset = 2;
  if (artboard.right <= artboard.left + 2 * inset || artboard.bottom <= artboard.top + 2 * inset) return {};
  const std::array corners{frame.at(artboard.left + inset, artboard.top + inset),
                           frame.at(artboard.right - inset, artboard.top + inset),
                           frame.at(artboard.left + inset, artboard.bottom - inset),
                           frame.at(artboard.right - inset, artboard.bottom - inset)};
  return std::count(corners.begin(), corners.end(), corners[0]) == 4 ? corners[0] : Pixel{};
}

Mask silhouette(const Image& frame, Pixel ground) {
  Mask figure(frame.width, frame.height);
  std::transform(frame.cells.begin(), frame.cells.end(), figure.cells.begin(), [&](Pixel pixel) {
    return pixel.alpha >= least_contrast &&
           (ground.alpha == 0 || distance(pixel.over(ground), ground) >= least_contrast_on_backdrop);
  });
  return figure;
}

Pieces pieces_of(const Mask& figure, std::size_t least_area) {
  std::vector<std::vector<std::size_t>> all;
  Mask rest = figure;
  for (std::size_t pixel = 0; pixel < rest.cells.size(); ++pixel)
    if (rest.cells[pixel] != 0)
      if (std::vector<std::size_t> piece = take_piece(rest, pixel); piece.size() >= least_area)
        all.push_back(std::move(piece));
  std::stable_sort(all.begin(), all.end(), [](const auto& a, const auto& b) { return a.size() > b.size(); });
  for (std::size_t piece = 1; piece < all.size(); ++piece)
    for (const std::size_t pixel : all[piece]) rest.cells[pixel] = 1;
  return {all.size(), std::move(rest)};
}

Mask outside(Mask figure, const Box& artboard) {
  for (std::size_t y = artboard.top; y < artboard.bottom; ++y)
    std::fill_n(&figure.at(artboard.left, y), artboard.right - artboard.left, 0);
  return figure;
}

}  // namespace animaudit::picture
