#include "reports/playback/timeline.hpp"

#include "oracles/io/json.hpp"
#include "oracles/model/motion/compare.hpp"
#include "oracles/model/skin/deformed.hpp"

namespace animaudit::reports {
namespace {

using Measure = std::function<double(std::size_t frame)>;

struct Measured {
  std::string title;
  std::string unit;
  Measure value;
};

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
  for (const auto& [title, figure] : {std::pair("edge stretch, 99th percentile", &skin::Figures::stretch_p99),
                                      {"volume", &skin::Figures::volume},
                                      {"collapse", &skin::Figures::collapse}}) {
    if (figure == &skin::Figures::volume && !body.is_closed) continue;
    Json plot{{"title", title}, {"unit", "of bind"}, {"findings", Json::array()}};
    for (std::size_t binding = 0; binding < both.size(); ++binding) {
      std::vector<float> values;
      for (const skin::Figures& each : both[binding]) values.push_back(static_cast<float>(each.*figure));
      plot["series"].push_back({{"name", binding == 0 ? "LBS" : "one-hot"}, {"values", packed_floats(values)}});
    }
    plots.push_back(std::move(plot));
  }
}

Measured largest_error(const motion::Clip& clip, const motion::Clip& old) {
  std::vector<double> largest(clip.frame_count(), NAN);
  for (std::size_t j = 0; j < clip.joints().size(); ++j) {
    const std::vector<double> moves = motion::differences_of(old, clip, j, false);
    for (std::size_t frame = 0; frame < moves.size(); ++frame) largest[frame] = std::fmax(largest[frame], moves[frame]);
  }
  return {"largest distance from old to new", "S", [largest](std::size_t frame) { return largest[frame]; }};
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

Json plots_of_findings(std::span<const checks::Finding* const> findings, std::span<const std::size_t> frames) {
  Json plots = Json::array();
  std::map<std::pair<const checks::Evidence*, std::optional<double>>, std::size_t> places;
  for (const checks::Finding* finding : findings) {
    const checks::Evidence* evidence = finding->evidence.get();
    if (evidence == nullptr || evidence->series.size() < 2) continue;
    const auto [place, is_new] = places.try_emplace({evidence, finding->limit}, plots.size());
    if (is_new) {
      const std::string values = packed_over(
          frames, [&](std::size_t frame) { return frame < evidence->series.size() ? evidence->series[frame] : NAN; });
      plots.push_back({{"title", evidence->title},
                       {"unit", finding->unit},
                       {"series", Json::array({{{"name", "measured"}, {"values", values}}})}});
      if (finding->limit) plots.back()["limit"] = *finding->limit;
    }
    plots[place->second]["findings"].push_back(finding->fingerprint);
  }
  return plots;
}

Json plots_of(const ShownClip& shown) {
  Json plots = plots_of_findings(shown.findings, shown.frames);
  if (shown.clip == nullptr || shown.clip->frame_count() < 2) return plots;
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
