#pragma once

// Finds the names that a program passes to a library.

#include <functional>

#include "oracles/android/uses.hpp"
#include "oracles/code/program.hpp"

namespace animaudit::app {

/// `framework_of` tells the project that a source file belongs to.
std::vector<Use> read_calls(const Library& library, code::Program& program, const android::LayoutViews& views,
                            const std::function<Framework(const std::string&)>& framework_of);

}  // namespace animaudit::app
