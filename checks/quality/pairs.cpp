#include "checks/quality/pairs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/amounts.hpp"
#include "oracles/model/motion/figures.hpp"

namespace animaudit::checks {
namespace {

struct MeasuredClip {
  std::string name;
  const motion::Clip* clip = nullptr;
  const Metrics* metrics = nullptr;

  /// Each with its noise.
  Metrics figures() const {
    Metrics all = motion::amounts_of(*clip);
    for (const Metric& metric : *metrics)
      if (const auto noise = motion::noise_of(metric, *metrics)) all.emplace_back(metric).noise = noise;
    return all;
  }
};

/// The sound ones, by name.
std::map<std::string, MeasuredClip> measured_clips(const Views& views) {
  std::map<std::string, MeasuredClip> all;
  for (const View& view : views)
    if (view.type == typeid(motion::Clip) && view.data != nullptr)
      all[view.clip] = {view.clip, static_cast<const motion::Clip*>(view.data)};
  for (const View& view : views)
    if (view.type == typeid(Metrics) && all.contains(view.clip))
      all[view.clip].metrics = static_cast<const Metrics*>(view.data);
  std::erase_if(all, [](const auto& entry) { return entry.second.metrics == nullptr; });
  return all;
}

/// Calls `visit(name, old clip, new clip)`, with null for a clip that the new side lacks. Two files of one clip each
/// are a pair whatever they call it.
template <class Visit>
void for_each_old_clip(const Views& before, const Views& after, Visit visit) {
  const auto old_clips = measured_clips(before);
  const auto new_clips = measured_clips(after);
  for (const auto& [name, then] : old_clips) {
    const auto now = old_clips.size() == 1 && new_clips.size() == 1 ? new_clips.begin() : new_clips.find(name);
    now != new_clips.end() ? visit(now->first, then, &now->second) : visit(name, then, nullptr);
  }
}

const Metric* figure_named(const Metrics& figures, const std::string& name) {
  const auto found =
      std::find_if(figures.begin(), figures.end(), [&](const Metric& each) { return each.name == name; });
  return found != figures.end() ? &*found : nullptr;
}

/// The figures and the markers that only the old clip has.
std::vector<std::string> lost_measures(const MeasuredClip& then, const MeasuredClip& now) {
  std::vector<std::string> lost;
  const Metrics figures = now.figures();
  for (const Metric& figure : then.figures())
    if (figure_named(figures, figure.name) == nullptr) lost.push_back(figure.name);
  std::set<std::string_view> joints;
  for (const motion::Joint& joint : now.clip->joints()) joints.insert(joint.name);
  for (const motion::Joint& joint : then.clip->joints())
    if (joint.is_free && !joints.contains(joint.name)) lost.push_back("the point " + text::quoted(joint.name));
  return lost;
}

double flagged_share(const MeasuredClip& measured, std::string_view rule, const std::vector<Finding>& findings) {
  constexpr int digits = 3;
  std::vector<bool> is_flagged(std::max<std::size_t>(measured.clip->frame_count(), 1));
  for (const Finding& finding : findings) {
    if (finding.rule != rule || finding.clip != measured.name || finding.severity == Severity::note || !finding.frames)
      continue;
    for (std::size_t frame = finding.frames->first; frame <= finding.frames->last && frame < is_flagged.size(); ++frame)
      is_flagged[frame] = true;
  }
  const auto count = static_cast<double>(std::count(is_flagged.begin(), is_flagged.end(), true));
  return io::rounded(count / static_cast<double>(is_flagged.size()), digits);
}

/// The mean sketch of each skeleton, which is told by the sketch's length.
class MeanSketches {
 public:
  void add(const std::vector<double>& sketch) {
    auto& [count, sums] = by_length_[sketch.size()];
    ++count;
    sums.resize(sketch.size());
    std::transform(sums.begin(), sums.end(), sketch.begin(), sums.begin(), std::plus());
  }

  bool has_others(const std::vector<double>& sketch) const {
    return !sketch.empty() && by_length_.at(sketch.size()).first > 1;
  }

  /// The root of the mean square, over joints and moments.
  double distance_to(const std::vector<double>& sketch) const {
    const auto& [count, sums] = by_length_.at(sketch.size());
    double squares = 0;
    for (std::size_t i = 0; i < sketch.size(); ++i) squares += std::pow(sketch[i] - sums[i] / count, 2);
    return std::round(100 * std::sqrt(3 * squares / static_cast<double>(std::max<std::size_t>(sketch.size(), 1)))) /
           100;
  }

