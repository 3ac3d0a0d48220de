#pragma once

// The times that each foot bears the body, and how it moves meanwhile.

#include "oracles/model/motion/clip.hpp"

namespace animaudit::motion {

/// A stretch of time in which one foot is the stillest of those that are down. Lengths are in S.
struct Contact {
  std::size_t foot = 0;
  FrameRange frames;
  double seconds = 0;
  Vec3 velocity;  ///< along the ground, a second, at its median speed
  /// Along its path. Its fastest moments are left out, since a foot lands and leaves at speed.
  double speed = 0;
  double rise = 0;    ///< the median speed upwards
  double height = 0;  ///< the median of the foot's lowest joint, in the file's units

  double slide() const { return speed * seconds; }
};

/// In order of time. A foot is down when it is near the lowest that any foot comes within half a second, so the floor
/// need not be known or level.
std::vector<Contact> find_contacts(const Clip& clip, const Footing& footing);

/// The height of the lowest joint of any foot, in the file's units.
double lowest_foot(const Clip& clip, const Footing& footing, std::size_t frame);

}  // namespace animaudit::motion
