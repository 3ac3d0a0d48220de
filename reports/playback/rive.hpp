#pragma once

// What the page needs to play a Rive file or a gesture bundle.

#include "reports/playback/playback.hpp"

namespace animaudit::reports {

void add_rive(const PlaybackInput& input, Json& out);

}  // namespace animaudit::reports
