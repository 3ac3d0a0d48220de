#pragma once

// The rules on a Lottie file by itself.

#include "checks/context.hpp"

namespace animaudit::checks {

extern const Rule lottie_syntax;
extern const Rule lottie_reference;
extern const Rule lottie_budget;

}  // namespace animaudit::checks
