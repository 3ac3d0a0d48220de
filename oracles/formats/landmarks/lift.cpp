#include "oracles/formats/landmarks/lift.hpp"

#include <algorithm>

namespace animaudit::landmarks {
namespace {

using motion::Vec3;

constexpr double whole_turn = 360;
/// An arm goes from across the body, past hanging and out, to beyond overhead: half a turn either side of this.
constexpr double middle_lift = 45;
/// Shares of the reach. A shorter line has no direction, and a longer one is a straight arm.
constexpr double shortest_line = 0.6;
constexpr double straight_line = 0.75;

/// Whether a run of short lines is played across the body. To get there from a lifted, outward arm, the arm must first
/// swing down, so a hand that only visits the chest from there stays outwards.
bool lies_inwards(const std::vector<Vec3>& lines, FrameRange run, double outwards, double fps) {
  constexpr double inwards = -0.15;
  constexpr double far_inwards = -0.25;
  constexpr double low = 0.35;
  constexpr double longest_visit_seconds = 1.5;
  std::vector<double> ends;
  bool must_swing_down = false;
  for (const std::size_t frame : {run.first - 1, run.last + 1}) {
    if (frame >= lines.size()) continue;
    ends.push_back(lines[frame].x * outwards);
    must_swing_down |= ends.back() > 0 && lines[frame].y < low;
  }
  std::vector<double> own;
  for (std::size_t frame = run.first; frame <= run.last; ++frame) own.push_back(lines[frame].x * outwards);
  const bool is_worth_it = !must_swing_down || static_cast<double>(run.count()) > longest_visit_seconds * fps;
  return percentile_of(ends, 100) < inwards || (median_of(own) < far_inwards && is_worth_it);
}

/// Pushes each line that is too short sideways until it is long enough.
void lengthen(std::vector<Vec3>& lines, Side side, double fps) {
  const double outwards = side == left ? 1 : -1;
  const auto is_short = [&](std::size_t frame) { return std::hypot(lines[frame].x, lines[frame].y) < shortest_line; };
  const auto is_short_or_unseen = [&](std::size_t frame) { return is_short(frame) || !is_seen(lines[frame]); };
  for (const FrameRange& run : runs_where(0, lines.size(), is_short_or_unseen)) {
    const double sign = lies_inwards(lines, run, outwards, fps) ? -outwards : outwards;
    for (std::size_t frame = run.first; frame <= run.last; ++frame)
      if (is_short(frame))
        lines[frame].x = sign * std::sqrt(shortest_line * shortest_line - lines[frame].y * lines[frame].y);
  }
}

/// Frames between which the angle surely went the short way round.
struct Stretch {
  std::vector<std::size_t> frames;
  /// For each of three choices of whole turns: the least cost of all up to here, and the choice before that gave it.
  std::array<double, 3> costs{};
  std::array<std::size_t, 3> earlier{};
};

double turns_of(std::size_t choice) { return whole_turn * (static_cast<double>(choice) - 1); }

/// Unwraps the angles within each stretch, and brings each stretch near the middle.
std::vector<Stretch> stretches_of(const std::vector<Vec3>& lines, std::vector<double>& lifts, double fps) {
  constexpr double largest_sure_step = 60;
  constexpr double longest_sure_gap = 0.1;
  const auto is_straight = [&](std::size_t frame) {
    return std::hypot(lines[frame].x, lines[frame].y) > straight_line;
  };
  std::vector<Stretch> stretches;
  for (std::size_t frame = 0, last = 0; frame < lifts.size(); ++frame) {
    if (std::isnan(lifts[frame])) continue;
    const double step = std::remainder(lifts[frame] - lifts[last], whole_turn);
    const bool is_sure = !stretches.empty() && is_straight(last) && is_straight(frame) &&
                         std::abs(step) < largest_sure_step &&
                         static_cast<double>(frame - last - 1) < longest_sure_gap * fps;
    if (is_sure) {
      lifts[frame] = lifts[last] + step;
    } else {
      lifts[frame] = middle_lift + std::remainder(lifts[frame] - middle_lift, whole_turn);
      stretches.emplace_back();
    }
    stretches.back().frames.push_back(frame);
    last = frame;
  }
  return stretches;
}

/// Adds whole turns to each stretch, so that the jumps between them and the time spent where no arm can be are least.
void choose_turns(std::vector<Stretch> stretches, std::vector<double>& lifts, double fps) {
  // By this weight, an arm that hangs a whole turn from rest is brought back within a third of a second.
  constexpr double cost_per_degree_second = 8;
  const Stretch* before = nullptr;
  for (Stretch& stretch : stretches) {
    for (std::size_t choice = 0; choice < stretch.costs.size(); ++choice) {
      double& cost = stretch.costs[choice] = before != nullptr ? HUGE_VAL : 0;
      for (std::size_t earlier = 0; before != nullptr && earlier < before->costs.size(); ++earlier) {
        const double jump =
            lifts[stretch.frames.front()] + turns_of(choice) - lifts[before->frames.back()] - turns_of(earlier);
        if (const double total = before->costs[earlier] + std::abs(jump); total < cost) {
          cost = total;
          stretch.earlier[choice] = earlier;
        }
      }
      // Only where a stretch begins counts in full, so that a straight arm may go on to make whole turns.
      const auto excess = [&](std::size_t frame) {
        return std::max(0.0, std::abs(lifts[frame] + turns_of(choice) - middle_lift) - whole_turn / 2);
      };
      for (const std::size_t frame : stretch.frames)
        cost += cost_per_degree_second / fps * std::min(excess(frame), excess(stretch.frames.front()));
    }
    before = &stretch;
  }
  if (before == nullptr) return;
  auto choice =
      static_cast<std::size_t>(std::min_element(before->costs.begin(), before->costs.end()) - before->costs.begin());
  for (auto stretch = stretches.rbegin(); stretch != stretches.rend(); ++stretch) {
    for (const std::size_t frame : stretch->frames) lifts[frame] += turns_of(choice);
    choice = stretch->earlier[choice];
  }
}

}  // namespace

double lift_of(Vec3 line, Side side) {
  return std::atan2(side == left ? line.x : -line.x, line.y) / motion::radians_per_degree;
}

std::vector<double> lift_over_time(std::span<const Pose> poses, Part from, Part to, Side side, double reach,
                                   double fps) {
  std::vector<Vec3> lines;
  lines.reserve(poses.size());
  for (const Pose& pose : poses) lines.push_back((pose[to] - pose[from]) * (1 / reach));
  lengthen(lines, side, fps);
  std::vector<double> lifts;
  lifts.reserve(lines.size());
  for (const Vec3 line : lines) lifts.push_back(lift_of(line, side));
  choose_turns(stretches_of(lines, lifts, fps), lifts, fps);
  return lifts;
}

std::vector<double> with_waving(std::vector<double> lifts, std::span<const Pose> poses, Side side, double reach,
                                double fps) {
  // A forearm that swings 35° each way moves the hand by 0.29 of the arm, and then swings the whole arm by about 17°.
  constexpr double degrees_per_reach = 60;
  constexpr double cycle_seconds = 0.6;
  constexpr double fade = 0.15;
  constexpr double clearly_more = 1.75;

  const auto line = [&](std::size_t frame) {
    return (poses[frame][on_side(left_wrist, side)] - poses[frame][on_side(left_shoulder, side)]) * (1 / reach);
  };
  const auto shortness = [&](std::size_t frame) {
    return (shortest_line - std::hypot(line(frame).x, line(frame).y)) / fade;
  };
  const auto half_cycle = static_cast<std::size_t>(std::clamp(cycle_seconds * fps / 2, 1.0, 100.0));
  for (const FrameRange& run : runs_where(0, lifts.size(), [&](std::size_t frame) { return shortness(frame) > 0; })) {
    if (run.count() <= 2 * half_cycle) continue;
    std::vector<double> swings;
    double rise_with_swing = 0;
    double across = 0;
    double up_and_down = 0;
    for (std::size_t frame = run.first; frame <= run.last; ++frame) {
      // The window shrinks at the run's ends, so that a hand that only passes by is no wave.
      const std::size_t span = std::min({half_cycle, frame - run.first, run.last - frame});
      Vec3 off_centre = line(frame);
      for (std::size_t near = frame - span; near <= frame + span; ++near)
        off_centre = off_centre - line(near) * (1 / static_cast<double>(2 * span + 1));
      swings.push_back(std::min(1.0, shortness(frame)) * degrees_per_reach * off_centre.x);
      rise_with_swing -= swings.back() * off_centre.y;
      across += std::abs(off_centre.x);
      up_and_down += std::abs(off_centre.y);
    }
    // A hand that moves up and down as much shows by its height already.
    if (across < clearly_more * up_and_down) continue;
    // The swing lifts the arm on the side where the hand rises anyway, so that the two never cancel.
    for (std::size_t frame = run.first; frame <= run.last; ++frame)
      lifts[frame] += std::copysign(1.0, rise_with_swing * std::sin(lifts[frame] * motion::radians_per_degree)) *
                      swings[frame - run.first];
  }
  return lifts;
}

double start_of(std::span<const double> values) {
  std::vector<double> first;
  for (const double value : values)
    if (std::isfinite(value) && first.size() < rest_frames) first.push_back(value);
  return median_of(first);
}

Rest rest_of(std::span<const double> angles, double natural, double margin) {
  Rest rest{.value = start_of(angles), .start = start_of(angles)};
  std::vector<double> distances;
  for (const double angle : angles) distances.push_back(std::abs(angle - natural));
  // A percentile, so that a frame or two that pass by the natural value are not taken for rest.
  const double nearest = percentile_of(distances, 5);
  const double at_start = std::abs(rest.start - natural);
  if (!(at_start > nearest + margin || at_start > 1.5 * margin)) return rest;
  std::vector<double> resting;
  for (std::size_t frame = 0; frame < angles.size() && nearest < margin; ++frame) {
    if (!(distances[frame] <= nearest + margin / 6)) continue;
    rest.frames.push_back(frame);
    resting.push_back(angles[frame]);
  }
  // An arm that only passes near hanging does not rest there.
  rest.value = resting.empty() ? natural : std::clamp(median_of(resting), natural - margin / 3, natural + margin / 3);
  return rest;
}

Rest rest_of_arm(std::span<const double> lifts, FrameRange kept) {
  constexpr double margin = 30;
  Rest rest = rest_of(lifts.subspan(kept.first, kept.count()), hanging_lift, margin);
  for (std::size_t& frame : rest.frames) frame += kept.first;
  Rest untrimmed = rest_of(lifts, hanging_lift, margin);
  if (std::isnan(rest.start) ||
      !(std::abs(untrimmed.value - hanging_lift) + margin / 3 < std::abs(rest.value - hanging_lift)))
    return rest;
  if (untrimmed.is_start()) untrimmed.frames = {0};
  untrimmed.start = rest.start;
  return untrimmed;
}

}  // namespace animaudit::landmarks
