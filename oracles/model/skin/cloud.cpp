#include "oracles/model/skin/cloud.hpp"

#include <algorithm>
#include <nanoflann.hpp>

namespace animaudit::skin {
namespace {

// The names of these members are the library's.
// NOLINTBEGIN(readability-identifier-naming)
struct NearPoints {
  using DistanceType = double;
  double squared_radius;
  const std::function<bool(std::size_t)>& visit;

  bool addPoint(double /*squared_distance*/, std::size_t point) const { return visit(point); }
  double worstDist() const { return squared_radius; }
  static bool full() { return true; }
  static std::size_t size() { return 0; }
  static void sort() {}
};
// NOLINTEND(readability-identifier-naming)

double distance_to_segment(Vec3 place, Vec3 from, Vec3 to) {
  const Vec3 along = to - from;
  const double share = dot(along, along) > 0 ? std::clamp(dot(place - from, along) / dot(along, along), 0.0, 1.0) : 0;
  return length(place - from - along * share);
}

void add_piece(Cloud& cloud, Cloud::Piece piece) {
  const Surface& surface = *piece.surface;
  const bool is_mirrored = piece.place && piece.place->determinant() < 0;
  cloud.pieces.push_back(std::move(piece));
  constexpr std::uint32_t unused = -1U;
  std::vector<std::uint32_t> point_of(surface.vertex_count(), unused);
  const auto point = [&](std::uint32_t vertex) {
    if (point_of[vertex] != unused) return point_of[vertex];
    point_of[vertex] = static_cast<std::uint32_t>(cloud.points.size());
    cloud.origins.push_back({static_cast<std::uint32_t>(cloud.pieces.size() - 1), vertex});
    const Vec3 place = cloud.transform(point_of[vertex]) * surface.position(vertex);
    cloud.points.push_back(is_finite(place) ? place : Vec3{});
    return point_of[vertex];
  };
  for (std::uint32_t v = 0; surface.triangles.empty() && v < surface.vertex_count(); ++v) point(v);
  for (std::size_t i = 0; i + 2 < surface.triangles.size(); i += 3) {
    std::array<std::uint32_t, 3> corners{surface.triangles[i], surface.triangles[i + 1], surface.triangles[i + 2]};
    // A triangle without area is not drawn, and packers drop it.
    const Vec3 first = surface.position(corners[0]);
    if (cross(surface.position(corners[1]) - first, surface.position(corners[2]) - first) == Vec3{} &&
        surface.morphs.empty())
      continue;
    // Renderers turn the winding round for a node that is mirrored.
    if (is_mirrored) std::swap(corners[1], corners[2]);
    const auto& face = cloud.faces.emplace_back(std::array{point(corners[0]), point(corners[1]), point(corners[2])});
    cloud.middles.push_back((cloud.points[face[0]] + cloud.points[face[1]] + cloud.points[face[2]]) * (1.0 / 3));
  }
}

}  // namespace

struct PointIndex::Tree {
  struct PointSource {
    const std::vector<Vec3>& points;

    std::size_t kdtree_get_point_count() const { return points.size(); }
    double kdtree_get_pt(std::size_t point, std::size_t axis) const { return points[point][axis]; }
    template <class Box>
    bool kdtree_get_bbox(Box& /*box*/) const {
      return false;
    }
  };

  explicit Tree(const std::vector<Vec3>& points) : source{points}, index(3, source) {}

