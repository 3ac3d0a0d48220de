#pragma once

// Writes a Rive file.

#include <array>
#include <string>

#include "oracles/formats/rive/file.hpp"

namespace animaudit::rive {

inline constexpr std::string_view magic = "RIVE";
/// By their two-bit code in the table of contents.
inline constexpr std::array listed_wires{Wire::uint, Wire::string, Wire::real, Wire::colour};

/// A file that was read comes back byte for byte.
std::string write(const File& file);

void append_header(std::string& bytes, const File& file);
void append_object(std::string& bytes, const Object& object);

}  // namespace animaudit::rive
