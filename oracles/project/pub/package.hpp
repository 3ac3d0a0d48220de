#pragma once

// A Flutter app or package.

#include "oracles/project/project.hpp"

namespace animaudit::project::pub {

extern const BuildSystem build_system;

}  // namespace animaudit::project::pub
