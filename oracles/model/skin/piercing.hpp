#pragma once

// The exact test of whether two triangles cross.

#include "oracles/model/skin/triangle_tree.hpp"

namespace animaudit::skin {

/// Those of the `wanted` lanes, a bit for each, in which an edge of one triangle passes through the inside of the
/// other.
unsigned lanes_that_cross(const std::vector<LanePoint>& points, const Triangle& one, const Triangle& other,
                          unsigned wanted);

}  // namespace animaudit::skin
