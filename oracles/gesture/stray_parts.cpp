#include "oracles/gesture/stray_parts.hpp"

#include "oracles/formats/rive/look.hpp"
#include "oracles/formats/rive/outline.hpp"
#include "oracles/gesture/part_names.hpp"
#include "oracles/gesture/rig.hpp"

namespace animaudit::gesture {
namespace {

/// Whether a constraint or a skin may carry it along with an arm, in a way that the hierarchy does not show.
bool is_rigged(const rive::Artboard& artboard, std::uint32_t node, const std::vector<std::uint32_t>& arms) {
  const auto is_in_arm = [&](std::uint32_t id) {
    return id < artboard.components.size() &&
           std::ranges::any_of(arms, [&](std::uint32_t arm) { return is_under(artboard, id, arm); });
  };
  for (std::uint32_t id = 1; id < artboard.components.size(); ++id) {
    const rive::Object* object = artboard.components[id];
    if ((is_a(object, rive::Type::TargetedConstraint) &&
         is_in_arm(object->whole(rive::Key::TargetedConstraint_targetId))) ||
        (is_a(object, rive::Type::Tendon) && is_under(artboard, id, node) &&
         is_in_arm(object->whole(rive::Key::Tendon_boneId))))
      return true;
  }
  return false;
}

bool fills(const rive::Bounds& part, const rive::Bounds& board) {
  constexpr double nearly_all = 0.95;
  return part.width() >= nearly_all * board.width() && part.height() >= nearly_all * board.height();
}

}  // namespace

std::vector<std::uint32_t> parts_left_behind(const rive::Artboard& artboard, const GroupMap& groups) {
  const Rig rig(artboard, groups);
  std::vector<std::uint32_t> arms;
  std::set<std::uint32_t> moved;
  for (const char* role : {"arm_left", "arm_right"})
    if (const auto arm = rig.node_of(role)) arms.push_back(*arm);
  if (arms.empty()) return {};
  for (const std::uint32_t arm : arms)
    for (const std::uint32_t id : rive::drawables_moved_by(artboard, arm)) moved.insert(id);
  // The artboard may have other figures.
  std::uint32_t figure = artboard.parent_of(arms.front());
  while (!is_under(artboard, arms.back(), figure)) figure = artboard.parent_of(figure);

  const rive::Pose look(artboard, rive::look_of(artboard).values);
  std::vector<std::uint32_t> parts;
  for (const rive::NamedNode& node : named_nodes(artboard)) {
    // Where there is one arm, a hand may be all that is drawn of the other.
    const bool is_part =
        has_word(node.name, {"forearm", "lowerarm"}) || (arms.size() == 2 && has_word(node.name, {"hand"}));
    const auto holds_it = [&](std::uint32_t other) { return is_under(artboard, node.id, other); };
    if (!is_part || is_helper(node.name) || !holds_it(figure) || std::ranges::any_of(arms, holds_it) ||
        std::ranges::any_of(parts, holds_it))
      continue;
    const auto is_moved = [&](std::uint32_t id) { return moved.contains(id); };
    if (moves_any_drawing(artboard, look, node.id) && !is_rigged(artboard, node.id, arms) &&
        std::ranges::none_of(rive::drawables_moved_by(artboard, node.id), is_moved))
      parts.push_back(node.id);
  }
  return parts;
}

std::vector<std::uint32_t> bones_left_behind(const rive::Artboard& artboard, std::uint32_t arm, Point shoulder,
                                             Point hand) {
  const rive::Pose look(artboard, rive::look_of(artboard).values);
  const std::vector<std::uint32_t> drawn = rive::drawables_moved_by(artboard, arm);
  std::set<std::uint32_t> bones;
  for (std::uint32_t id = 1; id < artboard.components.size(); ++id) {
    if (!is_a(artboard.components[id], rive::Type::Tendon)) continue;
    const std::uint32_t bone = artboard.components[id]->whole(rive::Key::Tendon_boneId);
    const auto is_of_arm = [&](std::uint32_t each) {
      return is_under(artboard, id, each) && !is_hidden(artboard, look, each);
    };
    if (!is_a(at(artboard.components, bone), rive::Type::Bone) || is_under(artboard, bone, arm) ||
        is_under(artboard, arm, bone) || std::ranges::none_of(drawn, is_of_arm))
      continue;
    const auto [x, y] = look.world(bone).apply(0, 0);
    if (std::hypot(x - hand[0], y - hand[1]) < std::hypot(x - shoulder[0], y - shoulder[1])) bones.insert(bone);
  }
  return {bones.begin(), bones.end()};
}

bool has_hidden_hand(const rive::Artboard& artboard, std::uint32_t arm) {
  std::uint32_t last = arm;
  for (std::uint32_t id = arm + 1; id < artboard.components.size(); ++id)
    if (const rive::Object* next = artboard.components[id];
        is_a(next, rive::Type::Bone) && !next->is(rive::Type::RootBone) && artboard.parent_of(id) == last)
      last = id;
  const rive::Pose look(artboard, rive::look_of(artboard).values);
  const auto may_be_hand = [&](std::uint32_t id) {
    for (; id != 0 && id != last; id = artboard.parent_of(id))
      if (has_word(artboard.components[id]->name(),
                   {"handheld", "handhelds", "prop", "props", "item", "items", "weapon", "weapons"}))
        return false;
    return true;
  };
  return last != arm && std::ranges::any_of(rive::drawables_moved_by(artboard, last), may_be_hand) &&
         !moves_any_drawing(artboard, look, last);
}

std::vector<std::uint32_t> scenery_under(const rive::Artboard& artboard, std::uint32_t trunk,
                                         const std::vector<std::uint32_t>& limbs) {
  std::vector<rive::Place> points;
  std::set<std::uint32_t> own;
  for (const std::uint32_t limb : limbs) {
    std::ranges::copy(outline_under(artboard, limb), std::back_inserter(points));
    for (const std::uint32_t id : rive::drawables_moved_by(artboard, limb)) own.insert(id);
  }
  const rive::Bounds figure(points);
  // A tail or a sword stays within the figure's own size of it.
  const double reach = std::max(figure.width(), figure.height());
  if (!(reach > 0)) return {};
  const rive::Pose look(artboard, rive::look_of(artboard).values);
  std::vector<std::uint32_t> scenery = rive::drawables_moved_by(artboard, trunk);
  std::erase_if(scenery, [&](std::uint32_t id) {
    if (own.contains(id) || is_hidden(artboard, look, id) || is_helper(artboard.components[id]->name())) return true;
    const rive::Bounds part(outline_under(artboard, id));
    const bool is_far = part.low[0] < figure.low[0] - reach || part.high[0] > figure.high[0] + reach;
    return !is_far && !fills(part, rive::bounds_of(artboard));
  });
  return scenery;
}

}  // namespace animaudit::gesture
