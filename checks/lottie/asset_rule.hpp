#pragma once

// The rule that a Lottie file has the images and fonts that it draws.

#include "checks/context.hpp"

namespace animaudit::checks {

extern const Rule lottie_asset;

}  // namespace animaudit::checks
