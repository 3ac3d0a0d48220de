// Compares two motions whose frames do not line up.

#include <algorithm>

#include "oracles/model/motion/compare.hpp"
#include "oracles/model/motion/poses.hpp"
#include "oracles/model/motion/statistics.hpp"

namespace animaudit::motion {
namespace {

/// One joint of a clip, between its frames too.
class JointCurve {
 public:
  JointCurve(const Clip& clip, std::size_t joint) : clip_(clip), joint_(joint) {}

  Quat rotation(double frame) const {
    const auto [first, second, share] = around(frame);
    const Quat from = clip_.motion().rotation(joint_, first);
    return from * from_rotation_vector(rotation_vector(inverse(from) * clip_.motion().rotation(joint_, second)) *
                                       (share * radians_per_degree));
  }
  Vec3 position(double frame) const {
    const auto [first, second, share] = around(frame);
    return clip_.position(joint_, first) * (1 - share) + clip_.position(joint_, second) * share;
  }

  /// The larger second difference, over `step` frames and over half of that.
  double turn_bend(double frame, double step) const {
    const Quat back = inverse(rotation(frame));
    const auto over = [&](double span) {
      return length(rotation_vector(back * rotation(frame - span)) + rotation_vector(back * rotation(frame + span)));
    };
    return std::max(over(step), 2 * over(step / 2));
  }
  double move_bend(double frame, double step) const {
    const auto over = [&](double span) {
      return length(position(frame - span) + position(frame + span) - position(frame) * 2);
    };
    return std::max(over(step), 2 * over(step / 2));
  }

 private:
  std::tuple<std::size_t, std::size_t, double> around(double frame) const {
    const std::size_t last = clip_.frame_count() - 1;
    const double within = std::clamp(frame, 0.0, static_cast<double>(last));
    const auto first = static_cast<std::size_t>(within);
    return {first, std::min(first + 1, last), within - static_cast<double>(first)};
  }

