// Rules on a declared frame rate and declared pose limits.

#include <fmt/core.h>

#include <algorithm>

#include "checks/motion/events.hpp"
#include "checks/motion/joint_patterns.hpp"
#include "checks/rules.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/compare.hpp"

namespace animaudit::checks {
namespace {

using motion::Clip;

constexpr Option fps{
    .key = "fps", .unit = "fps", .min = 1, .doc = "The frame rate that every clip must have.", .is_contract = true};
constexpr Option reference{.key = "reference",
                           .type = OptionType::path,
                           .doc = "A clip to take the required frame rate from, if `fps` is not set.",
                           .is_contract = true};

void check_frame_rate(const Clip& clip, Context& context) {
  double due = 0;
  if (context.setting(fps) != nullptr) {
    due = context.number(fps);
  } else if (context.setting(reference) == nullptr) {
    return context.skip("no frame rate is declared");
  } else if (const Clip* model = context.reference<Clip>(reference)) {
    due = model->fps();
  } else {
    context.findings().back().frames = clip.motion().all_frames();
    return;
  }
  if (motion::is_same_frame_time(1 / due, clip.motion().frame_time())) return;
  context.report({.message = fmt::format("the clip runs at {} fps, and {} fps is declared", text::figure(clip.fps(), 5),
                                         text::figure(due, 5)),
                  .frames = clip.motion().all_frames(),
                  .measured = clip.fps(),
                  .limit = due,
                  .unit = "fps"});
}

std::optional<Complaint> validate_ranges(const Setting& table) {
  for (const Setting& joint : table.items) {
    if (joint.type != Setting::Type::table || joint.items.empty())
      return Complaint{fmt::format("{} must be a table such as {{ x = [0, 150] }}", text::quoted(joint.key)),
                       joint.line};
    if (auto complaint = unknown_key(joint, {"x", "y", "z", "angle"})) return complaint;
    for (const Setting& range : joint.items)
      if (!range.is_range())
        return Complaint{fmt::format("{} must be [lowest, highest], in degrees", text::quoted(range.key)), range.line};
  }
  return std::nullopt;
}

constexpr Option ranges{
    .key = "joints",
    .type = OptionType::table,
    .doc = "For each joint name or pattern, `[lowest, highest]` in degrees for any of `x`, `y`, `z` and `angle`.",
    .is_contract = true,
    .validate = validate_ranges};

void check_range(const Clip& clip, std::size_t joint, const Setting& range, Context& context) {
  const std::size_t axis = std::string_view("xyz").find(range.key);
  const auto value = [&](std::size_t frame) {
    const motion::Quat rotation = clip.motion().rotation(joint, frame);
    return axis < 3 ? rotation_vector(rotation)[axis] : angle_of(rotation);
  };
  const double low = range.items[0].number;
  const double high = range.items[1].number;
  const auto excess = [&](std::size_t frame) {
    const double degrees = value(frame);
    return std::max(low - degrees, degrees - high);
  };
  constexpr double rounding = 0.01;  // a key that sits exactly on the limit is legal
  for (const auto& run :
       runs_where(0, clip.frame_count(), [&](std::size_t frame) { return excess(frame) > rounding; })) {
    Event event = peak_of(joint, run, 0, "°", excess);
    event.measured = value(event.worst_frame);
    event.limit = event.measured < low ? low : high;
    context.report(
        finding_of(clip, event, axis < 3 ? fmt::format("turns to {{}} about {}", "XYZ"[axis]) : "turns {} from rest"),
        fmt::format("{}: {}", clip.joints()[joint].name, axis < 3 ? "turn about " + range.key : "turn from rest"),
        clip.frame_count(), value);
  }
}

void check_pose_limits(const Clip& clip, Context& context) {
  const Setting* table = context.setting(ranges);
  if (table == nullptr) return context.skip("no ranges are declared");
  for (const Setting& limits : table->items)
    for (const std::size_t joint : joints_matching(clip, limits.key, context))
      for (const Setting& range : limits.items) check_range(clip, joint, range, context);
}

}  // namespace

const Rule motion_frame_rate{
    .id = "motion.frame-rate",
    .summary = "A clip does not have the declared frame rate.",
    .why = "Loaders that assume one rate play a 120 fps clip at a quarter of its speed.",
    .fix = "Resample the clip. Changing only its frame time changes its speed.",
    .details =
        "Two frame times count as equal if they agree to within both 0.05 ms and 1%. For example, 0.0333 is 30 fps.",
    .example = "[rules.\"motion.frame-rate\"]\nfps = 30\n",
    .options = {&fps, &reference},
    .checks = {on<check_frame_rate>()}};

const Rule motion_pose_limits{
    .id = "motion.pose-limits",
    .summary = "A joint turns outside its declared range.",
    .why = "A knee that bends backwards breaks the mesh, and the illusion with it.",
    .fix = "Clamp or re-solve the frames named, or widen the range.",
    .details =
        "A joint's local rotation is written as a rotation vector: its axis multiplied by its angle. `x`, `y` and `z` "
        "limit the components of that vector, and `angle` limits the whole angle. These do not depend on the file's "
        "Euler order. For a hinge they equal the channel's value: a knee that is bent 90° about X has `x` = 90.",
    .example = "[rules.\"motion.pose-limits\".joints]\nLeftLeg = { x = [0, 150] }\n\"*Hand\" = { angle = [0, 90] }\n",
    .options = {&ranges},
    .checks = {on<check_pose_limits>()}};

}  // namespace animaudit::checks
