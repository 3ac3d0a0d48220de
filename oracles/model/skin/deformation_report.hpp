#pragma once

// The table of `inspect --deformation`.

#include "oracles/model/skin/views.hpp"

namespace animaudit::skin {

/// One-hot against linear blend skinning, at `steps` times. Adds `deformation` to `out`, and returns it as a table.
std::string describe_deformation(const Body& judged, const Animation& animation, std::size_t steps, Json& out);

}  // namespace animaudit::skin
