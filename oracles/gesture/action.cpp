#include "oracles/gesture/action.hpp"

#include <algorithm>
#include <cmath>

#include "oracles/formats/landmarks/tracking.hpp"
#include "oracles/gesture/signal.hpp"

namespace animaudit::gesture {
namespace {

using namespace landmarks;
using motion::Vec3;

constexpr double shortest_rest_seconds = 1;

/// How far the hands, the head or the shoulders are from where they begin, in arm lengths. Empty if a hand begins up.
Signal departures_of(const Poses& poses, double size, double fps) {
  constexpr double highest_resting_hand = 0.35;
  constexpr double steadying_seconds = 0.2;
  const auto opening = std::span(poses).first(std::min(poses.size(), static_cast<std::size_t>(fps / 2) + 1));
  Signal departures(poses.size());
  for (const Part part : {left_wrist, right_wrist, nose, left_shoulder, right_shoulder}) {
    const bool is_hand = part == left_wrist || part == right_wrist;
    const auto place = [&](const Pose& pose) { return pose[part] * (1 / size); };
    const auto usual = [&](auto of) {
      return Vec3{median_of(over(opening, [&](const Pose& pose) { return of(pose).x; })),
                  median_of(over(opening, [&](const Pose& pose) { return of(pose).y; })), 0};
    };
    const Vec3 shoulder =
        usual([&](const Pose& pose) { return pose[part == left_wrist ? left_shoulder : right_shoulder] * (1 / size); });
    Vec3 start = usual(place);
    // A hand that is out of the picture hangs.
    if (is_hand && !is_seen(start)) start = shoulder + Vec3{0, 1, 0};
    if (is_hand && start.y - shoulder.y < highest_resting_hand) return {};
    const Signal distances = over(poses, [&](const Pose& pose) {
      const double distance = length(place(pose) - start);
      return std::isnan(distance) ? 0 : distance;
    });
    const Signal steady = moving_mean(distances, steadying_seconds * fps);
    for (std::size_t frame = 0; frame < poses.size(); ++frame)
      departures[frame] = std::max(departures[frame], steady[frame]);
  }
  return departures;
}

/// How many frames at the start can go.
std::size_t resting_frames(const Poses& poses, double size, double fps) {
  constexpr double clear_share = 0.25;
  constexpr double least_clear = 0.03;
  constexpr double longest_run_up_seconds = 0.6;
  constexpr double margin_seconds = 0.2;
  const Signal departures = departures_of(poses, size, fps);
  const double clear = std::max(least_clear, clear_share * peak_of(departures));
  auto first = static_cast<std::size_t>(std::ranges::find_if(departures, [&](double each) { return each > clear; }) -
                                        departures.begin());
  if (first == departures.size()) return 0;
  for (double back = 0; first > 0 && back < longest_run_up_seconds * fps && departures[first - 1] < departures[first];
       ++back)
    --first;
  const auto frames = static_cast<double>(first);
  return frames < shortest_rest_seconds * fps ? 0 : static_cast<std::size_t>(frames - margin_seconds * fps);
}

}  // namespace

FrameRange action_of(const Take& take) {
  const FrameRange whole{0, take.poses.size() - 1};
  if (!(take.size > 0)) return whole;
  Poses poses = cleaned(take.poses, take.size, take.fps);
  const std::size_t lead = resting_frames(poses, take.size, take.fps);
  std::ranges::reverse(poses);
  const std::size_t tail = resting_frames(poses, take.size, take.fps);
  return lead + tail < whole.last ? FrameRange{lead, whole.last - tail} : whole;
}

}  // namespace animaudit::gesture
