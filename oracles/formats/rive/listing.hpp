#pragma once

// What `git diff` is shown of a Rive file.

#include "oracles/formats/rive/description.hpp"

namespace animaudit::rive {

/// The same, with each component, keyframe and transition.
void list_contents(const Document& document, Json& out);

}  // namespace animaudit::rive
