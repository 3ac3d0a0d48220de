#pragma once

// Reads SMPL's pose parameters, as AMASS, AIST++, SMPL-X and Motion-X store them.

#include "oracles/formats/tensor/array_reader.hpp"

namespace animaudit::tensor {

inline constexpr std::size_t motion_x_columns = 322;

void read_amass(ArrayReader& reader);

}  // namespace animaudit::tensor
