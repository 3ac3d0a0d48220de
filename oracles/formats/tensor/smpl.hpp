#pragma once

// Reads a SMPL body model as a character.

#include "oracles/formats/tensor/content.hpp"
#include "oracles/model/skin/character.hpp"

namespace animaudit::tensor {

/// A body model in the layout of SMPL, SMPL-H or SMPL-X, shaped by `betas`. Nothing, with faults, if its arrays do not
/// fit.
std::optional<skin::Character> read_smpl(const Arrays& arrays, const std::vector<double>& betas,
                                         std::vector<Diagnostic>& faults);

}  // namespace animaudit::tensor
