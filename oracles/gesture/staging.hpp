#pragma once

// What a gesture must set beside its channels, so that it shows on art that has rigging and animations of its own.

#include <set>
#include <variant>

#include "oracles/formats/rive/draw_order.hpp"
#include "oracles/formats/rive/outline.hpp"
#include "oracles/gesture/figure.hpp"
#include "oracles/gesture/rig.hpp"

namespace animaudit::gesture {

using PropertyOfNode = std::pair<std::uint32_t, rive::Key>;

/// The transforms that the art's own idle keys within an arm or the neck, and that would fight a gesture.
std::vector<PropertyOfNode> rival_properties(const Rig& rig);

/// The constraints that have the last word on the rotation of an arm or the head.
std::vector<std::uint32_t> rival_constraints(const Rig& rig);

/// A place in the draw order, next to a drawable.
struct Beside {
  std::uint32_t drawable = 0;
  bool is_behind = false;

  auto operator<=>(const Beside&) const = default;
};

/// A draw target of the art, or no id for none. A part whose rules the art switches rests beside another that has the
/// same rules, and so goes along with it.
using RestingPlace = std::variant<std::uint32_t, Beside>;

/// What the figure draws in front of one arm.
class Cover {
 public:
  Cover(const Rig& rig, landmarks::Side side, const Figure& shown);

  /// Whether the hand, or most of the arm, lies behind something, as far as outlines tell. An image has none.
  bool hides_arm(const rive::Pose& pose, const Figure& figure) const;
  /// Nothing if the arm is in front already.
  std::optional<std::uint32_t> frontmost() const;
  /// What must be redirected to bring the arm forward: the draw rules that govern it alone, and its drawables that need
  /// rules of their own, each with the place that it has now.
  std::set<std::uint32_t> own_rules() const;
  std::map<std::uint32_t, RestingPlace> drawables_to_rule() const;

 private:
  struct Outline {
    std::vector<rive::Place> points;
    rive::Bounds bounds{points};
    bool has_hand_at_rest = false;
  };
  using Outlines = std::map<std::uint32_t, Outline>;
  /// A point of the arm's drawing that the art shows.
  struct Spot {
    std::uint32_t drawable = 0;
    std::uint32_t carrier = 0;  ///< the node that it moves with
    rive::Place local{};
  };

  Outline outline_of(std::uint32_t drawable, const Figure& shown) const;
  /// What is drawn next to it, past both arms, if the same rules govern that.
  std::optional<Beside> neighbour_of(std::uint32_t drawable) const;
  void find_spots();
  bool hides(const Spot& spot, const rive::Pose& pose) const;
  bool hides_hand(const rive::Pose& pose, const Figure& figure) const;
  /// Where a point would be on that drawable, as it is drawn.
  std::optional<rive::Place> place_on(std::uint32_t drawable, const rive::Pose& pose, motion::Vec3 point) const;

  const Rig& rig_;
  landmarks::Side side_;
  rive::DrawOrder order_;
  std::vector<std::uint32_t> arm_;
  std::vector<std::uint32_t> end_;  ///< what the forearm moves, or else the arm
  std::set<std::uint32_t> both_arms_;
  std::vector<Spot> spots_;
  Outlines covers_;
  Outlines sleeves_;  ///< the rest of the arm, which its own hand may go behind
};

/// Whether the upper arm is drawn over the forearm, which then vanishes when the two are folded together.
bool has_sleeve_in_front(const Rig& rig, landmarks::Side side);

/// Whether the hand is over the trunk or the head, and not beside them.
bool is_over_body(const Figure& figure, landmarks::Side side);

}  // namespace animaudit::gesture
