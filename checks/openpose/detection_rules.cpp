#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "checks/openpose/frame_runs.hpp"
#include "oracles/io/text.hpp"
#include "oracles/motion/statistics.hpp"
#include "oracles/openpose/joints2d.hpp"

namespace animaudit::checks {
namespace {

using openpose::Directory;
using openpose::Keypoint;
using openpose::Person;

double apart(double x, double y) { return std::sqrt(x * x + y * y); }

void check_empty_frames(const Directory& directory, Context& context) {
  const auto& frames = directory.frames;
  for (const motion::FrameRange& run : motion::runs_where(
           0, frames.size(), [&](std::size_t i) { return frames[i].people == 0 && frames[i].syntax_error.empty(); })) {
    if (run.count() == frames.size())
      return context.report(on_frames(directory, run, "nobody is detected in any frame", {}, Severity::error));
    const bool is_harmless = (run.first == 0 && run.count() % 4 == 0) || run.first >= frames.size() / 4 * 4;
    context.report(on_frames(
        directory, run,
        is_harmless ? "nobody is detected; the style loader leaves this out"
        : run.first == 0
            ? "nobody is detected; the style loader drops this after its cut, so its length is no multiple of four"
            : "nobody is detected, which crashes the style loader",
        {}, is_harmless ? std::optional(Severity::warning) : std::nullopt));
  }
}

constexpr Option min_confidence{.key = "min_confidence",
                                .fallback = 0.3,
                                .max = 1,
                                .doc = "Least mean confidence of the body points that were detected."};

double mean_confidence(const Person& person) {
  double sum = 0;
  double count = 0;
  for (std::size_t part = 0; part < openpose::body_parts; ++part) {
    sum += person[part].confidence;
    count += person[part].is_seen() ? 1 : 0;
  }
  return count > 0 ? sum / count : 0;
}

void check_undetected(const Directory& directory, Context& context) {
  std::array<std::size_t, Person().size()> lost{};
  std::size_t usable = 0;
  for (const openpose::Frame& frame : directory.frames) {
    if (frame.body_points != openpose::body_parts) continue;
    ++usable;
    for (const std::size_t part : openpose::needed_parts)
      lost[part] += !frame.person[part].is_seen() && (part < openpose::body_parts || frame.has_hands) ? 1U : 0U;
  }
  std::vector<std::string> never;
  for (std::size_t part = 0; part < lost.size(); ++part)
    if (usable > 0 && lost[part] == usable) never.emplace_back(openpose::part_name(part));
  const motion::FrameRange all{0, directory.frames.size() - 1};
  if (!never.empty())
    context.report(on_frames(
        directory, all,
        fmt::format("no frame has the {}, which the style loader puts at the image's corner", text::listing(never)),
        "never", for_the_loader(context, Severity::note)));
  std::replace(lost.begin(), lost.end(), usable, std::size_t{0});
  const auto* const worst = std::max_element(lost.begin(), lost.end());
  if (*worst > 0)
    context.report(on_frames(
        directory, all,
        fmt::format("the style loader would carry {} forward, most of all the {} in {}; that is a repair, not evidence",
                    text::count_of(std::accumulate(lost.begin(), lost.end(), std::size_t{0}), "undetected point"),
                    openpose::part_name(static_cast<std::size_t>(worst - lost.begin())),
                    text::count_of(*worst, "frame")),
        "undetected", Severity::note));
}

void check_confidence(const Directory& directory, Context& context) {
  const auto& frames = directory.frames;
  const double least = context.number(min_confidence);
  const auto report = [&](const char* subject, const std::string& message, auto holds) {
    for (const motion::FrameRange& run :
         motion::runs_where(0, frames.size(), [&](std::size_t i) { return frames[i].body_points > 0 && holds(i); }))
      context.report(on_frames(directory, run, message, subject));
  };
  report("range", "a confidence is not from 0 to 1", [&](std::size_t i) {
    return std::any_of(frames[i].person.begin(), frames[i].person.end(),
                       [](const Keypoint& point) { return point.confidence < 0 || point.confidence > 1.25F; });
  });
  report("low", fmt::format("the first person's mean confidence is under {}", least),
         [&](std::size_t i) { return mean_confidence(frames[i].person) < least; });
  report("carried", "the detection repeats the frame before exactly, so it was carried forward and is no evidence",
         [&](std::size_t i) {
           return i > 0 && frames[i].number != frames[i - 1].number && frames[i].person == frames[i - 1].person;
         });
  if (!frames.empty()) check_undetected(directory, context);
}

/// L: the median distance from the neck to between the hips.
std::optional<double> torso_length(const Directory& directory) {
  std::vector<double> lengths;
  for (const openpose::Frame& frame : directory.frames) {
    const Keypoint top = frame.person[openpose::neck];
    const Keypoint left = frame.person[openpose::left_hip];
    const Keypoint right = frame.person[openpose::right_hip];
    if (top.is_seen() && left.is_seen() && right.is_seen())
      lengths.push_back(apart(top.x - (left.x + right.x) / 2, top.y - (left.y + right.y) / 2));
  }
  const double length = lengths.empty() ? 0 : motion::median(lengths);
  return length > 0 ? std::optional(length) : std::nullopt;
}

double centroid_jump(const Person& before, const Person& after) {
  double x = 0;
  double y = 0;
  double count = 0;
  for (std::size_t part = 0; part < openpose::body_parts; ++part) {
    if (!before[part].is_seen() || !after[part].is_seen()) continue;
    x += after[part].x - before[part].x;
    y += after[part].y - before[part].y;
    ++count;
  }
  return count > 0 ? apart(x, y) / count : 0;
}

constexpr Option max_jump{.key = "max_jump",
                          .unit = "L",
                          .fallback = 0.75,
                          .doc = "How far the first person's centroid may move in one frame."};
constexpr Option min_swap{.key = "min_swap",
                          .unit = "L",
                          .fallback = 0.25,
                          .doc = "The least mean movement of the limbs that can be a swap."};

/// Reports each run of steps in which `measure(before, after, L)` passes the limit.
template <class Measure>
void report_steps(const Directory& directory, Context& context, double limit, const char* subject,
                  std::string_view wording, Measure measure) {
  const auto torso = torso_length(directory);
  if (!torso) return context.skip("no frame has the neck and both hips");
  const auto& frames = directory.frames;
  const auto step = [&](std::size_t i) {
    return directory.label(i) == directory.label(i - 1) + 1 ? measure(frames[i - 1].person, frames[i].person, *torso)
                                                            : 0;
  };
  for (const motion::FrameRange& run :
       motion::runs_where(1, frames.size(), [&](std::size_t i) { return step(i) > limit; })) {
    double worst = 0;
    for (std::size_t i = run.first; i <= run.last; ++i) worst = std::max(worst, step(i));
    Finding finding =
        on_frames(directory, run, fmt::format(fmt::runtime(wording), text::figure(worst, 2), limit), subject);
    finding.measured = worst;
    finding.limit = limit;
    finding.unit = "L";
    context.report(std::move(finding));
  }
}

void check_identity(const Directory& directory, Context& context) {
  report_steps(
      directory, context, context.number(max_jump), "people[0]",
      "the first person jumps {} torso lengths (limit {}), so it is someone else",
      [](const Person& before, const Person& after, double torso) { return centroid_jump(before, after) / torso; });
}

/// How far the six points of two limbs move, if exchanging the sides halves that.
double swapped_movement(const Person& before, const Person& after, std::size_t right, std::size_t left) {
  double as_given = 0;
  double exchanged = 0;
  double count = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    if (!before[right + i].is_seen() || !before[left + i].is_seen() || !after[right + i].is_seen() ||
        !after[left + i].is_seen())
      continue;
    const auto moved = [&](std::size_t from, std::size_t to) {
      return apart(after[to + i].x - before[from + i].x, after[to + i].y - before[from + i].y);
    };
    as_given += moved(right, right) + moved(left, left);
    exchanged += moved(right, left) + moved(left, right);
    count += 2;
  }
  return exchanged < as_given / 2 ? as_given / count : 0;
}

void check_side_swaps(const Directory& directory, Context& context) {
  for (const bool is_arms : {true, false})
    report_steps(directory, context, context.number(min_swap), is_arms ? "arms" : "legs",
                 is_arms ? "the left and right arms trade places, by {} torso lengths (limit {})"
                         : "the left and right legs trade places, by {} torso lengths (limit {})",
                 [&](const Person& before, const Person& after, double torso) {
                   return centroid_jump(before, after) > *max_jump.fallback * torso
                              ? 0
                              : swapped_movement(before, after, is_arms ? 2 : 9, is_arms ? 5 : 12) / torso;
                 });
}

}  // namespace

