#pragma once

// Finds the joints that the configuration names.

#include <cstddef>
#include <string>
#include <vector>

#include "checks/context.hpp"
#include "oracles/model/motion/clip.hpp"

namespace animaudit::checks {

/// The joints that a configured name or pattern stands for. With none, the contract is reported as not checkable.
std::vector<std::size_t> joints_matching(const motion::Clip& clip, const std::string& pattern, Context& context);

}  // namespace animaudit::checks
