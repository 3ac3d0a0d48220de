#pragma once

// Makes characters from two formats comparable.

#include "oracles/model/skin/character.hpp"

namespace animaudit::skin {

/// The animation of each, on the nodes and under the clips' names of `after`. Exporters give each bone axes of their
/// own, save another pose as the rest pose and add tips and groups, so only where the bones go and how they turn from
/// the first frame is kept, with the morph weights. Meshes are left out.
std::pair<Character, Character> on_common_ground(const Character& before, const Character& after);

}  // namespace animaudit::skin
