#pragma once

// Rules on a set of clips as a whole.

#include "checks/rule.hpp"

namespace animaudit::checks {

inline constexpr Option dataset_split{
    .key = "split", .type = OptionType::text, .doc = "The split that these clips belong to, such as train or test."};

}  // namespace animaudit::checks
