#include "oracles/formats/fbx/player.hpp"

#include <algorithm>

namespace animaudit::fbx {
namespace {

Vec3 each_times(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

}  // namespace

NodePlayer::NodePlayer(const Take* take, const Object& model)
    : has_rotation_space_(model.properties.number("RotationActive", 1) != 0 &&
                          model.properties.number("RotationSpaceForLimitOnly") == 0) {
  constexpr std::array<motion::EulerOrder, 6> orders{
      {xyz_order, {1, 2, 0}, {0, 2, 1}, {2, 0, 1}, {1, 0, 2}, {0, 1, 2}}};
  if (const double order = model.properties.number("RotationOrder");
      has_rotation_space_ && order >= 0 && order < orders.size())
    order_ = orders[static_cast<std::size_t>(order)];
  parts_.reserve(post_rotation + 1);
  for (const char* name : {"Lcl Translation", "Lcl Rotation", "Lcl Scaling", "RotationOffset", "RotationPivot",
                           "ScalingOffset", "ScalingPivot", "PreRotation", "PostRotation"})
    parts_.emplace_back(take, model, name, parts_.size() == scaling ? Vec3{1, 1, 1} : Vec3{}, order_);
  if (!parts_[pre_rotation].is_keyed() && !parts_[post_rotation].is_keyed()) fixed_turns_ = turns_around(0);
}

std::array<motion::Quat, 2> NodePlayer::turns_around(double time) const {
  return {turn_of(parts_[pre_rotation].at(time)), inverse(turn_of(parts_[post_rotation].at(time)))};
}

skin::Trs NodePlayer::at(double time) const {
  const auto part = [&](Part which) { return parts_[which].at(time); };
  motion::Quat turn = turn_of(part(rotation), order_);
  if (has_rotation_space_) {
    const auto [before, after] = fixed_turns_ ? *fixed_turns_ : turns_around(time);
    turn = before * turn * after;
  }
  const Vec3 scale = part(scaling);
  const Vec3 inner =
      part(scaling_offset) + part(scaling_pivot) - each_times(scale, part(scaling_pivot)) - part(rotation_pivot);
  return {part(translation) + part(rotation_offset) + part(rotation_pivot) + rotate(turn, inner), turn, scale};
}

bool NodePlayer::is_keyed() const {
  return std::any_of(parts_.begin(), parts_.end(), [](const Driven& part) { return part.is_keyed(); });
}

std::vector<const Curve*> NodePlayer::changing_curves() const {
  std::vector<const Curve*> curves;
  for (const Driven& part : parts_)
    for (const Curve* curve : part.changing_curves()) curves.push_back(curve);
  return curves;
}

Player::Player(const Scene& scene, const Take* take)
    : scene_(scene), take_(take), start_(take != nullptr ? take->start : 0) {
  nodes_.reserve(scene.nodes.size());
  for (const Model& node : scene.nodes) nodes_.emplace_back(take, *node.object);
}

skin::Pose Player::pose(double time) const {
  struct Inherited {
    skin::Affine world;
    skin::Affine unscaled;
    Vec3 scale{1, 1, 1};
    Vec3 scale_from_above{1, 1, 1};
  };
  std::vector<Inherited> all(nodes_.size());
  skin::Pose pose{.world = std::vector<skin::Affine>(nodes_.size())};
  for (const std::size_t i : scene_.order) {
    const Model& node = scene_.nodes[i];
    const Inherited above = node.parent == motion::no_parent ? Inherited{} : all[static_cast<std::size_t>(node.parent)];
    const skin::Trs local = nodes_[i].at(start_ + time);
    Inherited& own = all[i];
    if (node.inherit == Model::Inherit::whole) {
      own.unscaled = above.world * skin::Affine::of({local.translation, local.rotation});
    } else {
      own.unscaled = above.unscaled * skin::Affine::of({each_times(above.scale, local.translation), local.rotation});
      own.scale_from_above = node.inherit == Model::Inherit::without_shear ? above.scale : above.scale_from_above;
    }
    own.scale = each_times(own.scale_from_above, local.scale);
    pose.world[i] = own.world = own.unscaled * skin::Affine::of({.scale = own.scale});
  }
  return pose;
}

skin::Trs Player::plain_local(std::size_t node, double time) const {
  skin::Trs local = nodes_[node].at(start_ + time);
  const Model& own = scene_.nodes[node];
  if (own.inherit != Model::Inherit::without_scale || own.parent == motion::no_parent) return local;
  const Vec3 undone = nodes_[static_cast<std::size_t>(own.parent)].scale().at(start_ + time);
  for (std::size_t axis = 0; axis < 3; ++axis) local.scale[axis] /= undone[axis] != 0 ? undone[axis] : 1;
  return local;
}

std::vector<double> Player::morph_weights(const Mesh& mesh, double time) const {
  std::vector<double> weights(mesh.target_names.size());
  for (const Slider& each : mesh.sliders) each.set_weights(slider(each).at(start_ + time).x, weights);
  return weights;
}

std::vector<Vec3> Player::vertices(const Mesh& mesh, const skin::Pose& pose, double time) const {
  const skin::Surface& surface = mesh.surface;
  skin::Character holder{.nodes = std::vector<skin::Node>(nodes_.size()), .skins = {mesh.skin}};
  holder.nodes[surface.node].morph_weights = morph_weights(mesh, time);
  if (surface.influences > 0) return skinned(holder, surface, pose);
  const std::vector<float> shaped = morphed(holder, surface, pose);
  std::vector<Vec3> points;
  for (std::size_t i = 0; i < shaped.size(); i += 3)
    points.push_back(pose.world[surface.node] * Vec3{shaped[i], shaped[i + 1], shaped[i + 2]});
  return points;
}

}  // namespace animaudit::fbx
