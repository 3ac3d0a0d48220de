#pragma once

#include "oracles/formats/rive/scene.hpp"
#include "oracles/gesture/files.hpp"

// What can be told of a character from its art alone.
namespace animaudit::gesture {

/// The roles that the nodes' names suggest, with the left ones on the picture's right.
GroupMap guess_roles(const rive::Artboard& artboard);

/// The forearms and hands, by their names, whose drawing neither arm moves.
std::vector<std::uint32_t> parts_left_behind(const rive::Artboard& artboard, const GroupMap& groups);

/// A manifest for those roles, with no name and no art: their pivots, the sizes, and how the arms rest.
Manifest guess_manifest(const rive::Artboard& artboard, const GroupMap& groups);

}  // namespace animaudit::gesture
