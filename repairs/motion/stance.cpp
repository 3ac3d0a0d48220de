#include "repairs/motion/stance.hpp"

#include <algorithm>

#include "oracles/model/motion/statistics.hpp"

namespace animaudit::repairs {
namespace {

using motion::Vec3;

std::vector<double> lowest_nearby(const std::vector<double>& heights, std::size_t reach) {
  std::vector<double> lowest(heights.size());
  for (std::size_t at = 0; at < heights.size(); ++at)
    lowest[at] = *std::min_element(&heights[at - std::min(at, reach)],
                                   heights.data() + std::min(at + reach + 1, heights.size()));
  return lowest;
}

/// Gives each run of `value` that is no longer than that the other value.
void drop_short_runs(std::vector<bool>& marks, bool value, std::size_t longest) {
  for (const FrameRange& run : runs_where(0, marks.size(), [&](std::size_t at) { return marks[at] == value; }))
    if (run.count() <= longest && run.first > 0 && run.last + 1 < marks.size())
      for (std::size_t at = run.first; at <= run.last; ++at) marks[at] = !value;
}

}  // namespace

Stance::Stance(const Mending& mending, const Ground& ground, const std::vector<Leg>& legs, FrameRange frames)
    : feet(legs.size()), drift(frames.count()), mending_(mending), ground_(ground), count_(frames.count()) {
  for (std::size_t leg = 0; leg < legs.size(); ++leg) {
    for (std::size_t frame = frames.first; frame <= frames.last; ++frame) {
      feet[leg][0].path.push_back(placed(mending.motion(), legs[leg].ankle, frame).position);
      feet[leg][1].path.push_back(placed(mending.motion(), legs[leg].toe, frame).position);
    }
  }
  mark_low_points();
  find_drift();
  keep_slow_points();
}

Vec3 Stance::velocity(const Point& point, std::size_t at) const {
  const std::size_t from = at - std::min(at, mending_.clip->frames_per_tick());
  const std::size_t to = std::min(at + mending_.clip->frames_per_tick(), count_ - 1);
  return ground_.flat(point.path[to] - point.path[from]) * (1 / static_cast<double>(to - from));
}

/// A point is low if it is near the lowest that it comes, and its foot near the lowest that any foot comes.
void Stance::mark_low_points() {
  constexpr double own_band = 0.03;    // S
  constexpr double floor_band = 0.05;  // S
  constexpr double reach = 0.5;        // seconds
  const double size = mending_.clip->size();
  const auto height = [&](const Point& point, std::size_t at) { return point.path[at][ground_.footing.up_axis]; };
  std::vector<double> soles(count_, HUGE_VAL);
  for (const Foot& foot : feet)
    for (std::size_t at = 0; at < count_; ++at)
      soles[at] = std::min({soles[at], height(foot[0], at), height(foot[1], at)});
  const std::vector<double> floor = lowest_nearby(soles, mending_.frames_in(reach));
  for (Foot& foot : feet) {
    for (Point& point : foot) {
      std::vector<double> heights(count_);
      for (std::size_t at = 0; at < count_; ++at) heights[at] = height(point, at);
      const std::vector<double> lowest = lowest_nearby(heights, mending_.frames_in(reach));
      for (std::size_t at = 0; at < count_; ++at)
        point.is_planted.push_back(heights[at] < lowest[at] + own_band * size &&
                                   std::min(height(foot[0], at), height(foot[1], at)) < floor[at] + floor_band * size);
    }
  }
}

/// The slowest low point bears the body. The median over a step or so passes over the moments in which none does.
void Stance::find_drift() {
  constexpr double reach_seconds = 0.3;
  constexpr double blur_seconds = 0.1;
  std::vector<std::optional<Vec3>> slowest(count_);
  for (const Foot& foot : feet)
    for (const Point& point : foot)
      for (std::size_t at = 0; at < count_; ++at)
        if (const Vec3 own = velocity(point, at);
            point.is_planted[at] && (!slowest[at] || length(own) < length(slowest[at].value_or(own))))
          slowest[at] = own;
  const std::size_t reach = mending_.frames_in(reach_seconds);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::vector<double> medians(count_);
    for (std::size_t at = 0; at < count_; ++at) {
      std::vector<double> near;
      for (std::size_t other = at - std::min(at, reach); other <= at + reach && other < count_; ++other)
        if (const auto& each = slowest[other]) near.push_back((*each)[axis]);
      medians[at] = !near.empty() ? motion::median(near) : at > 0 ? medians[at - 1] : 0;
    }
    const std::vector<double> smooth =
        gaussian(medians, static_cast<int>(mending_.frames_in(blur_seconds)), motion::Edges::repeat);
    for (std::size_t at = 0; at < count_; ++at) drift[at][axis] = smooth[at];
  }
}

void Stance::keep_slow_points() {
  constexpr double slowest_swing = 0.7;   // S a second
  constexpr double longest_lift = 0.07;   // seconds
  constexpr double longest_touch = 0.03;  // seconds
  const double limit = slowest_swing * mending_.clip->size() * mending_.motion().frame_time();
  for (Foot& foot : feet) {
    for (Point& point : foot) {
      for (std::size_t at = 0; at < count_; ++at)
        if (length(velocity(point, at) - drift[at]) > limit) point.is_planted[at] = false;
      drop_short_runs(point.is_planted, false, mending_.frames_in(longest_lift));
      drop_short_runs(point.is_planted, true, mending_.frames_in(longest_touch));
    }
  }
}

}  // namespace animaudit::repairs
