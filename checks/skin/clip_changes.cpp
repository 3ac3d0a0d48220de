#include "checks/skin/clip_changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "checks/rules.hpp"
#include "checks/skin/character_pair.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

using Aspect = skin::Deviation::Kind;

/// New keys need not end on the old last one.
bool has_other_length(const skin::Animation& before, const skin::Animation& after) {
  const double frame = coarser_frame(before, after);
  // One held pose has no rate of its own, and a packer rounds its length to the packer's.
  constexpr double frame_of_film = 1.0 / 24;
  if (std::abs(after.duration - before.duration) < frame_of_film && !has_motion(before) && !has_motion(after))
    return false;
  return std::abs(after.duration - before.duration) > (is_keyed_anew(before, after) ? 1.01 : 0.25) * frame;
}

/// `when` is such as "at frame 3".
Finding finding_of(const skin::Deviation& cause, const std::string& when, const skin::Tolerance& tolerance) {
  Finding finding{.subject = cause.name, .measured = cause.size, .limit = tolerance.ratio, .weight = cause.excess};
  const std::string values =
      fmt::format("went from {} to {} {}", text::figure(cause.before), text::figure(cause.after), when);
  switch (cause.kind) {
    case Aspect::turn:
      finding.message =
          fmt::format("{} is turned by {}° {} (limit {}°)", cause.name, text::figure(cause.size), when, tolerance.turn);
      finding.limit = tolerance.turn;
      finding.unit = "°";
      break;
    case Aspect::move:
      finding.message = fmt::format("{} is moved by {} S {} (limit {} S)", cause.name, text::figure(cause.size), when,
                                    tolerance.move);
      finding.limit = tolerance.move;
      finding.unit = "S";
      break;
    case Aspect::reflection:
      finding.message = fmt::format("{} is mirrored {}", cause.name, when);
      finding.measured = finding.limit = std::nullopt;
      break;
    case Aspect::scale: finding.message = fmt::format("the scale of {} {}", cause.name, values); break;
    case Aspect::weight:
      finding.message = fmt::format("the weight of the morph target {} {}", cause.name, values);
      break;
    case Aspect::property: finding.message = fmt::format("{} {}", cause.name, values); break;
  }
  if (finding.measured && !std::isfinite(*finding.measured)) finding.measured.reset();
  return finding;
}

/// The body, the face and other properties are told apart, since one cause rarely changes two of them.
std::vector<std::vector<skin::Deviation>> grouped(const skin::PoseChanges& changes) {
  std::vector<std::vector<skin::Deviation>> groups(3);
  for (const skin::Deviation& cause : changes.causes)
    groups[cause.kind == Aspect::weight ? 1 : cause.kind == Aspect::property ? 2 : 0].push_back(cause);
  std::erase_if(groups, [](const auto& group) { return group.empty(); });
  return groups;
}

Finding finding_of(const std::vector<skin::Deviation>& group, const skin::Deviation& furthest, const std::string& when,
                   const skin::Tolerance& tolerance) {
  const skin::Deviation& cause = group.front();
  Finding finding = finding_of(cause, when, tolerance);
  if (cause.kind <= Aspect::reflection && furthest.size > tolerance.move && furthest.name != cause.name &&
      cause.kind != Aspect::move) {
    finding.message += fmt::format("; {} moves furthest, by {} S", furthest.name, text::figure(furthest.size));
    finding.weight = std::max(finding.weight, furthest.excess);
  }
  std::vector<std::string> others;
  std::set<std::string_view> named{cause.name};
  for (const skin::Deviation& other : group)
    if (named.insert(other.name).second) others.push_back(other.name);
  if (!others.empty()) finding.message += fmt::format("; also changed: {}", text::listing(others, 2));
  return finding;
}

const skin::Animation* animation_at(const skin::Character* character, std::size_t position) {
  if (character == nullptr || position >= character->animations.size()) return nullptr;
  const skin::Animation& animation = character->animations[position];
  return animation.is_playable && animation.is_decoded ? &animation : nullptr;
}

bool plays_alike(const skin::Character* before, std::size_t old_position, const skin::Character* after,
                 std::size_t new_position, Context& context) {
  const skin::Animation* then = animation_at(before, old_position);
  const skin::Animation* now = animation_at(after, new_position);
  return then != nullptr && now != nullptr && !has_other_length(*then, *now) &&
         then->properties.size() == now->properties.size() &&
         changes_in_clip(pairing_of(*before, *after, context), *then, *now,
                         tolerance_in(context.values_of(golden_pose)))
             .causes.empty();
}

