#pragma once

#include "oracles/formats/rive/scene.hpp"
#include "oracles/gesture/files.hpp"

namespace animaudit::gesture {

/// The roles that the nodes' names suggest, all of one figure, with the left ones on the picture's right.
GroupMap guess_roles(const rive::Artboard& artboard);

}  // namespace animaudit::gesture
