// The joints and sockets that a clip is declared to have.

#include <fmt/core.h>

#include "checks/motion/joint_patterns.hpp"
#include "checks/rules.hpp"
#include "oracles/io/pattern.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/skin/frames.hpp"
#include "oracles/model/skin/views.hpp"

namespace animaudit::checks {
namespace {

std::optional<Complaint> validate_scales(const Setting& table) {
  for (const Setting& entry : table.items)
    if (!entry.is_range() && (entry.type != Setting::Type::number || !(entry.number > 0)))
      return Complaint{fmt::format("the scale of {} must be a number over 0, or [low, high]", text::quoted(entry.key)),
                       entry.line};
  return std::nullopt;
}

constexpr Option required_joints{
    .key = "required",
    .type = OptionType::texts,
    .doc = "Joints or other nodes, such as sockets, that must be there, by name or pattern.",
    .is_contract = true};
constexpr Option moving_joints{
    .key = "moving",
    .type = OptionType::texts,
    .doc = "Joints that must be there and must also turn or move themselves, not only with their parents.",
    .is_contract = true};
constexpr Option world_scales{
    .key = "scale",
    .type = OptionType::table,
    .doc = "The scale in the world that each named node must keep: a number, within 1%, or `[low, high]`.",
    .is_contract = true,
    .validate = validate_scales};

bool declares_joints(Context& context) {
  for (const Option* option : {&required_joints, &moving_joints, &world_scales})
    if (context.setting(*option) != nullptr) return true;
  context.skip("no joints are declared");
  return false;
}

std::span<const Setting> declared_scales(const Context& context) {
  const Setting* table = context.setting(world_scales);
  return table != nullptr ? table->items : std::span<const Setting>{};
}

/// Reports the frame at which the scale, along any axis, is furthest from what is due.
template <class ScaleAt>
void hold_scale(const Setting& due, const std::string& name, std::size_t frames, ScaleAt scale_at, Context& context) {
  constexpr double slack = 0.01;
  const double low = due.is_range() ? due.items[0].number : due.number * (1 - slack);
  const double high = due.is_range() ? due.items[1].number : due.number * (1 + slack);
  double furthest = 0;
  Finding finding{.subject = name};
  for (std::size_t frame = 0; frame < frames; ++frame) {
    const motion::Vec3 scale = scale_at(frame);
    for (const double value : {scale.x, scale.y, scale.z}) {
      const double excess = std::max(value - high, low - value);
      if (!(excess > furthest)) continue;
      furthest = excess;
      finding.measured = value;
      finding.limit = value > high ? high : low;
      finding.frames = {frame, frame};
    }
  }
  if (!finding.measured) return;
  finding.message = fmt::format("{} has a scale of {} in the world, and is declared to have {}", name,
                                text::figure(*finding.measured),
                                due.is_range() ? fmt::format("{} to {}", low, high) : fmt::format("{}", due.number));
  context.report(std::move(finding));
}

std::vector<std::size_t> nodes_matching(const skin::Character& character, const std::string& pattern,
                                        Context& context) {
  std::vector<std::size_t> found;
  std::vector<std::string> names;
  for (const std::size_t i : character.order) {
    const std::string& role = character.nodes[i].role;
    names.push_back(character.label(i));
    if (pattern::name_matches(pattern, names.back()) || (!role.empty() && pattern::name_matches(pattern, role)))
      found.push_back(i);
  }
  if (found.empty())
    context.cannot_evaluate(
        fmt::format("no joint matches {}{}", text::quoted(pattern), text::suggestion(pattern, names)), pattern);
  return found;
}

/// At rest without an animation.
void check_nodes(const skin::Character& character, const skin::Animation* animation, Context& context) {
  for (const std::string& pattern : context.texts(required_joints)) nodes_matching(character, pattern, context);
  if (declared_scales(context).empty()) return;
  const std::vector<double> times = animation != nullptr ? frame_times(character, *animation) : std::vector{0.0};
  for (const Setting& due : declared_scales(context))
    for (const std::size_t node : nodes_matching(character, due.key, context))
      hold_scale(
          due, character.label(node), times.size(),
          [&](std::size_t frame) { return pose_at(character, animation, times[frame]).world[node].decomposed().scale; },
          context);
}

motion::Vec3 world_scale(const motion::Motion& motion, std::size_t joint, std::size_t frame) {
  motion::Vec3 scale{1, 1, 1};
  for (; joint < motion.joints().size(); joint = motion.joints()[joint].parent_index())
    for (std::size_t axis = 0; axis < 3; ++axis) scale[axis] *= motion.scale(joint, frame)[axis];
  return scale;
}

void check_joints(const motion::Clip& clip, Context& context) {
  if (!declares_joints(context)) return;
  const motion::Motion& motion = clip.motion();
  if (const auto* keyed = context.beside<skin::KeyedClip>()) {
    check_nodes(*keyed->character, keyed->animation, context);
    for (Finding& finding : context.findings())
      if (!finding.frames) finding.frames = motion.all_frames();
  } else {
    for (const std::string& pattern : context.texts(required_joints)) joints_matching(clip, pattern, context);
    for (const Setting& due : declared_scales(context))
      for (const std::size_t j : joints_matching(clip, due.key, context))
        hold_scale(
            due, clip.joints()[j].name, clip.frame_count(),
            [&](std::size_t frame) { return world_scale(motion, j, frame); }, context);
  }
  constexpr float least_change = 1e-3F;
  for (const std::string& pattern : context.texts(moving_joints))
    for (const std::size_t j : joints_matching(clip, pattern, context))
      if (!motion.varies(motion.rotation_row(j), motion.end_row(j), least_change))
        context.report({.message = clip.joints()[j].name + " must move, and is still",
                        .subject = clip.joints()[j].name,
                        .frames = motion.all_frames()});
}

/// A game often keeps a character in one file and its clips in others.
void check_rig_without_clips(const skin::Character& character, Context& context) {
  if (declares_joints(context) && character.animations.empty()) check_nodes(character, nullptr, context);
}

}  // namespace

const Rule clip_joints{
    .id = "clip.joints",
    .summary =
        "A clip lacks a required joint or socket, leaves still a joint that must move, or gives one the wrong scale.",
    .why =
        "An export that left a limb unselected plays with that limb frozen, and a sword on a socket of scale 100 fills "
        "the screen.",
    .fix = "Export the clip again with those joints, and with the rig's scale applied.",
    .details = "A file that has no clip is judged at rest.",
    .example = "[rules.clip.joints]\nrequired = [\"weapon_socket\"]\nscale = { weapon_socket = 1 }\n",
    .options = {&required_joints, &moving_joints, &world_scales},
    .checks = {on<check_joints>(), on<check_rig_without_clips>()}};

}  // namespace animaudit::checks
