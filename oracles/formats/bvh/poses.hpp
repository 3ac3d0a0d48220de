#pragma once

// Between BVH and poses in double precision.

#include "oracles/formats/bvh/document.hpp"
#include "oracles/model/motion/poses.hpp"

namespace animaudit::bvh {

/// `document` has its values. Scale channels play no part.
motion::Poses poses_of(const Document& document);
/// Parents come before their children.
std::string write(const motion::Poses& poses);

}  // namespace animaudit::bvh
