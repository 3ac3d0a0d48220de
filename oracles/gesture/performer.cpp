#include "oracles/gesture/performer.hpp"

#include <algorithm>
#include <cmath>

#include "oracles/formats/landmarks/lift.hpp"
#include "oracles/gesture/face.hpp"

namespace animaudit::gesture {

using namespace landmarks;
using motion::Vec3;

namespace {

std::size_t count_seen(std::span<const double> values) {
  return static_cast<std::size_t>(std::count_if(values.begin(), values.end(), [](double v) { return !std::isnan(v); }));
}

Signal combined(Signal values, const Signal& other, double factor) {
  for (std::size_t i = 0; i < values.size(); ++i) values[i] += factor * other[i];
  return values;
}

/// What to play where a wrist is lost for long: the upper arm if that is seen, and else an arm at rest. A wrist that
/// left overhead and came back there was above the picture, and its gap is left to be bridged.
Signal guesses_for(const Signal& turns, const Signal& upper_arm, double fps) {
  constexpr double shortest_gap_seconds = 0.75;
  constexpr double easing_seconds = 0.25;
  constexpr double overhead = 130;
  Signal guesses(turns.size(), unseen);
  for (const FrameRange& gap : runs_where(0, turns.size(), [&](std::size_t i) { return std::isnan(turns[i]); })) {
    const bool has_before = gap.first > 0;
    const bool has_after = gap.last + 1 < turns.size();
    if (static_cast<double>(gap.count()) < shortest_gap_seconds * fps ||
        (has_before && has_after && std::min(std::abs(turns[gap.first - 1]), std::abs(turns[gap.last + 1])) > overhead))
      continue;
    const auto easing = static_cast<std::size_t>(easing_seconds * fps);
    const bool has_upper_arm = 2 * count_seen(std::span(upper_arm).subspan(gap.first, gap.count())) > gap.count();
    for (std::size_t i = gap.first + (has_before ? easing : 0); i + (has_after ? easing : 0) <= gap.last; ++i)
      guesses[i] = has_upper_arm ? upper_arm[i] : 0;
  }
  return guesses;
}

/// Measures over the whole take, since the rest that a user sets may lie outside the trim, and gives what is kept.
class PerformerMeasure {
 public:
  explicit PerformerMeasure(const FrontView& view)
      : view_(view),
        poses_(view.poses),
        size_(body_size(std::span(poses_).subspan(view.kept.first, view.kept.count()))) {
    for (std::size_t frame = 0; view.rest && frame < poses_.size(); ++frame)
      if (frame >= view.rest->first && frame <= view.rest->last) rest_frames_.push_back(frame);
  }

  Segment run() && {
    segment_.channels["body.rotation"] = tilt_from_rest(tilt_of(right_shoulder, left_shoulder, 0));
    body_tilt_ = without_gaps(segment_.channels["body.rotation"]);
    Signal head_tilt = tilt_of(right_eye, left_eye, 0);
    if (count_seen(head_tilt) == 0) head_tilt = tilt_of(right_ear, left_ear, 0);
    if (count_seen(head_tilt) == 0) head_tilt = tilt_of(neck, head, -90);
    segment_.channels["head.rotation"] = combined(tilt_from_rest(head_tilt), body_tilt_, -1);
    for (const Side side : both_sides) add_arm(side);
    add_root();
    for (auto& [channel, values] : face_channels(poses_, size_, [&](const Signal& all) { return at_rest(all); }))
      segment_.channels[channel] = kept_copy(values);
    std::erase_if(segment_.channels, [](const auto& channel) { return count_seen(channel.second) == 0; });
    return std::move(segment_);
  }

 private:
  std::span<const double> kept(const Signal& all) const {
    return std::span(all).subspan(view_.kept.first, view_.kept.count());
  }
  Signal kept_copy(const Signal& all) const { return {kept(all).begin(), kept(all).end()}; }

  Signal kept_less(const Signal& all, double rest, double sign = 1) const {
    Signal values = kept_copy(all);
    for (double& value : values) value = sign * (value - rest);
    return values;
  }

  /// In the frames that were set or found as rest, or else at the start.
  double at_rest(const Signal& all) const {
    Signal resting;
    for (const std::size_t frame : rest_frames_) resting.push_back(all[frame]);
    if (count_seen(resting) > 0) return median_of(resting);
    return starts_at_rest_ ? start_of(kept(all)) : median_of(kept(all));
  }

  /// Clockwise from `upright`, whichever way the line points. One that is seen nearly end-on has no tilt.
  Signal tilt_of(Part from, Part to, double upright) const {
    constexpr double least_share = 0.5;
    constexpr double least_shoulder_width = 0.2;
    const double whole =
        percentile_of(over(poses_, [&](const Pose& pose) { return length(pose[to] - pose[from]); }), 75);
    const double least = std::max(least_share * whole, to == left_shoulder ? least_shoulder_width * size_ : 0);
    return over(poses_, [&](const Pose& pose) {
      const Vec3 line = pose[to] - pose[from];
      const double angle = std::atan2(line.y, line.x) / motion::radians_per_degree;
      return std::hypot(line.x, line.y) > least ? std::remainder(angle - upright, 180) : unseen;
    });
  }

