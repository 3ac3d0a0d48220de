// Reads a node's mesh, with its blend shapes and its skin.

#include <fmt/core.h>

#include <algorithm>

#include "oracles/formats/fbx/scene.hpp"

namespace animaudit::fbx {
namespace {

constexpr double full_percent = 100;

class MeshReader {
 public:
  MeshReader(const Scene& scene, std::size_t node, const Object& geometry)
      : scene_(scene),
        file_(scene.document.file),
        geometry_(geometry),
        mesh_{.surface = {.name = scene.nodes[node].object->name, .node = node}, .geometry = &geometry} {
    const Properties& properties = scene.nodes[node].object->properties;
    placement_ =
        skin::Affine::of({properties.vector("GeometricTranslation"), turn_of(properties.vector("GeometricRotation")),
                          properties.vector("GeometricScaling", {1, 1, 1})});
  }

  Mesh read() && {
    const std::vector<double> points = file_.reals((*geometry_.record)["Vertices"]);
    surface_.positions.resize(points.size() / 3 * 3);
    for (std::size_t v = 0; v < surface_.vertex_count(); ++v)
      store(placement_ * point_in(points, v), v, surface_.positions);
    read_polygons();
    read_sliders();
    if (const auto skins = geometry_.sources("Deformer", "Skin"); !skins.empty()) read_skin(*skins.front());
    return std::move(mesh_);
  }

 private:
  static Vec3 point_in(const std::vector<double>& numbers, std::size_t i) {
    return {numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]};
  }

  void store(Vec3 point, std::size_t vertex, std::vector<float>& numbers) const {
    constexpr double largest = 1e15;
    if (!(length(point) < largest))
      throw SyntaxError(fmt::format("a vertex of {} is at NaN or infinity", surface_.name));
    for (std::size_t axis = 0; axis < 3; ++axis) numbers[3 * vertex + axis] = static_cast<float>(point[axis]);
  }

  bool is_vertex(std::int64_t index) const {
    return index >= 0 && static_cast<std::size_t>(index) < surface_.vertex_count();
  }

  /// Each polygon becomes a fan.
  void read_polygons() {
    std::vector<std::uint32_t> corners;
    for (const std::int64_t stored : file_.wholes((*geometry_.record)["PolygonVertexIndex"])) {
      const std::int64_t index = stored < 0 ? -(stored + 1) : stored;
      if (!is_vertex(index))
        throw SyntaxError(fmt::format("{} has a polygon on vertex {}, and {} vertices", surface_.name, index,
                                      surface_.vertex_count()));
      corners.push_back(static_cast<std::uint32_t>(index));
      if (corners.size() > 2)
        surface_.triangles.insert(surface_.triangles.end(),
                                  {corners.front(), corners[corners.size() - 2], corners.back()});
      if (stored < 0) corners.clear();
    }
    mesh_.has_open_polygon = !corners.empty();
    if (placement_.determinant() < 0) std::reverse(surface_.triangles.begin(), surface_.triangles.end());
  }

  /// `percents` scales each offset, if it has one for each.
  std::size_t add_target(const Record& shape, std::string name, const std::vector<double>& percents = {}) {
    const std::vector<std::int64_t> indices = file_.wholes(shape["Indexes"]);
    const std::vector<double> offsets = file_.reals(shape["Vertices"]);
    if (offsets.size() != 3 * indices.size())
      throw SyntaxError(
          fmt::format("the shape {} has {} numbers for {} vertices", name, offsets.size(), indices.size()));
    std::vector<float>& moves = surface_.morphs.emplace_back();
    for (std::size_t i = 0; i < indices.size(); ++i) {
      if (!is_vertex(indices[i])) mesh_.stray_users.insert("the shape " + name);
      if (!is_vertex(indices[i]) || point_in(offsets, i) == Vec3{}) continue;
      if (moves.empty()) file_.spend(static_cast<double>(surface_.positions.size()));
      moves.resize(surface_.positions.size());
      store(
          placement_.turn(point_in(offsets, i)) * (percents.size() == indices.size() ? percents[i] / full_percent : 1),
          static_cast<std::size_t>(indices[i]), moves);
    }
    mesh_.target_names.push_back(std::move(name));
    return surface_.morphs.size() - 1;
  }

  void read_channel(const Object& channel) {
    const bool is_from_blender = file_.root["FBXHeaderExtension"]["Creator"].text().starts_with("Blender (");
    const std::vector<double> fulls = file_.reals((*channel.record)["FullWeights"]);
    const std::vector<const Object*> shapes = channel.sources("Geometry", "Shape");
    Slider slider{&channel, "DeformPercent", (*channel.record)["DeformPercent"].number()};
    // Maya puts the name of the deformer first.
    const std::string name = is_from_blender ? channel.name : channel.name.substr(channel.name.find('.') + 1);
    for (std::size_t i = 0; i < shapes.size(); ++i) {
      const double full = !is_from_blender && i < fulls.size() && std::isfinite(fulls[i]) ? fulls[i] : full_percent;
      slider.stops.emplace_back(
          full, add_target(*shapes[i]->record, i + 1 == shapes.size() ? name : fmt::format("{}@{:g}", name, full),
                           is_from_blender ? fulls : std::vector<double>{}));
    }
    std::sort(slider.stops.begin(), slider.stops.end());
    mesh_.sliders.push_back(std::move(slider));
  }

