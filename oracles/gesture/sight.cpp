#include "oracles/gesture/sight.hpp"

#include "oracles/formats/rive/look.hpp"

namespace animaudit::gesture {
namespace {

/// What a later one holds of an earlier one belongs to the earlier.
constexpr std::array roles_from_the_hands{"forearm_left", "forearm_right", "arm_left", "arm_right", "head", "body"};

/// A clipping shape that no role moves, such as a frame around a portrait.
struct Mask {
  std::uint32_t clipped = 0;
  rive::Bounds bounds;
};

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
    const rive::Matrix to_rest =
        rig.rest().world(source) * rig.drawn().world(source).inverse().value_or(rive::Matrix{});
    std::vector<rive::Place> outline = outline_under(artboard, source);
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

}  // namespace

rive::Bounds window_of(const Rig& rig, const std::string& role) {
  const std::vector<Mask> masks = still_masks(rig);
  std::vector<rive::Place> corners;
  for (const std::uint32_t id : rive::drawables_moved_by(rig.artboard, rig.node_of(role).value()))
    if (const rive::Bounds own = window_under(masks, rig.artboard, id);
        !is_hidden(rig.artboard, rig.rest(), id) && own.width() > 0 && own.height() > 0)
      corners.insert(corners.end(), {own.low, own.high});
  return corners.empty() ? rive::bounds_of(rig.artboard) : rive::Bounds(corners);
}

PartsInSight::PartsInSight(const Rig& rig, const Manifest& manifest) : rig_(rig) {
  constexpr double least_share_of_arm = 0.25;
  const rive::Artboard& artboard = rig.artboard;
  const std::vector<Mask> masks = still_masks(rig);
  const rive::Pose shown(artboard, manifest.look.value_or(rive::Pose::Values{}));
  std::set<std::uint32_t> taken;
  for (const char* role : roles_from_the_hands) {
    const auto node = rig.artists_node(role);
    if (!node) continue;
    for (const std::uint32_t id : rive::drawables_moved_by(artboard, *node)) {
      if (!taken.insert(id).second || is_hidden(artboard, shown, id)) continue;
      const std::vector<rive::Place> outline = outline_under(artboard, id);
      const rive::Bounds box(outline);
      // An image has only its origin for an outline, and so no size to go by.
      if (outline.size() != 1 && std::max(box.width(), box.height()) < least_share_of_arm * manifest.arm_length)
        continue;
      const std::uint32_t carrier = is_under(artboard, id, *node) ? id : *node;
      const auto [x, y] = box.at(0.5, 0.5);
      const rive::Place middle = rig.drawn().world(carrier).inverse().value_or(rive::Matrix{}).apply(x, y);
      if (Part part{role, id, carrier, middle, window_under(masks, artboard, id)}; part.shows_in(shown))
        parts_.push_back(std::move(part));
    }
  }
}

std::map<std::string, std::vector<std::uint32_t>> PartsInSight::lost_in(const rive::Animation& animation,
                                                                        double share) const {
  constexpr int samples = 40;
  std::vector<int> absences(parts_.size());
  for (int sample = 0; sample < samples; ++sample) {
    rive::Pose pose = rig_.rest();
    pose.apply(animation, std::lerp(animation.first_frame(), animation.last_frame(), (sample + 0.5) / samples));
    for (std::size_t at = 0; at < parts_.size(); ++at) absences[at] += parts_[at].shows_in(pose) ? 0 : 1;
  }
  std::map<std::string, std::vector<std::uint32_t>> lost;
  for (std::size_t at = 0; at < parts_.size(); ++at)
    if (absences[at] > share * samples) lost[parts_[at].role].push_back(parts_[at].drawable);
  return lost;
}

}  // namespace animaudit::gesture
