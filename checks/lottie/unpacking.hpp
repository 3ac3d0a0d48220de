#pragma once

// The part of lottie.runtime that asks whether a call can unpack the archive that it is given.

#include "checks/app/summaries.hpp"
#include "checks/rule.hpp"

namespace animaudit::checks {

void check_unpacking(const Apps& apps, Context& context);

}  // namespace animaudit::checks
