#pragma once

// Finds the clips of a set that repeat one another.

#include <cstddef>
#include <vector>

#include "oracles/model/motion/signature.hpp"

namespace animaudit::motion {

/// That `copy` repeats `original`, from `offset` seconds into that one.
struct Repeat {
  std::size_t original = 0;
  std::size_t copy = 0;
  double offset = 0;
};

/// Each clip is held to only a few others, so the time is linear. A copy is told once: against an original in another
/// of `groups` if it has one.
std::vector<Repeat> find_repeats(const std::vector<Signature>& signatures, const std::vector<std::size_t>& groups);

}  // namespace animaudit::motion
