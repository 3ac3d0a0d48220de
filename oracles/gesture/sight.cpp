#include "oracles/gesture/sight.hpp"

#include "oracles/formats/rive/look.hpp"

namespace animaudit::gesture {

std::vector<Mask> still_masks(const Rig& rig) {
  const rive::Artboard& artboard = rig.artboard;
  std::set<std::uint32_t> moving;
  for (const char* role : roles_from_the_hands)
    if (const auto node = rig.node_of(role))
      for (const std::uint32_t id : rive::drawables_moved_by(artboard, *node)) moving.insert(id);
  std::vector<Mask> masks;
  for (std::uint32_t id = 1; id < artboard.components.size(); ++id) {
    const rive::Object* clip = artboard.components[id];
    if (!is_a(clip, rive::Type::ClippingShape) || rig.rest().value(id, rive::Key::ClippingShape_isVisible) == 0)
      continue;
    const std::uint32_t source = clip->whole(rive::Key::ClippingShape_sourceId);
    if (!is_a(at(artboard.components, source), rive::Type::Node) ||
        std::ranges::any_of(moving, [&](std::uint32_t each) { return is_under(artboard, each, source); }))
      continue;
    const rive::Matrix to_rest = rig.rest().world(source) * rig.drawn().into(source);
    std::vector<rive::Place> outline = shown_outline_under(artboard, rig.rest(), source);
    for (rive::Place& point : outline) point = to_rest.apply(point[0], point[1]);
    if (outline.size() > 1) masks.push_back({artboard.parent_of(id), rive::Bounds(outline)});
  }
  return masks;
}

rive::Bounds window_under(const std::vector<Mask>& masks, const rive::Artboard& artboard, std::uint32_t drawable) {
  rive::Bounds window = rive::bounds_of(artboard);
  for (const Mask& mask : masks) {
    if (!is_under(artboard, drawable, mask.clipped)) continue;
    for (const std::size_t axis : {0U, 1U}) {
      window.low[axis] = std::max(window.low[axis], mask.bounds.low[axis]);
      window.high[axis] = std::min(window.high[axis], mask.bounds.high[axis]);
    }
  }
  return window;
}

rive::Bounds window_of(const Rig& rig, const std::string& role) {
  const std::vector<Mask> masks = still_masks(rig);
  std::vector<rive::Place> corners;
  for (const std::uint32_t id : rive::drawables_moved_by(rig.artboard, rig.node_of(role).value()))
    if (const rive::Bounds own = window_under(masks, rig.artboard, id);
        !is_hidden(rig.artboard, rig.rest(), id) && own.width() > 0 && own.height() > 0)
      corners.insert(corners.end(), {own.low, own.high});
  return corners.empty() ? rive::bounds_of(rig.artboard) : rive::Bounds(corners);
}

}  // namespace animaudit::gesture
