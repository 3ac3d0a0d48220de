#pragma once

// Finds the names that Kotlin and Java code passes to Rive.

#include "oracles/android/uses.hpp"

namespace animaudit::android {

void read_calls(const CodeFile& file, const Constants& constants, const RiveViews& views, std::vector<Use>& uses);

}  // namespace animaudit::android
