#pragma once

// How the data and the media of two Rive files differ.

#include "oracles/formats/rive/compare.hpp"

namespace animaudit::rive {

/// The values of view models, the labels of enums, and embedded and hosted assets.
void add_data_changes(const Scene& before, const Scene& after, std::vector<StructureChange>& changes);

}  // namespace animaudit::rive
