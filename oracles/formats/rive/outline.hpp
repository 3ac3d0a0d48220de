#pragma once

#include <array>
#include <cmath>

#include "oracles/formats/rive/playback.hpp"

// Where an artboard's parts lie at rest.
namespace animaudit::rive {

using Place = std::array<double, 2>;

/// Whether they are one place, as far as a manifest's rounded figures tell.
inline bool is_at(Place a, Place b) { return std::hypot(a[0] - b[0], a[1] - b[1]) <= 0.5; }

/// Whether `id` is `ancestor`, or lies under it.
bool is_under(const Artboard& artboard, std::uint32_t id, std::uint32_t ancestor);

/// The box around some points.
struct Bounds {
  explicit Bounds(const std::vector<Place>& points);

  /// Shares of its width and height, from its top left corner.
  Place at(double across, double down) const;
  double width() const { return high[0] - low[0]; }
  double height() const { return high[1] - low[1]; }
  double size() const { return std::max(width(), height()); }
  bool has(Place point) const {
    return point[0] > low[0] && point[0] < high[0] && point[1] > low[1] && point[1] < high[1];
  }
  bool overlaps(const Bounds& other) const {
    return low[0] <= other.high[0] && other.low[0] <= high[0] && low[1] <= other.high[1] && other.low[1] <= high[1];
  }

  Place low{HUGE_VAL, HUGE_VAL};
  Place high{-HUGE_VAL, -HUGE_VAL};
};

/// Whether `place` lies within the convex hull of the points.
bool is_surrounded(Place place, const std::vector<Place>& points);

Bounds bounds_of(const Artboard& artboard);
/// `from` itself, if there are no points.
Place furthest_from(const std::vector<Place>& points, Place from);

/// Points that outline what lies under a node, in the artboard: the vertices of its paths and meshes, points on its
/// rectangles and ellipses, and the ends of its bones. Without any of those, the origins of its images.
std::vector<Place> outline_under(const Artboard& artboard, std::uint32_t node);

/// The same as `look` arranges the parts within the node, and without those that it hides, such as the other outfits,
/// unless it hides all. The node itself lies where it is stored.
std::vector<Place> shown_outline_under(const Artboard& artboard, const Pose& look, std::uint32_t node);

/// Where a joint lies in that outline. One that is not the limb's own origin stays behind when `look` moves the limb.
Place joint_within(const Artboard& artboard, const Pose& look, std::uint32_t limb, Place joint);

/// The shown point of a limb that is furthest from its joint. What a bone deforms may reach back past the joint, so for
/// a bone it is one that lies ahead.
Place tip_of(const Artboard& artboard, const Pose& look, std::uint32_t limb, Place joint);

struct NamedNode {
  std::uint32_t id = 0;
  std::string_view name;
  Place origin{};
  /// The nearest named node above it, or 0 for the artboard.
  std::uint32_t parent = 0;
  std::size_t depth = 0;  ///< among the named nodes
};

/// The groups, shapes and bones that have a name, each after its parent.
std::vector<NamedNode> named_nodes(const Artboard& artboard);

}  // namespace animaudit::rive
