#include "oracles/formats/rive/draw_order.hpp"

namespace animaudit::rive {

DrawOrder::DrawOrder(const Artboard& artboard) : artboard_(artboard) {
  for (std::uint32_t id = 1; id < artboard.components.size(); ++id)
    if (is_a(artboard.components[id], Type::DrawRules)) rules_[artboard.parent_of(id)] = id;
}

std::optional<std::uint32_t> DrawOrder::rules_of(std::uint32_t drawable) const {
  for (std::uint32_t id = drawable; id != 0; id = artboard_.parent_of(id))
    if (rules_.contains(id)) return rules_.at(id);
  return std::nullopt;
}

double DrawOrder::depth_of(std::uint32_t drawable, const Pose& pose) const {
  // Rules may go round in a circle.
  constexpr int longest_chain = 8;
  double offset = 0;
  for (int link = 0; link < longest_chain; ++link) {
    const auto rules = rules_of(drawable);
    const Object* target =
        rules ? at(artboard_.components, static_cast<std::size_t>(pose.value(*rules, Key::DrawRules_drawTargetId)))
              : nullptr;
    if (target == nullptr || !target->is(Type::DrawTarget)) break;
    const std::uint32_t other = target->whole(Key::DrawTarget_drawableId);
    if (!is_a(at(artboard_.components, other), Type::Drawable)) break;
    offset = (offset + (target->whole(Key::DrawTarget_placementValue) == 0 ? -1 : 1)) / 4;
    drawable = other;
  }
  return drawable + offset;
}

}  // namespace animaudit::rive
