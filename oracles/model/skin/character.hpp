#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/model/motion/motion.hpp"
#include "oracles/model/skin/affine.hpp"
#include "oracles/model/skin/look.hpp"

// A skeleton with its skin and its clips, whatever the format.
namespace animaudit::skin {

/// A joint, with the morph targets and the settings that a character keeps on it.
struct Node : motion::Joint {
  bool is_in_scene = true;
  /// One for each morph target of its mesh; empty where the file names none.
  std::vector<std::string> morph_names;
  std::vector<double> morph_weights;  ///< at rest, and no longer than the names
  /// What else code can ask of it, such as its camera, each as a text to compare.
  std::map<std::string, std::string> properties;
  Residue residue;

  /// Where the two lie in their files plays no part.
  bool operator==(const Node& other) const {
    return name == other.name && parent == other.parent && rest == other.rest && role == other.role &&
           is_in_scene == other.is_in_scene && morph_names == other.morph_names &&
           morph_weights == other.morph_weights && properties == other.properties;
  }
};

struct Skin {
  std::vector<std::size_t> joints;  ///< nodes
  std::vector<Affine> inverse_binds;

  bool operator==(const Skin&) const = default;
};

/// As much of a material as survives a packer.
struct Material {
  std::array<double, 4> colour{1, 1, 1, 1};
  bool is_textured = false;
  std::string name;
  std::string image;  ///< tells the textures of one file apart
  /// Whether it is opaque, cut out or blended, and seen from behind, in words.
  std::string finish = "opaque";
  std::optional<std::array<double, 3>> glow = std::array<double, 3>{};  ///< none if a texture gives it

  bool operator==(const Material&) const = default;
};

/// One primitive. That of a prop has no node, skin or influences.
struct Surface {
  std::string name;
  std::size_t node = 0;
  std::size_t primitive = 0;
  std::size_t skin = 0;
  std::vector<float> positions;
  std::vector<std::uint32_t> triangles;
  /// For each vertex, `influences` positions in the skin's joints, which may be out of range, and their weights.
  std::size_t influences = 0;
  std::vector<float> joints;
  std::vector<float> weights;
  double weight_step = 0;  ///< of weights that are stored as integers
  /// How far each target moves each vertex. Empty for one that moves none.
  std::vector<std::vector<float>> morphs;
  /// The targets that move no vertex and change its normal or another attribute.
  std::vector<std::size_t> shading_morphs;
  /// As in SMPL, the morphs are weighted by the entries of R - I of every joint but the first.
  bool morphs_follow_pose = false;
  Material material;
  Look look;

  std::size_t vertex_count() const { return positions.size() / 3; }
  /// Whether the joints and weights fit the vertices, for one that was stored.
  bool has_whole_weights() const;
  Vec3 position(std::size_t vertex) const {
    return {positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]};
  }
};

/// A rigid mesh on a node. Many may share one mesh.
struct Prop {
  std::size_t node = 0;
  std::size_t mesh = 0;  ///< in the character's `rigid_meshes`
  Affine placement;      ///< within the node, for one of several instances

  bool operator==(const Prop&) const = default;
};

struct Channel {
  enum class Path : std::uint8_t { translation, rotation, scale, weights };
  static constexpr std::array<std::string_view, 4> path_names{"translation", "rotation", "scale", "weights"};
  enum class Interpolation : std::uint8_t { step, linear, cubic };

  std::size_t node = 0;
  Path path = Path::rotation;
  Interpolation interpolation = Interpolation::linear;
  std::vector<float> times;   ///< ascending, and not empty
  std::vector<float> values;  ///< rotations as x y z w; a cubic key is in-tangent, value, out-tangent
  Place place;                ///< of its keys, or of its node if it only follows from other channels

