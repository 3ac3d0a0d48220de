#pragma once

// How the shading of one character differs from another's, by where it lies and not by the order of the vertices.

#include "oracles/model/skin/pairing.hpp"

namespace animaudit::skin {

struct LookChange {
  std::string mesh;
  std::string subject;  ///< the material, or else the mesh
  std::string message;
  bool is_only_spare = false;  ///< an attribute that nothing draws with came or went
};

/// `tolerance` is in S. Where only one side has a surface there is no change of look, since `surface_changes` tells it.
std::vector<LookChange> look_changes(const Pairing& pairing, double tolerance);

}  // namespace animaudit::skin
