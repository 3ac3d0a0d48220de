#pragma once

// Finds the names that layouts and string resources pass to Rive and Lottie.

#include "oracles/android/uses.hpp"

namespace animaudit::android {

/// Adds the `<string>` resources of a values file, and its aliases of raw resources as "@raw/NAME".
void read_strings(const std::string& xml, Strings& strings);
void read_layout(const app::Library& library, const std::string& path, const std::string& xml, const Strings& strings,
                 LayoutViews& views, std::vector<Use>& uses);

}  // namespace animaudit::android
