#include "reports/playback/mesh.hpp"

#include <algorithm>
#include <cmath>

#include "oracles/io/json.hpp"

namespace animaudit::reports {
namespace {

constexpr std::size_t floats_of_a_bone = 12;
/// The page deforms the mesh on the processor. These bound what props and morphs add to that, and to its size.
constexpr std::size_t most_vertices_with_props = 100'000;
constexpr std::size_t most_morph_floats = 1'000'000;

void append_point(std::vector<float>& values, skin::Vec3 point) {
  values.insert(values.end(), {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)});
}

skin::Affine unless_singular(const skin::Affine& matrix) { return matrix.is_singular() ? skin::Affine{} : matrix; }

bool has_weight_keys(const skin::Character& character, std::size_t node) {
  return std::any_of(character.animations.begin(), character.animations.end(), [&](const skin::Animation& animation) {
    return std::any_of(animation.channels.begin(), animation.channels.end(), [&](const skin::Channel& channel) {
      return channel.node == node && channel.path == skin::Channel::Path::weights;
    });
  });
}

}  // namespace

StageMesh::StageMesh(const skin::Character& character) : character_(character) {
  // Vertices are placed as they are at rest, so that an edge's stretch can be measured from there.
  const skin::Pose rest = pose_at(character, nullptr, 0);
  for (std::size_t index = 0; index < character.skins.size(); ++index) {
    const skin::Skin& skin = character.skins[index];
    if (skin.joints.empty()) continue;
    const skin::Affine to_bind = unless_singular(rest.world[skin.joints[0]] * skin.inverse_binds[0]);
    const std::size_t first_bone = bones_.size();
    for (std::size_t j = 0; j < skin.joints.size(); ++j)
      bones_.push_back({skin.joints[j], skin.inverse_binds[j] * to_bind.inverse()});
    for (const skin::Surface& surface : character.surfaces)
      if (surface.skin == index) add(surface, surface.node, to_bind, first_bone, skin.joints.size());
  }
  skinned_count_ = vertices_.size() / 3;
  std::map<std::size_t, std::size_t> bone_of_node;
  for (const skin::Prop& prop : character.props) {
    const skin::Surface& surface = character.rigid_meshes[prop.mesh];
    if (!character.nodes[prop.node].is_in_scene) continue;
    if (vertices_.size() / 3 + surface.vertex_count() > most_vertices_with_props) {
      left_out_.insert("some props");
      continue;
    }
    const skin::Affine at_rest = unless_singular(rest.world[prop.node]);
    if (bone_of_node.try_emplace(prop.node, bones_.size()).second) bones_.push_back({prop.node, at_rest.inverse()});
    add(surface, prop.node, at_rest * prop.placement, bone_of_node[prop.node], 0);
  }
}

void StageMesh::add(const skin::Surface& surface, std::size_t node, const skin::Affine& to_bind, std::size_t first_bone,
                    std::size_t bone_count) {
  const std::size_t first = first_vertices_[&surface] = vertices_.size() / 3;
  const skin::Material& material = surface.material;
  const bool has_colour = !material.is_textured && material.colour != skin::Material().colour;
  colours_.push_back(static_cast<float>(first));
  append_point(colours_, has_colour ? skin::Vec3{material.colour[0], material.colour[1], material.colour[2]}
                                    : skin::Vec3{NAN, NAN, NAN});
  add_morphs(surface, node, to_bind);
  for (std::size_t vertex = 0; vertex < surface.vertex_count(); ++vertex) {
    append_point(vertices_, to_bind * surface.position(vertex));
    add_influences(surface, vertex, first_bone, bone_count);
  }
  for (const std::uint32_t corner : surface.triangles) triangles_.push_back(static_cast<float>(first + corner));
  textures_.add(surface);
  if (textures_.lacks_image()) left_out_.insert("the textures that are missing or cannot be decoded");
}

/// The weights are made to sum to 1, as the rules on deformation and most engines do.
void StageMesh::add_influences(const skin::Surface& surface, std::size_t vertex, std::size_t first_bone,
                               std::size_t bone_count) {
  std::vector<std::pair<float, float>> weights;
  float sum = 0;
  for (std::size_t i = vertex * surface.influences; i < (vertex + 1) * surface.influences; ++i) {
    if (!(surface.weights[i] > 0 && surface.joints[i] < static_cast<float>(bone_count))) continue;
    weights.emplace_back(-surface.weights[i], surface.joints[i]);
    sum += surface.weights[i];
  }
  std::sort(weights.begin(), weights.end());
  for (const auto& [negated, joint] : weights)
    influences_.insert(influences_.end(), {static_cast<float>(first_bone) + joint, -negated / sum});
  if (weights.empty()) influences_.insert(influences_.end(), {static_cast<float>(first_bone), 1});
  first_influence_.push_back(static_cast<float>(influences_.size()) / 2);
}

