#include "checks/quality/pairs.hpp"

#include <algorithm>
#include <map>

#include "oracles/io/number.hpp"
#include "oracles/model/motion/amounts.hpp"
#include "oracles/model/motion/figures.hpp"

namespace animaudit::checks {
namespace {

struct MeasuredClip {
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
      all[view.clip].clip = static_cast<const motion::Clip*>(view.data);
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

QualityNotes QualityNotes::of(const Views& before, const Views& after) {
  QualityNotes notes;
  for_each_old_clip(before, after, [&](const std::string& name, const MeasuredClip& then, const MeasuredClip* now) {
    if (now == nullptr) return notes.losses.push_back({name});
    notes.sketches.push_back({name, motion::sketch_of(*then.clip), motion::sketch_of(*now->clip)});
    Loss loss{.clip = name, .reason = then.clip->footing().footing ? now->clip->footing().why_not : ""};
    const Metrics figures = now->figures();
    for (const Metric& figure : then.figures())
      if (figure_named(figures, figure.name) == nullptr) loss.figures.push_back(figure.name);
    if (!loss.figures.empty()) notes.losses.push_back(std::move(loss));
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
