#include "oracles/gesture/art_survey.hpp"

#include <cmath>

#include "oracles/formats/landmarks/lift.hpp"
#include "oracles/formats/rive/look.hpp"
#include "oracles/formats/rive/outline.hpp"
#include "oracles/gesture/part_names.hpp"
#include "oracles/gesture/puppet.hpp"
#include "oracles/gesture/rig.hpp"
#include "oracles/gesture/role_finder.hpp"

namespace animaudit::gesture {
namespace {

using Outline = std::vector<Point>;
using Box = rive::Bounds;

/// An arm that is drawn this little away from hanging looks at rest, and may not fit closer to the body.
constexpr double largest_resting_lift = 65;

double apart(Point a, Point b) { return std::hypot(a[0] - b[0], a[1] - b[1]); }

Figure figure_as_shown(const rive::Pose& look, const rive::Artboard& artboard, const Manifest& manifest) {
  const Rig posed(artboard, Manifest{.groups = manifest.groups, .look = look.values()});
  return Puppet(posed, manifest).at_rest();
}

class ArtMeasure {
 public:
  ArtMeasure(const rive::Artboard& artboard, const GroupMap& groups)
      : rig_(artboard, groups), manifest_{.artboard = std::string(artboard.name()), .groups = groups} {}

  Manifest run() && {
    for (const auto& [role, down] : {std::pair("body", 0.95), std::pair("head", 0.92)})
      if (const Outline outline = outline_of(role); !outline.empty())
        set_pivot(role, Box(outline).at(0.5, down), apart(Box(outline).low, Box(outline).high));
    std::vector<double> lengths;
    lengths.reserve(landmarks::both_sides.size());
    for (const landmarks::Side side : landmarks::both_sides) lengths.push_back(measure_arm(side));
    raise_neck();
    const double board_width = rig_.artboard.object->number(rive::Key::LayoutComponent_width);
    const auto& pivots = manifest_.pivots;
    // The body's own node holds the arms too, so the shoulders tell its width better.
    constexpr double widths_per_shoulders = 1.2;
    const double shoulders = pivots.contains("arm_left") && pivots.contains("arm_right")
                                 ? apart(pivots.at("arm_left"), pivots.at("arm_right"))
                                 : 0;
    const Outline body = outline_of("body");
    manifest_.body_width = std::max(1.0, std::round(shoulders > 0   ? widths_per_shoulders * shoulders
                                                    : !body.empty() ? std::min(Box(body).width(), board_width)
                                                                    : board_width / 3));
    const double arm = landmarks::median_of(lengths);
    manifest_.arm_length = std::max(1.0, std::round(arm > 1 ? arm : manifest_.body_width / 2));
    keep_arms_as_shown();
    return std::move(manifest_);
  }

 private:
  Outline outline_of(const std::string& role) const {
    const auto node = rig_.node_of(role);
    return node ? outline_under(rig_.artboard, *node) : Outline{};
  }

  bool is_turned_by_art(std::uint32_t node) const {
    return is_keyed(rig_.artboard, node, rive::Key::TransformComponent_rotation);
  }

  /// An artist who turns a node, or put its origin near the guess, has put that in the right place. A bone has no
  /// other. A group from an SVG may be stored with its origin far from its drawing, and is then moved as it is turned.
  Point set_pivot(const std::string& role, Point guess, double size) {
    constexpr double near_share = 0.25;
    constexpr double far_share = 2;
    const std::uint32_t node = *rig_.node_of(role);
    const Point origin = rig_.origin_of(node);
    // Whoever turns an arm has placed its elbow too.
    const auto arm =
        role.find("arm_") != std::string::npos ? rig_.node_of(role.substr(role.find("arm_"))) : std::nullopt;
    const bool is_far = size > 0 && apart(origin, guess) > far_share * size;
    const bool is_joint = rig_.artboard.components[node]->is(rive::Type::Bone) ||
                          apart(origin, guess) < near_share * size ||
                          (arm && !is_far && (is_turned_by_art(*arm) || is_turned_by_art(node)));
    const Point pivot = is_joint ? origin : guess;
    return manifest_.pivots[role] = {std::round(10 * pivot[0]) / 10, std::round(10 * pivot[1]) / 10};
  }

