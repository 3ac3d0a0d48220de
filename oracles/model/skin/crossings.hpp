#pragma once

// Where a posed surface passes through itself.

#include "oracles/model/skin/triangle_tree.hpp"

namespace animaudit::skin {

using LaneBits = std::uint16_t;
static_assert(lanes <= std::numeric_limits<LaneBits>::digits);

struct Crossing {
  double percent = 0;    ///< of the triangles: those that cross one that they share no vertex with, and did not at bind
  std::size_t node = 0;  ///< that moves most of them
};

/// Made once for a body, and used for all its clips. For one thread.
class CrossingSearch {
 public:
  explicit CrossingSearch(const Body& body);

  /// One for each time.
  std::vector<Crossing> in(const Animation& animation, std::span<const double> times) const;

 private:
  /// One for each pose, of which there are at most `lanes`.
  void add_crossings(std::span<const Pose> poses, std::vector<Crossing>& all) const;

  const Body& body_;
  mutable TriangleTree tree_;
  std::vector<LaneBits> at_bind_;
};

}  // namespace animaudit::skin
