#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "oracles/motion/motion.hpp"
#include "oracles/skin/affine.hpp"

// A skeleton with its skin and its clips, whatever the format.
namespace animaudit::skin {

struct Node {
  std::string name;
  int parent = motion::no_parent;
  Trs rest;
};

struct Skin {
  std::vector<std::size_t> joints;  ///< nodes
  std::vector<Affine> inverse_binds;
};

/// One skinned primitive.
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
  std::vector<std::vector<float>> morphs;
  std::vector<double> morph_weights;
  /// As in SMPL, the morphs are weighted by the entries of R - I of every joint but the first.
  bool morphs_follow_pose = false;

  std::size_t vertex_count() const { return positions.size() / 3; }
  Vec3 position(std::size_t vertex) const {
    return {positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]};
  }
};

struct Channel {
  enum class Path : std::uint8_t { translation, rotation, scale, weights };
  enum class Interpolation : std::uint8_t { step, linear, cubic };

  std::size_t node = 0;
  Path path = Path::rotation;
  Interpolation interpolation = Interpolation::linear;
  std::vector<float> times;   ///< ascending, and not empty
  std::vector<float> values;  ///< rotations as x y z w; a cubic key is in-tangent, value, out-tangent

  std::size_t width() const { return values.size() / times.size() / (interpolation == Interpolation::cubic ? 3 : 1); }
  void evaluate(double time, std::span<double> out) const;
};

struct Animation {
  std::string name;
  std::vector<Channel> channels;
  double duration = 0;
  bool is_playable = true;
  bool is_decoded = true;  ///< if not, some of its channels are left out

  /// Seconds between its keys, or a thirtieth if they are sparse. Longer for a very long clip with few keys.
  double key_interval() const;
};

struct Character {
  std::vector<Node> nodes;
  std::vector<std::size_t> order;  ///< parents first
  std::vector<Skin> skins;
  std::vector<Surface> surfaces;
  std::vector<Animation> animations;
  /// From a world with Y up and Z ahead to this one's.
  Quat basis;
  bool bones_are_assumed = false;
  bool has_undecoded_mesh = false;

  /// Set once another file's motion has replaced the animations.
  struct Mapping {
    std::vector<std::string> unused;  ///< of the motion
    std::vector<std::string> unmoved;
    std::size_t mapped = 0;
  };
  std::optional<Mapping> mapping;

  /// Fills `order`, and returns the nodes that are their own ancestors or hang under one.
  std::vector<std::size_t> sort_nodes();
  /// Its name, or else "#3".
  std::string label(std::size_t node) const {
    return nodes[node].name.empty() ? "#" + std::to_string(node) : nodes[node].name;
  }
};

struct Pose {
  std::vector<Trs> local;
  std::vector<Affine> world;
  std::map<std::size_t, std::vector<double>> morph_weights;  ///< by node, where they are animated
};

/// At rest without an animation.
Pose pose_at(const Character& character, const Animation* animation, double time);
/// The surface's positions with its morphs added.
std::vector<float> morphed(const Character& character, const Surface& surface, const Pose& pose);
/// Linear blend skinning with the weights as stored.
std::vector<Vec3> skinned(const Character& character, const Surface& surface, const Pose& pose);

/// The time of each frame at the key rate. A far excursion that lies between two frames takes the nearer one's place.
std::vector<double> frame_times(const Character& character, const Animation& animation);
/// The joints, what is animated, and all above them, at its frame times.
motion::Motion to_motion(const Character& character, const Animation& animation, std::span<const double> times);
/// How many poses of one node that takes at most.
double poses_in(const Character& character, const Animation& animation);

/// Motion from another file, to be played by joint names.
struct Borrowed {
  std::string name;
  motion::Motion motion;
  std::map<std::string, std::string> joint_map;  ///< the motion's name to the character's
};

}  // namespace animaudit::skin