  /// A beard or long hair hangs below the neck, which is no lower than the shoulders.
  void raise_neck() {
    // A head with less of its height above the shoulders is the whole body, as an owl's is.
    constexpr double face_share = 0.35;
    const auto& pivots = manifest_.pivots;
    if (!pivots.contains("head") || !pivots.contains("arm_left") || !pivots.contains("arm_right")) return;
    const Box head(outline_of("head"));
    const double shoulders = std::max(pivots.at("arm_left")[1], pivots.at("arm_right")[1]);
    if (pivots.at("head")[1] > shoulders && shoulders > head.at(0, face_share)[1])
      set_pivot("head", {head.at(0.5, 0)[0], shoulders}, apart(head.low, head.high));
  }

  /// A limb turns a little way in from the end that is nearer to what it hangs from.
  Point set_limb_pivot(const std::string& role, const Outline& outline, Point anchor) {
    constexpr double share_in = 0.12;
    Point near_end = rive::furthest_from(outline, Box(outline).at(0.5, 0.5));
    Point far_end = rive::furthest_from(outline, near_end);
    if (apart(far_end, anchor) < apart(near_end, anchor)) std::swap(near_end, far_end);
    return set_pivot(role, {std::lerp(near_end[0], far_end[0], share_in), std::lerp(near_end[1], far_end[1], share_in)},
                     apart(near_end, far_end));
  }

  Point neck_of(const Outline& arm) const {
    if (manifest_.pivots.contains("head")) return manifest_.pivots.at("head");
    const Outline body = outline_of("body");
    return {Box(body.empty() ? outline_under(rig_.artboard, 0) : body).at(0.5, 0)[0], Box(arm).low[1]};
  }

  /// An arm stays as the art has it if its own animations lower it, as with many rigs that are stored in a T-pose, or
  /// if it would hang out of sight, as in a portrait.
  void keep_arms_as_shown() {
    constexpr double least_straightness = 0.6;
    const Figure figure = figure_as_shown(look_, rig_.artboard, manifest_);
    for (const landmarks::Side side : landmarks::both_sides) {
      const auto& arm = figure.arms[side];
      if (!arm) continue;
      const bool is_folded = length(arm->hand - arm->shoulder) < least_straightness * arm->reach();
      const bool is_lowered = std::abs(landmarks::lift_of(arm->hand - arm->shoulder, side)) <= largest_resting_lift;
      const bool has_no_room =
          arm->window.has(arm->hand) && !arm->window.has(arm->shoulder + motion::Vec3{0, arm->reach(), 0});
      if ((is_lowered && !is_folded) || has_no_room)
        for (const char* role : {"arm_", "forearm_"}) manifest_.rest_angles.erase(role + name_of(side));
    }
  }

  /// A limb that holds something long, such as an axe, ends at the node that is named for its hand.
  Point end_of(const std::string& role, Point joint, double from_shoulder) {
    // Both are in lengths from the shoulder to the hand's origin. One that is nearer than this is no wrist.
    constexpr double longest_past_wrist = 2.2;
    constexpr double longest_with_prop = 4;
    const std::uint32_t limb = rig_.node_of(role).value();
    const Point within = joint_within(rig_.artboard, look_, limb, joint);
    const Point end = tip_of(rig_.artboard, look_, limb, within);
    const Point tip{joint[0] + end[0] - within[0], joint[1] + end[1] - within[1]};
    // An artist who calls the limb a hand means the whole arm by that word.
    if (has_word(rig_.artboard.components[limb]->name(), {"hand"})) return tip;
    for (const rive::NamedNode& node : named_nodes(rig_.artboard)) {
      if (node.id == limb || !is_under(rig_.artboard, node.id, limb) || !has_word(node.name, {"hand", "fist"}))
        continue;
      const double to_wrist = from_shoulder + apart(joint, node.origin);
      const double to_tip = from_shoulder + apart(joint, tip);
      if (to_wrist * longest_with_prop < to_tip || to_tip < longest_past_wrist * to_wrist) break;
      return manifest_.tips[role] = {std::round(node.origin[0]), std::round(node.origin[1])};
    }
    return tip;
  }

