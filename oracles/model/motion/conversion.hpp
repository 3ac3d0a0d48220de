#pragma once

// The motion that `convert` takes from an asset of any format.

#include "oracles/asset/form.hpp"
#include "oracles/model/motion/poses.hpp"

namespace animaudit::motion {

/// The view of an asset that holds its motion more exactly than a Clip's floats do.
struct ExactPoses {
  /// Nothing if it has none after all. Throws std::invalid_argument if it cannot be converted.
  std::function<std::optional<Poses>()> make;
  bool has_contacts = false;  ///< flags for the feet, which only some forms can hold
};

/// With only the frames that were asked for. Throws std::invalid_argument if there is no such motion.
Poses poses_to_convert(const Conversion& conversion);

}  // namespace animaudit::motion
