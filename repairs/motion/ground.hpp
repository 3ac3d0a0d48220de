#pragma once

// The feet, the floor and the up axis of a clip, as the rule that found its fault is configured.

#include "repairs/motion/mending.hpp"

namespace animaudit::repairs {

/// Throws Refusal if the clip has no feet, or no root that can move.
struct Ground {
  Ground(const Mending& mending, const checks::Finding& finding);

  motion::Footing footing;
  double floor = 0;
  std::size_t root = 0;  ///< the joint whose translation moves the body

  motion::Vec3 upwards(double height) const {
    motion::Vec3 vector;
    vector[footing.up_axis] = height;
    return vector;
  }
  motion::Vec3 flat(motion::Vec3 vector) const { return vector - upwards(vector[footing.up_axis]); }
};

/// At least `needs` in each frame, and smooth over about `reach` frames. No need is negative.
std::vector<double> smooth_cover(const std::vector<double>& needs, std::size_t reach);

}  // namespace animaudit::repairs
