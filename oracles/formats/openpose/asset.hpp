#pragma once

// The format of OpenPose directories.

#include "oracles/asset/format.hpp"

namespace animaudit::openpose {

/// Offers the views Directory and Numbers.
extern const Format format;

}  // namespace animaudit::openpose
