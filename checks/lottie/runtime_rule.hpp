#pragma once

// The rule that the app's player can play a Lottie file as it was made.

#include "checks/context.hpp"

namespace animaudit::checks {

extern const Rule lottie_runtime;

}  // namespace animaudit::checks
