// Rules on the size and length of what a wired file plays.

#include <cmath>
#include <set>

#include "checks/rules.hpp"
#include "checks/wire/wired.hpp"
#include "oracles/gesture/keys.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

using gesture::Bundle;
using gesture::Pattern;
using gesture::Played;
using gesture::Rig;
using gesture::Spec;

std::size_t whole_frame(double frame) { return static_cast<std::size_t>(std::round(frame)); }

void check_limits_of(const Rig& rig, const rive::Animation& animation, const gesture::PoseLimits& limits,
                     const std::string& path, Context& context) {
  constexpr double rounding = 0.01;
  for (const auto& [channel, limit] : limits) {
    const Played played = rig.play(animation, channel).value_or(Played{});
    Finding finding{
        .subject = fmt::format("{}/{}", animation.name(), channel), .unit = gesture::unit_of(channel), .path = path};
    double worst = 0;
    for (std::size_t i = 0; i < played.values.size(); ++i) {
      const double value = played.values[i];
      const double excess = std::abs(value - limit.clamp(value));
      if (!(excess > rounding)) continue;
      const std::size_t frame = whole_frame(played.frames[i]);
      finding.frames = FrameRange{std::min(finding.frames ? finding.frames->first : frame, frame),
                                  std::max(finding.frames ? finding.frames->last : frame, frame)};
      if (excess <= worst) continue;
      worst = excess;
      finding.worst_frame = frame;
      finding.measured = value;
      finding.limit = limit.clamp(value);
    }
    if (!finding.frames) continue;
    finding.message = fmt::format("{} {} plays {} at frame {}; its limit is {}", animation.name(), channel,
                                  gesture::amount(*finding.measured, channel), *finding.worst_frame,
                                  gesture::amount(*finding.limit, channel));
    context.report(std::move(finding));
  }
}

/// The art's own animations are not the pipeline's, unless the pipeline's layers play them.
void check_bundle_limits(const Bundle& bundle, const Rig& rig, Context& context) {
  const gesture::Defaults& defaults = bundle.inputs.defaults;
  std::set<const rive::Animation*> animations;
  for (const std::string& gesture : defaults.gestures) animations.insert(find_named(rig.artboard.animations, gesture));
  if (const rive::Machine* machine = find_named(rig.artboard.machines, defaults.machine))
    for (const rive::Layer& layer : machine->layers)
      for (const rive::Animation* animation : animations_of(rig.artboard, layer))
        if (!is_layer_of_art(bundle, rig, layer)) animations.insert(animation);
  animations.erase(nullptr);
  for (const rive::Animation* animation : animations)
    check_limits_of(rig, *animation, defaults.limits, bundle.paths.at("wired"), context);
}

/// Unquoted, the channel head.rotation is a table within a table.
std::vector<std::pair<std::string, const Setting*>> channels_in(const Setting& table) {
  std::vector<std::pair<std::string, const Setting*>> all;
  for (const Setting& item : table.items) {
    if (item.type == Setting::Type::table) {
      for (const Setting& inner : item.items) all.emplace_back(item.key + "." + inner.key, &inner);
    } else {
      all.emplace_back(item.key, &item);
    }
  }
  return all;
}

std::optional<Complaint> validate_limits(const Setting& table) {
  for (const auto& [channel, range] : channels_in(table)) {
    if (!gesture::is_channel(channel))
      return Complaint{text::quoted(channel) + " is no channel, which is ROLE.rotation, ROLE.x or ROLE.y", range->line};
    if (!range->is_range()) return Complaint{text::quoted(channel) + " must be [min, max]", range->line};
  }
  return std::nullopt;
}

std::optional<Complaint> validate_groups(const Setting& table) {
  for (const Setting& role : table.items)
    if (role.type != Setting::Type::text)
      return Complaint{fmt::format("the node of {} must be a string", text::quoted(role.key)), role.line};
  return std::nullopt;
}

constexpr Option lone_limits{.key = "limits",
                             .type = OptionType::table,
                             .doc =
                                 "For a Rive file outside a gesture bundle: `[min, max]` for each channel, as a change "
                                 "from rest in degrees or px.",
                             .is_contract = true,
                             .validate = validate_limits};
constexpr Option lone_groups{
    .key = "group_map",
    .type = OptionType::table,
    .doc = "The name of the node that plays each role. A role that is not listed is used as a node's name.",
    .validate = validate_groups};
constexpr Option lone_artboard{.key = "artboard", .type = OptionType::text, .doc = "The artboard, if not the first."};

