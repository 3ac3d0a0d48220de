#include "repairs/motion/planting.hpp"

#include <algorithm>

#include "repairs/motion/stance.hpp"
#include "repairs/motion/track.hpp"

namespace animaudit::repairs {
namespace {

using motion::Vec3;
/// How far an ankle and its toe are to move, in each frame of the stretch.
using Offsets = std::array<std::vector<Vec3>, 2>;

class Planter {
 public:
  Planter(const Mending& mending, const Ground& ground, FrameRange frames)
      : mending_(mending),
        ground_(ground),
        frames_(frames),
        legs_(legs_in(mending, ground, frames)),
        stance_(mending, ground, legs_, frames) {}

  FrameRange run(Planting planting) {
    constexpr double furthest_for_a_leg = 0.09;  // S
    std::vector<Offsets> offsets = pin_all();
    const bool moves_root =
        planting != Planting::legs_if_they_can || largest_of(offsets) > furthest_for_a_leg * mending_.clip->size();
    if (moves_root) {
      take_out_drift();
      offsets = pin_all();
    }
    if (planting != Planting::root_alone) bend_legs(offsets);
    return {frames_.first, moves_root ? mending_.last_frame() : frames_.last};
  }

 private:
  static std::vector<Leg> legs_in(const Mending& mending, const Ground& ground, FrameRange frames) {
    std::vector<Leg> legs;
    for (const std::size_t foot : ground.footing.feet)
      if (const Leg leg(mending.motion(), foot, frames); std::ranges::count(legs, leg.ankle, &Leg::ankle) == 0)
        legs.push_back(leg);
    return legs;
  }

  static double largest_of(const std::vector<Offsets>& offsets) {
    double largest = 0;
    for (const Offsets& foot : offsets)
      for (const Vec3& each : foot[0]) largest = std::max(largest, length(each));
    return largest;
  }

  /// It falls to 0 where the stretch meets frames that stay as they are.
  double weight_at(std::size_t at) const {
    const std::size_t fade = mending_.frames_in(ease_seconds);
    return (frames_.first > 0 ? eased(share_of(at, fade)) : 1) *
           (frames_.last < mending_.last_frame() ? eased(share_of(frames_.count() - 1 - at, fade)) : 1);
  }

  /// All later frames move along, so that the root does not jump back.
  void take_out_drift() {
    Vec3 sum;
    for (std::size_t frame = frames_.first + 1; frame <= mending_.last_frame(); ++frame) {
      if (const std::size_t at = frame - frames_.first; frame <= frames_.last) {
        sum = sum - stance_.drift[at] * weight_at(at);
        for (Stance::Foot& foot : stance_.feet)
          for (Stance::Point& point : foot) point.path[at] = point.path[at] + sum;
      }
      shift(mending_.motion(), ground_.root, frame, sum);
    }
  }

  std::vector<Offsets> pin_all() const {
    std::vector<Offsets> all;
    all.reserve(stance_.feet.size());
    for (const Stance::Foot& foot : stance_.feet) all.push_back(pin(foot));
    return all;
  }

  Offsets pin(const Stance::Foot& foot) const {
    const std::vector<FrameRange> contacts = runs_where(
        0, frames_.count(), [&](std::size_t at) { return foot[0].is_planted[at] || foot[1].is_planted[at]; });
    Offsets offsets{std::vector<Vec3>(frames_.count()), std::vector<Vec3>(frames_.count())};
    for (const FrameRange& contact : contacts) hold_still(foot, contact, offsets);
    for (std::vector<Vec3>& own : offsets) {
      for (std::size_t i = 0; i < contacts.size(); ++i) {
        const std::size_t room_before = i > 0 ? contacts[i].first - contacts[i - 1].last : frames_.count();
        const std::size_t room_after =
            i + 1 < contacts.size() ? contacts[i + 1].first - contacts[i].last : frames_.count();
        ease_away(own, contacts[i], room_before, false);
        ease_away(own, contacts[i], room_after, true);
      }
      for (std::size_t at = 0; at < own.size(); ++at) own[at] = own[at] * weight_at(at);
    }
    return offsets;
  }

