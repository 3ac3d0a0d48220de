// What the page needs to play a take's landmarks.

#include "oracles/formats/landmarks/take.hpp"
#include "oracles/io/json.hpp"
#include "reports/playback/playback.hpp"
#include "reports/playback/timeline.hpp"

// A landmark file, as the page plays keypoints.
namespace animaudit::reports {

void add_take(const PlaybackInput& input, Json& out) {
  using namespace landmarks;
  constexpr std::size_t most_frames = 10'000;
  const Take* take = find_view<Take>(input.views);
  if (take == nullptr) return;
  std::vector<const checks::Finding*> findings;
  findings.reserve(input.entry.outcome.findings.size());
  for (const checks::Finding& finding : input.entry.outcome.findings) findings.push_back(&finding);
  const std::vector<std::size_t> kept = frames_to_show(take->frames.size(), most_frames, findings);

  Json names = Json::array();
  std::array<std::optional<std::size_t>, part_count> point_of;
  for (std::size_t part = 0; part < part_count; ++part) {
    names.push_back(name_of(static_cast<Part>(part)));
    point_of[part] = take->point_of(static_cast<Part>(part));
  }
  const auto keypoint = [&](std::size_t frame, std::size_t part) {
    return point_of[part] && !take->frames[frame].empty() ? take->frames[frame][*point_of[part]] : Keypoint{};
  };
  std::vector<float> points;
  for (const std::size_t frame : kept)
    for (std::size_t part = 0; part < part_count; ++part) {
      const Keypoint point = keypoint(frame, part);
      points.insert(points.end(),
                    {point.is_evidence() ? point.x : NAN, point.is_evidence() ? point.y : NAN, point.confidence});
    }
  Json bones =
      Json::array({{left_shoulder, right_shoulder}, {left_hip, right_hip}, {neck, head}, {upper_lip, lower_lip}});
  for (const Side side : both_sides) {
    bones.push_back({nose, on_side(left_eye, side)});
    for (const auto& [from, to] : {std::pair(left_eye, left_ear),
                                   {left_shoulder, left_elbow},
                                   {left_elbow, left_wrist},
                                   {left_shoulder, left_hip},
                                   {left_hip, left_knee},
                                   {left_knee, left_ankle}})
      bones.push_back({on_side(from, side), on_side(to, side)});
  }
  Json series = Json::array();
  for (const Part part : {left_wrist, right_wrist})
    series.push_back({{"name", name_of(part)}, {"values", packed_over(kept, [&](std::size_t frame) {
                                                  return keypoint(frame, part).confidence;
                                                })}});
  const Json plot{{"title", "confidence"},
                  {"unit", ""},
                  {"limit", least_confidence},
                  {"findings", Json::array()},
                  {"series", series}};
  const Json people = lane_of("people", kept, [&](std::size_t i) {
    return take->people[kept[i]] == 0 ? "empty" : std::to_string(take->people[kept[i]]);
  });
  Json plots = plots_of_findings(findings, kept);
  plots.push_back(plot);
  out["keypoints"] = {{"frames", kept},
                      {"count", take->frames.size()},
                      {"fps", take->fps},
                      {"names", names},
                      {"bones", bones},
                      {"points", packed_floats(points)},
                      {"lanes", Json::array({people})},
                      {"plots", plots}};
}

}  // namespace animaudit::reports
