#pragma once

// The registry of players.

#include <span>

#include "oracles/project/player.hpp"

namespace animaudit::project {

std::span<const Player* const> players();

/// The one that plays assets of this kind. Null if none does.
const Player* player_of(std::string_view kind);

}  // namespace animaudit::project
