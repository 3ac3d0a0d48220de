#pragma once

// What the comparisons of two characters share.

#include "checks/motion/differences.hpp"
#include "oracles/model/skin/pose_changes.hpp"

namespace animaudit::checks {

/// The rank of a change that has no size and breaks something, above that of any change of pose.
inline constexpr double rank_of_a_loss = std::numeric_limits<double>::infinity();

inline const skin::Pairing& pairing_of(const skin::Character& before, const skin::Character& after, Context& context) {
  return context.once<skin::Pairing>([&] { return std::make_shared<skin::Pairing>(before, after); });
}

inline skin::Tolerance tolerance_in(const OptionValues& values) {
  return {number_of(values, turn_tolerance), number_of(values, move_tolerance), number_of(values, ratio_tolerance)};
}

}  // namespace animaudit::checks