void check_lone_limits(const rive::Document& document, Context& context) {
  if (context.setting(lone_limits) == nullptr) return context.skip("no limits are declared");
  const Setting* name = context.setting(lone_artboard);
  const rive::Artboard* artboard =
      name != nullptr ? find_named(document.scene.artboards, name->text) : rive::at(document.scene.artboards, 0);
  if (artboard == nullptr)
    return context.cannot_evaluate("there is no artboard" + (name != nullptr ? " " + text::quoted(name->text) : ""));
  gesture::GroupMap groups;
  if (const Setting* table = context.setting(lone_groups))
    for (const Setting& role : table->items) groups[role.key] = role.text;
  gesture::PoseLimits limits;
  for (const auto& [channel, range] : channels_in(*context.setting(lone_limits))) {
    limits[channel] = {range->items[0].number, range->items[1].number};
    groups.emplace(gesture::role_of(channel), gesture::role_of(channel));
  }
  const Rig rig(*artboard, groups);
  for (const auto& [channel, limit] : limits)
    if (const std::string& node = groups.at(gesture::role_of(channel)); !rig.property_of(channel))
      context.cannot_evaluate(fmt::format("for {}, there is no node {} with that property{}", channel,
                                          text::quoted(node), text::suggestion(node, rig.node_names())),
                              channel);
  for (const rive::Animation& animation : artboard->animations) check_limits_of(rig, animation, limits, "", context);
}

void check_swing(const ChannelReporter& on, const Spec& spec, const rive::Animation& animation, const Played& played) {
  const gesture::Range limit = limit_of(on.bundle.inputs.defaults.limits, on.channel);
  const double out = limit.clamp(spec.direction * spec.mag);
  const double back = spec.pattern == Pattern::oscillate ? limit.clamp(-spec.direction * spec.mag) : 0;
  const double room = std::max(std::abs(out), std::abs(back)) * on.context.number(slack) / 100 + 0.01;
  const auto [lowest, highest] = std::minmax_element(played.values.begin(), played.values.end());
  const double went = spec.direction > 0 ? *highest : *lowest;
  const double other = spec.direction > 0 ? *lowest : *highest;
  const auto report = [&](const std::string& predicate, double measured, double due) {
    Finding finding = on.finding(predicate);
    finding.frames = FrameRange{animation.first_frame(), std::max(animation.first_frame(), animation.last_frame())};
    finding.measured = measured;
    finding.limit = due;
    finding.unit = gesture::unit_of(on.channel);
    on.context.report(std::move(finding));
  };
  const auto report_size = [&](double measured, double due) {
    const gesture::Claims claims(on.bundle.inputs, on.gesture, on.channel);
    const std::string other_way =
        spec.pattern == Pattern::oscillate
            ? fmt::format(" one way and {} the other", on.amount(std::abs(due == out ? other : went)))
            : "";
    report(fmt::format("plays {}{}; the spec says {}{}{}", on.amount(std::abs(measured)), other_way,
                       on.amount(spec.mag), std::abs(due) < spec.mag ? ", limited to " + on.amount(std::abs(due)) : "",
                       claims.video != nullptr ? ", and the video measured " + on.amount(claims.of(claims.video)) : ""),
           std::abs(measured), std::abs(due));
  };
  const bool is_reversed = spec.pattern == Pattern::oscillate
                               ? std::min(std::abs(out), std::abs(back)) > 0.6 * spec.mag &&
                                     gesture::direction_of(played.values) != spec.direction
                               : std::abs(other) > std::abs(went) + room;
  const double ending = spec.pattern == Pattern::hold ? out : 0;
  if (is_reversed && std::abs(other) > room) {
    report("swings the wrong way", other, out);
  } else if (!(std::abs(went - out) <= room)) {
    report_size(went, out);
  } else if (spec.pattern == Pattern::oscillate && !(std::abs(other - back) <= room)) {
    std::abs(other) <= room ? report("swings one way only, and must oscillate", other, back) : report_size(other, back);
  } else if (spec.pattern != Pattern::oscillate && !(std::abs(played.values.back() - ending) <= room)) {
    report(fmt::format("ends at {}; a {} ends at {}", on.amount(played.values.back()), name_of(spec.pattern),
                       on.amount(ending)),
           played.values.back(), ending);
  }
}

