#include "checks/motion/keyed_habits.hpp"

#include <algorithm>

#include "oracles/model/motion/humanoid_names.hpp"

namespace animaudit::checks {
namespace {

bool is_hidden(const motion::Clip& clip, std::size_t joint, std::size_t frame) {
  constexpr double smallest_seen = 0.02;
  for (const motion::Joint* each = &clip.joints()[joint];; each = &clip.joints()[joint = each->parent_index()]) {
    // A whole rig may be scaled down to its unit, so the scale counts against the largest that the joint has.
    double largest = length(each->rest.scale);
    for (std::size_t other = 0; each->scales && other < clip.frame_count(); ++other)
      largest = std::max(largest, length(clip.motion().scale(joint, other)));
    if (each->scales && length(clip.motion().scale(joint, frame)) < smallest_seen * largest) return true;
    if (each->is_root()) return false;
  }
}

}  // namespace

bool happens_unseen(const motion::Clip& clip, const Event& event) {
  return is_hidden(clip, event.joint, event.frames.first - 1) || is_hidden(clip, event.joint, event.frames.last);
}

std::string_view excuse_for(const motion::Clip& clip, const Event& event, std::string_view title) {
  const auto is_each = [&](std::initializer_list<std::string_view> words) {
    const auto is_so = [&](const Event& each) { return motion::Words(clip.joints()[each.joint].name).has(words); };
    return is_so(event) && std::ranges::all_of(event.members, is_so);
  };
  if (is_each({"prop", "weapon", "arrow", "sword", "bullet", "projectile", "magazine", "item", "socket"}))
    return "a prop may be put away or thrown like this";
  // Half a turn in one step is a flip, whatever the move.
  constexpr double widest_strike = 150;
  const bool is_strike =
      motion::Words(title).has({"attack", "strike", "slash", "punch", "stab", "swing", "throw", "melee", "combo"});
  if (is_strike && event.frames.count() == 1 && event.unit == "°" && event.measured < widest_strike &&
      is_each({"hand", "wrist", "arm", "forearm"}))
    return "a strike may be this fast";
  return {};
}

std::vector<std::size_t> fold_repeats(std::vector<Event>& events) {
  constexpr std::size_t fewest_repeats = 2;
  constexpr double alike = 0.1;
  std::vector<std::size_t> counts;
  for (std::size_t first = 0; first < events.size(); ++first) {
    const auto is_repeat = [own = events[first]](const Event& other) {
      return other.joint == own.joint && other.unit == own.unit && other.frames.first > own.frames.first &&
             std::abs(other.measured - own.measured) < alike * own.measured;
    };
    const auto repeats = static_cast<std::size_t>(std::ranges::count_if(events, is_repeat));
    counts.push_back(repeats >= fewest_repeats ? std::erase_if(events, is_repeat) : 0);
  }
  return counts;
}

}  // namespace animaudit::checks
