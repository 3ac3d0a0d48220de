#pragma once

// How the surfaces of one character differ from another's, by where they lie and not by the order of their vertices.

#include "oracles/model/skin/pairing.hpp"

namespace animaudit::skin {

/// What became of the meshes of one name. Lengths are in S.
struct MeshChange {
  bool has_triangles = false;
  std::size_t old_faces = 0;  ///< triangles; points for a mesh that has none
  std::size_t new_faces = 0;
  std::size_t lost = 0;    ///< old ones where nothing lies now
  std::size_t gained = 0;  ///< new ones where nothing lay
  double moved = 0;        ///< how far the furthest of those is from the other side
  std::size_t flipped = 0;
  std::size_t recoloured = 0;
  std::string new_material;  ///< what became of those, in words
  std::size_t renamed = 0;   ///< old ones that now belong to a mesh of another name
  std::string new_name;

  std::size_t reweighted = 0;  ///< vertices
  double weight_change = 0;    ///< the largest, which is on `weight_node`
  std::string weight_node;
  double swing = 0;  ///< how far the new weights take a vertex from where the old would
  std::string swing_moment;

  std::map<std::string, double> reshaped;  ///< by morph target, the furthest that it now misses by
};

struct SurfaceChanges {
  std::map<std::string, MeshChange> meshes;  ///< by label
  bool are_too_large = false;                ///< they differ as stored, and were not compared by place
};

/// `tolerance` is in S.
SurfaceChanges surface_changes(const Pairing& pairing, double tolerance);

}  // namespace animaudit::skin
