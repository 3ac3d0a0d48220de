#pragma once

// Rules on the files of an OpenPose directory.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule openpose_syntax;
extern const Rule openpose_gap;
extern const Rule openpose_duplicate;
extern const Rule openpose_order;
extern const Rule openpose_multiple_of_four;
extern const Rule openpose_keys;
extern const Rule openpose_keypoints;
extern const Rule openpose_stray_file;

}  // namespace animaudit::checks
