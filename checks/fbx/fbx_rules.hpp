#pragma once

// Whether an FBX can be read, and what an engine would make of it.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule fbx_syntax;
extern const Rule fbx_import;

}  // namespace animaudit::checks
