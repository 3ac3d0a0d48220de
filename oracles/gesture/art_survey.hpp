#pragma once

#include "oracles/formats/rive/scene.hpp"
#include "oracles/gesture/files.hpp"

// What can be told of a character from its art alone.
namespace animaudit::gesture {

/// A manifest for the roles, with no name and no art: their pivots, the sizes, and how the arms rest.
Manifest guess_manifest(const rive::Artboard& artboard, const GroupMap& groups);
/// The same for the roles that the names suggest, less an arm that the art keeps too far out of sight to be lifted into
/// it.
Manifest guess_manifest(const rive::Artboard& artboard);

}  // namespace animaudit::gesture