/// At each key the played value is the key's. Between two it may ease as it likes, within what they span.
void check_played_keys(const ChannelReporter& on, const Spec& spec, const rive::Animation& animation,
                       const Played& played) {
  constexpr double overshoot_share = 0.15;
  const gesture::Range limit = limit_of(on.bundle.inputs.defaults.limits, on.channel);
  gesture::Keys due = spec.keys;
  for (gesture::Point& key : due) key[1] = limit.clamp(key[1]);
  const double room = gesture::peak_of(gesture::values_of(due)) * on.context.number(slack) / 100 + 0.01;
  gesture::Keys curve;
  for (std::size_t i = 0; i < played.values.size(); ++i)
    curve.push_back({std::abs(played.frames[i] - played.frames.front()), played.values[i]});
  Finding worst{.measured = 0, .limit = 0};
  const auto hold = [&](double frame, double value, double low, double high) {
    const double nearest = std::clamp(value, low, high);
    if (std::abs(value - nearest) <= std::max(room, std::abs(*worst.measured - *worst.limit))) return;
    worst = on.finding(fmt::format("plays {} at frame {:.0f}; its keys give {}", on.amount(value), frame,
                                   on.amount(limit.clamp(gesture::value_at(spec.keys, frame)))));
    worst.worst_frame = animation.first_frame() + whole_frame(std::max(frame, 0.0));
    worst.measured = value;
    worst.limit = nearest;
  };
  // A key between two frames is put on one of them.
  for (const auto& [frame, value] : due) {
    const double early = gesture::value_at(curve, std::floor(frame));
    const double late = gesture::value_at(curve, std::ceil(frame));
    hold(frame, std::abs(early - value) < std::abs(late - value) ? early : late, value, value);
  }
  for (const auto& [frame, value] : curve) {
    const auto next = std::partition_point(due.begin(), std::prev(due.end()),
                                           [at = frame](gesture::Point key) { return key[0] < at; });
    const auto [low, high] = std::minmax({(*next)[1], (*(next == due.begin() ? next : std::prev(next)))[1]});
    hold(frame, value, low - overshoot_share * (high - low), high + overshoot_share * (high - low));
  }
  if (worst.message.empty()) return;
  worst.frames = FrameRange{animation.first_frame(), std::max(animation.first_frame(), animation.last_frame())};
  worst.unit = gesture::unit_of(on.channel);
  on.context.report(std::move(worst));
}

void check_magnitudes(const Bundle& bundle, const Rig& rig, Context& context) {
  for_each_channel(bundle, bundle.decisions.specs, "wired", context, [&](const ChannelReporter& on, const Spec& spec) {
    const rive::Animation* animation = find_named(rig.artboard.animations, on.gesture);
    if (animation != nullptr && rig.node_of(gesture::role_of(on.channel)))
      (spec.keys.empty() ? check_swing : check_played_keys)(
          on, spec, *animation, rig.play(*animation, on.channel).value_or(Played{{0}, {0}}));
  });
  for (const auto& [gesture, specs] : bundle.decisions.specs) {
    const rive::Animation* animation = find_named(rig.artboard.animations, gesture);
    for (const auto& [role, node] : bundle.inputs.manifest.groups) {
      for (const std::string& channel : {role + ".rotation", role + ".x", role + ".y"}) {
        const auto is_its_track = [&](const auto& spec) {
          return rig.property_of(spec.first) == rig.property_of(channel);
        };
        const auto played = animation != nullptr && std::none_of(specs.begin(), specs.end(), is_its_track)
                                ? rig.play(*animation, channel)
                                : std::nullopt;
        const ChannelReporter on{bundle, context, "wired", gesture, channel};
        if (const double peak = played ? gesture::peak_of(played->values) : 0; peak >= 0.5)
          on.report(fmt::format("plays {}, and has no spec", on.amount(peak)), peak, 0, Severity::warning);
      }
    }
  }
}

/// How long the track is under way for each time that it swings out, in frames.
double frames_per_swing(const Played& played) {
  const double peak = gesture::peak_of(played.values);
  const int direction = gesture::direction_of(played.values);
  double active = 0;
  int swings = 0;
  for (std::size_t i = 1; i < played.values.size(); ++i) {
    if (std::abs(played.values[i]) > 1e-4 * peak) active += std::abs(played.frames[i] - played.frames[i - 1]);
    swings +=
        played.values[i] * direction > peak / 2 && (i == 1 || played.values[i - 1] * direction <= peak / 2) ? 1 : 0;
  }
  return swings > 0 && peak > 0.01 ? active / swings : std::numeric_limits<double>::infinity();
}

/// The speed of the first state that plays it.
double state_speed(const Bundle& bundle, const Rig& rig, const rive::Animation& animation) {
  if (const rive::Machine* machine = find_named(rig.artboard.machines, bundle.inputs.defaults.machine))
    for (const rive::Layer& layer : machine->layers)
      for (const rive::State& state : layer.states)
        if (state.object->is(rive::Type::AnimationState) &&
            rive::at(rig.artboard.animations, state.object->whole(rive::Key::AnimationState_animationId)) == &animation)
          return state.object->number(rive::Key::AdvanceableState_speed);
  return 1;
}

