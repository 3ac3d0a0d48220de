// Takes out a spike, and spreads a jump that does not come back over the frames around it.

#include <algorithm>
#include <array>

#include "oracles/model/motion/statistics.hpp"
#include "repairs/motion/mending.hpp"
#include "repairs/motion/track.hpp"
#include "repairs/registry.hpp"

namespace animaudit::repairs {
namespace {

using motion::Vec3;

/// A step is the difference that leads into a frame.
class Steps {
 public:
  explicit Steps(const Track& track) : track_(track) {}

  bool has(std::size_t frame) const { return frame >= 1 && frame <= track_.last_frame(); }
  Vec3 into(std::size_t frame) const { return has(frame) ? track_.between(frame - 1, frame) : Vec3{}; }

  /// The steps on both sides of some that are wrong. At an end of the clip, one side stands for both.
  std::pair<Vec3, Vec3> around(FrameRange wrong) const {
    const Vec3 before = into(wrong.first - 1);
    const Vec3 after = into(wrong.last + 1);
    return {has(wrong.first - 1) ? before : after, has(wrong.last + 1) ? after : before};
  }

  /// The middle one of the steps nearby, axis by axis, which a pop does not sway.
  Vec3 usual(FrameRange frames) const {
    constexpr std::size_t reach = 4;
    Vec3 middle;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      std::vector<double> values;
      for (std::size_t away = 1; away <= reach; ++away)
        for (const std::size_t frame : {frames.first - away, frames.last + away})
          if (has(frame)) values.push_back(into(frame)[axis]);
      middle[axis] = values.empty() ? 0 : motion::median(values);
    }
    return middle;
  }

  /// Whether the pace changes far more in those frames than in the ones around them.
  bool is_sudden(FrameRange frames) const {
    constexpr std::size_t reach = 4;
    constexpr double isolation = 3;
    std::array<double, 2> largest{};  // outside and inside
    for (std::size_t frame = frames.first - std::min(frames.first, reach); frame <= frames.last + reach; ++frame) {
      double& kept = largest[frame + 1 >= frames.first && frame <= frames.last ? 1 : 0];
      if (has(frame) && has(frame + 1)) kept = std::max(kept, length(into(frame + 1) - into(frame)));
    }
    return largest[1] > isolation * largest[0];
  }