 private:
  std::map<std::size_t, std::pair<double, std::vector<double>>> by_length_;
};

}  // namespace

bool is_amount(std::string_view metric) {
  return metric == "length" || metric == "variety" || metric.starts_with("motion_");
}

int FigurePair::trend() const {
  constexpr double least_share = 0.01;
  if (std::abs(harm()) <= std::max(noise, least_share * before)) return 0;
  return harm() > 0 ? 1 : -1;
}

std::vector<FigurePair> figure_pairs(const Views& before, const Views& after) {
  std::vector<FigurePair> pairs;
  for_each_old_clip(before, after, [&](const std::string& name, const MeasuredClip& then, const MeasuredClip* now) {
    if (now == nullptr) return;
    const Metrics old_figures = then.figures();
    for (const Metric& figure : now->figures())
      if (const Metric* old_figure = figure_named(old_figures, figure.name))
        pairs.push_back({name, figure.name, figure.unit, old_figure->value, figure.value, *figure.noise});
  });
  return pairs;
}

std::vector<FigurePair> flagged_shares(const Views& before, const std::vector<Finding>& old_findings,
                                       const Views& after, const std::vector<Finding>& new_findings) {
  constexpr double least_share = 0.02;
  std::vector<FigurePair> pairs;
  for_each_old_clip(before, after, [&](const std::string& name, const MeasuredClip& then, const MeasuredClip* now) {
    if (now == nullptr) return;
    for (const char* rule : {"motion.anatomy", "motion.bone-length", "motion.frozen", "skeleton.mirrored",
                             "tensor.degenerate", "tensor.markers"})
      pairs.push_back({name, rule, "of frames", flagged_share(then, rule, old_findings),
                       flagged_share(*now, rule, new_findings), least_share});
  });
  return pairs;
}

std::string clip_in_words(const std::string& clip) { return clip.empty() ? "it" : "the clip " + text::quoted(clip); }

QualityNotes QualityNotes::of(const Views& before, const Views& after) {
  QualityNotes notes;
  for_each_old_clip(before, after, [&](const std::string& name, const MeasuredClip& then, const MeasuredClip* now) {
    constexpr std::string_view is_lost = "could be measured on the old side, and cannot on the new";
    if (now == nullptr) return notes.losses.push_back(fmt::format("{} {}", clip_in_words(name), is_lost));
    notes.sketches.push_back({name, motion::sketch_of(*then.clip), motion::sketch_of(*now->clip)});
    const std::string why = then.clip->footing().footing ? now->clip->footing().why_not : "";
    if (const std::vector<std::string> lost = lost_measures(then, *now); !lost.empty())
      notes.losses.push_back(fmt::format("{}{} {}{}{}", text::listing(lost),
                                         name.empty() ? "" : " of " + clip_in_words(name), is_lost,
                                         why.empty() ? "" : ": ", why));
    // Played slower, any motion is smoother and longer.
    constexpr double most_slowing = 1.1;
    if (then.clip->frame_count() == now->clip->frame_count() && then.clip->fps() > most_slowing * now->clip->fps())
      notes.losses.push_back(
          fmt::format("{} has as many frames as before, at {} fps in place of {}, so its figures cannot be compared",
                      clip_in_words(name), text::figure(now->clip->fps()), text::figure(then.clip->fps())));
  });
  return notes;
}

std::vector<std::vector<FigurePair>> variety_of(const std::vector<const QualityNotes*>& files) {
  constexpr double least_change = 0.2;
  MeanSketches old_means;
  MeanSketches new_means;
  for (const QualityNotes* file : files) {
    for (const QualityNotes::Sketches& each : file->sketches) {
      old_means.add(each.before);
      new_means.add(each.after);
    }
  }
  std::vector<std::vector<FigurePair>> figures(files.size());
  for (std::size_t i = 0; i < files.size(); ++i)
    for (const auto& [clip, before, after] : files[i]->sketches)
      if (old_means.has_others(before))
        figures[i].push_back(
            {clip, "variety", "°", old_means.distance_to(before), new_means.distance_to(after), least_change});
  return figures;
}

}  // namespace animaudit::checks