void check_durations(const Bundle& bundle, const Rig& rig, Context& context) {
  const double fps = bundle.inputs.defaults.playback_fps;
  for (const auto& [gesture, specs] : bundle.decisions.specs) {
    const rive::Animation* animation = find_named(rig.artboard.animations, gesture);
    if (animation == nullptr || specs.empty()) continue;
    if (animation->fps() != fps)
      report_in_export(bundle, context, gesture,
                       fmt::format("{} runs at {} fps; playback_fps is {}", gesture, animation->fps(), fps));
    double longest = 0;
    for (const auto& [channel, spec] : specs) longest = std::max(longest, length_of(spec));
    const double speed =
        std::abs(animation->object->number(rive::Key::LinearAnimation_speed) * state_speed(bundle, rig, *animation));
    const double frames = (static_cast<double>(animation->last_frame()) - animation->first_frame()) / speed;
    // Keys may end at the start of the source's last frame, and the animation with its end.
    const auto lasts_as_described = [&](const auto& track) {
      return !track.second.keys.empty() && track.second.dur >= longest && std::abs(frames - track.second.dur) <= 1 &&
             track.second.dur < 1.1 * longest;
    };
    if (!(std::abs(frames - longest) <= 1) && std::none_of(specs.begin(), specs.end(), lasts_as_described)) {
      context.report({.message = fmt::format(
                          "{} plays for {} frames{}; its longest track lasts {}", gesture, text::figure(frames),
                          speed != 1 ? fmt::format(", at {} times its speed", text::figure(speed)) : "", longest),
                      .subject = gesture,
                      .measured = frames,
                      .limit = longest,
                      .unit = "frames",
                      .path = bundle.paths.at("wired")});
      continue;
    }
    for (const auto& [channel, spec] : specs) {
      const auto played =
          spec.pattern != Pattern::hold && spec.keys.empty() ? rig.play(*animation, channel) : std::nullopt;
      if (const double taken = played ? frames_per_swing(*played) / speed : spec.dur; taken < 0.4 * spec.dur - 1)
        ChannelReporter{bundle, context, "wired", gesture, channel}.report(
            fmt::format("swings in {} frames; its track lasts {}", text::figure(taken, 2), spec.dur), taken, spec.dur,
            {}, "frames");
    }
  }
}

}  // namespace

const Rule wire_pose_limits{
    .id = "wire.pose-limits",
    .summary = "An animation plays a value past its pose limit.",
    .why =
        "The art tears apart beyond that limit. Keys within the limit do not prevent it, since an easing can overshoot "
        "between them.",
    .fix = "Clamp the keys, and use an easing that stays between them.",
    .details =
        "The curve is judged as it plays, with its easing. A gesture bundle takes its limits and its group map from "
        "its input files. For any other Rive file, set them with these options.",
    .example =
        "[[override]]\npaths = [\"chick.riv\"]\n\n[override.rules.wire.pose-limits]\nlimits = { \"head.rotation\" = "
        "[-25, 25], \"root.y\" = [-90, 90] }\ngroup_map = { head = \"Head\", root = \"Root\" }\n",
    .options = {&lone_limits, &lone_groups, &lone_artboard},
    .checks = {on<when_wired<check_bundle_limits>>(), on<check_lone_limits>()}};

const Rule wire_magnitude{
    .id = "wire.magnitude",
    .summary = "A track in the export does not move as far, or in the way, that its spec says.",
    .why = "Every JSON file can be right while the keys that the user sees are not.",
    .fix = "Wire the file again from the specs.",
    .details =
        "The played curve must reach the spec's `mag`, clamped to the pose limit, in the spec's direction. An "
        "`oscillate` track must swing both ways, a `hold` must go there and stay, and a `pulse` must go out and come "
        "back. A track that has `keys` must play those instead, with any easing. Motion that has no spec is a warning.",
    .options = {&slack},
    .checks = {on<when_wired<check_magnitudes>>()}};

const Rule wire_duration{.id = "wire.duration",
                         .summary = "A gesture does not play as long as its longest track, or at the playback rate.",
                         .why = "A gesture that plays in a third of its time is a twitch.",
                         .fix = "Wire the file again from the specs.",
                         .details =
                             "The length may be one frame off. It takes account of the animation's work area, and of "
                             "the speeds of the animation and of its state. A track that completes its swing in under "
                             "40% of the length in its spec is reported too.",
                         .checks = {on<when_wired<check_durations>>()}};

}  // namespace animaudit::checks
