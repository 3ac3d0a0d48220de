// Rules on what OpenPose detected.

#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "checks/landmarks/steps.hpp"
#include "checks/openpose/frame_runs.hpp"
#include "checks/rules.hpp"
#include "oracles/formats/openpose/joints2d.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/statistics.hpp"

namespace animaudit::checks {
namespace {

using openpose::Directory;
using openpose::Keypoint;
using openpose::Person;

double apart(double x, double y) { return std::sqrt(x * x + y * y); }

void check_empty_frames(const Directory& directory, Context& context) {
  const auto& frames = directory.frames;
  for (const FrameRange& run : runs_where(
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
  const FrameRange all{0, directory.frames.size() - 1};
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
        fmt::format(
            "the style loader would carry {} forward, most of all the {} in {}; those positions were never measured",
            text::count_of(std::accumulate(lost.begin(), lost.end(), std::size_t{0}), "undetected point"),
            openpose::part_name(static_cast<std::size_t>(worst - lost.begin())), text::count_of(*worst, "frame")),
        "undetected", Severity::note));
}

void check_confidence(const Directory& directory, Context& context) {
  const auto& frames = directory.frames;
  const double least = context.number(min_confidence);
  const auto report = [&](const char* subject, const std::string& message, auto holds) {
    for (const FrameRange& run :
         runs_where(0, frames.size(), [&](std::size_t i) { return frames[i].body_points > 0 && holds(i); }))
      context.report(on_frames(directory, run, message, subject));
  };
  report("range", "a confidence is not from 0 to 1", [&](std::size_t i) {
    return std::any_of(frames[i].person.begin(), frames[i].person.end(),
                       [](const Keypoint& point) { return point.confidence < 0 || point.confidence > 1.25F; });
  });
  const auto confidence = [&](std::size_t i) {
    return frames[i].body_points > 0 ? openpose::mean_confidence(frames[i].person) : NAN;
  };
  for (const FrameRange& run : runs_where(0, frames.size(), [&](std::size_t i) { return confidence(i) < least; })) {
    Finding finding =
        on_frames(directory, run, fmt::format("the first person's mean confidence is under {}", least), "low");
    finding.limit = least;
    context.report(std::move(finding), "mean confidence", frames.size(), confidence);
  }
  report("carried", "the detection repeats the frame before exactly, so it was carried forward, not measured",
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

/// Runs `report` on the first person's body, if its size can be told.
template <class Report>
void with_footage(const Directory& directory, Context& context, Report report) {
  const auto torso = torso_length(directory);
  if (!torso) return context.skip("no frame has the neck and both hips");
  std::vector<motion::Vec3> points;
  points.reserve(directory.frames.size() * openpose::body_parts);
  for (const openpose::Frame& frame : directory.frames)
    for (const Keypoint point : std::span(frame.person).first(openpose::body_parts))
      points.push_back({point.is_seen() ? point.x : landmarks::unseen, point.y, 0});
  report(Footage{.frames = {0, directory.frames.size() - 1},
                 .points =
                     [&](std::size_t i) {
                       return landmarks::Points(points).subspan(i * openpose::body_parts, openpose::body_parts);
                     },
                 .follows = [&](std::size_t i) { return directory.label(i) == directory.label(i - 1) + 1; },
                 .finding_on =
                     [&](FrameRange run, std::string message, std::string subject) {
                       return on_frames(directory, run, std::move(message), std::move(subject));
                     },
                 .size = *torso,
                 .size_name = "torso lengths"});
}

void check_identity(const Directory& directory, Context& context) {
  with_footage(directory, context,
               [&](const Footage& footage) { report_jumps(footage, context, "people[0]", "the first person"); });
}

void check_side_swaps(const Directory& directory, Context& context) {
  constexpr landmarks::LimbPair arms{{{5, 2}, {6, 3}, {7, 4}}};
  constexpr landmarks::LimbPair legs{{{12, 9}, {13, 10}, {14, 11}}};
  with_footage(directory, context, [&](const Footage& footage) {
    report_swaps(footage, context, "arms", arms);
    report_swaps(footage, context, "legs", legs);
  });
}

}  // namespace

const Rule openpose_empty{.id = "openpose.empty",
                          .severity = Severity::warning,
                          .style_severity = Severity::error,
                          .summary = "Nobody is detected in a frame.",
                          .why =
                              "The style loader, which reads OpenPose frames for deep-motion-editing's style transfer, "
                              "crashes on an empty frame that follows a detection.",
                          .fix = "Trim the clip, or fill the frames on purpose with `convert --repair carry`.",
                          .checks = {on<check_empty_frames>()}};

const Rule openpose_confidence{
    .id = "openpose.confidence",
    .severity = Severity::warning,
    .summary =
        "Detections have a low confidence or one that is out of range, or were carried forward from an earlier frame.",
    .why = "A guess or a repair is learnt as if it were motion.",
    .fix = "Film with better light and the whole body in view, or trim those frames.",
    .details =
        "The style loader, which reads OpenPose frames for deep-motion-editing's style transfer, fills in undetected "
        "points from other frames. Such points are a note. A point that it needs and that no frame has is an error in "
        "the `style-transfer` profile.",
    .options = {&min_confidence},
    .checks = {on<check_confidence>()}};

const Rule openpose_identity{
    .id = "openpose.identity",
    .severity = Severity::warning,
    .style_severity = Severity::error,
    .summary = "The first person listed in each frame changes to someone else.",
    .why = "OpenPose lists people in no fixed order, and loaders take the first.",
    .fix = "Crop the video to one person, or run OpenPose with `--number_people_max 1`.",
    .details = "L is the length of the torso: the median distance from the neck to the midpoint of the hips.",
    .options = {&max_jump},
    .checks = {on<check_identity>()}};

const Rule openpose_side_swap{.id = "openpose.side-swap",
                              .severity = Severity::warning,
                              .style_severity = Severity::error,
                              .summary = "The left and right arms or legs trade places.",
                              .why = "It is learnt as a sudden scissor movement.",
                              .fix = "Exchange the sides back in those frames.",
                              .details =
                                  "The three points of each arm, or of each leg, are compared with the frame before. "
                                  "It is a swap if those six points move further than `min_swap` on average, and would "
                                  "move less than half as far with left and right exchanged.",
                              .options = {&min_swap},
                              .checks = {on<check_side_swaps>()}};

}  // namespace animaudit::checks
