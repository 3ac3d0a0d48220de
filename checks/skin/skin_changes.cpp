#include "checks/skin/skin_changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "checks/motion/differences.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

constexpr double beyond_any_size = std::numeric_limits<double>::infinity();

/// For each surface of `own`, that of `other` with its name, or null. Those of one name pair in order.
std::vector<const skin::Surface*> partners_of(const skin::Character& own, const skin::Character& other) {
  std::map<std::string_view, std::deque<const skin::Surface*>> by_name;
  for (const skin::Surface& surface : other.surfaces) by_name[surface.name].push_back(&surface);
  std::vector<const skin::Surface*> partners;
  for (const skin::Surface& surface : own.surfaces) {
    std::deque<const skin::Surface*>& namesakes = by_name[surface.name];
    partners.push_back(namesakes.empty() ? nullptr : namesakes.front());
    if (!namesakes.empty()) namesakes.pop_front();
  }
  return partners;
}

/// The size of a character and the poses in which its surfaces are compared, worked out once for all of them.
struct Stage {
  struct Moment {
    skin::Pose pose;
    std::string when;
  };

  explicit Stage(const skin::Character& character) : size(std::max(skin::Body(character).size, 1e-30)) {
    constexpr std::size_t moments_of_clip = 9;
    moments.push_back({pose_at(character, nullptr, 0), "at rest"});
    for (const skin::Animation& animation : character.animations) {
      if (!animation.is_playable) continue;
      const double interval = animation.key_interval();
      for (const double time : even_times(animation, moments_of_clip))
        moments.push_back({pose_at(character, &animation, time),
                           fmt::format("at frame {:.0f} of {}", time / interval, text::quoted(animation.name))});
    }
  }

  double size;
  std::vector<Moment> moments;
};

/// The old surface alone, on the new side's nodes. Nothing if one of its joints is gone.
std::optional<skin::Character> transplanted(const skin::Surface& surface, const skin::Character& before,
                                            const skin::Character& after) {
  skin::Character result{.skins = {before.skins.at(surface.skin)}, .surfaces = {surface}};
  result.surfaces[0].skin = 0;
  result.surfaces[0].morphs.clear();
  result.surfaces[0].morphs_follow_pose = false;
  for (std::size_t& joint : result.skins[0].joints) {
    const std::string& name = before.nodes.at(joint).name;
    if (joint < after.nodes.size() && after.nodes[joint].name == name) continue;
    joint = static_cast<std::size_t>(std::find_if(after.nodes.begin(), after.nodes.end(),
                                                  [&](const skin::Node& node) { return node.name == name; }) -
                                     after.nodes.begin());
    if (joint == after.nodes.size()) return std::nullopt;
  }
  return result;
}

struct WeightChange {
  std::size_t vertices = 0;
  double largest = 0;
  std::size_t node = 0;
};

WeightChange weight_change(const skin::Character& then, const skin::Character& now) {
  WeightChange change;
  for (std::size_t v = 0; v < now.surfaces[0].vertex_count(); ++v) {
    std::map<std::size_t, double> difference;
    for (const skin::Character* side : {&then, &now}) {
      const skin::Surface& surface = side->surfaces[0];
      for (std::size_t i = v * surface.influences; i < (v + 1) * surface.influences; ++i)
        if (surface.joints.at(i) < static_cast<float>(side->skins[0].joints.size()))
          difference[side->skins[0].joints[static_cast<std::size_t>(surface.joints[i])]] +=
              side == &now ? surface.weights.at(i) : -surface.weights.at(i);
    }
    bool has_changed = false;
    for (const auto& [node, amount] : difference) {
      has_changed |= std::abs(amount) > 0.01;
      if (std::abs(amount) > change.largest) std::tie(change.largest, change.node) = std::pair(std::abs(amount), node);
    }
    change.vertices += has_changed ? 1 : 0;
  }
  return change;
}

