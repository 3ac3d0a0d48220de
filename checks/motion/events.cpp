#include "checks/motion/events.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

/// The margin keeps a parent ahead of the children that merely ride along with it.
bool is_worse(const Event& a, const Event& b) {
  if (a.is_effect != b.is_effect) return b.is_effect;
  const double margin = a.joint < b.joint ? 0.9 : a.joint > b.joint ? 1 / 0.9 : 1;
  return a.measured * b.limit > b.measured * a.limit * (a.is_effect ? margin : 1);
}

}  // namespace

std::vector<Event> merge(std::vector<Event> events) {
  std::stable_sort(events.begin(), events.end(),
                   [](const Event& a, const Event& b) { return a.frames.first < b.frames.first; });
  std::vector<Event> merged;
  for (auto next = events.begin(); next != events.end();) {
    const auto first = next;
    Event worst = *next;
    FrameRange frames = next->frames;
    std::set<std::pair<bool, std::size_t>> joints;
    for (; next != events.end() && next->frames.first <= frames.last + 1; ++next) {
      frames.last = std::max(frames.last, next->frames.last);
      joints.emplace(next->is_effect, next->joint);
      if (is_worse(*next, worst)) worst = *next;
    }
    worst.frames = frames;
    worst.members.assign(first, next);
    worst.other_joints = static_cast<std::size_t>(
        std::count_if(joints.begin(), joints.end(), [&](const auto& joint) { return joint.first == worst.is_effect; }) -
        1);
    merged.push_back(std::move(worst));
  }
  return merged;
}

Parts parts_of(const motion::Motion& motion, const Event& event) {
  Parts parts;
  for (const Event& member : event.members) {
    const std::string name = motion.joints()[member.joint].name + (member.is_effect ? " (position)" : "");
    const double past_limit = member.limit != 0 ? std::abs(std::abs(member.measured / member.limit) - 1) : 1;
    Part& part = parts.try_emplace(name, Part{.size = 0}).first->second;
    part.size = std::max(part.size, past_limit);
    part.frames += member.frames.count();
  }
  return parts;
}

void report_activity(const motion::Clip& clip, const Event& event, Finding finding, std::string_view what,
                     const std::function<double(const motion::Activity&, std::size_t step)>& measure,
                     Context& context) {
  if (!context.wants_evidence()) return context.report(std::move(finding));
  const std::size_t phase = event.worst_frame % event.stride;
  motion::Activity activity = event.stride > 1 ? motion::Activity(clip.frame_count(), event.stride, phase)
                                               : motion::Activity(clip.frame_count());
  clip.measure(event.joint, activity);
  const std::string title =
      fmt::format("{}: {}{}", finding.subject, what,
                  event.stride > 1 ? fmt::format(", every {} frames from frame {}", event.stride, phase) : "");
  context.report(std::move(finding), title, clip.frame_count(), [&](std::size_t frame) {
    const std::size_t step = (frame + event.stride - 1 - phase) / event.stride;
    return step >= 1 && step < activity.frame_count() ? measure(activity, step) : NAN;
  });
}

std::string quantity(double value, std::string_view unit) {
  return fmt::format("{}{}{}", text::figure(value), unit.empty() || unit.starts_with("°") ? "" : " ", unit);
}

std::string length_in_words(const motion::Clip& clip, double sizes) {
  const std::optional<double> metres = clip.motion().metres_per_unit;
  if (clip.motion().bones_are_assumed) return quantity(sizes, "S");
  return fmt::format("{} ({})", quantity(sizes, "S"),
                     metres ? quantity(100 * sizes * clip.size() * *metres * clip.motion().import_scale, "cm")
                            : quantity(sizes * clip.size(), "units"));
}

Finding finding_of(const motion::Clip& clip, const Event& event, std::string_view what) {
  const motion::Motion& motion = clip.motion();
  const std::string size =
      event.unit == "S" ? length_in_words(clip, event.measured) : quantity(event.measured, event.unit);
  const std::string& name = motion.joints()[event.joint].name;
  std::string message =
      fmt::format("{} {} (limit {})", name, fmt::format(fmt::runtime(what), size), quantity(event.limit, event.unit));
  if (event.other_joints > 0) message += fmt::format(", with {}", text::count_of(event.other_joints, "other joint"));
  return {.message = std::move(message),
          .subject = name,
          .line = motion.line_of(event.worst_frame),
          .frames = event.frames,
          .worst_frame = event.worst_frame,
          .measured = event.measured,
          .limit = event.limit,
          .unit = std::string(event.unit),
          .parts = parts_of(motion, event)};
}

}  // namespace animaudit::checks
