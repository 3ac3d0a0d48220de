#pragma once

// The silhouette of a character in a frame.

#include "oracles/model/picture/image.hpp"

namespace animaudit::picture {

/// The colour of a backdrop that is drawn as a shape and fills the artboard, or else transparent.
Pixel ground_of(const Image& frame, const Box& artboard);
Mask silhouette(const Image& frame, Pixel ground);

struct Pieces {
  std::size_t count = 0;
  Mask lesser;  ///< all but the largest
};
/// The parts that do not touch one another, not counting those under `least_area` pixels.
Pieces pieces_of(const Mask& figure, std::size_t least_area);

Mask outside(Mask figure, const Box& artboard);

}  // namespace animaudit::picture
