#pragma once

// What the page needs to play an OpenPose directory's people.

#include "reports/playback/playback.hpp"

namespace animaudit::reports {

void add_keypoints(const PlaybackInput& input, Json& out);

}  // namespace animaudit::reports
