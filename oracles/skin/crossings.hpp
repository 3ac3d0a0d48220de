#pragma once

// Where a posed surface passes through itself.

#include "oracles/skin/body.hpp"

namespace animaudit::skin {

struct Crossing {
  double percent = 0;    ///< of the triangles: those that cross one that they share no vertex with, and did not at bind
  std::size_t node = 0;  ///< that moves most of them
};

/// One for each time.
std::vector<Crossing> new_crossings(const Body& body, const Animation& animation, std::span<const double> times);

}  // namespace animaudit::skin
