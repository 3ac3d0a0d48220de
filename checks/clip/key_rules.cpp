// Rules on a clip's keys and name as the file has them.

#include <fmt/core.h>

#include <algorithm>

#include "checks/rules.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/skin/rig.hpp"
#include "oracles/model/skin/views.hpp"

namespace animaudit::checks {
namespace {

using skin::Channel;

std::string track_name(const skin::Character& character, const Channel& channel) {
  return fmt::format("the {} of {}", channel.path_name(), character.label(channel.node));
}

/// The cosine of half the turn from `key - 1` to `key`. It is negative if they lie in opposite hemispheres.
double agreement(const Channel& rotations, std::size_t key) {
  double sum = 0;
  for (std::size_t i = 0; i < 4; ++i) sum += static_cast<double>(rotations.key(key - 1)[i]) * rotations.key(key)[i];
  return sum;
}

/// How far the curve swings to both sides of two equal keys, in the channel's own numbers. An arc to one side is how
/// a hop is keyed.
double wobble(const Channel& channel, std::size_t key) {
  // A cubic between equal keys with equal slopes is furthest from them this far from either end.
  constexpr double peak = 0.2113;
  const double start = channel.times[key - 1];
  const double span = channel.times[key] - start;
  const std::vector<double> held = channel.at(start);
  const std::vector<double> early = channel.at(start + peak * span);
  const std::vector<double> late = channel.at(start + (1 - peak) * span);
  const std::vector<double> end = channel.at(channel.times[key]);
  double swing = 0;
  double travel = 0;
  for (std::size_t i = 0; i < held.size(); ++i) {
    travel = std::max(travel, std::abs(end[i] - held[i]));
    if ((early[i] - held[i]) * (late[i] - held[i]) < 0)
      swing = std::max(swing, std::min(std::abs(early[i] - held[i]), std::abs(late[i] - held[i])));
  }
  constexpr double equal_share = 0.1;
  return travel <= equal_share * swing ? swing : 0;
}

/// The least wobble that shows, in the channel's own numbers.
double visible_wobble(const skin::Character& character, const Channel& channel, Context& context) {
  constexpr double half_a_degree = 0.0044;
  constexpr double least_ratio = 0.01;
  constexpr double least_move = 0.002;
  if (channel.path == Channel::Path::rotation) return half_a_degree;
  if (channel.path == Channel::Path::weights) return least_ratio;
  if (channel.path == Channel::Path::scale)
    return least_ratio * length(character.nodes[channel.node].rest.scale) / std::numbers::sqrt3;
  const auto& rig = context.once<skin::Rig>([&] { return std::make_shared<skin::Rig>(character); });
  const std::size_t parent = parent_of(character, channel.node);
  return least_move * rig.size() / (parent == skin::no_node ? 1 : length(rig.shown.world[parent].axes[0]));
}

/// Gathers the stretches between keys that have one fault into one finding.
class Stretches {
 public:
  explicit Stretches(const skin::KeyedClip& clip) : clip_(clip) {}

  void add(const Channel& channel, std::size_t key) {
    finding_.parts[track_name(*clip_.character, channel)] = {};
    if (!finding_.subject.empty()) return;
    const double interval = clip_.animation->key_interval();
    finding_.subject = clip_.character->label(channel.node);
    finding_.message = track_name(*clip_.character, channel);
    finding_.frames = {static_cast<std::size_t>(std::round(channel.times[key - 1] / interval)),
                       static_cast<std::size_t>(std::round(channel.times[key] / interval))};
  }

  void report(std::string_view fault, Context& context) {
    if (finding_.parts.empty()) return;
    finding_.message.append(" ").append(fault);
    if (finding_.parts.size() > 1)
      finding_.message += ", with " + text::count_of(finding_.parts.size() - 1, "other track");
    context.report(std::move(finding_));
  }