/// Code often asks for a clip by its position, and a viewer plays the first.
void report_clip_order(const skin::ClipNames& before, const skin::ClipNames& after, Context& context) {
  const auto kept = [](const skin::ClipNames& own, const skin::ClipNames& other) {
    const std::set<std::string_view> known(other.names.begin(), other.names.end());
    std::vector<std::string> names;
    std::copy_if(own.names.begin(), own.names.end(), std::back_inserter(names),
                 [&](const std::string& name) { return known.contains(name); });
    return names;
  };
  const std::vector<std::string> then = kept(before, after);
  const std::vector<std::string> now = kept(after, before);
  if (const auto [moved, usurper] = std::mismatch(then.begin(), then.end(), now.begin(), now.end());
      moved != then.end() && usurper != now.end())
    context.report({.message = fmt::format("the clips are in another order: {} now comes before {}",
                                           text::quoted(*usurper), text::quoted(*moved)),
                    .subject = "clip order",
                    .weight = rank_of_a_loss});
  // Not if the first was only renamed, which has been told.
  if (!now.empty() && then.front() == before.names.front() && then.front() == now.front() &&
      now.front() != after.names.front())
    context.report({.message = fmt::format("the first clip went from {} to {}", text::quoted(now.front()),
                                           text::quoted(after.names.front())),
                    .subject = "first clip",
                    .weight = rank_of_a_loss});
}

}  // namespace

void report_clip_list_changes(const skin::ClipNames& before, const skin::ClipNames& after, Context& context) {
  const auto lacking_in = [](const skin::ClipNames& own, const skin::ClipNames& other) {
    const std::set<std::string_view> known(other.names.begin(), other.names.end());
    std::vector<std::size_t> positions;
    for (std::size_t i = 0; i < own.names.size(); ++i)
      if (!known.contains(own.names[i])) positions.push_back(i);
    return positions;
  };
  std::vector<std::size_t> added = lacking_in(after, before);
  for (const std::size_t lost : lacking_in(before, after)) {
    // When all are renamed at once they keep their order, so the first that is left is mostly the one.
    const auto heir = std::find_if(added.begin(), added.end(), [&](std::size_t each) {
      return plays_alike(before.character, lost, after.character, each, context);
    });
    const std::string fate = heir == added.end() ? "is gone" : "is renamed to " + text::quoted(after.names[*heir]);
    context.report({.message = fmt::format("the clip {} {}", text::quoted(before.names[lost]), fate),
                    .subject = before.names[lost],
                    .weight = rank_of_a_loss});
    if (heir != added.end()) added.erase(heir);
  }
  for (const std::size_t position : added)
    context.report({.message = fmt::format("the clip {} is new", text::quoted(after.names[position])),
                    .subject = after.names[position],
                    .severity = Severity::note});
  report_clip_order(before, after, context);
}

void report_clip_structure(const skin::KeyedClip& before, const skin::KeyedClip& after, Context& context) {
  const skin::Animation& then = *before.animation;
  const skin::Animation& now = *after.animation;
  if (has_motion(then) && !has_motion(now))
    return context.report(
        {.message = "the clip no longer moves anything", .subject = "motion", .weight = rank_of_a_loss});
  if (has_other_length(then, now))
    context.report({.message = fmt::format("the length went from {} s to {} s", text::figure(then.duration, 4),
                                           text::figure(now.duration, 4)),
                    .subject = "frame count",
                    .weight = std::abs(now.duration - then.duration) / coarser_frame(then, now)});
  if (!motion::is_same_frame_time(then.key_interval(), now.key_interval()) && has_motion(now))
    context.report(
        {.message = fmt::format("the key rate went from {} to {} fps; the poses are compared by time",
                                text::figure(1 / then.key_interval(), 4), text::figure(1 / now.key_interval(), 4)),
         .subject = "frame time",
         .severity = Severity::note});
  for (const auto& [own, other, fate] : {std::tuple(&then, &now, "no longer"), std::tuple(&now, &then, "now")})
    for (const auto& [name, channel] : own->properties)
      if (const auto found = other->properties.find(name);
          found == other->properties.end() || (own == &then && found->second.width() != channel.width()))
        context.report(
            {.message = fmt::format("the clip {} drives {}", fate, name), .subject = name, .weight = rank_of_a_loss});
}

void report_clip_poses(const skin::KeyedClip& before, const skin::KeyedClip& after, Context& context) {
  const skin::Tolerance tolerance = tolerance_in(context.values_of(golden_pose));
  const skin::PoseChanges changes = changes_in_clip(pairing_of(*before.character, *after.character, context),
                                                    *before.animation, *after.animation, tolerance);
  // A clip that has lost its keys has no frames of its own to count in.
  const double interval = (after.animation->duration > 0 ? after : before).animation->key_interval();
  const auto frame_at = [&](double time) { return static_cast<std::size_t>(std::round(time / interval)); };
  for (const std::vector<skin::Deviation>& group : grouped(changes)) {
    const std::size_t frame = frame_at(group.front().time);
    Finding finding = finding_of(group, changes.furthest, fmt::format("at frame {}", frame), tolerance);
    finding.frames = {frame_at(changes.times.front()), frame_at(changes.times.back())};
    finding.worst_frame = frame;
    context.report(std::move(finding));
  }
}

void report_rest_pose(const skin::Character& before, const skin::Character& after, Context& context) {
  const skin::Tolerance tolerance = tolerance_in(context.values_of(golden_pose));
  const skin::PoseChanges changes = changes_at_rest(pairing_of(before, after, context), tolerance);
  for (const std::vector<skin::Deviation>& group : grouped(changes))
    context.report(finding_of(group, changes.furthest, "at rest", tolerance));
}

}  // namespace animaudit::checks