  void read_sliders() {
    for (const Object* deformer : geometry_.sources("Deformer", "BlendShape"))
      for (const Object* channel : deformer->sources("Deformer", "BlendShapeChannel")) read_channel(*channel);
    for (const Record& shape : geometry_.record->children)
      if (shape.name == "Shape")
        mesh_.sliders.push_back(
            {&geometry_, shape.text(), 0, {{full_percent, add_target(shape, std::string(shape.text()))}}});
  }

  skin::Affine inverse_bind_of(const Object& cluster) const {
    const std::vector<double> m = file_.reals((*cluster.record)["Transform"]);
    constexpr std::size_t entries = 16;
    if (m.empty()) return {};
    if (m.size() != entries)
      throw SyntaxError(fmt::format("a bind matrix of {} has {} numbers, and must have 16", surface_.name, m.size()));
    return {{Vec3{m[0], m[1], m[2]}, Vec3{m[4], m[5], m[6]}, Vec3{m[8], m[9], m[10]}}, {m[12], m[13], m[14]}};
  }

  using Pulls = std::vector<std::pair<std::size_t, double>>;

  void read_skin(const Object& skin) {
    const std::string_view type = (*skin.record)["SkinningType"].text();
    mesh_.uses_dual_quaternions = type == "DualQuaternion" || (type == "Blend" && (*skin.record)["BlendWeights"]);
    std::vector<Pulls> pulls(surface_.vertex_count());
    for (const Object* cluster : skin.sources("Deformer", "Cluster")) {
      const std::vector<const Object*> bones = cluster->sources("Model");
      if (bones.empty()) continue;
      const std::vector<std::int64_t> indices = file_.wholes((*cluster->record)["Indexes"]);
      const std::vector<double> weights = file_.reals((*cluster->record)["Weights"]);
      if (indices.size() != weights.size())
        throw SyntaxError(fmt::format("{} has {} weights for {} vertices of {}", bones.front()->name, weights.size(),
                                      indices.size(), surface_.name));
      for (std::size_t i = 0; i < indices.size(); ++i) {
        if (!is_vertex(indices[i])) {
          mesh_.stray_users.insert("the bone " + bones.front()->name);
        } else if (weights[i] != 0) {
          pulls[static_cast<std::size_t>(indices[i])].emplace_back(mesh_.skin.joints.size(), weights[i]);
        }
      }
      mesh_.skin.joints.push_back(scene_.node_of.at(bones.front()));
      mesh_.skin.inverse_binds.push_back(inverse_bind_of(*cluster));
    }
    if (!mesh_.skin.joints.empty() && !pulls.empty()) store_pulls(pulls);
  }

  void store_pulls(std::vector<Pulls>& pulls) {
    std::vector<bool> is_drawn(pulls.size());
    for (const std::uint32_t corner : surface_.triangles) is_drawn[corner] = true;
    for (std::size_t v = 0; v < pulls.size(); ++v) {
      if (pulls[v].empty()) {
        pulls[v] = {{mesh_.skin.joints.size(), 1}};
        mesh_.has_own_joint = true;
        mesh_.unweighted += is_drawn[v] ? 1U : 0U;
      }
      surface_.influences = std::max(surface_.influences, pulls[v].size());
    }
    if (mesh_.has_own_joint) {
      mesh_.skin.joints.push_back(surface_.node);
      mesh_.skin.inverse_binds.emplace_back();
    }
    file_.spend(static_cast<double>(2 * pulls.size() * surface_.influences));
    surface_.joints.resize(pulls.size() * surface_.influences);
    surface_.weights.resize(surface_.joints.size());
    for (std::size_t v = 0; v < pulls.size(); ++v) {
      double total = 0;
      for (const auto& [joint, weight] : pulls[v]) total += weight;
      for (std::size_t i = 0; i < pulls[v].size(); ++i) {
        constexpr double largest = 1e6;
        const double share = pulls[v][i].second / total;
        surface_.joints[v * surface_.influences + i] = static_cast<float>(pulls[v][i].first);
        surface_.weights[v * surface_.influences + i] = std::abs(share) < largest ? static_cast<float>(share) : NAN;
      }
    }
  }

  const Scene& scene_;
  const File& file_;
  const Object& geometry_;
  Mesh mesh_;
  skin::Surface& surface_ = mesh_.surface;
  skin::Affine& placement_ = mesh_.placement;
};

}  // namespace

void Slider::set_weights(double percent, std::vector<double>& weights) const {
  constexpr std::size_t no_target = SIZE_MAX;
  if (stops.empty()) return;
  std::vector<std::pair<double, std::size_t>> all = stops;
  all.insert(std::lower_bound(all.begin(), all.end(), std::pair(0.0, std::size_t{0})), {0, no_target});
  // Beyond either end, the last span goes on.
  const auto next =
      std::partition_point(all.begin() + 1, all.end() - 1, [&](const auto& stop) { return stop.first < percent; });
  const auto [low, first] = *std::prev(next);
  const auto [high, second] = *next;
  const double share = high > low ? (percent - low) / (high - low) : 1;
  if (first != no_target) weights[first] = 1 - share;
  if (second != no_target) weights[second] = share;
}

std::optional<Mesh> read_mesh(const Scene& scene, std::size_t node) {
  const Object& model = *scene.nodes[node].object;
  const std::vector<const Object*> geometries = model.sources("Geometry", "Mesh");
  // In version 6 the node holds its mesh itself.
  const Object& geometry = geometries.empty() ? model : *geometries.front();
  if (!(*geometry.record)["Vertices"]) return std::nullopt;
  return MeshReader(scene, node, geometry).read();
}

}  // namespace animaudit::fbx
