#include "oracles/gesture/staging.hpp"

#include "oracles/formats/rive/influences.hpp"
#include "oracles/formats/rive/look.hpp"

namespace animaudit::gesture {
namespace {

std::vector<std::uint32_t> moved_by_role(const Rig& rig, const std::string& role) {
  const auto node = rig.node_of(role);
  return node ? rive::drawables_moved_by(rig.artboard, *node) : std::vector<std::uint32_t>{};
}

}  // namespace

std::vector<PropertyOfNode> rival_properties(const Rig& rig) {
  std::vector<std::uint32_t> ends;
  for (const std::string role : {"arm_left", "arm_right", "head"})
    if (const auto own = rig.artists_node(rig.node_of("fore" + role) ? "fore" + role : role)) ends.push_back(*own);
  std::vector<PropertyOfNode> rivals;
  for (const auto& [property, value] : rig.rest().values()) {
    // What carries them all, as a bobbing trunk does, only takes the gesture along.
    const auto carried = std::ranges::count_if(
        ends, [&, node = property.first](std::uint32_t end) { return is_under(rig.artboard, end, node); });
    if (carried == 1 && property.first != 0 && rive::moves(property.second)) rivals.push_back(property);
  }
  return rivals;
}

std::vector<std::uint32_t> rival_constraints(const Rig& rig) {
  std::set<std::uint32_t> rivals;
  for (const char* role : {"arm_left", "arm_right", "forearm_left", "forearm_right", "head"})
    if (const auto node = rig.artists_node(role))
      for (const std::uint32_t constraint : rive::constraints_turning(rig.artboard, *node)) rivals.insert(constraint);
  return {rivals.begin(), rivals.end()};
}

Cover::Cover(const Rig& rig, landmarks::Side side, const Figure& rest)
    : rig_(rig), side_(side), order_(rig.artboard), arm_(moved_by_role(rig, "arm_" + name_of(side))) {
  const rive::Artboard& artboard = rig.artboard;
  std::set<std::uint32_t> figure;
  for (const char* role : {"root", "body", "head", "face", "mouth", "eyes"})
    for (const std::uint32_t id : moved_by_role(rig, role)) figure.insert(id);
  // Without a trunk, nothing tells the figure from its scenery.
  if (!rig.node_of("root") && !rig.node_of("body"))
    for (const std::uint32_t id : rive::drawables_moved_by(artboard, 0)) figure.insert(id);
  for (const char* role : {"arm_left", "arm_right"})
    for (const std::uint32_t id : moved_by_role(rig, role)) figure.erase(id);
  for (const std::uint32_t id : figure) {
    const auto lies_behind = [&](std::uint32_t each) {
      return order_.depth_of(each, rig.rest()) > order_.depth_of(id, rig.rest());
    };
    if (is_hidden(artboard, rig.rest(), id) || std::ranges::none_of(arm_, lies_behind)) continue;
    Outline& outline = covers_.emplace(id, Outline{outline_under(artboard, id)}).first->second;
    if (const auto& arm = rest.arms[side])
      if (const auto hand = place_on(id, rig.rest(), arm->hand))
        outline.has_hand_at_rest = rive::is_surrounded(*hand, outline.points);
  }
}

std::optional<rive::Place> Cover::place_on(std::uint32_t drawable, const rive::Pose& pose, motion::Vec3 point) const {
  const auto back = pose.world(drawable).inverse();
  return back ? std::optional((rig_.drawn().world(drawable) * *back).apply(point.x, point.y)) : std::nullopt;
}

bool Cover::has_hand(const rive::Pose& pose, const Figure& figure) const {
  const auto& arm = figure.arms[side_];
  if (!arm) return false;
  double nearest = HUGE_VAL;
  for (const std::uint32_t id : arm_) nearest = std::min(nearest, order_.depth_of(id, pose));
  return std::ranges::any_of(covers_, [&](const auto& cover) {
    const auto& [id, outline] = cover;
    const auto hand = place_on(id, pose, arm->hand);
    // Beside the body, a box would be too rough a guide, and what the artist drew over a hand is meant to be there.
    return hand && outline.bounds.has(*hand) && order_.depth_of(id, pose) < nearest &&
           (is_over_body(figure, side_) || (!outline.has_hand_at_rest && rive::is_surrounded(*hand, outline.points)));
  });
}

std::optional<std::uint32_t> Cover::frontmost() const {
  if (covers_.empty()) return std::nullopt;
  return std::ranges::min_element(covers_, {},
                                  [&](const auto& cover) { return order_.depth_of(cover.first, rig_.rest()); })
      ->first;
}

std::set<std::uint32_t> Cover::own_rules() const {
  std::set<std::uint32_t> rules;
  for (const std::uint32_t id : arm_)
    if (const auto governing = order_.rules_of(id)) rules.insert(*governing);
  for (const auto& [id, outline] : covers_)
    if (const auto governing = order_.rules_of(id)) rules.erase(*governing);
  return rules;
}

std::vector<std::uint32_t> Cover::drawables_without_rules() const {
  std::vector<std::uint32_t> drawables = arm_;
  std::erase_if(drawables, [&](std::uint32_t id) { return order_.rules_of(id).has_value(); });
  return drawables;
}

bool is_over_body(const Figure& figure, landmarks::Side side) {
  constexpr double well_inside = 0.2;
  constexpr double beside_head = 0.35;
  const Figure::Arm& arm = figure.arms[side].value();
  const double inwards = Figure::outwards(side) * (arm.shoulder.x - arm.hand.x) / arm.reach();
  return inwards > well_inside || (arm.hand.y < arm.shoulder.y && inwards > -beside_head);
}

}  // namespace animaudit::gesture
