#pragma once

// Reads SMPL's pose parameters, as AMASS, AIST++ and SMPL-X store them.

#include "oracles/formats/tensor/array_reader.hpp"

namespace animaudit::tensor {

void read_amass(ArrayReader& reader);

}  // namespace animaudit::tensor
