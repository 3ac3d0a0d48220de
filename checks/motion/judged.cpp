#include "checks/motion/judged.hpp"

#include <algorithm>

namespace animaudit::checks {

void add_further_events(std::vector<Event>& events, std::vector<Event> more, std::size_t margin) {
  std::erase_if(more, [&](const Event& other) {
    const auto next = std::partition_point(events.begin(), events.end(), [&](const Event& known) {
      return known.frames.last + margin < other.frames.first;
    });
    return next != events.end() && next->frames.first <= other.frames.last + margin;
  });
  const auto known = static_cast<std::ptrdiff_t>(events.size());
  for (Event& event : merge(std::move(more))) events.push_back(std::move(event));
  std::inplace_merge(events.begin(), events.begin() + known, events.end(),
                     [](const Event& a, const Event& b) { return a.frames.first < b.frames.first; });
}

}  // namespace animaudit::checks
