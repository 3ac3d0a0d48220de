#pragma once

// Sorts a file's objects into artboards, animations and state machines.

#include "oracles/formats/rive/loading.hpp"

namespace animaudit::rive {

/// Puts each object under the most recent owner of its kind.
void assemble(const File& file, Scene& scene, Problems& problems);

}  // namespace animaudit::rive
