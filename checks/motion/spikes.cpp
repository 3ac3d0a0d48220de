#include "checks/motion/spikes.hpp"

#include <algorithm>

namespace animaudit::checks {
namespace {

motion::Vec3 turn_into(const motion::Clip& clip, std::size_t joint, std::size_t frame) {
  return rotation_vector(inverse(clip.motion().rotation(joint, frame - 1)) * clip.motion().rotation(joint, frame));
}

/// How far a joint is at `frame` from halfway between the frames beside it, in degrees.
double excursion(const motion::Clip& clip, std::size_t joint, std::size_t frame) {
  return length(turn_into(clip, joint, frame + 1) - turn_into(clip, joint, frame)) / 2;
}

/// A spike disturbs the frames beside it too, so the calm is measured beyond those.
double largest_excursion_around(const motion::Clip& clip, std::size_t joint, std::size_t frame) {
  constexpr std::size_t reach = 4;
  double largest = 0;
  for (std::size_t away = 2; away <= reach; ++away) {
    if (frame > away) largest = std::max(largest, excursion(clip, joint, frame - away));
    if (frame + away + 1 < clip.frame_count()) largest = std::max(largest, excursion(clip, joint, frame + away));
  }
  return largest;
}

}  // namespace

std::vector<Event> spikes(const motion::Clip& clip, double least, double factor, const Context& context) {
  // The acceleration reverses into a spike and out of it, by the spike's size. At an impact it does not.
  const double least_reversal = least / 2;
  std::vector<Event> events;
  motion::Activity activity(clip.frame_count());
  for (std::size_t j = 0; j < clip.joints().size(); ++j) {
    if (clip.summary(j).peak_reversal <= least_reversal || !is_judged(clip, j, context)) continue;
    clip.measure_turns(j, activity);
    // The motion must be seen to be smooth on both sides.
    for (std::size_t frame = 3; frame + 3 < clip.frame_count(); ++frame) {
      const double reversal = std::min(activity.reversal(frame - 1), activity.reversal(frame));
      const double size = reversal > least_reversal ? excursion(clip, j, frame) : 0;
      if (size <= least || 2 * reversal <= size) continue;
      // The motion goes on as it was. A sprinter's knee turns round as sharply, and then goes the other way.
      const double change_of_pace = length(turn_into(clip, j, frame + 2) - turn_into(clip, j, frame - 1));
      if (2 * change_of_pace < size && size > factor * largest_excursion_around(clip, j, frame))
        events.push_back({j, {frame, frame + 1}, frame, size, least, "°"});
    }
  }
  return events;
}

}  // namespace animaudit::checks
