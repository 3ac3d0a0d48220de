// What the page needs to play an OpenPose directory's people.

#include "oracles/formats/openpose/frames.hpp"
#include "oracles/io/json.hpp"
#include "reports/playback/playback.hpp"
#include "reports/playback/timeline.hpp"

namespace animaudit::reports {

void add_keypoints(const PlaybackInput& input, Json& out) {
  constexpr std::size_t most_frames = 10'000;
  const auto* directory = find_view<openpose::Directory>(input.views);
  if (directory == nullptr || directory->frames.empty()) return;
  // Findings go by frame number, and the choice of frames by position.
  std::vector<checks::Finding> by_position;
  for (const checks::Finding& finding : input.entry.outcome.findings) {
    if (!finding.frames) continue;
    const auto at =
        std::partition_point(directory->frames.begin(), directory->frames.end(),
                             [&](const openpose::Frame& frame) { return frame.number < finding.frames->first; });
    by_position.push_back(
        {.frames = finding.frames, .worst_frame = static_cast<std::size_t>(at - directory->frames.begin())});
  }
  std::vector<const checks::Finding*> findings;
  findings.reserve(by_position.size());
  for (const checks::Finding& finding : by_position) findings.push_back(&finding);
  const std::vector<std::size_t> kept = frames_to_show(directory->frames.size(), most_frames, findings);

  std::vector<std::size_t> labels;
  std::vector<float> points;
  std::vector<float> confidence;
  for (const std::size_t i : kept) {
    labels.push_back(directory->label(i));
    for (std::size_t part = 0; part < openpose::body_parts; ++part) {
      const openpose::Keypoint point = directory->frames[i].person[part];
      points.insert(points.end(), {point.is_seen() ? point.x : NAN, point.is_seen() ? point.y : NAN, point.confidence});
    }
    const openpose::Frame& frame = directory->frames[i];
    confidence.push_back(frame.body_points > 0 ? static_cast<float>(openpose::mean_confidence(frame.person)) : NAN);
  }
  Json people = lane_of("people", labels, [&](std::size_t i) -> std::string {
    const openpose::Frame& frame = directory->frames[kept[i]];
    return !frame.syntax_error.empty() ? "unreadable" : frame.people == 0 ? "empty" : std::to_string(frame.people);
  });
  for (const auto& [first, last] : directory->missing()) people["runs"].push_back({first, last, "gap"});
  Json names = Json::array();
  for (std::size_t part = 0; part < openpose::body_parts; ++part) names.push_back(openpose::part_name(part));
  const Json plot{{"title", "mean confidence of the detected points"},
                  {"unit", ""},
                  {"findings", Json::array()},
                  {"series", Json::array({{{"name", "confidence"}, {"values", packed_floats(confidence)}}})}};
  findings.clear();
  for (const checks::Finding& finding : input.entry.outcome.findings) findings.push_back(&finding);
  Json plots = plots_of_findings(findings, kept);
  plots.push_back(plot);
  out["keypoints"] = {{"frames", labels},
                      {"count", directory->frames.size()},
                      {"names", names},
                      {"points", packed_floats(points)},
                      {"lanes", Json::array({people})},
                      {"plots", plots}};
}

}  // namespace animaudit::reports
