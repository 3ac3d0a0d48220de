#pragma once

#include "oracles/formats/openpose/frames.hpp"
#include "oracles/io/array.hpp"

// The input of deep-motion-editing's style network.
namespace animaudit::openpose {

/// The parts that its 21 joints are made from.
inline constexpr std::array<std::size_t, 20> needed_parts{1,  2,  3,  4,  5,  6,  7,  8,  9,           10,
                                                          11, 12, 13, 14, 15, 16, 19, 22, left_finger, right_finger};

struct Joints2d {
  npy::Array array;  ///< (T, 21, 2)
  std::size_t points_carried = 0;
  std::size_t frames_dropped = 0;  ///< before the first detection
};

/// As that project's loader makes it from the first person. Throws std::invalid_argument for frames that it cannot use,
/// and without `carry` for any point that was not detected.
Joints2d to_joints2d(const Directory& directory, std::size_t every, std::size_t multiple_of, bool carry);

}  // namespace animaudit::openpose
