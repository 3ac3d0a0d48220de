#pragma once

// A performer's channels by the plain definitions, which other pipelines may use.

#include "oracles/gesture/performer.hpp"

namespace animaudit::gesture {

/// By the plain definitions, which suit clean sources: rest is the start, every frame is believed, and an arm's
/// translation is all of its wrist's travel. A bundle that was made by them is held to them.
Channels literal_channels(const landmarks::Poses& poses, bool has_depth);

}  // namespace animaudit::gesture
