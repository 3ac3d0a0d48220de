#pragma once

// The bones that a scene gives to the clips that it plays.

#include <functional>
#include <string>
#include <vector>

#include "oracles/io/source.hpp"
#include "oracles/model/motion/joint.hpp"

namespace animaudit::engine {

struct Bone {
  std::string name;
  int parent = motion::no_parent;
  motion::Trs rest;
  /// How a curve names it: by its path in Unity, and by its name in Godot.
  std::string address;
  /// What the engine multiplies its position keys by.
  double motion_scale = 1;
};

/// Parents come first.
using Skeleton = std::vector<Bone>;

/// The position of the bone with each address, or else past the end. Imports change the case and the signs of a name,
/// so those count only if they tell two bones apart.
std::vector<std::size_t> find_bones(const Skeleton& skeleton, const std::vector<std::string>& addresses);
std::size_t count_found(const Skeleton& skeleton, const std::vector<std::string>& addresses);

/// The format option by which a reader of clips finds their skeleton in the project around them.
struct Skeletons {
  /// Of those in the scenes that use the file at `path`, the one that has the most of the addresses. Empty if none.
  std::function<Skeleton(const io::Source& source, std::string_view engine, const std::string& path,
                         const std::vector<std::string>& addresses)>
      find;
};

}  // namespace animaudit::engine
