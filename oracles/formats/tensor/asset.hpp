#pragma once

// The format of NumPy files.

#include "oracles/asset/format.hpp"

namespace animaudit::tensor {

/// Offers the views Syntax, Content and Numbers, and those of a motion if it holds one.
extern const Format format;
/// TRC and C3D, whose markers become positions.
extern const Format marker_format;

}  // namespace animaudit::tensor
