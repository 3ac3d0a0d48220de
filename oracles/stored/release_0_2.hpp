#pragma once

// Lets the goldens of releases 0.1 and 0.2 be compared with arrays that are now read in another way.

#include "oracles/stored/golden.hpp"

namespace animaudit::stored {

/// Those releases left SMPL's rest pelvis out, passed over some names of the rate, and took a C3D's angles and forces
/// for markers. This makes the golden hold what it would today.
void update_array_motion(Comparable& sides);

}  // namespace animaudit::stored
