#include "oracles/formats/landmarks/tracking.hpp"

#include <algorithm>

namespace animaudit::landmarks {
namespace {

using motion::Vec3;

/// A leap is a step of this many L, or of so many a second if that is more. A hand in jumping jacks is as fast, so a
/// leap must also be abrupt: this many times the step next to it.
constexpr double least_leap = 0.3;
constexpr double least_leap_speed = 6;
constexpr double abruptness = 2.5;
constexpr double longest_spike_seconds = 1.0 / 6;
/// Shoulders that are less far apart across the picture than this many L are seen from the side.
constexpr double least_facing_width = 0.15;

std::size_t frames_in(double seconds, double fps) {
  return static_cast<std::size_t>(std::clamp(std::round(seconds * fps), 1.0, 100.0));
}

double facing_width(const Pose& pose) { return pose[left_shoulder].x - pose[right_shoulder].x; }

/// The frames in which a part was seen, and where it was.
class Trail {
 public:
  Trail(std::span<const Pose> poses, Part part, double size, double fps) : fps_(fps) {
    for (std::size_t frame = 0; frame < poses.size(); ++frame) {
      if (!is_seen(poses[frame][part])) continue;
      frames.push_back(frame);
      places_.push_back(poses[frame][part] * (1 / size));
    }
  }

  double distance(std::size_t a, std::size_t b) const { return length(places_[a] - places_[b]); }
  /// From sighting `to - 1` to sighting `to`; 0 past either end.
  double step(std::size_t to) const { return to > 0 && to < frames.size() ? distance(to - 1, to) : 0; }
  bool leaps(std::size_t to) const {
    const double seconds = static_cast<double>(frames[to] - frames[to - 1]) / fps_;
    return step(to) > std::max(least_leap, least_leap_speed * seconds);
  }

  /// How far the sightings from `first` to `last` stray, if they are a spike; else 0.
  double spike(std::size_t first, std::size_t last) const {
    // The leap out is most of the way to the furthest point.
    constexpr double least_share = 0.7;
    const double out = step(first);
    const double back = step(last + 1);
    if (!leaps(last + 1) || back < abruptness * step(last + 2) ||
        distance(first - 1, last + 1) > std::min(out, back) / 2)
      return 0;
    double furthest = 0;
    for (std::size_t i = first; i <= last; ++i) furthest = std::max(furthest, distance(first - 1, i));
    return out >= least_share * furthest ? furthest : 0;
  }

  std::vector<std::size_t> frames;

 private:
  double fps_;
  std::vector<Vec3> places_;
};

void exchange_sides(Pose& pose) {
  for (const Part part : {left_shoulder, left_elbow, left_wrist, left_finger})
    std::swap(pose[part], pose[on_side(part, right)]);
}

/// Exchanges the elbows and the wrists back, where they trade places without the shoulders and soon trade again.
void mend_swapped_forearms(Poses& poses, double size, double fps) {
  constexpr double longest_seconds = 2;
  constexpr LimbPair below_shoulders{{{left_elbow, right_elbow}, {left_wrist, right_wrist}, {left_wrist, right_wrist}}};
  std::vector<std::size_t> swaps;
  for (std::size_t frame = 1; frame < poses.size(); ++frame)
    if (swapped_movement(poses[frame - 1], poses[frame], below_shoulders) > least_leap * size) swaps.push_back(frame);
  for (std::size_t i = 0; i + 1 < swaps.size(); ++i) {
    if (static_cast<double>(swaps[i + 1] - swaps[i]) > longest_seconds * fps) continue;
    for (std::size_t frame = swaps[i]; frame < swaps[i + 1]; ++frame)
      for (const Part part : {left_elbow, left_wrist, left_finger})
        std::swap(poses[frame][part], poses[frame][on_side(part, right)]);
    ++i;
  }
}

}  // namespace

double centroid_jump(Points before, Points after) {
  Vec3 sum;
  double count = 0;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (!is_seen(before[i]) || !is_seen(after[i])) continue;
    sum = sum + (after[i] - before[i]);
    ++count;
  }
  return count > 0 ? length(sum) / count : 0;
}

double swapped_movement(Points before, Points after, const LimbPair& limbs) {
  double as_given = 0;
  double exchanged = 0;
  double count = 0;
  for (const auto& [one, other] : limbs) {
    const double kept = length(after[one] - before[one]) + length(after[other] - before[other]);
    if (std::isnan(kept)) continue;
    as_given += kept;
    exchanged += length(after[one] - before[other]) + length(after[other] - before[one]);
    count += 2;
  }
  return exchanged < as_given / 2 ? as_given / count : 0;
}

