#pragma once

// The rule on a skin's inverse bind matrices.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule skin_bind_matrix;

}  // namespace animaudit::checks
