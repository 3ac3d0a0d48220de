#pragma once

// Reads the animations that a storyboard or a XIB gives to its views.

#include "oracles/project/project.hpp"

namespace animaudit::project::xcode {

void read_storyboard(const Player& player, const std::string& path, const std::string& xml, Markup& markup);

}  // namespace animaudit::project::xcode
