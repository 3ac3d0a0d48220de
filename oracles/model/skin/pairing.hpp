#pragma once

// Which part of one character is which of another.

#include "oracles/model/skin/rig.hpp"

namespace animaudit::skin {

/// A node that both sides have, and whose place matters: a bone or a marker.
struct PairedNode {
  std::size_t then = 0;
  std::size_t now = 0;
  /// The position in `Pairing::links` of the one that carries it on both sides, or `no_node` if it is measured from the
  /// world.
  std::size_t above = no_node;
  bool has_new_parent = false;
};

/// A node with morph targets, and where they are now.
struct MorphedMesh {
  std::size_t then = 0;
  std::size_t now = no_node;
  std::vector<std::size_t> targets;  ///< the new number of each, or `no_node`
};

/// Nodes are paired by name and, where that does not tell, by place. Never by number, which every tool changes.
struct Pairing {
  Pairing(const Character& before, const Character& after);

  /// The nearest node at or above an old one that is a link, on the new side. `no_node` for the world.
  std::size_t heir_of(std::size_t old_node) const;

  Rig then;
  Rig now;
  std::vector<std::size_t> became;   ///< by old node, or `no_node`
  std::vector<std::size_t> was;      ///< by new node
  std::vector<PairedNode> links;     ///< parents first
  std::vector<std::size_t> link_of;  ///< by old node
  std::vector<MorphedMesh> faces;
  double unit = 1;  ///< how many times as long the new side's bones all are
  double size = 1;  ///< S, in the old side's unit
};

std::vector<MorphedMesh> pair_faces(const Pairing& pairing);

}  // namespace animaudit::skin
