#include "oracles/gesture/arm_fit.hpp"

#include <numeric>

namespace animaudit::gesture {
namespace {

using landmarks::unseen;
using motion::Vec3;

/// The size of a smaller swing is mostly noise.
constexpr double least_swing = 0.15;

/// What a hand at the face is measured from.
enum class Origin : std::uint8_t { shoulder, mouth };

class ArmFit {
 public:
  ArmFit(const Limb& limb, const Surroundings& around, const ArmTake& take)
      : limb_(limb), around_(around), take_(take) {}

  Plan run(Aims aims, double swing) const {
    Planned best = best_sized(std::move(aims));
    if (!take_.hangs_at_rest) return best.plan;
    best = truest(std::move(best));
    if (swing == 1) return best.plan;
    scale_swing(best.aims, swing, true);
    return plan_for(best.aims);
  }

 private:
  struct Planned {
    Aims aims;
    Plan plan;
  };

  /// An arm that cannot fold as the performer's does swings a hand near its shoulder too far, or too little. So the
  /// aims' swing is scaled until the hand's is about the filmed one.
  Planned best_sized(Aims aims) const {
    constexpr int most_tries = 5;
    constexpr double slack = 0.1;  // these two are logarithms of a size
    constexpr double largest_step = 0.25;
    Planned best{aims, plan_for(aims)};
    if (!is_mostly_placed()) return best;
    double miss = std::log(size_of(best.plan));
    double least_miss = std::abs(miss);
    for (int attempt = 1; attempt < most_tries && least_miss > slack; ++attempt) {
      scale_swing(aims, std::exp(std::clamp(-miss, -largest_step, largest_step) * 2 / (attempt + 1)), false);
      Plan plan = plan_for(aims);
      miss = std::log(size_of(plan));
      if (std::abs(miss) < least_miss)
        std::tie(best, least_miss) = std::pair(Planned{aims, std::move(plan)}, std::abs(miss));
    }
    return best;
  }

  /// An arm that the art bends or points elsewhere, or that cannot reach, may go another way than was filmed. It then
  /// draws the filmed path itself, wherever it has room for that, unless that parts it from what it should touch.
  Planned truest(Planned own) const {
    constexpr double clear_gain = 0.05;
    constexpr double widest_new_gap = 0.15;
    const double fault = unlikeness_of(own.plan);
    if (fault <= clear_gain) return own;
    Planned other{traced(own.aims)};
    other.plan = plan_for(other.aims);
    const bool is_better = unlikeness_of(other.plan) < fault - clear_gain &&
                           gap_of(other.plan, own.aims) < gap_of(own.plan, own.aims) + widest_new_gap;
    return is_better ? other : own;
  }

  /// 0 for a plan whose hand goes the filmed way and as far, or for a take that is too still to tell.
  double unlikeness_of(const Plan& plan) const {
    constexpr double good_agreement = 0.7;
    // A factor mends a smaller miss, and keeps the pose.
    constexpr double good_size = 1.4;
    if (!(filmed_swing_ > least_swing)) return 0;
    double agreement = -1;
    double miss = HUGE_VAL;
    for (const Origin origin : {Origin::shoulder, Origin::mouth}) {
      const Path played = played_path(plan, origin);
      agreement = std::max(agreement, correlation_of(path_, played));
      miss = std::min(miss, std::abs(std::log(swing_of(played, path_) / filmed_swing_)));
    }
    return std::max(0.0, good_agreement - agreement) + std::max(0.0, miss - std::log(good_size));
  }

  /// How far the hand mostly is from its aim while it should touch the face or the other hand.
  double gap_of(const Plan& plan, const Aims& aims) const {
    Signal gaps;
    for (std::size_t frame = 0; frame < aims.size(); ++frame)
      if (filmed_[frame].is_seen() && contact_in(frame) > 0.5)
        gaps.push_back(length(plan.hands[frame] - aims[frame].value().target));
    return gaps.empty() ? 0 : landmarks::median_of(gaps);
  }

