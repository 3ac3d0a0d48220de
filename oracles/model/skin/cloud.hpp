#pragma once

// A character's surfaces as one soup of triangles that can be searched by place.

#include <functional>
#include <memory>

#include "oracles/model/skin/rig.hpp"

namespace animaudit::skin {

class PointIndex {
 public:
  /// `points` outlives this.
  explicit PointIndex(const std::vector<Vec3>& points);
  ~PointIndex();

  /// Visits the points within `radius`, the nearer mostly first, until `visit` returns false.
  void visit_near(Vec3 place, double radius, const std::function<bool(std::size_t)>& visit) const;
  std::vector<std::size_t> nearest(Vec3 place, std::size_t count) const;

 private:
  struct Tree;
  std::unique_ptr<Tree> tree_;
};

/// What is in the scene, at rest. A vertex that no triangle uses is left out, unless its mesh has only points or lines.
struct Cloud {
  /// Lengths are divided by `unit`.
  Cloud(const Rig& of, double unit);

  /// A primitive where it is shown.
  struct Piece {
    const Surface* surface = nullptr;
    std::size_t node = 0;
    std::optional<Affine> place;  ///< of a rigid one
    std::vector<Affine> palette;  ///< of a skinned one, by joint
    const Skin* skin = nullptr;
  };
  struct Origin {
    std::uint32_t piece;
    std::uint32_t vertex;
  };
  struct NodeWeight {
    std::size_t node;
    double weight;
  };

  const Piece& piece_of_point(std::size_t point) const { return pieces[origins[point].piece]; }
  const Piece& piece_of_face(std::size_t face) const { return piece_of_point(faces[face][0]); }
  /// The nodes that move a point. For a rigid piece it is the one that holds it.
  std::vector<NodeWeight> weights_of(std::size_t point) const;
  /// From the mesh's own space to the cloud's.
  Affine transform(std::size_t point) const;
  /// Twice its area long.
  Vec3 normal(std::size_t face) const;
  double distance(Vec3 place, std::size_t face) const;

  std::vector<Piece> pieces;
  std::vector<Vec3> points;
  std::vector<Origin> origins;
  std::vector<std::array<std::uint32_t, 3>> faces;
  std::vector<Vec3> middles;  ///< of the faces
};

inline constexpr double most_points_compared = 8e6;

/// How many points a Cloud of it would hold at most.
double points_in(const Character& character);

}  // namespace animaudit::skin