void StageMesh::add_morphs(const skin::Surface& surface, std::size_t node, const skin::Affine& to_bind) {
  if (surface.morphs_follow_pose) left_out_.insert("the pose blend shapes");
  if (surface.morphs_follow_pose || surface.morphs.empty()) return;
  const bool is_keyed = has_weight_keys(character_, node);
  const std::vector<double>& at_rest = character_.nodes[node].morph_weights;
  const std::size_t first = first_vertices_.at(&surface);
  for (std::size_t target = 0; target < surface.morphs.size(); ++target) {
    if (!is_keyed && (target >= at_rest.size() || at_rest[target] == 0)) continue;
    Morph morph{node, target};
    const std::vector<float>& offsets = surface.morphs[target];
    for (std::size_t vertex = 0; 3 * vertex + 2 < offsets.size(); ++vertex) {
      const skin::Vec3 offset{offsets[3 * vertex], offsets[3 * vertex + 1], offsets[3 * vertex + 2]};
      if (length(offset) == 0) continue;
      morph.moves.push_back(static_cast<float>(first + vertex));
      append_point(morph.moves, to_bind.turn(offset));
    }
    morph_floats_ += morph.moves.size();
    if (morph_floats_ > most_morph_floats) {
      left_out_.insert("some morph targets");
    } else if (!morph.moves.empty()) {
      morphs_.push_back(std::move(morph));
    }
  }
}

std::size_t StageMesh::frame_width() const { return floats_of_a_bone * bones_.size() + morphs_.size(); }

Json StageMesh::to_json(const std::vector<checks::Finding>& findings, std::size_t most_floats) const {
  Json json{{"vertices", packed_floats(vertices_)},
            {"triangles", packed_floats(triangles_)},
            {"influences", packed_floats(influences_)},
            {"firstInfluence", packed_floats(first_influence_)},
            {"colours", packed_floats(colours_)},
            {"leftOut", left_out_},
            {"skinnedCount", skinned_count_},
            {"bones", Json::array()},
            {"morphs", Json::array()},
            {"marks", Json::object()}};
  // The images get a quarter of the room that motion has. Each corner takes two floats for its place on them.
  if (Json textures = textures_.to_json(most_floats / 4); !textures.is_null()) {
    if (2 * triangles_.size() <= most_floats) {
      json["textures"] = std::move(textures);
    } else {
      json["leftOut"].push_back("the textures");
    }
  }
  for (const Bone& bone : bones_) json["bones"].push_back(character_.label(bone.node));
  for (const Morph& morph : morphs_) json["morphs"].push_back(packed_floats(morph.moves));
  for (const checks::Finding& finding : findings) {
    if (!finding.evidence || finding.evidence->vertices.empty()) continue;
    const auto first = first_vertices_.find(&character_.surfaces.at(finding.evidence->surface));
    if (first != first_vertices_.end())
      json["marks"][finding.fingerprint] =
          packed_over(finding.evidence->vertices, [&](std::size_t vertex) { return first->second + vertex; });
  }
  return json;
}

void StageMesh::add_poses(const skin::Animation* animation, std::span<const double> times, Json& clip) const {
  std::vector<float> matrices;
  std::vector<float> weights;
  for (const double time : times) {
    const skin::Pose pose = pose_at(character_, animation, time);
    for (const Bone& bone : bones_) {
      const skin::Affine matrix = pose.world[bone.node] * bone.from_bind;
      for (const skin::Vec3& column : {matrix.axes[0], matrix.axes[1], matrix.axes[2], matrix.origin})
        append_point(matrices, column);
    }
    for (const Morph& morph : morphs_) {
      const auto keyed = pose.morph_weights.find(morph.node);
      const std::vector<double>& all =
          keyed != pose.morph_weights.end() ? keyed->second : character_.nodes[morph.node].morph_weights;
      weights.push_back(morph.target < all.size() ? static_cast<float>(all[morph.target]) : 0);
    }
  }
  clip["palettes"] = packed_floats(matrices);
  clip["morphWeights"] = packed_floats(weights);
}

}  // namespace animaudit::reports
