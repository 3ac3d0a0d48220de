#pragma once

// Every pose of a clip as whole numbers: track after track, each value the varint of its zigzagged second difference.

#include <string>
#include <string_view>

#include "oracles/model/motion/clip.hpp"

namespace animaudit::motion {

/// What one unit stands for in each kind of track.
struct Quanta {
  double rotation = 0;  ///< of a quaternion component
  double translation = 0;
  double scale = 0;
};

/// Fine enough that no rotation is off by 0.03 degrees and, with every error adding up, no joint by 0.0013 S.
Quanta choose_quanta(const Clip& clip);
std::string encode_poses(const Motion& motion, const Quanta& quanta);
/// Fills `motion`, which has its joints and frame count, from the front of `bytes`. False if they run out.
bool decode_poses(std::string_view& bytes, const Quanta& quanta, Motion& motion);

}  // namespace animaudit::motion