  /// The filmed path at its own size, moved as a whole to where the hand can draw it and stays nearest to `aims`.
  Aims traced(Aims aims) const {
    constexpr double step = 0.05;
    constexpr int most_steps = 30;
    constexpr std::size_t most_samples = 60;
    // These two are weights against a place that the hand cannot get to.
    constexpr double staying_near = 0.02;
    constexpr double keeping_touch = 0.2;
    const auto place_in = [&](std::size_t frame, Vec3 shift) {
      Vec3 place = path_[frame] + shift;
      const double half_width = filmed_[frame].half_width / with_hand;
      place.x += std::clamp(place.x, -half_width, 0.0) * (around_.half_width / half_width - 1);
      return place;
    };
    const auto cost_of = [&](Vec3 shift) {
      double cost = 0;
      for (std::size_t frame = 0; frame < aims.size(); frame += aims.size() / most_samples + 1) {
        if (!filmed_[frame].is_seen()) continue;
        const Vec3 place = place_in(frame, shift);
        const Vec3 reached = around_.kept_in_sight(limb_.within_reach(place), frame);
        const Vec3 off = reached - aims[frame].value().target;
        cost += dot(reached - place, reached - place) +
                std::lerp(staying_near, keeping_touch, contact_in(frame)) * dot(off, off);
      }
      return cost;
    };
    Path shifts;
    for (int across = -most_steps; across <= most_steps; ++across)
      for (int down = -most_steps; down <= most_steps; ++down) shifts.push_back({across * step, down * step, 0});
    const Vec3 best = std::ranges::min(shifts, {}, cost_of);
    for (std::size_t frame = 0; frame < aims.size(); ++frame)
      if (filmed_[frame].is_seen())
        aims[frame] =
            Aim{around_.kept_in_sight(place_in(frame, best), frame), aims[frame].value().guides, std::nullopt, 1};
    return aims;
  }

  /// If not, the arm mostly just turns as the performer's does.
  bool is_mostly_placed() const {
    constexpr std::ptrdiff_t most_seen_for_one_placed = 4;
    const auto is_placed = [](const Filmed& each) { return each.is_seen() && each.placedness() > 0.5; };
    return std::ranges::count_if(filmed_, is_placed) * most_seen_for_one_placed >=
           std::ranges::count_if(filmed_, &Filmed::is_seen);
  }

  /// A hand that is held at the end of its reach, or at the artboard's edge, shows little of what it does there, such
  /// as the beats of a clap. So a part of its path that lies before the body is first moved into its room as a whole.
  void bring_into_room(Aims& aims) const {
    constexpr double cycle_seconds = 0.7;
    std::array<Signal, 2> excess{Signal(aims.size()), Signal(aims.size())};
    for (std::size_t frame = 0; frame < aims.size(); ++frame) {
      if (!filmed_[frame].is_seen()) continue;
      const Vec3 target = aims[frame].value().target;
      const Vec3 shown = around_.kept_in_sight(target, frame);
      const Vec3 beyond = target - (length(shown) > 1 ? limb_.within_reach(shown) : shown);
      for (const std::size_t axis : {0U, 1U}) excess[axis][frame] = beyond[axis];
    }
    for (Signal& axis : excess) axis = moving_mean(axis, cycle_seconds * take_.fps);
    for (std::size_t frame = 0; frame < aims.size(); ++frame) {
      const Filmed& filmed = filmed_[frame];
      if (!filmed.is_seen()) continue;
      Vec3& target = aims[frame].value().target;
      const Vec3 shift = Vec3{excess[0][frame], excess[1][frame], 0} * (filmed.stays_inside * (1 - filmed.at_face));
      target = around_.kept_in_sight(target - shift, frame);
    }
  }

  Plan plan_for(Aims aims) const {
    bring_into_room(aims);
    if (!limb_.has_elbow()) pass_shoulder(aims, path_);
    return plain_plan(limb_, take_, std::move(aims));
  }

  /// Where the planned hand will be, in the performer's terms: between the shoulders by the body's width, and at the
  /// face from the mouth.
  Path played_path(const Plan& plan, Origin origin) const {
    const double half_width = around_.half_width;
    std::array<Signal, 2> axes;
    for (std::size_t frame = 0; frame < filmed_.size(); ++frame) {
      const Filmed& filmed = filmed_[frame];
      Vec3 place = plan.hands[frame];
      place.x -= std::clamp(place.x, -half_width, 0.0) * (1 - filmed.half_width / with_hand / half_width);
      if (origin == Origin::mouth && around_.mouth && filmed.at_face > 0)
        place = mixed(place, (filmed.mouth + plan.hands[frame] - *around_.mouth) * (1 / with_hand), filmed.at_face);
      for (const std::size_t axis : {0U, 1U}) axes[axis].push_back(place[axis]);
    }
    for (Signal& axis : axes) axis = smoothed(without_gaps(std::move(axis)), take_.smoothing);
    Path path;
    for (std::size_t frame = 0; frame < filmed_.size(); ++frame) path.push_back({axes[0][frame], axes[1][frame], 0});
    return path;
  }