  std::size_t width() const { return values.size() / times.size() / (interpolation == Interpolation::cubic ? 3 : 1); }
  /// The value of one key, without its tangents.
  std::span<const float> key(std::size_t index) const {
    return std::span(values).subspan((interpolation == Interpolation::cubic ? 3 * index + 1 : index) * width(),
                                     width());
  }
  void evaluate(double time, std::span<double> out) const;
  std::vector<double> at(double time) const;
  std::string_view path_name() const { return path_names[static_cast<std::size_t>(path)]; }
  bool has_keys_of(const Channel& other) const {
    return path == other.path && interpolation == other.interpolation && times == other.times && values == other.values;
  }
};

struct Animation {
  std::string name;
  std::vector<Channel> channels;
  double duration = 0;
  bool loops = false;  ///< the game loops it, and leaves its seam as it is
  bool is_playable = true;
  bool is_decoded = true;  ///< if not, some of its channels are left out
  /// Keys on anything but a node's transform and morphs, such as a material's colour, by what they drive. They are
  /// plain numbers, as weights are, and have no node.
  std::map<std::string, Channel> properties;

  /// Seconds between its keys, or a thirtieth if they are sparse. Longer for a very long clip with few keys.
  double key_interval() const;
};

struct Character {
  std::vector<Node> nodes;
  std::vector<std::size_t> order;  ///< parents first
  std::vector<Skin> skins;
  std::vector<Surface> surfaces;  ///< the skinned ones
  std::vector<Surface> rigid_meshes;
  std::vector<Prop> props;
  std::vector<Animation> animations;
  /// From a world with Y up and Z ahead to this one's.
  Quat basis;
  double metres_per_unit = 1;
  bool bones_are_assumed = false;
  bool has_undecoded_mesh = false;
  /// The looks of its surfaces and the residue of its nodes were read.
  bool has_looks = false;
  /// Its first clip has no name of its own, as in a BVH, since exporters call them all alike.
  bool goes_by_file_name = false;
  /// What else code can ask of the whole file, such as VRM's expressions, each as a text to compare.
  std::map<std::string, std::string> properties;
  /// Set once another file's motion has replaced the animations.
  struct Mapping {
    std::vector<std::string> unused;  ///< of the motion
    std::vector<std::string> unmoved;
    std::size_t mapped = 0;
  };
  std::optional<Mapping> mapping;

  /// Fills `order`, and returns the nodes that are their own ancestors or hang under one.
  std::vector<std::size_t> sort_nodes();
  /// Its name, or else its role, or else "#3".
  std::string label(std::size_t node) const {
    return !nodes[node].name.empty()   ? nodes[node].name
           : !nodes[node].role.empty() ? nodes[node].role
                                       : "#" + std::to_string(node);
  }
  /// For a mesh, which packers move to a node of its own: its name, or else that of the nearest named node above.
  std::string mesh_label(std::size_t node) const;
  /// The target's name, or else "#3".
  std::string morph_label(std::size_t node, std::size_t target) const;
};

struct Pose {
  std::vector<Trs> local;
  std::vector<Affine> world;
  std::map<std::size_t, std::vector<double>> morph_weights;  ///< by node, where they are animated
};

/// Sets the part of `trs` that the channel drives, which is no weights.
void apply(const Channel& channel, double time, Trs& trs);
/// At rest without an animation.
Pose pose_at(const Character& character, const Animation* animation, double time);
/// The surface's positions with its morphs added.
std::vector<float> morphed(const Character& character, const Surface& surface, const Pose& pose);
/// With all of each vertex's weight on its largest influence, or on the lowest joint of those that tie.
Surface one_hot(Surface surface);
/// Linear blend skinning with the weights as stored.
std::vector<Vec3> skinned(const Character& character, const Surface& surface, const Pose& pose);

/// How many poses of one node its frames take at most.
double poses_in(const Character& character, const Animation& animation);

/// Motion from another file, to be played by joint names.
struct Borrowed {
  std::string name;
  motion::Motion motion;
  std::map<std::string, std::string> joint_map;  ///< the motion's name to the character's
  /// Set, from any thread, once a character has taken it.
  std::shared_ptr<std::atomic<bool>> was_played = std::make_shared<std::atomic<bool>>();
};

}  // namespace animaudit::skin
