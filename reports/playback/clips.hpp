#pragma once

// What the page needs to play clips and the skins on them.

#include "reports/playback/playback.hpp"

namespace animaudit::reports {

void add_clips(const PlaybackInput& input, Json& out);

}  // namespace animaudit::reports
