#pragma once

#include "checks/context.hpp"
#include "oracles/formats/landmarks/take.hpp"

// How one take differs from another, for goldens and diffs.
namespace animaudit::checks {

/// The count of frames, the rate and the points.
void report_take_structure(const landmarks::Take& before, const landmarks::Take& after, Context& context);
/// The point that moved furthest, and points that are seen on one side only.
void report_take_movements(const landmarks::Take& before, const landmarks::Take& after, Context& context);

}  // namespace animaudit::checks
