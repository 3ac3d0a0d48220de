#pragma once

// How the surfaces of one character differ from another's.

#include "checks/context.hpp"
#include "oracles/model/skin/character.hpp"
#include "oracles/model/skin/views.hpp"

namespace animaudit::checks {

/// What is gone, new, inside out or of another colour.
void report_mesh_changes(const skin::Character& before, const skin::Character& after, Context& context);
/// What has moved, is weighted otherwise, or morphs to another shape.
/// Materials, textures, normals and the like, and the residue of the nodes.
void report_look_changes(const skin::Looks& before, const skin::Looks& after, Context& context);
void report_skin_changes(const skin::Character& before, const skin::Character& after, Context& context);

}  // namespace animaudit::checks
