#pragma once

// What one Rive file has, lacks or orders otherwise than another.

#include "oracles/formats/rive/compare.hpp"

namespace animaudit::rive {

/// Art, timing, transitions, listeners, binds, converters, default values and media.
std::vector<StructureChange> structure_changes(const Scene& before, const Scene& after);
/// The components that only one side has, without those under them: ids of `after` if `added`, else of `before`.
std::vector<std::uint32_t> unpaired_roots(const ArtboardPair& pair, bool added);
bool has_same_drawing_order(const ArtboardPair& pair);

}  // namespace animaudit::rive
