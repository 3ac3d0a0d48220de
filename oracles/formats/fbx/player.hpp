#pragma once

// Plays a take exactly, at any time.

#include "oracles/formats/fbx/scene.hpp"

namespace animaudit::fbx {

/// One node's transform within its parent.
class NodePlayer {
 public:
  NodePlayer(const Take* take, const Object& model);

  /// In the file's time. The pivots and offsets end up in the translation.
  skin::Trs at(double time) const;
  const Driven& position() const { return parts_[translation]; }
  const Driven& turn() const { return parts_[rotation]; }
  const Driven& scale() const { return parts_[scaling]; }
  bool is_keyed() const;
  std::vector<const Curve*> changing_curves() const;

 private:
  enum Part : std::uint8_t {
    translation,
    rotation,
    scaling,
    rotation_offset,
    rotation_pivot,
    scaling_offset,
    scaling_pivot,
    pre_rotation,
    post_rotation
  };

  /// What the rotation is multiplied by, on its left and on its right.
  std::array<motion::Quat, 2> turns_around(double time) const;

  motion::EulerOrder order_ = xyz_order;
  bool has_rotation_space_;
  std::vector<Driven> parts_;
  std::optional<std::array<motion::Quat, 2>> fixed_turns_;
};

class Player {
 public:
  /// At rest without a take.
  Player(const Scene& scene, const Take* take);

  /// These count time from the take's start.
  skin::Pose pose(double time) const;
  std::vector<double> morph_weights(const Mesh& mesh, double time) const;
  std::vector<Vec3> vertices(const Mesh& mesh, const skin::Pose& pose, double time) const;
  /// As plain translation, rotation and scale under the parent's. Only shear is lost.
  skin::Trs plain_local(std::size_t node, double time) const;

  const NodePlayer& node(std::size_t position) const { return nodes_[position]; }
  Driven slider(const Slider& which) const {
    return {take_, *which.owner, which.property, {which.percent_at_rest, 0, 0}};
  }

 private:
  const Scene& scene_;
  const Take* take_;
  double start_;
  std::vector<NodePlayer> nodes_;
};

}  // namespace animaudit::fbx