extern const Rule openpose_empty{.id = "openpose.empty",
                                 .severity = Severity::warning,
                                 .style_severity = Severity::error,
                                 .summary = "Nobody is detected in a frame.",
                                 .why = "The style loader crashes on an empty frame that follows a detection.",
                                 .fix = "Trim the clip, or fill the frames on purpose with `convert --repair carry`.",
                                 .checks = {on<check_empty_frames>()}};

extern const Rule openpose_confidence{
    .id = "openpose.confidence",
    .severity = Severity::warning,
    .summary = "Detections are unsure, out of range, or carried forward from an earlier frame.",
    .why = "A guess or a repair is learnt as if it were motion.",
    .fix = "Film with better light and the whole body in view, or trim those frames.",
    .details =
        "Points that the style loader would fill in are a note. One that no frame has is an error in the "
        "`style-transfer` profile.",
    .options = {&min_confidence},
    .checks = {on<check_confidence>()}};

extern const Rule openpose_identity{
    .id = "openpose.identity",
    .severity = Severity::warning,
    .style_severity = Severity::error,
    .summary = "The first person becomes someone else.",
    .why = "OpenPose lists people in no fixed order, and loaders take the first.",
    .fix = "Crop the video to one person, or run OpenPose with `--number_people_max 1`.",
    .details = "L is the median distance from the neck to between the hips.",
    .options = {&max_jump},
    .checks = {on<check_identity>()}};

extern const Rule openpose_side_swap{
    .id = "openpose.side-swap",
    .severity = Severity::warning,
    .style_severity = Severity::error,
    .summary = "The left and right arms or legs trade places.",
    .why = "It is learnt as a sudden scissor movement.",
    .fix = "Exchange the sides back in those frames.",
    .details = "The six points move over `min_swap` on average, and under half that with the sides exchanged.",
    .options = {&min_swap},
    .checks = {on<check_side_swaps>()}};

}  // namespace animaudit::checks