  /// The swing of a plan, as a share of the filmed one. 1 if that is too small to tell.
  double size_of(const Plan& plan) const {
    return filmed_swing_ > least_swing ? swing_of(played_path(plan, Origin::mouth), path_) / filmed_swing_ : 1;
  }

  /// A hand that touches the face or the other hand stays there, and the rest of its path is scaled about that place.
  /// With `scales_all`, so is what it does while it touches, and what a straight arm does.
  void scale_swing(Aims& aims, double factor, bool scales_all) const {
    const Vec3 axis = main_axis(path_);
    Signal places;
    Signal seen;
    Signal touching;
    for (std::size_t frame = 0; frame < aims.size(); ++frame) {
      const auto& aim = aims[frame];
      if (!aim) continue;
      places.push_back(dot(aim->target, axis));
      if (!filmed_[frame].is_seen()) continue;
      seen.push_back(places.back());
      if (contact_in(frame) > 0.5) touching.push_back(places.back());
    }
    if (seen.empty()) return;
    // What the hand does where it mostly is stays as it is, unless that is all that was seen and so all that can give.
    const auto [low, high] = std::ranges::minmax(places);
    const double seen_extent = landmarks::percentile_of(seen, 90) - landmarks::percentile_of(seen, 10);
    const bool must_give =
        touching.empty() && factor < 1 && seen.size() < places.size() && 2 * seen_extent < high - low;
    const double anchor =
        must_give ? std::midpoint(low, high) : landmarks::median_of(touching.empty() ? seen : touching);
    for (std::size_t frame = 0; frame < aims.size(); ++frame) {
      const double loose = touching.empty() ? filmed_[frame].placedness() : 1 - contact_in(frame);
      const double share = scales_all ? 1 : loose;
      if (auto& aim = aims[frame]; aim && filmed_[frame].is_seen())
        aim->target = aim->target + axis * ((dot(aim->target, axis) - anchor) * (factor - 1) * share);
    }
  }

  /// 1 for a hand that has to reach the face or the other hand.
  double contact_in(std::size_t frame) const {
    return std::max(filmed_[frame].at_face, std::min(filmed_[frame].stays_inside, take_.other[frame].stays_inside));
  }

  const Limb& limb_;
  const Surroundings& around_;
  const ArmTake& take_;
  const std::vector<Filmed>& filmed_ = take_.filmed;
  const Path path_ = path_of(filmed_);
  const double filmed_swing_ = swing_of(path_, path_);
};

}  // namespace

Vec3 Surroundings::kept_in_sight(Vec3 place, std::size_t frame) const {
  const auto [shift, lift, must_show] = carriages[frame];
  const Vec3 shown = shift + lifted(place, lift);
  return window.has(shown) ? place : mixed(place, lifted(window.nearest_to(shown) - shift, -lift), must_show);
}

Plan plain_plan(const Limb& limb, const ArmTake& take, Aims aims) {
  Plan plan{std::move(aims)};
  for (std::size_t frame = 0; const auto& angles : plan_arm(limb, plan.aims, take.fps)) {
    const Filmed& filmed = take.filmed[frame];
    for (const std::size_t bone : {0U, 1U}) plan.turns[bone].push_back(filmed.is_seen() ? angles[bone] : unseen);
    plan.hands.push_back(filmed.is_seen() ? limb.hand_at(angles, plan.aims[frame].value().target) : filmed.wrist);
    ++frame;
  }
  return plan;
}

Plan fitted_plan(const Limb& limb, const Surroundings& around, const ArmTake& take, Aims aims, double swing) {
  return ArmFit(limb, around, take).run(std::move(aims), swing);
}

}  // namespace animaudit::gesture
