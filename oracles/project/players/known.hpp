#pragma once

// The players that the registry holds. Each is defined in the source of its name, beside the table of its calls.

#include "oracles/project/player.hpp"

namespace animaudit::project {

const Player& rive_player();
const Player& lottie_player();

}  // namespace animaudit::project