  PointSource source;
  nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, PointSource, double, std::size_t>,
                                      PointSource, 3, std::size_t>
      index;
};

PointIndex::PointIndex(const std::vector<Vec3>& points) : tree_(std::make_unique<Tree>(points)) {}
PointIndex::~PointIndex() = default;

void PointIndex::visit_near(Vec3 place, double radius, const std::function<bool(std::size_t)>& visit) const {
  const std::array query{place.x, place.y, place.z};
  NearPoints result{radius * radius, visit};
  tree_->index.findNeighbors(result, query.data(), {});
}

std::vector<std::size_t> PointIndex::nearest(Vec3 place, std::size_t count) const {
  const std::array query{place.x, place.y, place.z};
  std::vector<std::size_t> found(count);
  std::vector<double> squared_distances(count);
  found.resize(tree_->index.knnSearch(query.data(), count, found.data(), squared_distances.data()));
  return found;
}

Cloud::Cloud(const Rig& of, double unit) {
  const Character& character = of.character;
  const Affine shrink = Affine::of({.scale = Vec3{1, 1, 1} * (1 / unit)});
  for (const Surface& surface : character.surfaces) {
    if (!character.nodes[surface.node].is_in_scene) continue;
    const Skin& skin = character.skins[surface.skin];
    Piece piece{&surface, surface.node, std::nullopt, {}, &skin};
    for (std::size_t j = 0; j < skin.joints.size(); ++j)
      piece.palette.push_back(shrink * of.shown.world[skin.joints[j]] * skin.inverse_binds[j]);
    add_piece(*this, std::move(piece));
  }
  for (const Prop& prop : character.props)
    if (character.nodes[prop.node].is_in_scene)
      add_piece(*this,
                {&character.rigid_meshes[prop.mesh], prop.node, shrink * of.shown.world[prop.node] * prop.placement});
}

std::vector<Cloud::NodeWeight> Cloud::weights_of(std::size_t point) const {
  const Piece& piece = piece_of_point(point);
  if (piece.place) return {{piece.node, 1}};
  const Surface& surface = *piece.surface;
  std::vector<NodeWeight> all;
  const std::size_t first = origins[point].vertex * surface.influences;
  for (std::size_t i = first; i < first + surface.influences; ++i)
    if (surface.weights[i] != 0 && surface.joints[i] < static_cast<float>(piece.palette.size()))
      all.push_back({piece.skin->joints[static_cast<std::size_t>(surface.joints[i])], surface.weights[i]});
  return all;
}

Affine Cloud::transform(std::size_t point) const {
  const Piece& piece = piece_of_point(point);
  if (piece.place) return *piece.place;
  const Surface& surface = *piece.surface;
  Affine sum{.axes = {}};
  double total = 0;
  const std::size_t first = origins[point].vertex * surface.influences;
  for (std::size_t i = first; i < first + surface.influences; ++i) {
    if (surface.weights[i] == 0 || !(surface.joints[i] < static_cast<float>(piece.palette.size()))) continue;
    const Affine& bone = piece.palette[static_cast<std::size_t>(surface.joints[i])];
    for (std::size_t axis = 0; axis < 3; ++axis) sum.axes[axis] = sum.axes[axis] + bone.axes[axis] * surface.weights[i];
    sum.origin = sum.origin + bone.origin * surface.weights[i];
    total += surface.weights[i];
  }
  // Rounded weights do not quite sum to 1, which is no move of the surface.
  return total > 0 ? Affine::of({.scale = Vec3{1, 1, 1} * (1 / total)}) * sum : sum;
}

Vec3 Cloud::normal(std::size_t face) const {
  const auto& [a, b, c] = faces[face];
  return cross(points[b] - points[a], points[c] - points[a]);
}

double Cloud::distance(Vec3 place, std::size_t face) const {
  const Vec3 up = normal(face);
  bool is_above = length(up) > 0;
  double to_edge = HUGE_VAL;
  for (std::size_t corner = 0; corner < 3; ++corner) {
    const Vec3 from = points[faces[face][corner]];
    const Vec3 to = points[faces[face][(corner + 1) % 3]];
    is_above &= dot(cross(to - from, place - from), up) >= 0;
    to_edge = std::min(to_edge, distance_to_segment(place, from, to));
  }
  return is_above ? std::abs(dot(place - middles[face], up)) / length(up) : to_edge;
}

double points_in(const Character& character) {
  double count = 0;
  for (const Surface& surface : character.surfaces) count += static_cast<double>(surface.vertex_count());
  for (const Prop& prop : character.props)
    count += static_cast<double>(character.rigid_meshes[prop.mesh].vertex_count());
  return count;
}

}  // namespace animaudit::skin
