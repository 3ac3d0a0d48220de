#pragma once

// One joint of a skeleton, whatever the format.

#include <string>
#include <vector>

#include "oracles/io/place.hpp"
#include "oracles/model/motion/geometry.hpp"

namespace animaudit::motion {

inline constexpr int no_parent = -1;

/// A motion has a list of these. The node of a character is one too, with what hangs on it.
struct Joint {
  std::string name;
  int parent = no_parent;
  Trs rest;                     ///< its pose at rest, in the parent's space
  std::vector<Vec3> end_sites;  ///< tips that mark a bone's length and are no joints
  bool translates = false;      ///< has a translation per frame, which replaces that of `rest`
  bool scales = false;
  bool is_free = false;     ///< a loose point, which no bone ties to its parent
  bool is_keyed = true;     ///< the file has tracks for it
  bool is_stepped = false;  ///< its keys hold and then jump, on purpose
  bool is_helper = false;   ///< it moves no vertex, as an IK target does not, so its motion is not judged
  std::string role;         ///< the part of a body that the file says it is, such as VRM's "leftFoot"
  Place place;              ///< where the file declares it

  /// What to tell its part of the body by.
  const std::string& part_name() const { return role.empty() ? name : role; }
  bool is_root() const { return parent == no_parent; }
  std::size_t parent_index() const { return static_cast<std::size_t>(parent); }
};

}  // namespace animaudit::motion
