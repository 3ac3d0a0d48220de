#pragma once

// Finds the names that layouts and string resources pass to a player.

#include "oracles/project/project.hpp"

namespace animaudit::project::gradle {

using Strings = std::map<std::string, std::string>;

/// Adds the `<string>` resources of a values file, and its aliases of raw resources as "@raw/NAME". A style's parent
/// is under "@style/NAME", and each of its items under "@style/NAME/ATTRIBUTE".
void read_strings(const std::string& xml, Strings& strings);

void read_layout(const Player& player, const std::string& path, const std::string& xml, const Strings& strings,
                 Markup& markup);

}  // namespace animaudit::project::gradle
