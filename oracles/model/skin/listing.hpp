#pragma once

// What `git diff` is shown of a character.

#include "oracles/io/json_fwd.hpp"
#include "oracles/model/skin/character.hpp"

namespace animaudit::skin {

void list_character(const Character& character, Json& out);

}  // namespace animaudit::skin
