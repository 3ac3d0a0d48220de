#pragma once

// Finds the names that a program passes to Rive.

#include <functional>

#include "oracles/android/uses.hpp"
#include "oracles/code/program.hpp"

namespace animaudit::app {

/// `framework_of` tells the project that a source file belongs to.
std::vector<Use> read_calls(code::Program& program, const android::RiveViews& views,
                            const std::function<Framework(const std::string&)>& framework_of);

}  // namespace animaudit::app