  /// Each point undoes its own steps while it is planted, and otherwise those of the point that the foot rolls over.
  /// The foot ends up in the middle of its slide, which takes the least bending.
  void hold_still(const Stance::Foot& foot, FrameRange contact, Offsets& offsets) const {
    for (std::size_t side = 0; side < foot.size(); ++side) {
      std::vector<Vec3>& own = offsets[side];
      Vec3 sum;
      for (std::size_t at = contact.first + 1; at <= contact.last; ++at) {
        const Stance::Point& still =
            foot[side].is_planted[at] && foot[side].is_planted[at - 1] ? foot[side] : foot[1 - side];
        own[at] = own[at - 1] - ground_.flat(still.path[at] - still.path[at - 1]);
        sum = sum + own[at];
      }
      for (std::size_t at = contact.first; at <= contact.last; ++at)
        own[at] = own[at] - sum * share_of(1, contact.count());
    }
  }

  /// Lets an offset die away before or after a contact, starting at its own speed.
  void ease_away(std::vector<Vec3>& own, FrameRange contact, std::size_t room, bool is_after) const {
    const std::size_t edge = is_after ? contact.last : contact.first;
    const Vec3 speed = contact.count() > 1 ? own[edge] - own[is_after ? edge - 1 : edge + 1] : Vec3{};
    const std::size_t steps = std::min(room, mending_.frames_in(ease_seconds));
    for (std::size_t step = 1; step < steps && (is_after ? edge + step < own.size() : step <= edge); ++step) {
      const double rest = 1 - share_of(step, steps);
      Vec3& offset = own[is_after ? edge + step : edge - step];
      offset = offset + own[edge] * eased(rest) + speed * (static_cast<double>(step) * std::pow(rest, 4));
    }
  }

  /// A knee snaps as its leg comes to full stretch, so the root is lowered before that.
  std::vector<double> root_drops(const std::vector<Offsets>& offsets) const {
    constexpr double fullest_stretch = 0.99;
    constexpr double deepest_drop = 0.03;  // S
    constexpr double reach_seconds = 0.2;
    std::vector<double> needs(frames_.count());
    for (std::size_t leg = 0; leg < legs_.size(); ++leg) {
      for (std::size_t at = 0; at < needs.size(); ++at) {
        const Vec3 way =
            stance_.feet[leg][0].path[at] - placed(mending_.motion(), legs_[leg].hip, frames_.first + at).position;
        const double longest =
            std::max(length(way), fullest_stretch * legs_[leg].length_at(mending_.motion(), frames_.first + at));
        const double across = length(ground_.flat(way + offsets[leg][0][at]));
        const double drop =
            -way[ground_.footing.up_axis] - std::sqrt(std::max(0.0, longest * longest - across * across));
        needs[at] = std::max(needs[at], std::min(drop, deepest_drop * mending_.clip->size()));
      }
    }
    return smooth_cover(needs, mending_.frames_in(reach_seconds));
  }

  void bend_legs(const std::vector<Offsets>& offsets) const {
    const std::vector<double> drops = root_drops(offsets);
    for (std::size_t at = 0; at < drops.size(); ++at) {
      const std::size_t frame = frames_.first + at;
      shift(mending_.motion(), ground_.root, frame, ground_.upwards(-drops[at] * weight_at(at)));
      for (std::size_t leg = 0; leg < legs_.size() && weight_at(at) > 0; ++leg)
        legs_[leg].reach(mending_.motion(), frame, stance_.feet[leg][0].path[at] + offsets[leg][0][at],
                         stance_.feet[leg][1].path[at] + offsets[leg][1][at]);
    }
  }

  static constexpr double ease_seconds = 0.35;

  const Mending& mending_;
  const Ground& ground_;
  FrameRange frames_;
  std::vector<Leg> legs_;
  Stance stance_;
};

}  // namespace

FrameRange plant_feet(const Mending& mending, const Ground& ground, FrameRange frames, Planting planting) {
  return Planter(mending, ground, frames).run(planting);
}

}  // namespace animaudit::repairs
