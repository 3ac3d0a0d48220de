#include "checks/clip/sync.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "checks/rules.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/clip.hpp"
#include "oracles/model/motion/families.hpp"
#include "oracles/model/motion/travel.hpp"

namespace animaudit::checks {
namespace {

constexpr Option blend_group{
    .key = "group", .type = OptionType::text, .doc = "The blend group that the clip belongs to."};
constexpr Option length_slack{.key = "max_length",
                              .unit = "%",
                              .fallback = 2,
                              .doc = "How far its length may be from that of the group's first clip."};
constexpr Option phase_slack{.key = "max_phase",
                             .unit = "cycles",
                             .fallback = 0.1,
                             .max = 0.5,
                             .doc = "How far its feet may be out of step with that clip's."};

std::optional<double> foot_phase(const motion::Clip& clip) {
  const auto feet = motion::contact_joints(clip.joints(), clip.anatomy().feet);
  if (!feet || clip.frame_count() < 4) return std::nullopt;
  const std::size_t up = up_of(clip);
  const auto steps = static_cast<double>(clip.frame_count() - 1);
  double along = 0;
  double across = 0;
  for (std::size_t frame = 0; frame + 1 < clip.frame_count(); ++frame) {
    const double lift = (clip.position((*feet)[0], frame) - clip.position((*feet)[2], frame))[up] / clip.size() / steps;
    along += lift * std::cos(2 * std::numbers::pi * static_cast<double>(frame) / steps);
    across += lift * std::sin(2 * std::numbers::pi * static_cast<double>(frame) / steps);
  }
  return std::hypot(along, across) > 0.001 ? std::optional(std::atan2(across, along) / (2 * std::numbers::pi))
                                           : std::nullopt;
}

void check_sync(const BlendGroups& groups, Context& context) {
  std::map<std::string, const BlendGroups::Member*> leaders;
  for (const BlendGroups::Member& member : groups.members) {
    const auto name = [](const BlendGroups::Member& each) {
      return each.clip.empty() ? each.path : text::quoted(each.clip);
    };
    const auto report = [&](const std::string& fault, Parts parts) {
      context.report({.message = fmt::format("in the blend group {}, {} {}", member.group, name(member), fault),
                      .subject = fmt::format("{}/{}", member.group, member.clip),
                      .parts = std::move(parts),
                      .path = member.path});
    };
    if (!member.why_unplayable.empty()) {
      report("cannot be checked: " + member.why_unplayable, {{"unplayable", {}}});
      continue;
    }
    const BlendGroups::Member& leader = *leaders.try_emplace(member.group, &member).first->second;
    if (std::abs(member.seconds - leader.seconds) > leader.seconds * member.max_length / 100)
      report(fmt::format("lasts {} s, and {} lasts {} s", text::figure(member.seconds), name(leader),
                         text::figure(leader.seconds)),
             {{"length", {std::abs(member.seconds - leader.seconds)}}});
    if (!member.phase)
      report("has no step to take a phase from: its feet are not found, or do not lift in turn", {{"no step", {}}});
    if (const double off =
            member.phase && leader.phase ? std::abs(std::remainder(*member.phase - *leader.phase, 1)) : 0;
        off > member.max_phase)
      report(fmt::format("is {:.2f} of a cycle out of step with {} (limit {})", off, name(leader), member.max_phase),
             {{"phase", {off}}});
  }
}

}  // namespace

const Rule clip_sync{.id = "clip.sync",
                     .summary = "The clips of a blend group differ in length or in foot phase.",
                     .why = "Blending a left step with a right one makes the feet shuffle.",
                     .fix = "Retime the clips, and start each on the same foot.",
                     .details =
                         "Each clip is treated as one cycle. Only the clips in the audited paths are compared. To "
                         "compare only the lengths, set `max_phase` to 0.5.",
                     .example = "[[override]]\nclips = [\"Walk*\", \"Run*\"]\nrules.clip.sync.group = \"locomotion\"\n",
                     .options = {&blend_group, &length_slack, &phase_slack},
                     .checks = {on_project<check_sync>()}};

bool may_blend(const Policy& policy, const std::string& path, bool names_its_clips) {
  return std::any_of(policy.layers.begin(), policy.layers.end(), [&](const Layer& layer) {
    if (find_setting(policy.settings_for(clip_sync, {&layer}).values, blend_group) == nullptr) return false;
    const std::vector<const Layer*> applicable = policy.layers_for(path);
    return (names_its_clips && !layer.clips.empty()) ||
           std::find(applicable.begin(), applicable.end(), &layer) != applicable.end();
  });
}

std::vector<BlendGroups::Member> blend_members(const Policy& policy, const std::string& path, const Views& views) {
  std::vector<BlendGroups::Member> members;
  for (const View& view : views) {
    // A file that is too damaged to list its clips has an error of its own.
    if (view.type != typeid(motion::Clip) || (view.data == nullptr && view.clip.empty())) continue;
    const OptionValues values = policy.settings_for(clip_sync, policy.layers_for(path, view.clip)).values;
    const Setting* group = find_setting(values, blend_group);
    if (group == nullptr) continue;
    const auto* clip = static_cast<const motion::Clip*>(view.data);
    if (clip != nullptr && !clip->motion().has_own_phase && number_of(values, phase_slack) < 0.5) {
      members.push_back({.group = group->text,
                         .path = path,
                         .clip = view.clip,
                         .why_unplayable = "its import mirrors it or offsets its cycle, so its phase is not known"});
    } else if (clip != nullptr) {
      members.push_back({group->text, path, view.clip, clip->motion().duration(),
                         number_of(values, phase_slack) < 0.5 ? foot_phase(*clip) : 0, number_of(values, length_slack),
                         number_of(values, phase_slack)});
    } else {
      members.push_back({.group = group->text, .path = path, .clip = view.clip, .why_unplayable = view.why_not});
    }
  }
  return members;
}

}  // namespace animaudit::checks
