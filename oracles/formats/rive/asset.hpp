#pragma once

// The Rive format.

#include "oracles/asset/format.hpp"

namespace animaudit::rive {

/// Offers the views Verdict and Document.
extern const Format format;

}  // namespace animaudit::rive
