#include "oracles/formats/rive/outline.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "oracles/formats/rive/look.hpp"

namespace animaudit::rive {

bool is_under(const Artboard& artboard, std::uint32_t id, std::uint32_t ancestor) {
  while (id != ancestor && id != 0 && is_a(artboard.components[id], Type::Component)) id = artboard.parent_of(id);
  return id == ancestor;
}

Bounds::Bounds(const std::vector<Place>& points) {
  for (const auto& [x, y] : points) {
    low = {std::min(low[0], x), std::min(low[1], y)};
    high = {std::max(high[0], x), std::max(high[1], y)};
  }
}

Place Bounds::at(double across, double down) const {
  return {std::lerp(low[0], high[0], across), std::lerp(low[1], high[1], down)};
}

Bounds bounds_of(const Artboard& artboard) {
  const Object& board = *artboard.object;
  const double width = board.number(Key::LayoutComponent_width);
  const double height = board.number(Key::LayoutComponent_height);
  const Place corner{-width * board.number(Key::Artboard_originX), -height * board.number(Key::Artboard_originY)};
  return Bounds({corner, {corner[0] + width, corner[1] + height}});
}

bool is_surrounded(Place place, const std::vector<Place>& points) {
  if (points.empty()) return false;
  std::vector<double> bearings;
  bearings.reserve(points.size() + 1);
  for (const auto& [x, y] : points) bearings.push_back(std::atan2(y - place[1], x - place[0]));
  if (std::ranges::any_of(bearings, [](double each) { return std::isnan(each); })) return false;
  std::ranges::sort(bearings);
  bearings.push_back(bearings.front() + 2 * std::numbers::pi);
  // From outside, half of the view is empty.
  return std::ranges::adjacent_find(bearings, [](double one, double next) { return next - one >= std::numbers::pi; }) ==
         bearings.end();
}

Place furthest_from(const std::vector<Place>& points, Place from) {
  const auto distance = [&](Place point) { return std::hypot(point[0] - from[0], point[1] - from[1]); };
  return points.empty() ? from : *std::ranges::max_element(points, {}, distance);
}

namespace {

template <class Counts>
std::vector<Place> outline_of_some(const Artboard& artboard, const Pose& pose, std::uint32_t node, Counts counts) {
  constexpr int points_around = 16;
  std::vector<Place> points;
  std::vector<Place> image_origins;
  std::map<std::uint32_t, std::vector<Place>> meshes;
  for (std::uint32_t id = 1; id < artboard.components.size(); ++id) {
    const Object* object = artboard.components[id];
    if (!is_a(object, Type::Component) || !is_under(artboard, id, node) || !counts(id)) continue;
    if (object->is(Type::ParametricPath)) {
      for (int i = 0; i < points_around; ++i) {
        const double angle = 2 * std::numbers::pi * i / points_around;
        points.push_back(
            pose.world(id).apply(pose.value(id, Key::ParametricPath_width) *
                                     (0.5 + std::cos(angle) / 2 - pose.value(id, Key::ParametricPath_originX)),
                                 pose.value(id, Key::ParametricPath_height) *
                                     (0.5 + std::sin(angle) / 2 - pose.value(id, Key::ParametricPath_originY))));
      }
    } else if (object->is(Type::Vertex) && is_a(artboard.components[artboard.parent_of(id)], Type::Path)) {
      points.push_back(
          pose.world(artboard.parent_of(id)).apply(pose.value(id, Key::Vertex_x), pose.value(id, Key::Vertex_y)));
    } else if (object->is(Type::MeshVertex) && is_a(artboard.components[artboard.parent_of(id)], Type::Mesh)) {
      const std::uint32_t image = artboard.parent_of(artboard.parent_of(id));
      meshes[image].push_back(pose.world(image).apply(pose.value(id, Key::Vertex_x), pose.value(id, Key::Vertex_y)));
    } else if (object->is(Type::Bone)) {
      points.push_back(pose.world(id).apply(0, 0));
      points.push_back(pose.world(id).apply(pose.value(id, Key::Bone_length), 0));
    } else if (object->is(Type::Image)) {
      image_origins.push_back(pose.world(id).apply(0, 0));
    }
  }
  // A mesh of four corners is only its image's frame.
  for (const auto& [image, vertices] : meshes)
    if (vertices.size() > 4) points.insert(points.end(), vertices.begin(), vertices.end());
  if (points.empty()) points = std::move(image_origins);
  std::erase_if(points, [](Place point) { return !std::isfinite(point[0] + point[1]); });
  return points;
}

}  // namespace

std::vector<Place> outline_under(const Artboard& artboard, std::uint32_t node) {
  return outline_of_some(artboard, Pose(artboard), node, [](std::uint32_t) { return true; });
}

std::vector<Place> shown_outline_under(const Artboard& artboard, const Pose& look, std::uint32_t node) {
  const auto is_shown = [&](std::uint32_t id) {
    const std::uint32_t drawable = drawable_around(artboard, id);
    return !is_hidden(artboard, look, drawable != 0 && is_under(artboard, drawable, node) ? drawable : id);
  };
  const auto into_node = look.world(node).inverse();
  std::vector<Place> shown = outline_of_some(artboard, look, node, is_shown);
  if (shown.empty() || !into_node) return outline_under(artboard, node);
  const Matrix to_stored = Pose(artboard).world(node) * *into_node;
  for (Place& point : shown) point = to_stored.apply(point[0], point[1]);
  return shown;
}

Place joint_within(const Artboard& artboard, const Pose& look, std::uint32_t limb, Place joint) {
  const Pose stored(artboard);
  if (is_at(stored.world(limb).apply(0, 0), joint)) return joint;
  const std::uint32_t parent = artboard.parent_of(limb);
  return (stored.world(limb) * look.into(limb) * look.world(parent) * stored.into(parent)).apply(joint[0], joint[1]);
}

Place tip_of(const Artboard& artboard, const Pose& look, std::uint32_t limb, Place joint) {
  std::vector<Place> points = shown_outline_under(artboard, look, limb);
  const auto into_bone = Pose(artboard).world(limb).inverse();
  if (!into_bone || !artboard.components[limb]->is(Type::Bone)) return furthest_from(points, joint);
  for (const std::uint32_t drawable : drawables_moved_by(artboard, limb)) {
    if (is_hidden(artboard, look, drawable)) continue;
    if (const std::vector<Place> own = outline_under(artboard, drawable); own.size() > 1)
      points.insert(points.end(), own.begin(), own.end());
  }
  std::erase_if(points, [&](Place point) { return into_bone->apply(point[0], point[1])[0] <= 0; });
  return furthest_from(points, joint);
}

std::vector<NamedNode> named_nodes(const Artboard& artboard) {
  std::vector<std::vector<std::uint32_t>> children(artboard.components.size());
  for (auto id = static_cast<std::uint32_t>(artboard.components.size()); id-- > 1;)
    if (is_a(artboard.components[id], Type::TransformComponent)) children[artboard.parent_of(id)].push_back(id);
  const Pose pose(artboard);
  std::vector<NamedNode> nodes;
  for (std::vector<NamedNode> pending{{}}; !pending.empty();) {
    NamedNode node = pending.back();
    pending.pop_back();
    const Object& object = *artboard.components[node.id];
    const bool is_listed = node.id != 0 && !object.name().empty() && !object.is(Type::Path);
    if (is_listed) nodes.push_back({node.id, object.name(), pose.world(node.id).apply(0, 0), node.parent, node.depth});
    for (const std::uint32_t child : children[node.id])
      pending.push_back(
          {.id = child, .parent = is_listed ? node.id : node.parent, .depth = node.depth + (is_listed ? 1 : 0)});
  }
  return nodes;
}

}  // namespace animaudit::rive
