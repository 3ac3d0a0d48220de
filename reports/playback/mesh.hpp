#pragma once

// A character's surfaces and props as the one mesh that the page deforms.

#include "oracles/model/skin/character.hpp"
#include "reports/playback/playback.hpp"
#include "reports/playback/textures.hpp"

namespace animaudit::reports {

class StageMesh {
 public:
  /// The character outlives it.
  explicit StageMesh(const skin::Character& character);

  bool is_empty() const { return triangles_.empty(); }
  /// How many floats `add_poses` takes for a frame.
  std::size_t frame_width() const;
  Json to_json(const std::vector<checks::Finding>& findings, std::size_t most_floats) const;
  /// Adds the bone matrices and the morph weights at those times to a clip. At rest without an animation.
  void add_poses(const skin::Animation* animation, std::span<const double> times, Json& clip) const;

 private:
  struct Bone {
    std::size_t node = 0;
    skin::Affine from_bind;
  };
  struct Morph {
    std::size_t node = 0;
    std::size_t target = 0;
    std::vector<float> moves;  ///< a vertex and its three offsets, in turn
  };

  /// A prop has no weights, and follows `first_bone` alone.
  void add(const skin::Surface& surface, std::size_t node, const skin::Affine& to_bind, std::size_t first_bone,
           std::size_t bone_count);
  void add_influences(const skin::Surface& surface, std::size_t vertex, std::size_t first_bone, std::size_t bone_count);
  void add_morphs(const skin::Surface& surface, std::size_t node, const skin::Affine& to_bind);

  const skin::Character& character_;
  std::vector<Bone> bones_;
  std::vector<float> vertices_;
  std::vector<float> triangles_;
  std::vector<float> influences_;
  std::vector<float> first_influence_{0};
  std::vector<float> colours_;  ///< a first vertex and its part's linear colour, in turn
  Textures textures_;
  std::vector<Morph> morphs_;
  std::size_t morph_floats_ = 0;
  std::size_t skinned_count_ = 0;
  std::map<const skin::Surface*, std::size_t> first_vertices_;
  std::set<std::string> left_out_;
};

}  // namespace animaudit::reports
