#pragma once

// Tells the form of a file that declares none, by the names and shapes of its arrays.

#include <string>

#include "oracles/formats/tensor/array_reader.hpp"

namespace animaudit::tensor {

/// Empty if nothing tells, though a lone array may still have a Layout.
std::string recognise(const ArrayReader& reader);
/// Whether an array of three axes has its joints first and its frames second.
bool is_transposed_positions(const Array& array);

}  // namespace animaudit::tensor
