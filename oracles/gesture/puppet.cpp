#include "oracles/gesture/puppet.hpp"

#include <cmath>

#include "oracles/formats/rive/look.hpp"
#include "oracles/formats/rive/outline.hpp"
#include "oracles/gesture/sight.hpp"
#include "oracles/gesture/staging.hpp"

namespace animaudit::gesture {
namespace {

Window as_window(const rive::Bounds& box) { return {{box.low[0], box.low[1], 0}, {box.high[0], box.high[1], 0}}; }

}  // namespace

Puppet::Puppet(const Rig& rig, const Manifest& manifest)
    : rig_(rig),
      limbs_{limb_of(manifest, landmarks::left), limb_of(manifest, landmarks::right)},
      mouth_(find_mouth(manifest)) {
  for (const char* role : {"root", "body", "head"})
    if (const auto node = rig.node_of(role)) trunk_ = anchor_at(*node, rig.pivot_of(manifest, role));
  if (const auto body = rig.node_of("body")) hips_ = anchor_at(*body, rig.pivot_of(manifest, "body"));
  if (const auto head = rig.node_of("head"))
    head_width_ = std::max(0.0, rive::Bounds(shown_outline_under(rig.artboard, rig.shown(), *head)).width());
}

Puppet::Anchor Puppet::anchor_at(std::uint32_t node, Point drawn) const {
  return {node, rig_.drawn().into(node).apply(drawn[0], drawn[1])};
}

/// A pivot that is not the node's origin will get a node of its own, which the art's pose does not move.
Puppet::Joint Puppet::joint_of(const Manifest& manifest, const std::string& role) const {
  const std::uint32_t node = rig_.node_of(role).value();
  const std::uint32_t parent = rig_.artboard.parent_of(node);
  const Point pivot = rig_.pivot_of(manifest, role);
  return {anchor_at(rive::is_at(rig_.origin_of(node), pivot) ? node : parent, pivot), parent};
}

std::optional<Puppet::AnchoredArm> Puppet::limb_of(const Manifest& manifest, landmarks::Side side) const {
  constexpr double least_share = 0.2;
  const std::string role = "arm_" + name_of(side);
  if (!rig_.node_of(role)) return std::nullopt;
  const auto forearm = rig_.node_of("fore" + role);
  const std::string end = forearm ? "fore" + role : role;
  // The art's own pose turns the artist's node, which wiring may have put within nodes of its own.
  std::uint32_t holder = rig_.artists_node(end).value();
  if (const auto stretched = rig_.property_of(reach_of(end));
      stretched && is_under(rig_.artboard, stretched->first, holder))
    holder = stretched->first;
  const Point joint = joint_within(rig_.artboard, rig_.shown(), holder, rig_.pivot_of(manifest, end));
  Point tip = tip_of(rig_.artboard, rig_.shown(), holder, joint);
  // An image has no outline here, and is taken to hang.
  if (std::hypot(tip[0] - joint[0], tip[1] - joint[1]) < least_share * manifest.arm_length)
    tip = {joint[0], joint[1] + manifest.arm_length / (forearm ? 2 : 1)};
  for (const std::string& each : {role, "fore" + role})
    if (manifest.tips.contains(each)) tip = manifest.tips.at(each);
  return AnchoredArm{joint_of(manifest, role),        forearm ? std::optional(joint_of(manifest, end)) : std::nullopt,
                     anchor_at(holder, tip),          as_window(window_of(rig_, role)),
                     has_sleeve_in_front(rig_, side), manifest.floating.contains(role)};
}

/// Without a mouth, it is about so far down the parts that there are, and above the neck, below which a beard may
/// hang.
std::optional<Puppet::Anchor> Puppet::find_mouth(const Manifest& manifest) const {
  for (const auto& [role, down] :
       {std::pair("mouth", 0.5), std::pair("face", 0.8), std::pair("head", 0.8), std::pair("eyes", 1.5)}) {
    const auto node = rig_.node_of(role);
    const std::vector<Point> outline =
        node ? shown_outline_under(rig_.artboard, rig_.shown(), *node) : std::vector<Point>{};
    if (!node || outline.empty()) continue;
    const rive::Bounds bounds(outline);
    Point mouth = bounds.at(0.5, down);
    if (const auto neck = manifest.pivots.find("head");
        std::string_view(role) == "head" && neck != manifest.pivots.end() && neck->second[1] > bounds.at(0, 1.0 / 3)[1])
      mouth[1] = std::min(mouth[1], neck->second[1]);
    return anchor_at(*node, mouth);
  }
  return std::nullopt;
}

Figure Puppet::in(const rive::Pose& pose) const {
  const auto place = [&](const Anchor& anchor) {
    const auto [x, y] = pose.world(anchor.node).apply(anchor.local[0], anchor.local[1]);
    return motion::Vec3{x, y, 0};
  };
  const auto axes_around = [&](const Joint& joint) {
    const auto m = pose.world(joint.parent).m;
    return m[0] * m[3] != m[1] * m[2] ? Axes{{{m[0], m[1], 0}, {m[2], m[3], 0}}} : plain_axes;
  };
  const rive::Bounds board = rive::bounds_of(rig_.artboard);
  Figure figure{.middle = trunk_ ? place(*trunk_).x : board.at(0.5, 0)[0],
                .head_width = head_width_,
                .hips = hips_ ? std::optional(place(*hips_)) : std::nullopt,
                .has_root = rig_.node_of("root").has_value(),
                .artboard = as_window(board)};
  for (const landmarks::Side side : landmarks::both_sides)
    if (const auto& limb = limbs_[side])
      figure.arms[side] = {
          place(limb->shoulder), limb->elbow ? std::optional(place(*limb->elbow)) : std::nullopt,
          place(limb->hand),     {axes_around(limb->shoulder), axes_around(limb->elbow.value_or(limb->shoulder))},
          limb->window,          limb->has_sleeve_in_front,
          limb->floats};
  if (const auto& [one, other] = figure.arms; one && other) figure.middle = (one->shoulder.x + other->shoulder.x) / 2;
  if (mouth_) figure.mouth = place(*mouth_);
  return figure;
}

void fit_to_art(Inputs& inputs, const rive::Artboard& art) {
  inputs.manifest.look = resting_look(art, inputs.manifest);
  const Rig rig(art, inputs.manifest);
  inputs.figure = Puppet(rig, inputs.manifest).at_rest();
  inputs.manifest.held = rive::look_of(art).held;
  for (const auto& [role, node] : inputs.manifest.groups)
    for (const std::string& channel : {role + ".rotation", role + ".x", role + ".y", reach_of(role)})
      if (const auto property = rig.property_of(channel); property && inputs.manifest.held.contains(*property))
        inputs.manifest.held_channels.insert(channel);
}

}  // namespace animaudit::gesture
