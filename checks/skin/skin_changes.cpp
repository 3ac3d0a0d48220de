#include "checks/skin/skin_changes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checks/motion/differences.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

constexpr double beyond_any_size = std::numeric_limits<double>::infinity();

/// Those of one name pair in order.
const skin::Surface* partner_of(const skin::Surface& surface, const skin::Character& own,
                                const skin::Character& other) {
  auto earlier = std::count_if(own.surfaces.data(), &surface,
                               [&](const skin::Surface& each) { return each.name == surface.name; });
  for (const skin::Surface& each : other.surfaces)
    if (each.name == surface.name && earlier-- == 0) return &each;
  return nullptr;
}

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
                      Context& context) {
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
  const double size = std::max(skin::Body(after).size, 1e-30);
  double furthest = 0;
  std::string when = "at rest";
  const auto take = [&](const skin::Animation* animation, double time) {
    const skin::Pose pose = pose_at(after, animation, time);
    const std::vector<skin::Vec3> old_points = skinned(then, a, pose);
    const std::vector<skin::Vec3> new_points = skinned(now, b, pose);
    double moved = 0;
    for (std::size_t v = 0; v < new_points.size(); ++v)
      moved = std::max(moved, length(new_points[v] - old_points[v]) / size);
    if (moved > furthest * 1.001 && animation != nullptr)
      when = fmt::format("at frame {:.0f} of {}", time / animation->key_interval(), text::quoted(animation->name));
    furthest = std::max(furthest, moved);
  };
  take(nullptr, 0);
  for (const skin::Animation& animation : after.animations)
    for (const double time : animation.is_playable ? even_times(animation, 9) : std::vector<double>{})
      take(&animation, time);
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
  for (const skin::Surface& then : before.surfaces) {
    const skin::Surface* now = partner_of(then, before, after);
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
  for (const skin::Surface& now : after.surfaces)
    if (partner_of(now, after, before) == nullptr)
      context.report(
          {.message = fmt::format("the mesh {} is new", now.name), .subject = now.name, .severity = Severity::note});
}

void report_skin_changes(const skin::Character& before, const skin::Character& after, Context& context) {
  for (const skin::Surface& surface : before.surfaces) {
    const skin::Surface* now = partner_of(surface, before, after);
    const auto then = now != nullptr && now->vertex_count() == surface.vertex_count()
                          ? transplanted(surface, before, after)
                          : std::nullopt;
    if (then) compare_surfaces(*then, transplanted(*now, after, after).value(), after, context);
  }
}

}  // namespace animaudit::checks
