#pragma once

// Tells the layouts of tables/layouts.tsv by their keys.

#include "oracles/formats/tensor/array_reader.hpp"

namespace animaudit::tensor {

/// What the first row that fits says, wherever the configuration is silent.
std::optional<Hints> hints_of_layout(const Group& group, const Hints& configured);
/// From a word of the table or of the configuration.
motion::World::Floor floor_named(std::string_view word);

}  // namespace animaudit::tensor
