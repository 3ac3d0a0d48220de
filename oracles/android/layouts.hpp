#pragma once

// Finds the names that layouts and string resources pass to Rive.

#include "oracles/android/uses.hpp"

namespace animaudit::android {

/// Adds the `<string>` resources of a values file, and its aliases of raw resources as "@raw/NAME".
void read_strings(const std::string& xml, Strings& strings);
void read_layout(const std::string& path, const std::string& xml, const Strings& strings, RiveViews& views,
                 std::vector<Use>& uses);

}  // namespace animaudit::android
