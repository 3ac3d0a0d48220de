#pragma once

// The BVH format.

#include "oracles/asset/format.hpp"

namespace animaudit::bvh {

/// Offers the views Syntax and Document, and those of any motion.
extern const Format format;

}  // namespace animaudit::bvh
