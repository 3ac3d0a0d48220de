#pragma once

// Follows the feet through some frames, and tells when each is planted although it slides.

#include <array>

#include "repairs/motion/ground.hpp"
#include "repairs/motion/limbs.hpp"

namespace animaudit::repairs {

/// Everything here goes by the frames of the stretch, from 0.
class Stance {
 public:
  /// An ankle or a toe.
  struct Point {
    std::vector<motion::Vec3> path;
    std::vector<bool> is_planted;
  };
  using Foot = std::array<Point, 2>;

  Stance(const Mending& mending, const Ground& ground, const std::vector<Leg>& legs, FrameRange frames);

  std::vector<Foot> feet;
  /// How far the planted feet move together, into each frame.
  std::vector<motion::Vec3> drift;

 private:
  /// Along the ground, a frame, over about a thirtieth of a second to each side.
  motion::Vec3 velocity(const Point& point, std::size_t at) const;
  void mark_low_points();
  void find_drift();
  void keep_slow_points();

  const Mending& mending_;
  const Ground& ground_;
  std::size_t count_;
};

}  // namespace animaudit::repairs
