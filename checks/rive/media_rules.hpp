#pragma once

// Rules on a Rive file's images and fonts.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule rive_asset;
extern const Rule rive_glyphs;

}  // namespace animaudit::checks
