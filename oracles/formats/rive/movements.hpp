#pragma once

// The values that differ between two Rive files, at rest and as they play.

#include "oracles/formats/rive/compare.hpp"

namespace animaudit::rive {

std::vector<Movement> movements(const Scene& before, const Scene& after, const Tolerance& tolerance);
/// No value changed if `values_changed` is 0.
Movement movement_at_rest(const ArtboardPair& pair, const Tolerance& tolerance);

}  // namespace animaudit::rive
