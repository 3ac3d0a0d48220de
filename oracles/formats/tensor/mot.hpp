#pragma once

// Reads OpenSim's .mot.

#include "oracles/asset/residue.hpp"
#include "oracles/formats/tensor/hints.hpp"

namespace animaudit::tensor {

/// The coordinates of a body become the arrays of the form `hinges`, which `hints` is set to say. Each other column,
/// such as a force, is an array of its own. Throws SyntaxError.
Arrays read_mot(std::string bytes, Hints& hints, Residue& header, std::vector<std::string>& remarks);

}  // namespace animaudit::tensor
