#pragma once

#include "oracles/formats/rive/scene.hpp"
#include "oracles/gesture/files.hpp"

// What can be told of a character from its art alone.
namespace animaudit::gesture {

/// A manifest for the roles, with no name and no art: their pivots, the sizes, and how the arms rest.
Manifest guess_manifest(const rive::Artboard& artboard, const GroupMap& groups);

}  // namespace animaudit::gesture
