#include "oracles/gesture/staging.hpp"

#include "oracles/formats/rive/influences.hpp"
#include "oracles/formats/rive/look.hpp"

namespace animaudit::gesture {
namespace {

std::vector<std::uint32_t> moved_by_role(const Rig& rig, const std::string& role) {
  const auto node = rig.node_of(role);
  return node ? rive::drawables_moved_by(rig.artboard, *node) : std::vector<std::uint32_t>{};
}

std::vector<std::uint32_t> end_of_arm(const Rig& rig, landmarks::Side side) {
  std::vector<std::uint32_t> forearm = moved_by_role(rig, "forearm_" + name_of(side));
  return forearm.empty() ? moved_by_role(rig, "arm_" + name_of(side)) : forearm;
}

double least_depth_of(const std::vector<std::uint32_t>& drawables, const rive::DrawOrder& order,
                      const rive::Pose& pose) {
  double least = HUGE_VAL;
  for (const std::uint32_t id : drawables) least = std::min(least, order.depth_of(id, pose));
  return least;
}

}  // namespace

std::vector<PropertyOfNode> rival_properties(const Rig& rig) {
  std::vector<std::uint32_t> ends;
  for (const std::string role : {"arm_left", "arm_right", "head"})
    if (const auto own = rig.artists_node(rig.node_of("fore" + role) ? "fore" + role : role)) ends.push_back(*own);
  const auto is_bone_of_arm = [&](std::uint32_t id) {
    return rig.artboard.components[id]->is(rive::Type::Bone) &&
           std::ranges::any_of(std::array{"arm_left", "arm_right"}, [&](const char* role) {
             const auto arm = rig.node_of(role);
             return arm && is_under(rig.artboard, id, *arm);
           });
  };
  std::vector<PropertyOfNode> rivals;
  for (const auto& [property, value] : rig.rest().values()) {
    // What carries them all, as a bobbing trunk does, only takes the gesture along.
    const auto carried = std::ranges::count_if(
        ends, [&, node = property.first](std::uint32_t end) { return is_under(rig.artboard, end, node); });
    if ((carried == 1 || is_bone_of_arm(property.first)) && property.first != 0 && rive::moves(property.second))
      rivals.push_back(property);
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

Cover::Cover(const Rig& rig, landmarks::Side side, const Figure& shown)
    : rig_(rig),
      side_(side),
      order_(rig.artboard),
      arm_(moved_by_role(rig, "arm_" + name_of(side))),
      end_(end_of_arm(rig, side)) {
  const rive::Artboard& artboard = rig.artboard;
  std::set<std::uint32_t> figure;
  for (const char* role : {"root", "body", "head", "face", "mouth", "eyes"})
    for (const std::uint32_t id : moved_by_role(rig, role)) figure.insert(id);
  // Without a trunk, nothing tells the figure from its scenery.
  if (!rig.node_of("root") && !rig.node_of("body"))
    for (const std::uint32_t id : rive::drawables_moved_by(artboard, 0)) figure.insert(id);
  for (const char* role : {"arm_left", "arm_right"})
    for (const std::uint32_t id : moved_by_role(rig, role)) both_arms_.insert(id);
  for (const std::uint32_t id : both_arms_) figure.erase(id);
  for (const std::uint32_t id : figure) {
    const auto lies_behind = [&](std::uint32_t each) {
      return order_.depth_of(each, rig.rest()) > order_.depth_of(id, rig.rest());
    };
    if (!is_hidden(artboard, rig.rest(), id) && std::ranges::any_of(arm_, lies_behind))
      covers_.emplace(id, outline_of(id, shown));
  }
  for (const std::uint32_t id : arm_)
    if (std::ranges::count(end_, id) == 0 && !is_hidden(artboard, rig.rest(), id))
      sleeves_.emplace(id, outline_of(id, shown));
  find_spots();
}

Cover::Outline Cover::outline_of(std::uint32_t drawable, const Figure& shown) const {
  Outline outline{shown_outline_under(rig_.artboard, rig_.shown(), drawable)};
  if (const auto& arm = shown.arms[side_])
    if (const auto hand = place_on(drawable, rig_.shown(), arm->hand))
      outline.has_hand_at_rest = rive::is_surrounded(*hand, outline.points);
  return outline;
}

/// They lie on a grid, so that each stands for as much of the drawing.
void Cover::find_spots() {
  constexpr int across = 10;
  const auto arm = rig_.artists_node("arm_" + name_of(side_));
  std::map<std::uint32_t, std::vector<rive::Place>> outlines;
  std::vector<rive::Place> all;
  for (const std::uint32_t id : arm_) {
    // Which of two bones a bound drawing follows at each point is not known here.
    if (is_hidden(rig_.artboard, rig_.rest(), id) || (!is_under(rig_.artboard, id, arm.value()) && end_ != arm_))
      continue;
    std::ranges::copy(outlines[id] = shown_outline_under(rig_.artboard, rig_.shown(), id), std::back_inserter(all));
  }
  const rive::Bounds whole(all);
  for (int cell = 0; cell < across * across; ++cell) {
    const auto [row, column] = std::div(cell, across);
    const rive::Place place = whole.at((column + 0.5) / across, (row + 0.5) / across);
    const auto holder =
        std::ranges::find_if(outlines, [&](const auto& each) { return rive::is_surrounded(place, each.second); });
    if (holder == outlines.end()) continue;
    const std::uint32_t carrier = is_under(rig_.artboard, holder->first, arm.value()) ? holder->first : arm.value();
    const Spot spot{holder->first, carrier, rig_.drawn().into(carrier).apply(place[0], place[1])};
    if (!hides(spot, rig_.shown())) spots_.push_back(spot);
  }
}

std::optional<rive::Place> Cover::place_on(std::uint32_t drawable, const rive::Pose& pose, motion::Vec3 point) const {
  const auto back = pose.world(drawable).inverse();
  return back ? std::optional((rig_.drawn().world(drawable) * *back).apply(point.x, point.y)) : std::nullopt;
}

bool Cover::hides(const Spot& spot, const rive::Pose& pose) const {
  const auto [x, y] = pose.world(spot.carrier).apply(spot.local[0], spot.local[1]);
  return std::ranges::any_of(covers_, [&, point = motion::Vec3{x, y, 0}](const auto& cover) {
    const auto& [id, outline] = cover;
    const auto place = place_on(id, pose, point);
    return place && outline.bounds.has(*place) && order_.depth_of(id, pose) < order_.depth_of(spot.drawable, pose) &&
           rive::is_surrounded(*place, outline.points);
  });
}

bool Cover::hides_hand(const rive::Pose& pose, const Figure& figure) const {
  const double depth = least_depth_of(end_, order_, pose);
  // Beside the body, a box would be too rough a guide, and what the artist drew over a hand is meant to be there.
  const auto is_behind = [&](const Outlines& outlines, bool goes_by_box) {
    return std::ranges::any_of(outlines, [&](const auto& cover) {
      const auto& [id, outline] = cover;
      const auto hand = place_on(id, pose, figure.arms[side_].value().hand);
      return hand && outline.bounds.has(*hand) && order_.depth_of(id, pose) < depth &&
             (goes_by_box || (!outline.has_hand_at_rest && rive::is_surrounded(*hand, outline.points)));
    });
  };
  return is_behind(covers_, is_over_body(figure, side_)) || is_behind(sleeves_, false);
}

bool Cover::hides_arm(const rive::Pose& pose, const Figure& figure) const {
  if (!figure.arms[side_]) return false;
  return hides_hand(pose, figure) ||
         2 * std::ranges::count_if(spots_, [&](const Spot& spot) { return hides(spot, pose); }) > std::ssize(spots_);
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

std::optional<Beside> Cover::neighbour_of(std::uint32_t drawable) const {
  const auto& components = rig_.artboard.components;
  // The other arm may come forward too, and two that rest beside each other would have no place at all.
  for (const bool is_behind : {false, true}) {
    const int step = is_behind ? -1 : 1;
    std::uint32_t id = drawable;
    while (id != 0 && id < components.size() &&
           (!is_a(components[id], rive::Type::Drawable) || both_arms_.contains(id)))
      id += static_cast<std::uint32_t>(step);
    if (id != 0 && id < components.size() && order_.rules_of(id) == order_.rules_of(drawable))
      return Beside{id, is_behind};
  }
  return std::nullopt;
}

std::map<std::uint32_t, RestingPlace> Cover::drawables_to_rule() const {
  constexpr rive::Key target = rive::Key::DrawRules_drawTargetId;
  const std::set<std::uint32_t> own = own_rules();
  std::map<std::uint32_t, RestingPlace> places;
  for (const std::uint32_t id : arm_) {
    const auto rules = order_.rules_of(id);
    if (rules && (own.contains(*rules) || rig_.artboard.parent_of(*rules) == id)) continue;
    if (!rules || !is_keyed(rig_.artboard, *rules, target)) {
      places[id] = rules ? static_cast<std::uint32_t>(rig_.rest().value(*rules, target)) : rive::no_id;
    } else if (const auto neighbour = neighbour_of(id)) {
      places[id] = *neighbour;
    }
  }
  return places;
}

bool has_sleeve_in_front(const Rig& rig, landmarks::Side side) {
  const rive::DrawOrder order(rig.artboard);
  return least_depth_of(moved_by_role(rig, "arm_" + name_of(side)), order, rig.rest()) <
         least_depth_of(end_of_arm(rig, side), order, rig.rest());
}

bool is_over_body(const Figure& figure, landmarks::Side side) {
  constexpr double well_inside = 0.2;
  constexpr double beside_head = 0.35;
  const Figure::Arm& arm = figure.arms[side].value();
  const double inwards = Figure::outwards(side) * (arm.shoulder.x - arm.hand.x) / arm.reach();
  return inwards > well_inside || (arm.hand.y < arm.shoulder.y && inwards > -beside_head);
}

}  // namespace animaudit::gesture