 private:
  const skin::KeyedClip& clip_;
  Finding finding_;
};

void check_splines(const skin::KeyedClip& clip, Context& context) {
  // Keys that are a quarter turn apart or more may well be meant to go the long way round.
  constexpr double nearly_opposite = -0.7;
  Stretches flips(clip);
  Stretches wobbles(clip);
  for (const Channel& channel : clip.animation->channels) {
    if (channel.interpolation != Channel::Interpolation::cubic) continue;
    const double least_wobble = visible_wobble(*clip.character, channel, context);
    for (std::size_t key = 1; key < channel.times.size(); ++key) {
      if (channel.path == Channel::Path::rotation && agreement(channel, key) < nearly_opposite) {
        flips.add(channel, key);
      } else if (wobble(channel, key) > least_wobble) {
        wobbles.add(channel, key);
      }
    }
  }
  flips.report("has cubic keys in opposite hemispheres, and spins the long way round between them", context);
  wobbles.report("wobbles between two equal keys, whose tangents are not flat", context);
}

/// A whole turn in one step is the same rotation with its sign changed, and plays as none.
bool has_lost_turn(const Channel& channel) {
  return channel.path == Channel::Path::rotation && channel.times.size() == 2 && agreement(channel, 1) < 0;
}

void check_motionless(const skin::KeyedClip& clip, Context& context) {
  const skin::Animation& animation = *clip.animation;
  if (has_motion(animation)) return;
  // skin.unmapped names the cause of this one.
  if (const auto& mapping = clip.character->mapping; mapping && mapping->mapped == 0)
    return context.skip("no joint of the motion is paired with the character's");
  const auto lost = std::find_if(animation.channels.begin(), animation.channels.end(), has_lost_turn);
  const std::string seconds = text::figure(animation.duration);
  Finding finding{
      .frames = FrameRange{0, static_cast<std::size_t>(std::round(animation.duration / animation.key_interval()))}};
  if (animation.channels.empty() && animation.properties.empty()) {
    finding.message = "the clip has no keys";
  } else if (lost != animation.channels.end()) {
    finding.message = fmt::format("nothing moves for {} s: {} is a whole turn in one step, which plays as none",
                                  seconds, track_name(*clip.character, *lost));
  } else {
    finding.message = animation.duration > 0 ? fmt::format("nothing moves for {} s: the clip is one pose", seconds)
                                             : "the clip has no length: it is one pose";
    finding.severity = Severity::note;
  }
  context.report(std::move(finding));
}

void check_channels(const skin::KeyedClip& clip, Context& context) {
  std::map<std::pair<std::size_t, Channel::Path>, const Channel*> first;
  std::vector<std::string> doubled;
  bool disagree = false;
  for (const Channel& channel : clip.animation->channels) {
    const auto [earlier, is_first] = first.try_emplace({channel.node, channel.path}, &channel);
    if (is_first) continue;
    doubled.push_back(track_name(*clip.character, channel));
    disagree |= !channel.has_keys_of(*earlier->second);
  }
  if (doubled.empty()) return;
  context.report({.message = fmt::format("two channels{} drive {}", disagree ? "" : " with the same keys",
                                         text::listing(doubled, 3)),
                  .subject = doubled.front(),
                  .severity = disagree ? std::nullopt : std::optional(Severity::note),
                  .parts = parts_named(doubled)});
}

void check_clip_names(const skin::Character& character, Context& context) {
  std::map<std::string, std::size_t> uses;
  for (const skin::Animation& animation : character.animations) ++uses[animation.name];
  for (const auto& [name, count] : uses)
    if (count > 1 && !name.empty())
      context.report({.message = fmt::format("{} clips are named {}", count, text::quoted(name)),
                      .subject = name,
                      .measured = static_cast<double>(count)});
}

}  // namespace

const Rule clip_spline{
    .id = "clip.spline",
    .severity = Severity::warning,
    .summary = "A cubic curve spins or wobbles between keys that are themselves right.",
    .why = "Every key is right, and the limb spins or trembles on the way from one to the next.",
    .fix =
        "Give neighbouring quaternions the same sign, write slopes as the tangents, or bake the clip to linear keys.",
    .details =
        "Two faults are reported. In a spin, neighbouring rotation keys are less than a quarter turn apart but their "
        "quaternions have opposite signs, so the curve goes the long way round. In a wobble, the curve swings to both "
        "sides of two equal keys, by 0.5°, by 0.002 skeleton sizes, or by 1%. Linear keys are not affected, since they "
        "take the short way whatever their signs.",
    .checks = {on<check_splines>()}};

const Rule clip_empty{
    .id = "clip.empty",
    .severity = Severity::warning,
    .summary = "Nothing moves in a clip.",
    .why = "An export of the wrong action or range gives a clip with the right name, which plays as a statue.",
    .fix = "Export the clip again with its keys. Split a full 360° turn into three steps or more.",
    .details = "A clip that holds a single pose may be intended, so it is only a note.",
    .checks = {on<check_motionless>()}};

const Rule clip_duplicate_channel{.id = "clip.duplicate-channel",
                                  .severity = Severity::warning,
                                  .summary = "Two channels of a clip drive the same part of one node.",
                                  .why = "glTF forbids it, and engines differ in which of the two they play.",
                                  .fix = "Remove one of them. Merging two actions into one clip is the usual cause.",
                                  .details = "It is only a note if the two channels have the same keys.",
                                  .checks = {on<check_channels>()}};

const Rule clip_duplicate_name{.id = "clip.duplicate-name",
                               .severity = Severity::warning,
                               .summary = "Two clips of a file have the same name.",
                               .why = "Code plays clips by name, so it reaches only one of them.",
                               .fix = "Rename or remove one.",
                               .checks = {on<check_clip_names>()}};

}  // namespace animaudit::checks
