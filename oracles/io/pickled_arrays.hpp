#pragma once

// Turns all that a pickle holds into arrays, each named by its path: "walk/poses".

#include "oracles/io/array.hpp"

namespace animaudit::pickle {

/// Whether a file that begins so may be a pickle, joblib's packing of one, or torch's archive.
bool may_be_pickle(std::string_view head);

/// A number or a text is an array with no axis, and a list of like things is stacked into one array. An unknown object
/// is the name of its class, and what it was given. These throw npy::SyntaxError and io::ReadError.
npy::Arrays read_arrays(const io::Source& source, const std::string& path, const io::Limits& limits);
/// The same for the pickle that numpy writes for an array of objects. Each name begins with `name`.
npy::Arrays arrays_in(std::string_view bytes, const std::string& name, const io::Limits& limits);

}  // namespace animaudit::pickle
