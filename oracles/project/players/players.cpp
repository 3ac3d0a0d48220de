#include "oracles/project/players/players.hpp"

#include <array>

#include "oracles/project/players/known.hpp"

namespace animaudit::project {

std::span<const Player* const> players() {
  static const std::array all{&rive_player(), &lottie_player()};
  return all;
}

const Player* player_of(std::string_view kind) {
  for (const Player* player : players())
    if (player->kind == kind) return player;
  return nullptr;
}

}  // namespace animaudit::project
