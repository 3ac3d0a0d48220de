#pragma once

// Rules on a BVH file as it is written.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule bvh_syntax;
extern const Rule bvh_frame_count;
extern const Rule bvh_channel_count;
extern const Rule bvh_duplicate_name;
extern const Rule bvh_frame_time;
extern const Rule bvh_portability;

}  // namespace animaudit::checks