  const Clip& clip_;
  std::size_t joint_;
};

/// A frame time is written with few digits, and over a long clip the rest would add up to a shift.
double rate_ratio(const Clip& before, const Clip& after) {
  const auto meant = [](const Clip& clip) {
    const double whole = std::round(clip.fps());
    return whole > 0 && is_same_frame_time(1 / whole, clip.motion().frame_time()) &&
                   std::abs(clip.fps() / whole - 1) < 9e-4
               ? whole
               : clip.fps();
  };
  return is_same_frame_time(before.motion().frame_time(), after.motion().frame_time()) ? 1
                                                                                       : meant(before) / meant(after);
}

}  // namespace

double common_ratio(const std::vector<std::pair<double, double>>& lengths) {
  double longest = 0;
  for (const auto& [before, after] : lengths) longest = std::max(longest, before);
  std::vector<double> ratios;
  for (const auto& [before, after] : lengths)
    if (before > longest / 100 && std::isfinite(after / before)) ratios.push_back(after / before);
  if (ratios.size() < 2) return 1;
  const double ratio = median(ratios);
  constexpr double slack = 0.01;
  constexpr double least_share = 0.8;
  const auto alike =
      std::count_if(ratios.begin(), ratios.end(), [&](double each) { return std::abs(each / ratio - 1) < slack / 10; });
  return ratio > 0 && std::abs(ratio - 1) > slack &&
                 static_cast<double>(alike) >= least_share * static_cast<double>(ratios.size())
             ? ratio
             : 1;
}

double unit_between(const Clip& before, const Clip& after) {
  const auto was = match_by_name(after.joints(), before.joints());
  std::vector<std::pair<double, double>> lengths;
  for (std::size_t j = 0; j < was.size(); ++j)
    if (was[j] && !after.joints()[j].is_root())
      lengths.emplace_back(length(before.joints()[*was[j]].rest.translation),
                           length(after.joints()[j].rest.translation));
  return common_ratio(lengths);
}

namespace {

/// How many old frames pass in a new one.
double pace_between(const Clip& before, const Clip& after) {
  return before.frame_count() == after.frame_count() ? 1 : rate_ratio(before, after);
}

/// The new frames that lie within the old clip's time.
std::size_t shared_frames(const Clip& before, const Clip& after) {
  return static_cast<std::size_t>(
      std::min(static_cast<double>(after.frame_count()),
               std::floor(static_cast<double>(before.frame_count() - 1) / pace_between(before, after) + 1.001)));
}

}  // namespace

std::vector<double> differences_of(const Clip& before, const Clip& after, std::size_t joint, bool is_turn) {
  const auto was = match_by_name(after.joints(), before.joints())[joint];
  if (!was || before.frame_count() == 0) return {};
  const double unit = unit_between(before, after);
  const double pace = pace_between(before, after);
  const JointCurve curve(before, *was);
  std::vector<double> differences(shared_frames(before, after));
  for (std::size_t frame = 0; frame < differences.size(); ++frame) {
    const double at = static_cast<double>(frame) * pace;
    differences[frame] = is_turn
                             ? angle_between(curve.rotation(at), after.motion().rotation(joint, frame))
                             : length(after.position(joint, frame) * (1 / unit) - curve.position(at)) / before.size();
  }
  return differences;
}

std::optional<PoseComparison> compare_by_time(const Clip& before, const Clip& after, PoseTolerance tolerance) {
  const double unit = unit_between(before, after);
  // Frames that line up are compared one for one even at another rate, since then only the rate has changed.
  if (unit == 1)
    if (auto by_frame = compare_poses(before, after, tolerance)) return by_frame;
  const auto was = match_by_name(after.joints(), before.joints());
  if (before.frame_count() == 0 || after.frame_count() == 0 ||
      std::none_of(was.begin(), was.end(), [](const auto& match) { return match.has_value(); }))
    return std::nullopt;

  const double pace = pace_between(before, after);
  const double step = std::max(pace, 1.0);
  const std::size_t frames = shared_frames(before, after);
  PoseComparison result;
  std::vector<bool> changed(frames);
  for (std::size_t j = 0; j < was.size(); ++j) {
    if (!was[j]) continue;
    const JointCurve curve(before, *was[j]);
    const Joint& then = before.joints()[*was[j]];
    const Joint& now = after.joints()[j];
    // Under another parent the same pose needs another local rotation, and only the position can be compared.
    const bool keeps_parent = then.is_root() || now.is_root() ? then.is_root() == now.is_root()
                                                              : was[now.parent_index()] == then.parent_index();
    bool has_turned = false;
    for (std::size_t frame = 0; frame < frames; ++frame) {
      const double at = static_cast<double>(frame) * pace;
      const double turn = keeps_parent ? angle_between(curve.rotation(at), after.motion().rotation(j, frame)) : 0;
      const double move = length(after.position(j, frame) * (1 / unit) - curve.position(at)) / before.size();
      const bool is_turned = turn > tolerance.turn && (pace == 1 || turn > tolerance.turn + curve.turn_bend(at, step));
      // Between frames a limb's end follows from its joints' turns, so there only what translates has a path to keep.
      const bool is_moved =
          move > tolerance.move && (pace == 1 || ((now.is_root() || now.is_free) &&
                                                  move > tolerance.move + curve.move_bend(at, step) / before.size()));
      if (!is_turned && !is_moved && pace != 1 && !changed[frame]) continue;
      if (turn > result.turn.size && (is_turned || pace == 1)) result.turn = {j, frame, turn};
      if (move > result.move.size * 1.001) result.move = {j, frame, move};
      has_turned |= is_turned;
      if (is_turned || is_moved) changed[frame] = true;
    }
    result.turned_joints += has_turned ? 1 : 0;
  }
  result.changed = runs_where(0, frames, [&](std::size_t frame) { return changed[frame]; });
  return result;
}

}  // namespace animaudit::motion
