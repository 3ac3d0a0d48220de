#pragma once

// Reads a body whose joints are one angle each, as a robot's and OpenSim's are.

#include "oracles/formats/tensor/array_reader.hpp"

namespace animaudit::tensor {

/// The axes and the bones are in a model that the file does not hold, so each angle is a joint of its own at the root.
/// Any `positions` are loose points in the root's space.
void read_hinges(ArrayReader& reader);

}  // namespace animaudit::tensor