 private:
  const Track& track_;
};

/// The steps of a track that belong to the pop, which may be more than the finding has: its flanks, and the way back.
/// Nothing if none departs from the usual ones by `least`.
std::optional<FrameRange> wrong_steps(const Mending& mending, const Track& track, FrameRange named, double least) {
  constexpr double longest_spike = 0.15;  // seconds
  constexpr double flank = 0.25;
  constexpr double way_back = 0.5;
  const Steps steps(track);
  const Vec3 usual = steps.usual(named);
  const auto departure = [&](std::size_t frame) { return steps.has(frame) ? steps.into(frame) - usual : Vec3{}; };
  std::size_t worst = named.first;
  for (std::size_t frame = named.first; frame <= named.last; ++frame)
    if (length(departure(frame)) > length(departure(worst))) worst = frame;
  const Vec3 peak = departure(worst);
  if (length(peak) < std::max(least, length(usual))) return std::nullopt;

  FrameRange wrong{worst, worst};
  const std::size_t reach = std::max<std::size_t>(mending.frames_in(longest_spike), 2);
  const FrameRange near = mending.widened(named, reach);
  for (std::size_t frame = near.first; frame <= near.last; ++frame) {
    const bool is_named =
        frame >= named.first && frame <= named.last && length(departure(frame)) > flank * length(peak);
    if (is_named || dot(departure(frame), peak) < -way_back * dot(peak, peak))
      wrong = {std::min(wrong.first, frame), std::max(wrong.last, frame)};
  }
  while (wrong.first > near.first && length(departure(wrong.first - 1)) > flank * length(peak)) --wrong.first;
  while (wrong.last < near.last && length(departure(wrong.last + 1)) > flank * length(peak)) ++wrong.last;
  return wrong;
}

/// The wrong steps go on at the pace around them. What the track then lacks to meet its old path is made up smoothly,
/// over more frames the larger it is. Returns the frames that changed.
FrameRange ease_over(const Mending& mending, Track& track, FrameRange wrong, double pace, double longest) {
  const auto [before, after] = Steps(track).around(wrong);
  const std::size_t start = wrong.first - 1;
  const auto count = static_cast<double>(wrong.count());
  const Vec3 jump = track.between(start, wrong.last) - (before + after) * (count / 2);
  const double seconds = length(jump) / pace - count * mending.motion().frame_time();
  const FrameRange window =
      mending.widened({start, wrong.last}, seconds > 0 ? mending.frames_in(std::min(seconds / 2, longest)) : 0);

  for (std::size_t frame = wrong.first; frame < wrong.last; ++frame) {
    const double t = share_of(frame - start, wrong.count());
    track.set(frame, start, (before * (1 - t / 2) + after * (t / 2)) * (t * count));
  }
  // An end of the clip has no neighbour to meet, so the whole jump is taken up there.
  const auto share_at = [&](std::size_t frame) {
    if (start == 0) return 1.0;
    return wrong.last == track.last_frame() ? 0 : eased(share_of(frame - window.first, window.count() - 1));
  };
  for (std::size_t frame = window.first; frame <= window.last; ++frame)
    track.add(frame, jump * (share_at(frame) - (frame >= wrong.last ? 1 : 0)));
  return window;
}

/// A capture that drops frames repeats the last one, and then catches up.
FrameRange fill_repeats(const Mending& mending, FrameRange named) {
  constexpr double longest_drop = 0.5;  // seconds
  const motion::Motion& old = *mending.result.before;
  FrameRange changed = named;
  for (const FrameRange& run :
       runs_where(1, old.frame_count(), [&](std::size_t frame) { return old.repeats_the_last(frame); })) {
    if (run.last == mending.last_frame() || run.count() > mending.frames_in(longest_drop)) continue;
    for (Track& track : Track::all_of(mending.motion())) track.bridge(run, false);
    changed = {std::min(changed.first, run.first), std::max(changed.last, run.last)};
  }
  return changed;
}

FrameRange ease_pop(const Mending& mending, const Target& target) {
  // What a track must depart by to be part of the pop, and how fast it may catch up, in degrees and in S.
  constexpr double least_turn = 5;
  constexpr double least_move = 0.01;
  constexpr double turning_pace = 250;
  constexpr double moving_pace = 0.5;
  constexpr double longest_ease = 0.2;  // seconds on each side
  const FrameRange named = target.finding->frames.value();
  if (target.finding->subject == "repeated frames") return fill_repeats(mending, named);

  const double strength = 1 + target.attempt;
  const std::vector<std::size_t> joints = mending.joints_of(*target.finding);
  FrameRange changed = named;
  for (Track& track : Track::all_of(mending.motion())) {
    // A splice jolts every joint, most of them by less than the rule's limit.
    const bool is_named =
        std::ranges::count(joints, track.joint()) > 0 && track.is_rotation() == (target.finding->unit != "S");
    if (!is_named && target.attempt < 2 && !Steps(track).is_sudden(named)) continue;
    const double unit = mending.clip->size();
    auto wrong = wrong_steps(mending, track, named, (track.is_rotation() ? least_turn : least_move * unit) / strength);
    if (!wrong) continue;
    wrong = mending.widened(*wrong, static_cast<std::size_t>(target.attempt) * mending.clip->frames_per_tick());
    wrong->first = std::max<std::size_t>(wrong->first, 1);
    const FrameRange window =
        ease_over(mending, track, *wrong, (track.is_rotation() ? turning_pace : moving_pace * unit) / strength,
                  longest_ease * strength);
    changed = {std::min(changed.first, window.first), std::max(changed.last, window.last)};
  }
  return changed;
}

}  // namespace

const Repair pops{.done = "the pose is eased through it",
                  .shows = true,
                  .attempts = 3,
                  .applies = is_on_frames,
                  .make = by_finding<ease_pop>};

}  // namespace animaudit::repairs
