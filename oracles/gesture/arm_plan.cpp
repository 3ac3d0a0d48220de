#include "oracles/gesture/arm_plan.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace animaudit::gesture {
namespace {

using motion::Vec3;
using Angles = std::array<double, 2>;

constexpr double grid_step = 10;
constexpr double planned_fps = 30;
/// The weight of a guide against the miss of the target.
constexpr double lean = 0.02;

/// The angles that one joint may take.
struct Axis {
  double low = 0;
  std::size_t count = 1;

  static Axis between(double from, double to) { return {from, static_cast<std::size_t>((to - from) / grid_step) + 1}; }
  bool has(double angle) const { return angle >= low && angle <= at(count - 1); }
  double at(std::size_t step) const { return low + grid_step * static_cast<double>(step); }
};

/// From across the body to past overhead, and further for an arm that is seen to go round.
Axis shoulder_range(const std::vector<std::optional<Aim>>& aims) {
  constexpr double most_turns = 3 * 360;
  double low = -150;
  double high = 250;
  for (const auto& aim : aims) {
    const double turn = std::clamp(aim ? aim->turn.value_or(0) : 0, -most_turns, most_turns);
    low = std::min(low, std::floor(turn / grid_step) * grid_step);
    high = std::max(high, turn + grid_step);
  }
  return Axis::between(low, high);
}

/// `line` after a joint with those axes has lifted it.
Vec3 turned(const Axes& axes, Vec3 line, double lift) {
  const double area = cross(axes[0], axes[1]).z;
  const double along = cross(line, axes[1]).z / area;
  const double across = cross(axes[0], line).z / area;
  const Vec3 turn = line_at(area > 0 ? lift : -lift);
  return axes[0] * (along * turn.y + across * turn.x) + axes[1] * (across * turn.y - along * turn.x);
}

std::array<Vec3, 2> bones_at(const Limb& limb, Angles angles) {
  const Vec3 bent = turned(limb.axes[1], line_at(limb.rests[1]), angles[1]);
  return {turned(limb.axes[0], line_at(limb.rests[0]), angles[0]), turned(limb.axes[0], bent, angles[0])};
}

Vec3 hand_of(const Limb& limb, const std::array<Vec3, 2>& bones, Vec3 target) {
  return limb.has_elbow() ? bones[0] * limb.lengths[0] + bones[1] * limb.lengths[1]
                          : bones[0] * std::clamp(dot(bones[0], target), Limb::shortest, limb.longest);
}

double cost_of(const Limb& limb, const std::array<Vec3, 2>& bones, const Aim& aim) {
  const Vec3 hand = hand_of(limb, bones, aim.target);
  double cost = dot(hand - aim.target, hand - aim.target);
  for (const std::size_t bone : {0U, 1U})
    cost += 2 * lean * (length(aim.guides[bone]) - dot(aim.guides[bone], bones[bone]));
  // An elbow that points against the performer's reads as another gesture, however well the hand is placed.
  constexpr double contrary_elbow = 0.1;
  return cost + contrary_elbow * std::max(0.0, -dot(aim.guides[0], bones[0]));
}

/// The cheapest path over a grid of angles, by dynamic programming.
class Planner {
 public:
  Planner(const Limb& limb, const std::vector<std::optional<Aim>>& aims, const std::array<Axis, 2>& axes, double fps)
      : limb_(limb), aims_(aims), pace_(std::clamp(fps / planned_fps, 0.25, 4.0)), axes_(axes) {
    for (std::size_t state = 0; state < axes_[0].count * axes_[1].count; ++state)
      bones_.push_back(bones_at(limb, angles_of(state)));
  }

  std::vector<Angles> run() && {
    std::vector<double> costs(bones_.size());
    std::vector<std::array<Moves, 2>> moves;
    for (const auto& aim : aims_) {
      moves.push_back({spread(costs, 0), spread(costs, 1)});
      if (aim) add_costs(*aim, costs);
    }
    std::vector<Angles> path(aims_.size());
    auto state = static_cast<std::size_t>(std::ranges::min_element(costs) - costs.begin());
    for (std::size_t frame = aims_.size(); frame-- > 0;) {
      path[frame] = angles_of(state);
      for (const std::size_t axis : {1U, 0U}) state = moved(state, axis, moves[frame][axis][state]);
    }
    return path;
  }

 private:
  /// By state, how many steps along one axis lead back to the state that it is best reached from.
  using Moves = std::vector<std::int8_t>;

  Angles angles_of(std::size_t state) const {
    return {axes_[0].at(state / axes_[1].count), axes_[1].at(state % axes_[1].count)};
  }

  std::size_t moved(std::size_t state, std::size_t axis, int steps) const {
    const auto stride = static_cast<std::ptrdiff_t>(axis == 0 ? axes_[1].count : 1);
    return static_cast<std::size_t>(static_cast<std::ptrdiff_t>(state) + steps * stride);
  }

  void add_costs(const Aim& aim, std::vector<double>& costs) const {
    // Of two equal poses a whole turn apart, this prefers the one that is nearer to rest.
    constexpr double strain = 1e-7;
    constexpr double half_turn = 180;
    for (std::size_t state = 0; state < costs.size(); ++state) {
      const auto [turn, bend] = angles_of(state);
      const bool is_wound = aim.turn && std::abs(turn - *aim.turn) > half_turn;
      costs[state] +=
          (cost_of(limb_, bones_[state], aim) + strain * (turn * turn + bend * bend) + (is_wound ? 1 : 0)) / pace_;
    }
  }