  /// A take that begins in the middle of a sway is more upright on the whole than at its start.
  Signal tilt_from_rest(const Signal& tilts) const {
    constexpr double margin = 4;
    const double start = at_rest(tilts);
    const double usual = median_of(kept(tilts));
    return kept_less(tilts, !view_.rest && std::abs(start) > std::abs(usual) + margin ? usual : start);
  }

  /// How long the line between two parts is on the picture, as a share of `reach`.
  Signal extension_of(Part from, Part to, double reach) const {
    return over(poses_, [&](const Pose& pose) {
      return std::hypot(pose[to].x - pose[from].x, pose[to].y - pose[from].y) / reach;
    });
  }

  /// A hand that starts on the hip or at the belly is near enough to rest, but does not show where a straight arm
  /// hangs.
  double lift_at_rest(const Signal& lifts, const Signal& extensions) const {
    constexpr double straight = 0.85;
    if (view_.rest) return at_rest(lifts);
    const double rest = rest_of_arm(lifts, view_.kept).value;
    return start_of(kept(extensions)) < straight ? std::clamp(rest, 0.0, 2 * hanging_lift) : rest;
  }

  void add_arm(Side side) {
    const std::string role = "arm_" + name_of(side);
    const Part shoulder = on_side(left_shoulder, side);
    const Part elbow = on_side(left_elbow, side);
    const Part wrist = on_side(left_wrist, side);
    const double clockwise = side == left ? -1 : 1;
    const auto turns_of = [&](const Signal& lifts, const Signal& extensions) {
      return combined(kept_less(lifts, lift_at_rest(lifts, extensions), clockwise), body_tilt_, -1);
    };
    const Signal whole = lift_over_time(poses_, shoulder, wrist, side, size_, view_.fps);
    const Signal upper = lift_over_time(poses_, shoulder, elbow, side, size_ / 2, view_.fps);
    const Signal upper_turns = turns_of(upper, extension_of(shoulder, elbow, size_ / 2));
    const Signal reaches = extension_of(shoulder, wrist, size_);
    const Signal& turns = segment_.channels[role + ".rotation"] =
        turns_of(with_waving(whole, poses_, side, size_, view_.fps), reaches);
    segment_.guesses[role + ".rotation"] = guesses_for(turns, upper_turns, view_.fps);
    if (const Rest rest = rest_of_arm(whole, view_.kept); !view_.rest && count_seen(turns) > 0 && !rest.is_start()) {
      starts_at_rest_ = false;
      rest_frames_.insert(rest_frames_.end(), rest.frames.begin(), rest.frames.end());
    }
    if (view_.has_depth) add_reach(role, side, whole, reaches);

    const Signal bends = combined(lift_over_time(poses_, elbow, wrist, side, size_ / 2, view_.fps), upper, -1);
    if (2 * count_seen(kept(bends)) <= count_seen(turns)) return;
    constexpr double bend_margin = 20;
    const double straight = view_.rest ? at_rest(bends) : rest_of(kept(bends), 0, bend_margin).value;
    const Signal still(turns.size(), unseen);
    for (const auto& [channel, values] :
         {std::pair("upper_" + role + ".rotation", upper_turns),
          std::pair("fore" + role + ".rotation", kept_less(bends, straight, clockwise))}) {
      segment_.channels[channel] = values;
      segment_.guesses[channel] = guesses_for(values, still, view_.fps);
    }
  }

  /// What the arm's rotation does not give of the wrist's travel: how far it draws in or reaches out along the arm.
  /// A rigid arm can only slide to show that, so it slides no further than stays hidden at the shoulder.
  void add_reach(const std::string& role, Side side, const Signal& lifts, const Signal& reaches) {
    constexpr double furthest_in = -0.12;
    constexpr double furthest_out = 0.04;
    const Signal slides = kept_less(reaches, at_rest(reaches));
    for (std::size_t i = 0; i < slides.size(); ++i) {
      const double slide = std::clamp(slides[i], furthest_in, furthest_out);
      const double lift = kept(lifts)[i] * motion::radians_per_degree;
      segment_.channels[role + ".x"].push_back(slide * std::sin(lift) * (side == left ? 1 : -1));
      segment_.channels[role + ".y"].push_back(slide * std::cos(lift));
    }
  }

  void add_root() {
    const double measured_arm = arm_length(std::span(poses_).subspan(view_.kept.first, view_.kept.count()));
    const double arm = measured_arm > 0 ? measured_arm : size_;
    for (const auto& [channel, axis] : {std::pair("root.x", 0U), std::pair("root.y", 1U)}) {
      if (axis == 0 && !view_.has_depth) continue;
      const Signal places =
          over(poses_, [&, along = axis](const Pose& pose) { return between_shoulders(pose)[along] / arm; });
      segment_.channels[channel] = kept_less(places, at_rest(places));
    }
  }

  const FrontView& view_;
  const Poses& poses_;
  double size_;
  std::vector<std::size_t> rest_frames_;
  bool starts_at_rest_ = true;
  Signal body_tilt_;
  Segment segment_;
};

}  // namespace

Segment measure_performer(const FrontView& view) { return PerformerMeasure(view).run(); }

}  // namespace animaudit::gesture
