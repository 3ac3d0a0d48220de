#pragma once

// A whole character as bytes, exactly.

#include "oracles/model/skin/character.hpp"

namespace animaudit::skin {

std::string encode_character(const Character& character);
/// Throws std::exception on damage. Every number that names a node, a skin, a mesh or a vertex is checked.
Character decode_character(std::string_view bytes);

}  // namespace animaudit::skin