  /// A part that is named for a hand, and is about as wide as it is long, has no arm. One with eyes is a whole figure.
  bool is_only_hand(const std::string& role, const Box& box) const {
    constexpr double longest_hand = 1.6;  // in its widths
    const std::uint32_t id = rig_.node_of(role).value();
    const rive::Object& node = *rig_.artboard.components[id];
    if (const auto eyes = rig_.node_of("eyes"); eyes && is_under(rig_.artboard, *eyes, id)) return false;
    return has_word(node.name(), {"hand", "paw", "fist", "glove"}) && !rig_.node_of("fore" + role) &&
           position_keys(node) && box.size() < longest_hand * std::min(box.width(), box.height());
  }

  /// It hangs from a shoulder that is not drawn, and can reach the middle of the body from there. Gives that length.
  double hang_hand(const std::string& role, const Box& box) {
    const auto [x, y] = box.at(0.5, 0.5);
    const Outline other = outline_of(role == "arm_left" ? "arm_right" : "arm_left");
    const double to_middle = other.empty() ? 0 : std::abs(Box(other).at(0.5, 0)[0] - x) / 2;
    const double length = std::max(box.size(), to_middle);
    manifest_.floating.insert(role);
    manifest_.pivots[role] = {std::round(x), std::round(y - length)};
    manifest_.tips[role] = {std::round(x), std::round(y)};
    return length;
  }

  /// Gives its length, or NaN if there is none.
  double measure_arm(landmarks::Side side) {
    const std::string role = "arm_" + name_of(side);
    const Outline arm = outline_of(role);
    if (arm.empty()) return landmarks::unseen;
    if (is_only_hand(role, Box(arm))) return hang_hand(role, Box(arm));
    const auto lift = [&](Point from, Point to) {
      return std::round(landmarks::lift_of({to[0] - from[0], to[1] - from[1], 0}, side));
    };
    const Point shoulder = set_limb_pivot(role, arm, neck_of(arm));
    const Outline forearm = outline_of("fore" + role);
    const Point elbow = forearm.empty() ? end_of(role, shoulder, 0) : set_limb_pivot("fore" + role, forearm, shoulder);
    const Point hand = forearm.empty() ? elbow : end_of("fore" + role, elbow, apart(shoulder, elbow));
    if (std::abs(lift(shoulder, elbow)) > largest_resting_lift) manifest_.rest_angles[role] = lift(shoulder, elbow);
    if (!forearm.empty() && std::abs(lift(elbow, hand)) > largest_resting_lift)
      manifest_.rest_angles["fore" + role] = lift(elbow, hand);
    return apart(shoulder, elbow) + apart(elbow, hand);
  }

  Rig rig_;
  const rive::Pose look_{rig_.artboard, rive::look_of(rig_.artboard).values};
  Manifest manifest_;
};

}  // namespace

Manifest guess_manifest(const rive::Artboard& artboard, const GroupMap& groups) {
  return ArtMeasure(artboard, groups).run();
}

Manifest guess_manifest(const rive::Artboard& artboard) {
  GroupMap groups = guess_roles(artboard);
  const rive::Pose look(artboard, rive::look_of(artboard).values);
  Manifest with_all = guess_manifest(artboard, groups);
  const Figure figure = figure_as_shown(look, artboard, with_all);
  const std::size_t roles = groups.size();
  for (const landmarks::Side side : landmarks::both_sides)
    if (const auto& arm = figure.arms[side]; arm && !arm->can_get_into_sight())
      for (const char* role : {"arm_", "forearm_"}) groups.erase(role + name_of(side));
  if (groups.size() == roles) return with_all;
  return guess_manifest(artboard, groups);
}

}  // namespace animaudit::gesture
