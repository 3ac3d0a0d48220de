#pragma once

#include "oracles/model/skin/character.hpp"

// How a skin deforms.
namespace animaudit::skin {

/// Poses are measured this many at a time, one in each lane of a vector instruction.
inline constexpr std::size_t lanes = 16;
using Lanes = std::array<float, lanes>;
using Triangle = std::array<std::uint32_t, 3>;

enum class Binding : std::uint8_t { lbs, one_hot };

struct Figures {
  double volume = 1;
  double stretch_p99 = 1;
  double collapse = 1;
};

/// A part of the body: all of it, or what one joint mostly moves.
struct Region {
  struct Edge {
    std::uint32_t from;
    std::uint32_t to;
    float inverse_square;  ///< of its length at bind
  };

  std::vector<std::uint32_t> vertices;
  std::vector<Edge> edges;
  std::vector<Triangle> triangles;
  double volume = 0;
};

/// All of a character's surfaces as one mesh: welded, at world scale, and with weights that sum to 1.
struct Body {
  /// Shells that only touch follow other joints and part as they move, so welding them makes edges that never show.
  enum class Weld : std::uint8_t { within_a_joint, by_position };
  explicit Body(const Character& of, Weld weld = Weld::within_a_joint);

  struct Influence {
    std::uint32_t bone;
    float weight;
    auto operator<=>(const Influence&) const = default;
  };
  struct Bone {
    std::size_t node;
    Affine from_bind;
  };

  /// Largest first.
  std::span<const Influence> influences(std::size_t vertex) const {
    return std::span(all_influences)
        .subspan(first_influence[vertex], first_influence[vertex + 1] - first_influence[vertex]);
  }
  std::size_t node_of(std::size_t vertex) const { return bones[influences(vertex).front().bone].node; }
  /// By node.
  std::map<std::size_t, Region> regions() const;

  const Character& character;
  std::vector<Bone> bones;
  std::vector<Affine> to_bind;  ///< by skin
  std::vector<Vec3> vertices;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> origins;  ///< the surface and vertex of each
  std::vector<Influence> all_influences;
  std::vector<std::size_t> first_influence{0};
  Region whole;
  double size = 0;         ///< the longest side of its box
  bool is_closed = false;  ///< nearly, so that its volume means something
};

/// `count` evenly spaced times, with both ends.
std::vector<double> even_times(const Animation& animation, std::size_t count);

/// Calls `visit(first, poses)` for each run of up to `lanes` of the times.
template <class Visit>
void in_batches(const Character& character, const Animation* animation, std::span<const double> times, Visit visit) {
  for (std::size_t first = 0; first < times.size(); first += lanes) {
    std::vector<Pose> poses;
    for (const double time : times.subspan(first, std::min(lanes, times.size() - first)))
      poses.push_back(pose_at(character, animation, time));
    visit(first, poses);
  }
}

}  // namespace animaudit::skin
