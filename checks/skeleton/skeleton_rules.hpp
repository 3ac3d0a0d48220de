#pragma once

// Rules on the hierarchy of a skeleton.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule skeleton_parent_order;
extern const Rule skeleton_duplicate_name;
extern const Rule skeleton_topology;

}  // namespace animaudit::checks
