// Rules on how a skin deforms as it plays.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "checks/rules.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/skin/crossings.hpp"
#include "oracles/model/skin/deformed.hpp"
#include "oracles/model/skin/views.hpp"

namespace animaudit::checks {
namespace {

using skin::Figures;
using skin::SkinnedClip;

constexpr Option min_volume{
    .key = "min_volume",
    .fallback = 0.85,
    .max = 1,
    .doc = "The least volume, as a share of that at bind. Setting it makes the rule a warning."};
constexpr Option max_p99{.key = "max_stretch",
                         .fallback = 3,
                         .min = 1,
                         .doc = "The most that the 99th percentile of the edges may stretch."};
constexpr Option min_collapse{.key = "min_collapse",
                              .fallback = 0.2,
                              .max = 1,
                              .doc = "The least that a vertex's blended matrix may keep of its thinnest direction."};
constexpr Option max_crossing{.key = "max_share",
                              .unit = "%",
                              .fallback = 15,
                              .max = 100,
                              .doc = "The most triangles that may cross others, beyond those that do at bind."};

std::size_t key_count(const SkinnedClip& clip) { return clip.frame_times.size(); }

std::vector<double> times_for(const SkinnedClip& clip, const Context& context) {
  constexpr std::size_t most_by_default = 25;
  if (context.profile() == Profile::release || key_count(clip) <= most_by_default) return clip.frame_times;
  std::vector<double> times(most_by_default);
  for (std::size_t i = 0; i < times.size(); ++i)
    times[i] = clip.frame_times[i * (key_count(clip) - 1) / (most_by_default - 1)];
  return times;
}

/// Says so when keys were left out.
void finish(const SkinnedClip& clip, std::size_t sampled, std::optional<Finding> finding, double time,
            Context& context) {
  const bool is_partial = sampled < key_count(clip);
  if (!finding)
    return is_partial ? context.qualify("a long clip is sampled 25 times; the release profile takes every key")
                      : void();
  const auto frame = static_cast<std::size_t>(std::round(time / clip.animation->key_interval()));
  finding->frames = FrameRange{frame, frame};
  if (is_partial) finding->message += fmt::format("; {} of {} keys were sampled", sampled, key_count(clip));
  context.report(std::move(*finding));
}

/// Gives the last finding the values at `times`, joined by straight lines where frames were left out.
void add_series(const SkinnedClip& clip, const std::vector<double>& times, std::string title,
                const std::function<double(std::size_t)>& value, Context& context) {
  if (!context.wants_evidence()) return;
  Evidence evidence{std::move(title), std::vector<float>(key_count(clip), NAN)};
  std::size_t next = 0;
  for (std::size_t frame = 0; frame < evidence.series.size(); ++frame) {
    const double time = clip.frame_times[frame];
    while (next + 1 < times.size() && times[next] < time) ++next;
    const double share =
        times[next] > time && next > 0 ? (time - times[next - 1]) / (times[next] - times[next - 1]) : 1;
    evidence.series[frame] =
        static_cast<float>(share < 1 ? std::lerp(value(next - 1), value(next), share) : value(next));
  }
  context.findings().back().evidence = std::make_shared<const Evidence>(std::move(evidence));
}

struct Gauge {
  double Figures::* figure;
  const Option& option;
  double sign;  ///< 1 if more is worse
  std::string_view wording;
  const char* title;
};

void check_figure(const SkinnedClip& clip, const Gauge& gauge, Context& context) {
  const skin::Body& body = *clip.body;
  const double limit = context.number(gauge.option);
  const std::vector<double> times = times_for(clip, context);
  // The three rules share one pass, unless their limits are tighter than it was made for.
  const double stretch = gauge.figure == &Figures::stretch_p99 ? limit : *max_p99.fallback;
  const double collapse = gauge.figure == &Figures::collapse ? limit : *min_collapse.fallback;
  const std::vector<Figures>& all = clip.figures(times, stretch, collapse);
  const auto worst = std::max_element(all.begin(), all.end(), [&](const Figures& a, const Figures& b) {
    return gauge.sign * a.*gauge.figure < gauge.sign * b.*gauge.figure;
  });
  const double time = times[static_cast<std::size_t>(worst - all.begin())];
  const double value = (*worst).*gauge.figure;
  if (!(gauge.sign * (value - limit) > 1e-6)) return finish(clip, times.size(), std::nullopt, 0, context);

  const std::vector<skin::Pose> pose{pose_at(body.character, clip.animation, time)};
  const skin::Deformed deformed(body, pose, skin::Binding::lbs);
  std::optional<std::pair<double, std::size_t>> culprit;
  for (const auto& [node, region] : body.regions()) {
    const double own = deformed.measure(region)[0].*gauge.figure;
    const double harm =
        gauge.figure == &Figures::volume ? (1 - own) * region.volume / body.whole.volume : gauge.sign * own;
    if (!culprit || harm > culprit->first) culprit = {harm, node};
  }
  const std::string joint = body.character.label(culprit->second);
  finish(clip, times.size(),
         Finding{.message = fmt::format(fmt::runtime(gauge.wording), text::figure(value), joint, limit),
                 .subject = joint,
                 .measured = value,
                 .limit = limit},
         time, context);
  if (!context.wants_evidence()) return;
  // The shared pass is exact only beyond the limits.
  const std::vector<Figures>& exact = clip.figures(times, 0, 1);
  add_series(clip, times, gauge.title, [&](std::size_t i) { return exact[i].*gauge.figure; }, context);
}

bool is_scaled(const skin::Animation& animation) {
  return std::any_of(animation.channels.begin(), animation.channels.end(), [](const skin::Channel& channel) {
    if (channel.path != skin::Channel::Path::scale || channel.interpolation == skin::Channel::Interpolation::cubic)
      return false;
    const auto [low, high] = std::minmax_element(channel.values.begin(), channel.values.end());
    return *low < 0.95F * *high;
  });
}

void check_volume(const SkinnedClip& clip, Context& context) {
  if (!clip.body->is_closed) return context.skip("the mesh is open, so it has no volume");
  if (is_scaled(*clip.animation)) return context.skip("a clip scales its joints, and so changes the volume on purpose");
  check_figure(clip,
               {&Figures::volume, min_volume, -1, "the volume falls to {} of that at bind, most at {} (limit {})",
                "volume, as a share of that at bind"},
               context);
  // Folded wings and tucked legs lose as much and look right. One who sets the limit has made it a contract.
  if (context.setting(min_volume) != nullptr)
    for (Finding& finding : context.findings()) finding.severity = Severity::warning;
}

void check_stretch(const SkinnedClip& clip, Context& context) {
  check_figure(
      clip,
      {&Figures::stretch_p99, max_p99, 1, "one edge in a hundred stretches {} times or more, most at {} (limit {})",
       "edge stretch, 99th percentile"},
      context);
}

void check_collapse(const SkinnedClip& clip, Context& context) {
  check_figure(clip,
               {&Figures::collapse, min_collapse, -1, "the skin collapses to {} of its thickness at {} (limit {})",
                "least thickness, as a share of that at bind"},
               context);
}

void check_penetration(const SkinnedClip& clip, Context& context) {
  const skin::Body& body = *clip.body;
  const std::vector<double> times = times_for(clip, context);
  const auto& search =
      context.once<skin::CrossingSearch>([&] { return std::make_shared<const skin::CrossingSearch>(body); });
  const std::vector<skin::Crossing> crossings = search.in(*clip.animation, times);
  const auto worst = std::max_element(crossings.begin(), crossings.end(),
                                      [](const auto& a, const auto& b) { return a.percent < b.percent; });
  const auto [share, node] = *worst;
  const double time = times[static_cast<std::size_t>(worst - crossings.begin())];
  const double limit = context.number(max_crossing);
  if (share <= limit) return;
  const std::string joint = body.character.label(node);
  finish(clip, times.size(),
         Finding{.message = fmt::format("{}% of the triangles cross others and did not at bind, most at {} (limit {}%)",
                                        text::figure(share), joint, limit),
                 .subject = joint,
                 .measured = share,
                 .limit = limit,
                 .unit = "%"},
         time, context);
  add_series(clip, times, "triangles that cross others", [&](std::size_t i) { return crossings[i].percent; }, context);
}

}  // namespace

const Rule skin_volume{
    .id = "skin.volume",
    .severity = Severity::note,
    .summary = "The body loses volume while a clip plays.",
    .why = "Linear blend skinning thins a joint as it bends, and bad weights make that plain to see.",
    .fix = "Narrow the blend at the joint that is named, or add a corrective shape.",
    .details = "Each clip is sampled at most 25 times, and at every key in the `release` profile.",
    .options = {&min_volume},
    .checks = {on<check_volume>()}};

const Rule skin_stretch{.id = "skin.stretch",
                        .severity = Severity::warning,
                        .summary = "Edges stretch far while a clip plays.",
                        .why = "The texture smears, and the surface looks torn.",
                        .fix = "Smooth the weights at the joint that is named.",
                        .details = "It is sampled as `skin.volume` is.",
                        .options = {&max_p99},
                        .checks = {on<check_stretch>()}};

const Rule skin_collapse{.id = "skin.collapse",
                         .severity = Severity::warning,
                         .summary = "The skin pinches to nearly nothing at a joint.",
                         .why = "Two joints that are turned far apart blend to a point, like a sweet wrapper.",
                         .fix = "Add a twist joint, or turn the joint less.",
                         .details =
                             "The figure is the smallest singular value of a vertex's blended matrix: 0.71 for "
                             "two equal weights at 90°, and 0 at 180°. It is sampled as `skin.volume` is.",
                         .options = {&min_collapse},
                         .checks = {on<check_collapse>()}};

const Rule skin_penetration{.id = "skin.penetration",
                            .severity = Severity::warning,
                            .summary = "The body passes through itself while a clip plays.",
                            .why = "An arm in the chest shows from every side.",
                            .fix = "Change the pose, or set the share that this character is allowed.",
                            .details = "It runs only in the `release` profile, at every key.",
                            .options = {&max_crossing},
                            .checks = {on<check_penetration>(Profile::release)}};

}  // namespace animaudit::checks
