#pragma once

// How the surfaces of one character differ from another's.

#include "checks/context.hpp"
#include "oracles/model/skin/character.hpp"

namespace animaudit::checks {

/// What is gone, new, inside out or of another colour.
void report_mesh_changes(const skin::Character& before, const skin::Character& after, Context& context);
/// What has moved, is weighted otherwise, or morphs to another shape.
void report_skin_changes(const skin::Character& before, const skin::Character& after, Context& context);

}  // namespace animaudit::checks
