#pragma once

// Ties an artboard's components to their parents and to each other.

#include "oracles/formats/rive/loading.hpp"

namespace animaudit::rive {

/// Drops the components that the runtime drops, and finds those over which it refuses the file.
void settle_components(Artboard& artboard, Problems& problems);

}  // namespace animaudit::rive
