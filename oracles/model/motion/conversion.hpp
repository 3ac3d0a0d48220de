#pragma once

// The motion that `convert` takes from an asset of any format.

#include "oracles/asset/form.hpp"
#include "oracles/model/motion/poses.hpp"

namespace animaudit::motion {

/// With only the frames that were asked for. Throws std::invalid_argument if there is no such motion.
Poses poses_to_convert(const Conversion& conversion);

}  // namespace animaudit::motion
