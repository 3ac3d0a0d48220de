#include "reports/playback/timeline.hpp"

#include "oracles/io/json.hpp"
#include "oracles/motion/roughness.hpp"
#include "oracles/skin/deformed.hpp"

namespace animaudit::reports {
namespace {

using Measure = std::function<double(std::size_t frame)>;

struct Measured {
  std::string title;
  std::string unit;
  Measure value;
};

std::optional<std::size_t> joint_called(const motion::Clip& clip, const std::string& name) {
  for (std::size_t j = 0; j < clip.joints().size(); ++j)
    if (clip.joints()[j].name == name) return j;
  return std::nullopt;
}

std::optional<Measured> of_activity(const motion::Clip& clip, std::size_t joint, const checks::Finding& finding) {
  const auto activity = std::make_shared<motion::Activity>(clip.frame_count());
  clip.measure(joint, *activity);
  if (finding.rule == "motion.jitter")
    return Measured{"reversal", "°/frame²", [activity, &clip](std::size_t f) {
                      return f > 0 && f + 2 < clip.frame_count() ? activity->reversal(f) : NAN;
                    }};
  if (finding.unit == "S")
    return Measured{"step", "S",
                    [activity, &clip](std::size_t f) { return f > 0 ? activity->move(f) / clip.size() : NAN; }};
  return Measured{"turn", "°/frame", [activity](std::size_t f) { return f > 0 ? activity->turn(f) : NAN; }};
}

/// What a rule measured on one joint, frame by frame, in the unit of its limit.
std::optional<Measured> of_joint(const ShownClip& shown, std::size_t joint, const checks::Finding& finding) {
  const motion::Clip& clip = *shown.clip;
  const std::string& rule = finding.rule;
  const std::size_t up = clip.footing().footing ? clip.footing().footing->up_axis : 1;
  if (rule == "motion.pop" || rule == "motion.calibration-frame" || rule == "motion.jitter")
    return of_activity(clip, joint, finding);
  const motion::Path path = motion::path_of(clip, joint);
  if (rule == "motion.floor") {
    // The floor may be a configured one, and the finding's own figure places it.
    const double floor = path.at(finding.worst_frame.value_or(finding.frames->first))[up] + *finding.measured;
    if (finding.message.find("sinks") != std::string::npos)
      return Measured{"depth under the floor", "S", [=](std::size_t f) { return floor - path[f][up]; }};
  }
  if (rule == "motion.foot-slide")
    return Measured{"speed along the floor", "S/s", [=, &clip](std::size_t f) {
                      motion::Vec3 step = f > 0 ? path[f] - path[f - 1] : motion::Vec3{NAN, NAN, NAN};
                      step[up] = 0;
                      return length(step) * clip.fps();
                    }};
  if (rule == "motion.bone-length")
    return Measured{
        "change of bone length", "S", [=, &clip](std::size_t f) {
          return std::abs(length(clip.motion().translation(joint, f)) - length(clip.joints()[joint].offset)) /
                 clip.size();
        }};
  if (rule == "blend.pop")
    return Measured{"jump", "S", [relative = motion::difference(path, motion::path_of(clip, 0))](std::size_t f) {
                      return length(motion::jump(relative, f));
                    }};
  const auto twin = shown.old != nullptr && shown.old->frame_count() == clip.frame_count()
                        ? joint_called(*shown.old, finding.subject)
                        : std::nullopt;
  if (!twin) return std::nullopt;
  const motion::Path change = motion::difference(path, motion::path_of(*shown.old, *twin, clip.size()));
  if (rule == "corrective.continuity")
    return Measured{"jump of the correction", "S", [=](std::size_t f) { return length(motion::jump(change, f)); }};
  if (rule == "corrective.onset")
    return Measured{"speed of the correction", "S/s",
                    [=, &clip](std::size_t f) { return f > 0 ? length(change[f] - change[f - 1]) * clip.fps() : NAN; }};
  if (finding.unit == "°")
    return Measured{"turn from old to new", "°", [=, &clip](std::size_t f) {
                      return angle_between(clip.motion().rotation(joint, f), shown.old->motion().rotation(*twin, f));
                    }};
  return Measured{"distance from old to new", "S", [=](std::size_t f) { return length(change[f]); }};
}

Json plot_of(const ShownClip& shown, const Measured& measured) {
  return {{"title", measured.title},
          {"unit", measured.unit},
          {"findings", Json::array()},
          {"series", Json::array({{{"name", measured.title}, {"values", packed_over(shown.frames, measured.value)}}})}};
}

void add_skin_plots(const ShownClip& shown, Json& plots) {
  std::vector<double> times;
  times.reserve(shown.frames.size());
  for (const std::size_t frame : shown.frames) times.push_back(shown.skinned->frame_times[frame]);
  const skin::Body& body = *shown.skinned->body;
  std::array<std::vector<skin::Figures>, 2> both;
  in_batches(body.character, shown.skinned->animation, times, [&](std::size_t, const std::vector<skin::Pose>& poses) {
    for (std::size_t binding = 0; binding < both.size(); ++binding) {
      const auto figures = skin::Deformed(body, poses, static_cast<skin::Binding>(binding)).measure(body.whole, 1);
      both[binding].insert(both[binding].end(), figures.begin(),
                           figures.begin() + static_cast<std::ptrdiff_t>(poses.size()));
    }
  });
  for (const auto& [rule, title, figure] :
       {std::tuple("skin.stretch", "edge stretch, 99th percentile", &skin::Figures::stretch_p99),
        {"skin.volume", "volume", &skin::Figures::volume},
        {"skin.collapse", "collapse", &skin::Figures::collapse}}) {
    if (figure == &skin::Figures::volume && !body.is_closed) continue;
    Json plot{{"title", title}, {"unit", "of bind"}, {"findings", Json::array()}};
    for (std::size_t binding = 0; binding < both.size(); ++binding) {
      std::vector<float> values;
      for (const skin::Figures& each : both[binding]) values.push_back(static_cast<float>(each.*figure));
      plot["series"].push_back({{"name", binding == 0 ? "LBS" : "one-hot"}, {"values", packed_floats(values)}});
    }
    for (const checks::Finding* finding : shown.findings) {
      if (finding->rule != rule || !finding->limit) continue;
      plot["limit"] = *finding->limit;
      plot["findings"].push_back(finding->fingerprint);
    }
    plots.push_back(std::move(plot));
  }
}

Measured largest_error(const motion::Clip& clip, const motion::Clip& old) {
  std::vector<std::pair<std::size_t, std::size_t>> twins;
  for (std::size_t j = 0; j < clip.joints().size(); ++j)
    if (const auto twin = joint_called(old, clip.joints()[j].name)) twins.emplace_back(j, *twin);
  return {"largest distance from old to new", "S", [twins, &clip, &old](std::size_t frame) {
            double largest = NAN;
            for (const auto& [j, twin] : twins)
              if (frame < old.frame_count())
                largest = std::fmax(largest, length(clip.position(j, frame) - old.position(twin, frame)) / clip.size());
            return largest;
          }};
}

Measured largest_turn(const motion::Clip& clip) {
  return {"largest turn of a joint", "°/frame", [&clip](std::size_t frame) {
            double largest = NAN;
            for (std::size_t j = 0; j < clip.joints().size() && frame > 0; ++j)
              if (!clip.anatomy().is_detail[j])
                largest = std::fmax(
                    largest, angle_between(clip.motion().rotation(j, frame - 1), clip.motion().rotation(j, frame)));
            return largest;
          }};
}

}  // namespace

Json plots_of(const ShownClip& shown) {
  constexpr std::size_t most_plots = 24;
  Json plots = Json::array();
  if (shown.clip == nullptr || shown.clip->frame_count() < 2) return plots;
  std::map<std::string, std::size_t> places;
  for (const checks::Finding* finding : shown.findings) {
    const auto joint = joint_called(*shown.clip, finding->subject);
    if (!joint || !finding->frames || !finding->measured || finding->frames->last >= shown.clip->frame_count())
      continue;
    const std::string key = finding->rule + finding->unit + finding->subject;
    if (!places.contains(key)) {
      auto measured = plots.size() < most_plots ? of_joint(shown, *joint, *finding) : std::nullopt;
      if (!measured) continue;
      measured->title = finding->subject + ": " + measured->title;
      places[key] = plots.size();
      plots.push_back(plot_of(shown, *measured));
      if (finding->limit && measured->unit.starts_with(finding->unit)) plots.back()["limit"] = *finding->limit;
    }
    plots[places[key]]["findings"].push_back(finding->fingerprint);
  }
  if (shown.old != nullptr) plots.push_back(plot_of(shown, largest_error(*shown.clip, *shown.old)));
  if (shown.skinned != nullptr) add_skin_plots(shown, plots);
  if (plots.empty()) plots.push_back(plot_of(shown, largest_turn(*shown.clip)));
  return plots;
}

Json lane_of(const std::string& name, std::span<const std::size_t> frames,
             const std::function<std::string(std::size_t)>& label) {
  Json runs = Json::array();
  std::string last;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const std::string here = label(i);
    const bool goes_on = here == std::exchange(last, here) && i > 0 && frames[i] <= frames[i - 1] + 1;
    if (here.empty()) continue;
    if (!goes_on) runs.push_back({frames[i], frames[i], here});
    runs.back()[1] = frames[i];
  }
  return {{"name", name}, {"runs", std::move(runs)}};
}

}  // namespace animaudit::reports
