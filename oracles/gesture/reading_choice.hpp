#pragma once

// Chooses the measurement that a bundle is held to.

#include "oracles/gesture/tuning.hpp"

namespace animaudit::gesture {

/// A pipeline may measure as `derive` does or by the plain definitions, and need not play faces or elbows. This gives
/// each channel the reading that a bundle's schema is nearer to, so that the bundle is held to its own way of
/// measuring. A plain reading that wound an angle up is never chosen.
void choose_readings(Inputs& inputs, const ByChannel<Magnitude>& schema, const ByChannel<Spec>& specs);

}  // namespace animaudit::gesture