  Moves spread(std::vector<double>& costs, std::size_t axis) const {
    constexpr double fastest_steps = 6;
    constexpr double cost_of_a_step = 0.002;
    const int most = static_cast<int>(std::ceil(fastest_steps / pace_));
    const std::vector<double> before = costs;
    Moves moves(costs.size());
    // States that follow each other along the axis form a line, of which a step leaves out one end.
    const std::size_t stride = axis == 0 ? axes_[1].count : 1;
    const std::size_t line = axes_[axis].count * stride;
    for (int steps = -most; steps <= most; ++steps) {
      const std::size_t skipped = std::min(line, static_cast<std::size_t>(std::abs(steps)) * stride);
      const double toll = cost_of_a_step * pace_ * steps * steps;
      for (std::size_t start = 0; start < costs.size(); start += line) {
        const std::size_t to = start + (steps < 0 ? skipped : 0);
        const std::size_t from = start + (steps < 0 ? 0 : skipped);
        for (std::size_t at = 0; at < line - skipped; ++at) {
          const double cost = before[from + at] + toll;
          moves[to + at] = cost < costs[to + at] ? static_cast<std::int8_t>(steps) : moves[to + at];
          costs[to + at] = std::min(costs[to + at], cost);
        }
      }
    }
    return moves;
  }

  const Limb& limb_;
  const std::vector<std::optional<Aim>>& aims_;
  double pace_;  ///< the frame rate, in the usual one
  std::array<Axis, 2> axes_;
  std::vector<std::array<Vec3, 2>> bones_;  ///< by state
};

/// The best pose near a planned one, by a search with ever smaller steps.
Angles refined(const Limb& limb, const Aim& aim, const Angles planned, const std::array<Axis, 2>& axes) {
  constexpr int halvings = 9;
  constexpr double leeway = 2.5 * grid_step;
  const std::vector<Angles> ways =
      limb.has_elbow() ? std::vector<Angles>{{1, 0}, {0, 1}, {1, -1}, {1, -2}} : std::vector<Angles>{{1, 0}};
  Angles best = planned;
  double least = cost_of(limb, bones_at(limb, best), aim);
  const auto tries = [&](Angles way, double step) {
    const Angles next{best[0] + way[0] * step, best[1] + way[1] * step};
    const double cost = cost_of(limb, bones_at(limb, next), aim);
    if (!(cost < least) || !axes[0].has(next[0]) || !axes[1].has(next[1]) ||
        std::max(std::abs(next[0] - planned[0]), std::abs(next[1] - planned[1])) > leeway)
      return false;
    std::tie(best, least) = std::pair(next, cost);
    return true;
  };
  for (int halving = 1; halving <= halvings; ++halving) {
    const double step = std::ldexp(grid_step, -halving);
    const auto improves = [&](Angles way) { return tries(way, step) || tries(way, -step); };
    for (bool is_better = true; is_better;) is_better = std::ranges::any_of(ways, improves);
  }
  return best;
}

}  // namespace

Vec3 Limb::hand_at(Angles angles, Vec3 target) const { return hand_of(*this, bones_at(*this, angles), target); }

Vec3 Limb::within_reach(Vec3 target) const {
  const double distance = std::clamp(length(target), has_elbow() ? std::abs(lengths[0] - lengths[1]) : shortest,
                                     has_elbow() ? lengths[0] + lengths[1] : longest);
  return length(target) > 0 ? target * (distance / length(target)) : line_at(rests[0]) * distance;
}

void pass_shoulder(std::vector<std::optional<Aim>>& aims, const Path& filmed) {
  constexpr double radius = Limb::shortest;
  // Past the shoulder, an aim is let back to the other side this steeply.
  constexpr double slope_beyond = 3;
  const auto goes_far_out = [&](Vec3 side) {
    constexpr double nearly_all = 95;
    std::vector<double> places;
    for (std::size_t frame = 0; frame < aims.size(); ++frame)
      if (const auto& aim = aims[frame]; aim && landmarks::is_seen(filmed[frame]))
        places.push_back(dot(aim->target, side));
    return landmarks::percentile_of(places, nearly_all) >= radius;
  };
  // It passes where it was filmed, unless it goes far out on the other side. If it does on both, it really goes round.
  const Vec3 axis = main_axis(filmed);
  Vec3 aside{-axis.y, axis.x, 0};
  if (dot(middle_of(filmed), aside) < 0) aside = aside * -1;
  if (goes_far_out(aside * -1)) {
    if (goes_far_out(aside)) return;
    aside = aside * -1;
  }
  for (auto& aim : aims) {
    if (!aim) continue;
    const double along = std::abs(dot(aim->target, axis));
    const double least = along < radius ? std::sqrt(radius * radius - along * along) : slope_beyond * (radius - along);
    aim->target = aim->target + aside * (std::max(0.0, least - dot(aim->target, aside)) * aim->placedness);
  }
}

std::vector<std::array<double, 2>> plan_arm(const Limb& limb, const std::vector<std::optional<Aim>>& aims, double fps) {
  constexpr double furthest_bend = 200;
  const std::array axes{shoulder_range(aims), limb.has_elbow() ? Axis::between(-furthest_bend, furthest_bend) : Axis{}};
  std::vector<Angles> path = Planner(limb, aims, axes, fps).run();
  for (std::size_t frame = 0; frame < aims.size(); ++frame)
    if (const auto& aim = aims[frame]) path[frame] = refined(limb, *aim, path[frame], axes);
  return path;
}

}  // namespace animaudit::gesture
