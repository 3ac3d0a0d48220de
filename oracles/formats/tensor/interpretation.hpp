#pragma once

// Tells what arrays mean, from their names and shapes.

#include "oracles/formats/tensor/array_reader.hpp"

namespace animaudit::tensor {

/// Throws io::ReadError at a limit.
Content interpret(const Group& group, const Hints& hints, const io::Limits& limits);
/// Flags of shape (T, 4) or (4, T); nothing for any other.
std::optional<Contacts> contacts_in(const Array& array);

}  // namespace animaudit::tensor
