#include "oracles/gesture/vanishing.hpp"

#include "oracles/formats/rive/look.hpp"
#include "oracles/gesture/sight.hpp"
#include "oracles/gesture/swing.hpp"

namespace animaudit::gesture {
namespace {

constexpr double most_out_of_sight = 0.5;
constexpr std::size_t looks_at_a_gesture = 60;

template <class Holds>
double share_of_looks(Holds holds) {
  double count = 0;
  for (std::size_t look = 0; look < looks_at_a_gesture; ++look) count += holds(look) ? 1 : 0;
  return count / looks_at_a_gesture;
}

}  // namespace

VanishingSearch::VanishingSearch(const Rig& rig, const Manifest& manifest) : rig_(rig), puppet_(rig, manifest) {
  constexpr double least_share_of_role = 0.5;
  const rive::Artboard& artboard = rig.artboard;
  const std::vector<Mask> masks = still_masks(rig);
  std::set<std::uint32_t> taken;
  for (const char* role : roles_from_the_hands) {
    const auto node = rig.artists_node(role);
    if (!node) continue;
    std::map<std::uint32_t, rive::Bounds> boxes;
    double largest = 0;
    for (const std::uint32_t id : rive::drawables_moved_by(artboard, *node))
      if (taken.insert(id).second && !is_hidden(artboard, rig.shown(), id))
        largest =
            std::max(largest, boxes.emplace(id, shown_outline_under(artboard, rig.shown(), id)).first->second.size());
    for (const auto& [id, box] : boxes) {
      // An image has only its origin for an outline, and so no size to go by.
      if (box.size() != 0 && box.size() < least_share_of_role * largest) continue;
      const std::uint32_t carrier = is_under(artboard, id, *node) ? id : *node;
      const auto [x, y] = box.at(0.5, 0.5);
      const rive::Place middle = rig.drawn().into(carrier).apply(x, y);
      if (Part part{role, id, carrier, middle, window_under(masks, artboard, id)}; part.shows_in(rig.shown()))
        parts_.push_back(std::move(part));
    }
  }
}

std::optional<Vanished> VanishingSearch::arm_in(const std::vector<rive::Pose>& poses, landmarks::Side side) const {
  constexpr double least_action = 0.3;  // in arms
  const auto& shown = shown_.arms[side];
  if (!shown) return std::nullopt;
  std::vector<Figure> figures;
  Path path;
  for (const rive::Pose& pose : poses) {
    const Figure::Arm& arm = figures.emplace_back(puppet_.in(pose)).arms[side].value();
    path.push_back(arm.hand - arm.shoulder);
  }
  // An arm that the art hides may stay so, unless it has something to show.
  const bool is_hidden_by_art = !shown->window.has(shown->hand) || covers_[side].hides_arm(rig_.shown(), shown_);
  const Figure::Arm resting = puppet_.at_rest().arms[side].value();
  const double action = std::max(swing_of(path, path), length(middle_of(path) - (resting.hand - resting.shoulder)));
  if (is_hidden_by_art && !(action >= least_action * shown->reach())) return std::nullopt;
  const double outside =
      share_of_looks([&](std::size_t look) { return !shown->window.has(figures[look].arms[side].value().hand); });
  const double behind =
      share_of_looks([&](std::size_t look) { return covers_[side].hides_arm(poses[look], figures[look]); });
  if (std::max(outside, behind) <= most_out_of_sight) return std::nullopt;
  return outside > behind ? Vanished{Vanished::Cause::out_of_window, outside}
                          : Vanished{Vanished::Cause::behind_body, behind};
}

std::map<std::string, Vanished> VanishingSearch::in(const rive::Animation& animation) const {
  std::vector<rive::Pose> poses(looks_at_a_gesture, rig_.rest());
  for (std::size_t look = 0; look < poses.size(); ++look)
    poses[look].apply(animation, std::lerp(animation.first_frame(), animation.last_frame(),
                                           (static_cast<double>(look) + 0.5) / looks_at_a_gesture));
  std::map<std::string, Vanished> all;
  for (const Part& part : parts_) {
    const double share = share_of_looks([&](std::size_t look) { return !part.shows_in(poses[look]); });
    if (share <= most_out_of_sight) continue;
    Vanished& vanished = all.try_emplace(part.role, Vanished{Vanished::Cause::out_of_window, share}).first->second;
    vanished.drawables.push_back(part.drawable);
  }
  for (const landmarks::Side side : landmarks::both_sides)
    if (const auto arm = arm_in(poses, side)) all["arm_" + name_of(side)] = *arm;
  return all;
}

}  // namespace animaudit::gesture
