#pragma once

// Reads and writes NumPy's .npy and .npz files.

#include <map>

#include "oracles/io/array.hpp"

namespace animaudit::npy {

inline constexpr std::string_view magic = "\x93NUMPY";

/// Throws SyntaxError.
Array read_npy(std::string name, std::string bytes);
std::string write_npy(const Array& array);
std::string write_npz(const Arrays& arrays);
/// All of them as an .npz, or the first as an .npy.
std::string packed(const Arrays& arrays, std::string_view extension);
/// An .npy, named by its stem, or the members of an .npz, sorted by name. Throws SyntaxError and io::ReadError.
Arrays read_arrays(const io::Source& source, const std::string& path, const io::Limits& limits);
/// The members of an .npz that are no arrays, each with its digest. Throws io::ReadError.
std::map<std::string, std::string> other_members(const io::Source& source, const std::string& path,
                                                 const io::Limits& limits);
/// The arrays without their data, at little cost. Empty if the file is damaged.
Arrays read_headers(const io::Source& source, const std::string& path);

}  // namespace animaudit::npy