void compare_surfaces(const skin::Character& then, const skin::Character& now, const skin::Character& after,
                      std::optional<Stage>& stage, Context& context) {
  const skin::Surface& a = then.surfaces[0];
  const skin::Surface& b = now.surfaces[0];
  const auto is_same_bind = [](const skin::Affine& x, const skin::Affine& y) {
    return x.axes == y.axes && x.origin == y.origin;
  };
  if (a.positions == b.positions && a.joints == b.joints && a.weights == b.weights &&
      then.skins[0].joints == now.skins[0].joints &&
      std::equal(then.skins[0].inverse_binds.begin(), then.skins[0].inverse_binds.end(),
                 now.skins[0].inverse_binds.begin(), is_same_bind))
    return;
  if (!stage) stage.emplace(after);
  double furthest = 0;
  std::string when = stage->moments.front().when;
  for (const Stage::Moment& moment : stage->moments) {
    const std::vector<skin::Vec3> old_points = skinned(then, a, moment.pose);
    const std::vector<skin::Vec3> new_points = skinned(now, b, moment.pose);
    double moved = 0;
    for (std::size_t v = 0; v < new_points.size(); ++v)
      moved = std::max(moved, length(new_points[v] - old_points[v]) / stage->size);
    if (moved > furthest * 1.001) when = moment.when;
    furthest = std::max(furthest, moved);
  }

  const WeightChange change = weight_change(then, now);
  const double limit = context.number(move_tolerance);
  if (change.vertices == 0 && furthest <= limit) return;
  const std::string weights =
      change.vertices > 0 ? fmt::format("the weights of {} vertices changed, by up to {} on {}, and ", change.vertices,
                                        text::figure(change.largest, 2), after.label(change.node))
                          : "";
  context.report({.message = fmt::format("in {}, {}the surface moved up to {}% of the body's size, {}", b.name, weights,
                                         text::figure(100 * furthest, 2), when),
                  .subject = b.name,
                  .measured = furthest,
                  .limit = limit,
                  .unit = "sizes",
                  .weight = std::max(furthest / limit, 1.0)});
}

}  // namespace

void report_clip_list_changes(const skin::ClipNames& before, const skin::ClipNames& after, Context& context) {
  for (const std::string& name : before.names)
    if (std::find(after.names.begin(), after.names.end(), name) == after.names.end())
      context.report({.message = fmt::format("the clip {} is gone", text::quoted(name)),
                      .subject = name,
                      .weight = beyond_any_size});
  for (const std::string& name : after.names)
    if (std::find(before.names.begin(), before.names.end(), name) == before.names.end())
      context.report({.message = fmt::format("the clip {} is new", text::quoted(name)),
                      .subject = name,
                      .severity = Severity::note});
}

void report_mesh_changes(const skin::Character& before, const skin::Character& after, Context& context) {
  const std::vector<const skin::Surface*> successors = partners_of(before, after);
  for (std::size_t i = 0; i < successors.size(); ++i) {
    const skin::Surface& then = before.surfaces[i];
    const skin::Surface* now = successors[i];
    const std::string change =
        now == nullptr ? "is gone"
        : now->vertex_count() != then.vertex_count()
            ? fmt::format("went from {} vertices to {}", then.vertex_count(), now->vertex_count())
        : !transplanted(then, before, after) ? "has lost a joint"
                                             : "";
    if (!change.empty())
      context.report({.message = fmt::format("the mesh {} {}", then.name, change),
                      .subject = then.name,
                      .weight = beyond_any_size});
  }
  const std::vector<const skin::Surface*> predecessors = partners_of(after, before);
  for (std::size_t i = 0; i < predecessors.size(); ++i)
    if (const std::string& name = after.surfaces[i].name; predecessors[i] == nullptr)
      context.report({.message = fmt::format("the mesh {} is new", name), .subject = name, .severity = Severity::note});
}

void report_skin_changes(const skin::Character& before, const skin::Character& after, Context& context) {
  std::optional<Stage> stage;
  const std::vector<const skin::Surface*> successors = partners_of(before, after);
  for (std::size_t i = 0; i < successors.size(); ++i) {
    const skin::Surface& surface = before.surfaces[i];
    const skin::Surface* now = successors[i];
    const auto then = now != nullptr && now->vertex_count() == surface.vertex_count()
                          ? transplanted(surface, before, after)
                          : std::nullopt;
    if (then) compare_surfaces(*then, transplanted(*now, after, after).value(), after, stage, context);
  }
}

}  // namespace animaudit::checks
