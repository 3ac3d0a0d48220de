#include "oracles/project/players/players.hpp"

#include <array>

namespace animaudit::project {

// Each is declared in the source of its name, beside the table of its calls.
const Player& rive_player();
const Player& lottie_player();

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