std::vector<Spike> spikes_of(std::span<const Pose> poses, Part part, double size, double fps) {
  const Trail trail(poses, part, size, fps);
  const std::size_t longest = frames_in(longest_spike_seconds, fps);
  std::vector<Spike> spikes;
  std::size_t came_back = 0;
  for (std::size_t first = 1; first + 1 < trail.frames.size(); ++first) {
    const double step_before = first - 1 == came_back ? 0 : trail.step(first - 1);
    if (!trail.leaps(first) || trail.step(first) < abruptness * step_before) continue;
    for (std::size_t last = first; last < first + longest && last + 1 < trail.frames.size(); ++last) {
      const double distance = trail.spike(first, last);
      if (distance == 0) continue;
      spikes.push_back({{trail.frames[first], trail.frames[last]}, distance});
      first = came_back = last + 1;
      break;
    }
  }
  // A webcam that runs slower than is assumed shows a real wave as leaps. Those last several frames, and come again and
  // again.
  constexpr std::size_t fewest_repeats = 3;
  const auto is_long = [&](const Spike& spike) {
    return spike.frames.count() > frames_in(longest_spike_seconds / 3, fps);
  };
  if (static_cast<std::size_t>(std::count_if(spikes.begin(), spikes.end(), is_long)) >= fewest_repeats)
    std::erase_if(spikes, is_long);
  return spikes;
}

std::size_t false_start(std::span<const Pose> poses, double size, double fps) {
  constexpr double least_step = 0.1;
  constexpr double calm_share = 0.25;
  constexpr double longest_hold_seconds = 1;
  constexpr double least_drop = 0.5;
  const std::size_t window = frames_in(longest_spike_seconds, fps);
  std::vector<double> steps;
  for (std::size_t frame = 1; frame < std::min(poses.size(), frames_in(longest_hold_seconds, fps) + 2 * window + 2);
       ++frame) {
    double& furthest = steps.emplace_back(0);
    for (const Part part : {left_shoulder, right_shoulder, left_wrist, right_wrist})
      furthest = std::fmax(furthest, length(poses[frame][part] - poses[frame - 1][part]) / size);
  }
  if (steps.size() <= 2 * window) return 0;
  const double calm = median_of(std::span(steps).subspan(window, std::min(2 * window, steps.size() - window)));
  const double leap = std::max({least_step, least_leap_speed / fps, calm / calm_share});
  const auto first = static_cast<std::size_t>(
      std::find_if(steps.begin(), steps.end(), [&](double step) { return step > leap; }) - steps.begin());
  std::size_t end = first;
  while (end < std::min(steps.size(), first + window) && steps[end] > leap) ++end;
  if (first == 0 || first == steps.size()) return first == 0 ? end : 0;
  // After a held pose, a leap may be the gesture itself. It is not if a wrist drops at once, and stays down.
  const auto drops = [&](Part wrist) {
    const auto fall = [&](std::size_t frame) { return (poses[frame][wrist].y - poses[first][wrist].y) / size; };
    return fall(first + 1) > least_drop && fall(std::min(first + window + 1, poses.size() - 1)) > least_drop;
  };
  const bool was_held = std::all_of(steps.begin(), steps.begin() + static_cast<std::ptrdiff_t>(first),
                                    [&](double step) { return step < least_step / 2; });
  return was_held && end == first + 1 && (drops(left_wrist) || drops(right_wrist)) ? end : 0;
}

bool is_flipped(std::span<const Pose> poses, double size) {
  return median_of(over(poses, facing_width)) < -least_facing_width * size;
}

Poses cleaned(Poses poses, double size, double fps) {
  // Seen from the side, the shoulders say nothing, and the sides stay as the rest of the take has them.
  const bool is_mostly_flipped = is_flipped(poses, size);
  for (Pose& pose : poses)
    if (std::abs(facing_width(pose)) > least_facing_width * size ? facing_width(pose) < 0 : is_mostly_flipped)
      exchange_sides(pose);
  mend_swapped_forearms(poses, size, fps);
  std::fill_n(poses.begin(), false_start(poses, size, fps), unseen_pose());
  for (std::size_t part = 0; part < part_count; ++part)
    for (const Spike& spike : spikes_of(poses, static_cast<Part>(part), size, fps))
      for (std::size_t frame = spike.frames.first; frame <= spike.frames.last; ++frame)
        poses[frame][part] = {unseen, unseen, unseen};
  return poses;
}

}  // namespace animaudit::landmarks
