// Rules on a clip's length, travel and tracks.

#include <fmt/core.h>

#include <algorithm>

#include "checks/motion/joint_patterns.hpp"
#include "checks/rules.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/travel.hpp"

namespace animaudit::checks {
namespace {

using motion::Clip;
using motion::Vec3;

motion::Quat world_rotation(const Clip& clip, std::size_t joint, std::size_t frame) {
  motion::Quat rotation;
  for (; joint < clip.joints().size(); joint = clip.joints()[joint].parent_index())
    rotation = clip.motion().rotation(joint, frame) * rotation;
  return rotation;
}

/// Degrees about the up axis, from the first frame to the last.
double net_yaw(const Clip& clip, std::size_t joint) {
  double yaw = 0;
  for (std::size_t frame = 1; frame < clip.frame_count(); ++frame)
    yaw += rotation_vector(world_rotation(clip, joint, frame) *
                           inverse(world_rotation(clip, joint, frame - 1)))[up_of(clip)];
  return yaw;
}

constexpr Option shortest{.key = "min", .unit = "s", .doc = "The least that the clip may last.", .is_contract = true};
constexpr Option longest{.key = "max", .unit = "s", .doc = "The most that the clip may last.", .is_contract = true};

/// Whether either bound is declared.
bool hold_between(const Clip& clip, const Option& low, const Option& high, double value, const char* subject,
                  std::string_view wording, Context& context) {
  for (const Option* bound : {&low, &high})
    if (context.setting(*bound) != nullptr && (bound == &low ? -1 : 1) * (value - context.number(*bound)) > 1e-4)
      context.report({.message = fmt::format(fmt::runtime(wording), text::figure(value, 4)) +
                                 fmt::format(" ({} {})", bound->key, context.number(*bound)),
                      .subject = subject,
                      .frames = clip.motion().all_frames(),
                      .measured = value,
                      .limit = context.number(*bound),
                      .unit = std::string(bound->unit)});
  return context.setting(low) != nullptr || context.setting(high) != nullptr;
}

void check_length(const Clip& clip, Context& context) {
  if (!hold_between(clip, shortest, longest, clip.motion().duration(), "duration", "the clip lasts {} s", context))
    context.skip("no duration is declared");
}

constexpr Option travel_option(std::string_view key, std::string_view doc) {
  return {.key = key, .type = OptionType::text, .choices = "in-place|travelling", .doc = doc, .is_contract = true};
}
constexpr Option on_ground = travel_option("ground", "Whether the root ends where it began, along the ground.");
constexpr std::array by_axis{travel_option("x", "The same, along X."), travel_option("y", "The same, along Y."),
                             travel_option("z", "The same, along Z.")};
constexpr Option by_yaw = travel_option("yaw", "Whether it ends facing as it began.");
constexpr Option min_speed{.key = "min_speed",
                           .unit = "file units/s",
                           .doc = "The root's lowest allowed mean speed along the ground.",
                           .is_contract = true};
constexpr Option max_speed{
    .key = "max_speed",
    .unit = "file units/s",
    .doc = "Its highest allowed mean speed. For an FBX, both speeds are in metres a second. An import's scale applies.",
    .is_contract = true};
constexpr Option root_joint{
    .key = "joint", .type = OptionType::text, .doc = "The joint to measure as the root, if not the hips."};
constexpr Option still_within{.key = "tolerance",
                              .unit = "S",
                              .fallback = 0.05,
                              .doc =
                                  "How far the root may travel and still count as in place. For `yaw`, the tolerance "
                                  "is 10°. S is the skeleton's size: its longest path, hand to foot."};

void check_root_motion(const Clip& clip, Context& context) {
  if (clip.frame_count() == 0) return context.skip("the clip has no frame");
  const Setting* named = context.setting(root_joint);
  const std::vector<std::size_t> roots =
      named != nullptr ? joints_matching(clip, named->text, context) : std::vector{traveller(clip)};
  if (roots.empty()) return;
  const std::string& name = clip.joints()[roots[0]].name;
  const Vec3 travel = clip.position(roots[0], clip.frame_count() - 1) - clip.position(roots[0], 0);
  Vec3 ground = travel;
  ground[up_of(clip)] = 0;
  const double speed = clip.motion().import_scale * length(ground) / std::max(clip.motion().duration(), 1e-9);
  bool is_declared = hold_between(clip, min_speed, max_speed, speed, "speed", "the root moves at {} units/s", context);
  const auto hold = [&](const Option& option, double amount, double limit, const char* unit) {
    const Setting* due = context.setting(option);
    is_declared |= due != nullptr;
    if (due != nullptr && (std::abs(amount) > limit) != (due->text == "travelling"))
      context.report({.message = fmt::format("{} moves {} {} in {}, and the clip is declared {}", name,
                                             text::figure(amount), unit, option.key, due->text),
                      .subject = std::string(option.key),
                      .frames = clip.motion().all_frames(),
                      .measured = std::abs(amount),
                      .limit = limit,
                      .unit = unit});
  };
  hold(on_ground, length(ground) / clip.size(), context.number(still_within), "S");
  for (std::size_t axis = 0; axis < 3; ++axis)
    hold(by_axis[axis], travel[axis] / clip.size(), context.number(still_within), "S");
  if (context.setting(by_yaw) != nullptr) hold(by_yaw, net_yaw(clip, roots[0]), 10, "°");
  if (!is_declared) context.skip("no root motion is declared");
}

template <class Holds>
void note_joints(const Clip& clip, std::string_view wording, Context& context, Holds holds) {
  std::vector<std::string> names;
  for (std::size_t j = 0; j < clip.joints().size() && clip.frame_count() > 1; ++j)
    if (holds(clip.joints()[j], j)) names.push_back(clip.joints()[j].name);
  if (!names.empty())
    context.report({.message = fmt::format(fmt::runtime(wording), text::listing(names, 4)),
                    .frames = clip.motion().all_frames(),
                    .measured = static_cast<double>(names.size())});
}

void check_constant_tracks(const Clip& clip, Context& context) {
  note_joints(clip, "the tracks of {} never change", context, [&](const motion::Joint& joint, std::size_t j) {
    return joint.is_keyed && !clip.motion().varies(clip.motion().rotation_row(j), clip.motion().end_row(j), 1e-6F);
  });
}

void check_scale(const Clip& clip, Context& context) {
  note_joints(clip, "the clip changes the scale of {}", context, [&](const motion::Joint& joint, std::size_t j) {
    return joint.scales && clip.motion().varies(clip.motion().scale_row(j), clip.motion().end_row(j), 1e-3F);
  });
}

void check_start(const Clip& clip, Context& context) {
  if (const auto& keys = clip.motion().keys; keys && keys->first > 1e-4)
    context.report(
        {.message = fmt::format("its first key is at {} s, so a loop hitches there", text::figure(keys->first)),
         .frames = FrameRange{0, 0},
         .measured = keys->first,
         .unit = "s"});
}

}  // namespace

const Rule clip_duration{.id = "clip.duration",
                         .summary = "A clip is shorter or longer than declared.",
                         .why = "Game code times hits and sounds by the length of the clip.",
                         .fix = "Retime the clip, or change the code and the contract together.",
                         .options = {&shortest, &longest},
                         .checks = {on<check_length>()}};

const Rule clip_root_motion{
    .id = "clip.root-motion",
    .summary = "A clip travels where it should stay in place, or the reverse, or at the wrong speed.",
    .why =
        "If both the clip and the code move the character, it goes twice as far. If neither does, it stays where it "
        "is.",
    .fix = "Export the clip with or without its root motion, as the game expects.",
    .example =
        "[[override]]\nclips = [\"Walk\"]\nrules.clip.root-motion = { ground = \"travelling\", yaw = \"in-place\", "
        "min_speed = 1.2, max_speed = 1.6 }\n",
    .options = {&on_ground, by_axis.data(), &by_axis[1], &by_axis[2], &by_yaw, &min_speed, &max_speed, &root_joint,
                &still_within},
    .checks = {on<check_root_motion>()}};

const Rule clip_constant_track{
    .id = "clip.constant-track",
    .severity = Severity::note,
    .summary = "A joint has tracks that never change.",
    .why = "They take up space, and they override whatever a lower animation layer does with the joint.",
    .fix = "Strip them on export, unless they set a pose on purpose.",
    .checks = {on<check_constant_tracks>()}};

const Rule clip_scale{.id = "clip.scale",
                      .severity = Severity::note,
                      .summary = "A clip animates scale.",
                      .why = "Retargeting and some engines drop animated scale, or turn it into shear.",
                      .fix = "Make sure that the engine plays it.",
                      .checks = {on<check_scale>()}};

const Rule clip_late_start{.id = "clip.late-start",
                           .severity = Severity::note,
                           .summary = "A clip's first key is after 0.",
                           .why = "The pose is held until then, which is a hitch in a loop.",
                           .fix = "Shift the keys so that the first is at 0.",
                           .checks = {on<check_start>()}};

}  // namespace animaudit::checks
