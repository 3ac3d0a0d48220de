#pragma once

// What the page needs to play a take's landmarks.

#include "reports/playback/playback.hpp"

namespace animaudit::reports {

void add_take(const PlaybackInput& input, Json& out);

}  // namespace animaudit::reports
