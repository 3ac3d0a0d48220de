#pragma once

// What the page needs to play a Lottie file.

#include "reports/playback/playback.hpp"

namespace animaudit::reports {

void add_lottie(const PlaybackInput& input, Json& out);

}  // namespace animaudit::reports
