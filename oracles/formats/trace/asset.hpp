#pragma once

// The format of blend traces.

#include "oracles/asset/format.hpp"

namespace animaudit::trace {

/// Offers the views Faults, Trace and Gameplay, and those of a motion if poses were recorded.
extern const Format format;

}  // namespace animaudit::trace
