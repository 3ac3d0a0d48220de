#pragma once

// Plays another file's motion on a character.

#include "oracles/model/skin/character.hpp"

namespace animaudit::skin {

/// Replaces the character's animations. Each joint turns in the world as its namesake turns from rest.
void play(Character& character, const Borrowed& borrowed);

}  // namespace animaudit::skin
