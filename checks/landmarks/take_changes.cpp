#include "checks/landmarks/take_changes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checks/motion/differences.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

using landmarks::Keypoint;
using landmarks::Take;

/// Where the later take has a point of the earlier one. A numbered point is the same only within one model.
std::optional<std::size_t> same_point(const Take& before, const Take& after, std::size_t point) {
  if (before.names == after.names) return point;
  const auto found = std::find(after.names.begin(), after.names.end(), before.names[point]);
  if (found == after.names.end() || found->starts_with("point ")) return std::nullopt;
  return static_cast<std::size_t>(found - after.names.begin());
}

/// The largest of one kind of change, and the frames that have any.
struct LargestChange {
  std::optional<motion::FrameRange> frames;
  std::size_t frame = 0;
  std::string name;
  double size = 0;
  std::size_t count = 0;

  void add(std::size_t at, const std::string& point, double change) {
    frames = frames ? motion::FrameRange{std::min(frames->first, at), std::max(frames->last, at)}
                    : motion::FrameRange{at, at};
    ++count;
    if (change <= size) return;
    frame = at;
    name = point;
    size = change;
  }
};

}  // namespace

void report_take_structure(const Take& before, const Take& after, Context& context) {
  const auto report = [&](const char* subject, std::string message) {
    context.report({.message = std::move(message), .subject = subject, .weight = HUGE_VAL});
  };
  constexpr double rate_tolerance = 0.001;
  if (before.frames.size() != after.frames.size())
    report("frames", fmt::format("the take went from {} frames to {}", before.frames.size(), after.frames.size()));
  if (std::abs(after.fps / before.fps - 1) > rate_tolerance)
    report("fps",
           fmt::format("the rate went from {} fps to {}", text::figure(before.fps, 4), text::figure(after.fps, 4)));
  std::vector<std::string> gone;
  for (std::size_t point = 0; point < before.names.size(); ++point)
    if (!same_point(before, after, point)) gone.push_back(before.names[point]);
  if (!gone.empty()) report("points", fmt::format("the take no longer has {}", text::listing(gone, 3)));
}

void report_take_movements(const Take& before, const Take& after, Context& context) {
  if (before.frames.size() != after.frames.size()) return context.skip("the frame counts differ");
  const double size = before.size > 0 ? before.size : 1;
  const double limit = context.number(move_tolerance);
  LargestChange moved;
  LargestChange lost;
  LargestChange found;
  for (std::size_t point = 0; point < before.names.size(); ++point) {
    const auto other = same_point(before, after, point);
    for (std::size_t frame = 0; other && frame < before.frames.size(); ++frame) {
      const Keypoint then = before.frames[frame].empty() ? Keypoint{} : before.frames[frame][point];
      const Keypoint now = after.frames[frame].empty() ? Keypoint{} : after.frames[frame][*other];
      const double distance = std::hypot(now.x - then.x, now.y - then.y) / size;
      if (then.is_evidence() != now.is_evidence()) {
        (now.is_evidence() ? found : lost).add(frame, before.names[point], 1);
      } else if (now.is_evidence() && distance > limit) {
        moved.add(frame, before.names[point], distance);
      }
    }
  }
  if (moved.frames)
    context.report({.message = fmt::format("the {} moved {} arm lengths at frame {} (limit {})", moved.name,
                                           text::figure(moved.size, 2), moved.frame, limit),
                    .subject = moved.name,
                    .frames = moved.frames,
                    .worst_frame = moved.frame,
                    .measured = moved.size,
                    .limit = limit,
                    .unit = "L",
                    .weight = moved.size / limit});
  for (const auto& [change, fate] : {std::pair(&lost, "lost"), std::pair(&found, "gained")})
    if (change->frames)
      context.report(
          {.message = fmt::format("the take {} {}, such as the {} at frame {}", fate,
                                  text::count_of(change->count, "detected point"), change->name, change->frame),
           .subject = fate,
           .frames = change->frames,
           .worst_frame = change->frame,
           .weight = static_cast<double>(change->count)});
}

}  // namespace animaudit::checks
