#pragma once

// How the state machines and the binds of two artboards differ.

#include "oracles/formats/rive/compare.hpp"

namespace animaudit::rive {

void add_behaviour_changes(const ArtboardPair& pair, std::vector<StructureChange>& changes);

}  // namespace animaudit::rive
