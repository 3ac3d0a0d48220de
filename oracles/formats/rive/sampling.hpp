#pragma once

// What `sample` prints of a Rive file.

#include "oracles/formats/rive/description.hpp"

namespace animaudit::rive {

/// Throws UserError.
void sample(const Scene& scene, const SampleRequest& request, Json& out);

}  // namespace animaudit::rive
