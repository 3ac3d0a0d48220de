#pragma once

// What each node of a character is for.

#include "oracles/model/skin/character.hpp"

namespace animaudit::skin {

inline constexpr std::size_t no_node = static_cast<std::size_t>(-1);

inline std::size_t parent_of(const Character& character, std::size_t node) {
  return static_cast<std::size_t>(character.nodes[node].parent);
}

/// Whether any key of the channel takes its node from the rest pose, by more than a packer would drop.
bool leaves_rest(const Character& character, const Channel& channel);

/// Whether anything in the clip changes over time.
bool has_motion(const Animation& animation);

/// Each list is by node.
struct Rig {
  explicit Rig(const Character& of);

  /// A joint or a mover. All else is fixed to the nearest of these above it, and a packer may fold it away.
  bool is_bone(std::size_t node) const { return is_joint[node] || is_mover[node]; }
  /// The node itself if it is a bone, else the bone above it, or `no_node`.
  std::size_t carrier(std::size_t node) const { return is_bone(node) ? node : bone_above[node]; }
  /// A named place without a mesh, on a bone or at the end of a branch, such as a weapon's socket.
  bool is_marker(std::size_t node) const;
  /// S: the longest path through the bones, or the extent of the meshes if that is more. Never 0.
  double size() const;

  const Character& character;
  std::vector<bool> is_joint;
  std::vector<bool> is_mover;  ///< some clip moves it
  std::vector<bool> holds_mesh;
  std::vector<bool> has_children;
  std::vector<std::size_t> bone_above;
  /// The rest pose, but with what is hidden by a scale of 0 at its full size, since a clip may show it.
  Pose shown;

 private:
  double measure() const;

  mutable std::optional<double> size_;
};

}  // namespace animaudit::skin
