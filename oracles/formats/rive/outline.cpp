#include "oracles/formats/rive/outline.hpp"

#include <cmath>
#include <numbers>

#include "oracles/formats/rive/playback.hpp"

namespace animaudit::rive {

bool is_under(const Artboard& artboard, std::uint32_t id, std::uint32_t ancestor) {
  while (id != ancestor && id != 0 && is_a(artboard.components[id], Type::Component)) id = artboard.parent_of(id);
  return id == ancestor;
}

bool is_hidden(const Artboard& artboard, std::uint32_t node) {
  for (std::uint32_t id = node; id != 0; id = artboard.parent_of(id)) {
    const Object& object = *artboard.components[id];
    const Object& parent = *artboard.components[artboard.parent_of(id)];
    if ((object.is(Type::WorldTransformComponent) && object.number(Key::WorldTransformComponent_opacity) == 0) ||
        (parent.is(Type::Solo) && parent.whole(Key::Solo_activeComponentId) != id))
      return true;
  }
  return false;
}

std::vector<Place> outline_under(const Artboard& artboard, std::uint32_t node) {
  constexpr int points_around = 16;
  const Pose pose(artboard);
  std::vector<Place> points;
  for (std::uint32_t id = 1; id < artboard.components.size(); ++id) {
    const Object* object = artboard.components[id];
    if (!is_a(object, Type::Component) || !is_under(artboard, id, node)) continue;
    if (object->is(Type::ParametricPath)) {
      for (int i = 0; i < points_around; ++i) {
        const double angle = 2 * std::numbers::pi * i / points_around;
        points.push_back(
            pose.world(id).apply(object->number(Key::ParametricPath_width) *
                                     (0.5 + std::cos(angle) / 2 - object->number(Key::ParametricPath_originX)),
                                 object->number(Key::ParametricPath_height) *
                                     (0.5 + std::sin(angle) / 2 - object->number(Key::ParametricPath_originY))));
      }
    } else if (object->is(Type::Vertex) && is_a(artboard.components[artboard.parent_of(id)], Type::Path)) {
      points.push_back(
          pose.world(artboard.parent_of(id)).apply(object->number(Key::Vertex_x), object->number(Key::Vertex_y)));
    } else if (object->is(Type::Bone) || object->is(Type::Image)) {
      points.push_back(pose.world(id).apply(0, 0));
      if (object->is(Type::Bone)) points.push_back(pose.world(id).apply(object->number(Key::Bone_length), 0));
    }
  }
  std::erase_if(points, [](Place point) { return !std::isfinite(point[0] + point[1]); });
  return points;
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
