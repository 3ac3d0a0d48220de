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
  std::optional<FrameRange> frames;
  std::size_t frame = 0;
  std::string name;
  double size = 0;
  std::size_t count = 0;

  void add(std::size_t at, const std::string& point, double change) {
    frames = frames ? FrameRange{std::min(frames->first, at), std::max(frames->last, at)} : FrameRange{at, at};
    ++count;
    if (change <= size) return;
    frame = at;
    name = point;
    size = change;
  }
};

/// How the points of some people differ between two takes.
class PointChanges {
 public:
  PointChanges(const Take& before, const Take& after, const Context& context)
      : before_(before),
        move_limit_(context.number(move_tolerance)),
        confidence_limit_(context.number(ratio_tolerance)) {
    for (std::size_t point = 0; point < before.names.size(); ++point)
      partners_.push_back(same_point(before, after, point));
  }

  void compare(std::size_t frame, const landmarks::Person& old_person, const landmarks::Person& new_person) {
    const double size = before_.size > 0 ? before_.size : 1;
    for (std::size_t point = 0; point < partners_.size(); ++point) {
      const std::optional<std::size_t> partner = partners_[point];
      if (!partner) continue;
      const Keypoint then = point < old_person.size() ? old_person[point] : Keypoint{};
      const Keypoint now = *partner < new_person.size() ? new_person[*partner] : Keypoint{};
      const double distance = std::hypot(now.x - then.x, now.y - then.y) / size;
      const double doubt = std::abs(now.confidence - then.confidence);
      if (then.is_evidence() != now.is_evidence()) {
        (now.is_evidence() ? found_ : lost_).add(frame, before_.names[point], 1);
        continue;
      }
      if (distance > move_limit_) moved_.add(frame, before_.names[point], distance);
      if (doubt > confidence_limit_) reweighed_.add(frame, before_.names[point], doubt);
    }
  }

  /// `whose` follows the name of a point, and is empty for the performer.
  void report(const std::string& whose, Context& context) const {
    const auto finding_of = [&](const LargestChange& change, const std::string& subject, std::string message) {
      return Finding{.message = std::move(message),
                     .subject = subject + whose,
                     .frames = change.frames,
                     .worst_frame = change.frame,
                     .weight = static_cast<double>(change.count)};
    };
    const auto report_size = [&](Finding finding, double size, double limit, const char* unit) {
      finding.message += fmt::format(" (limit {})", limit);
      finding.measured = size;
      finding.limit = limit;
      finding.unit = unit;
      finding.weight = size / limit;
      context.report(std::move(finding));
    };
    if (moved_.frames)
      report_size(finding_of(moved_, moved_.name,
                             fmt::format("the {}{} moved {} arm lengths at frame {}", moved_.name, whose,
                                         text::figure(moved_.size, 2), moved_.frame)),
                  moved_.size, move_limit_, "L");
    if (reweighed_.frames)
      report_size(finding_of(reweighed_, "confidence",
                             fmt::format("the confidence of the {}{} changed by {} at frame {}", reweighed_.name, whose,
                                         text::figure(reweighed_.size, 2), reweighed_.frame)),
                  reweighed_.size, confidence_limit_, "");
    for (const auto& [change, fate] : {std::pair(&lost_, "lost"), std::pair(&found_, "gained")})
      if (change->frames)
        context.report(finding_of(
            *change, fate,
            fmt::format("the take {} {}, such as the {}{} at frame {}", fate,
                        text::count_of(change->count, "detected point"), change->name, whose, change->frame)));
  }

 private:
  const Take& before_;
  double move_limit_;
  double confidence_limit_;
  std::vector<std::optional<std::size_t>> partners_;
  LargestChange moved_;
  LargestChange reweighed_;
  LargestChange lost_;
  LargestChange found_;
};

/// From left to right, since detectors list people in no fixed order.
std::vector<landmarks::Person> others_in(const Take& take, std::size_t frame) {
  std::vector<landmarks::Person> people;
  for (auto [entry, end] = take.others.equal_range(frame); entry != end; ++entry) people.push_back(entry->second);
  const auto right_edge = [](const landmarks::Person& person) {
    float edge = 0;
    for (const Keypoint point : person) edge = std::max(edge, point.x);
    return edge;
  };
  std::stable_sort(people.begin(), people.end(),
                   [&](const auto& a, const auto& b) { return right_edge(a) < right_edge(b); });
  return people;
}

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
  std::vector<std::string> added;
  for (std::size_t point = 0; point < after.names.size(); ++point)
    if (!same_point(after, before, point)) added.push_back(after.names[point]);
  if (gone.empty() && !added.empty())
    context.report(
        {.message = "the take now has " + text::listing(added, 3), .subject = "points", .severity = Severity::note});
}

void report_take_movements(const Take& before, const Take& after, Context& context) {
  // As many frames at another rate are the same frames, with another rate declared.
  const double pace = before.frames.size() == after.frames.size() ? 1 : before.fps / after.fps;
  constexpr double same_moment = 0.05;
  PointChanges performer(before, after, context);
  PointChanges others(before, after, context);
  for (std::size_t frame = 0; frame < after.frames.size(); ++frame) {
    const double moment = static_cast<double>(frame) * pace;
    if (!(std::round(moment) >= 0 && std::round(moment) < static_cast<double>(before.frames.size()))) break;
    if (std::abs(moment - std::round(moment)) > same_moment) continue;
    const auto old_frame = static_cast<std::size_t>(std::round(moment));
    performer.compare(frame, before.frames[old_frame], after.frames[frame]);
    std::vector<landmarks::Person> then = others_in(before, old_frame);
    std::vector<landmarks::Person> now = others_in(after, frame);
    then.resize(std::max(then.size(), now.size()));
    now.resize(then.size());
    for (std::size_t i = 0; i < then.size(); ++i) others.compare(frame, then[i], now[i]);
  }
  performer.report("", context);
  others.report(" of another person", context);
}

}  // namespace animaudit::checks
