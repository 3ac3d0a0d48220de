#include "checks/landmarks/tracking_rules.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "checks/landmarks/steps.hpp"
#include "checks/landmarks/take_rules.hpp"
#include "checks/rules.hpp"
#include "oracles/io/text.hpp"

// The rules on how well the detector kept hold of the performer.
namespace animaudit::checks {
namespace {

using landmarks::Part;
using landmarks::Take;

/// The parts that gestures are made of. Legs are often out of a webcam's view, and their points are guesses then.
constexpr std::array upper_body{landmarks::nose,       landmarks::left_shoulder, landmarks::right_shoulder,
                                landmarks::left_elbow, landmarks::right_elbow,   landmarks::left_wrist,
                                landmarks::right_wrist};

bool is_wanted(const Take& take, Part part) {
  const bool is_of_arm = part >= landmarks::left_elbow && part <= landmarks::right_wrist;
  const bool is_left = part == landmarks::left_elbow || part == landmarks::left_wrist;
  return !is_of_arm || !is_arm_left_out(take, is_left ? landmarks::left : landmarks::right);
}

template <class Predicate>
std::vector<FrameRange> kept_runs_where(const Take& take, Predicate holds) {
  return runs_where(take.kept().first, take.kept().last + 1, holds);
}

std::size_t frames_in(const std::vector<FrameRange>& runs) {
  std::size_t count = 0;
  for (const FrameRange& run : runs) count += run.count();
  return count;
}

constexpr Option min_seen{.key = "min_seen",
                          .unit = "%",
                          .fallback = 50,
                          .max = 100,
                          .doc = "In how many of the frames each shoulder and wrist must be seen."};

void check_seen(const Take& take, Context& context) {
  const double least = context.number(min_seen);
  const auto report_if_seldom = [&](const std::string& subject, const std::string& who, auto is_lost) {
    const auto lost = kept_runs_where(take, is_lost);
    const double seen = 100 - 100.0 * static_cast<double>(frames_in(lost)) / static_cast<double>(take.kept().count());
    if (!(seen < least)) return false;
    Finding finding =
        on_take(take, subject,
                frames_in(lost) == take.kept().count()
                    ? who + " is never seen"
                    : fmt::format("{} is seen in {:.0f}% of the frames (limit {}%)", who, std::floor(seen), least),
                FrameRange{lost.front().first, lost.back().last});
    finding.measured = seen;
    finding.limit = least;
    finding.unit = "%";
    context.report(std::move(finding));
    return true;
  };
  if (report_if_seldom("person", "the performer", [&](std::size_t frame) { return take.frames[frame].empty(); }))
    return;
  for (const Part part :
       {landmarks::left_shoulder, landmarks::right_shoulder, landmarks::left_wrist, landmarks::right_wrist})
    if (const std::string name(name_of(part)); is_wanted(take, part))
      report_if_seldom(name, "the " + name,
                       [&](std::size_t frame) { return !landmarks::is_seen(take.poses[frame][part]); });
}

void check_parked(const Take& take, Context& context) {
  std::vector<std::string> names;
  std::vector<std::size_t> points;
  const auto is_parked = [&](std::size_t frame, std::size_t point) {
    return !take.frames[frame].empty() && take.frames[frame][point].is_parked();
  };
  for (std::size_t i = 0; i <= landmarks::right_ankle; ++i) {
    const auto part = static_cast<Part>(i);
    const auto point = take.point_of(part);
    if (!point || kept_runs_where(take, [&](std::size_t frame) { return is_parked(frame, *point); }).empty()) continue;
    names.emplace_back(name_of(part));
    points.push_back(*point);
  }
  const auto runs = kept_runs_where(take, [&](std::size_t frame) {
    return std::any_of(points.begin(), points.end(), [&](std::size_t point) { return is_parked(frame, point); });
  });
  if (runs.empty()) return;
  Finding finding =
      on_take(take, "parked",
              fmt::format("in {}, the {} {} at (0, 0) and not marked as lost", text::count_of(frames_in(runs), "frame"),
                          text::listing(names, 3), names.size() > 1 ? "are" : "is"),
              FrameRange{runs.front().first, runs.back().last});
  finding.worst_frame = runs.front().first;
  finding.measured = static_cast<double>(frames_in(runs));
  finding.unit = "frames";
  context.report(std::move(finding));
}

/// A made-up take holds a pose exactly too, but has no noise elsewhere and leaves the pose smoothly.
void check_stalls(const Take& take, Context& context) {
  constexpr double shortest_seconds = 0.3;
  constexpr double least_noise = 0.0005;
  constexpr double least_leap = 0.1;
  constexpr double leap_over_step = 3;
  const auto step_to = [&](std::size_t frame) {
    double step = landmarks::unseen;
    for (const Part part : upper_body)
      step = std::fmax(step, length(take.poses[frame][part] - take.poses[frame - 1][part]));
    return step / take.size;
  };
  const auto width_at = [&](std::size_t frame) {
    return length(take.poses[frame][landmarks::left_shoulder] - take.poses[frame][landmarks::right_shoulder]) /
           take.size;
  };
  const FrameRange kept = take.kept();
  std::vector<double> wobbles;
  for (std::size_t frame = kept.first + 2; frame <= kept.last; ++frame)
    if (step_to(frame) > 0)
      wobbles.push_back(std::abs(width_at(frame) - 2 * width_at(frame - 1) + width_at(frame - 2)));
  const bool is_noisy = landmarks::median_of(wobbles) > least_noise;
  std::vector<FrameRange> stalls =
      runs_where(kept.first + 1, kept.last + 1, [&](std::size_t frame) { return step_to(frame) == 0; });
  std::erase_if(stalls, [&](FrameRange run) {
    const bool leaps_out = run.last + 2 <= kept.last &&
                           step_to(run.last + 1) > std::max(least_leap, leap_over_step * step_to(run.last + 2));
    return static_cast<double>(run.count()) < shortest_seconds * take.fps || !(is_noisy || leaps_out);
  });
  if (stalls.empty()) return;
  const FrameRange longest = *std::ranges::max_element(stalls, {}, &FrameRange::count);
  Finding finding = on_take(take, "stall", "", longest);
  finding.measured = static_cast<double>(longest.count()) / take.fps;
  finding.limit = shortest_seconds;
  finding.unit = "s";
  finding.message = fmt::format("the tracker repeats one pose for {} s{}", text::figure(*finding.measured, 2),
                                stalls.size() > 1 ? fmt::format(", the longest of {} stalls", stalls.size()) : "");
  context.report(std::move(finding));
}

Footage footage_of(const Take& take) {
  return {
      .frames = take.kept(),
      .points = [&take](std::size_t frame) { return landmarks::Points(take.poses[frame]); },
      .follows = [&take](std::size_t frame) { return !std::binary_search(take.cuts.begin(), take.cuts.end(), frame); },
      .finding_on = [&take](
                        FrameRange frames, std::string message,
                        std::string subject) { return on_take(take, std::move(subject), std::move(message), frames); },
      .size = take.size,
      .size_name = "arm lengths"};
}

void check_spikes(const Take& take, Context& context) {
  const std::size_t first = take.kept().first;
  if (const std::size_t count = landmarks::false_start(take.poses, take.size, take.fps); count > first)
    context.report(on_take(take, "start", "the take starts in a pose that the performer leaps out of",
                           FrameRange{first, count - 1}));
  std::set<std::size_t> starts;
  std::size_t last = 0;
  Finding finding = on_take(take, "spikes", "");
  std::string_view worst_part;
  for (const Part part : upper_body) {
    if (!is_wanted(take, part)) continue;
    for (const landmarks::Spike& spike : spikes_of(take.kept_poses(), part, take.size, take.fps)) {
      starts.insert(first + spike.frames.first);
      last = std::max(last, first + spike.frames.last);
      if (spike.distance <= finding.measured) continue;
      worst_part = name_of(part);
      finding.measured = spike.distance;
      finding.worst_frame = first + spike.frames.first;
    }
  }
  if (starts.empty()) return;
  finding.message = fmt::format(
      "the {} leaps {} arm lengths away and back{}", worst_part, text::figure(*finding.measured, 2),
      starts.size() > 1 ? fmt::format(" at frame {}, the worst of {} spikes", *finding.worst_frame, starts.size())
                        : "");
  finding.frames = FrameRange{*starts.begin(), last};
  finding.unit = "L";
  context.report(std::move(finding));
}

/// A detector that loses its hold does so again and again, and the mend is the same: the worst case stands for all.
template <class Report>
void report_worst(Context& context, Report report) {
  std::vector<Finding>& findings = context.findings();
  const auto known = static_cast<std::ptrdiff_t>(findings.size());
  report();
  const auto first = findings.begin() + known;
  if (findings.end() - first < 2) return;
  Finding worst = *std::max_element(first, findings.end(),
                                    [](const Finding& a, const Finding& b) { return a.measured < b.measured; });
  worst.worst_frame = worst.frames->first;
  worst.message +=
      fmt::format("; that is at frame {}, the worst of {} times", *worst.worst_frame, findings.end() - first);
  worst.frames = FrameRange{first->frames->first, findings.back().frames->last};
  findings.erase(first, findings.end());
  findings.push_back(std::move(worst));
}

void check_take_swaps(const Take& take, Context& context) {
  const Footage footage = footage_of(take);
  report_worst(context, [&] { report_swaps(footage, context, "arms", landmarks::arm_points); });
  report_worst(context, [&] { report_swaps(footage, context, "legs", landmarks::leg_points); });
}

void check_take_identity(const Take& take, Context& context) {
  const auto is_kept = [&](std::size_t frame) { return frame > take.kept().first && frame <= take.kept().last; };
  std::vector<std::size_t> cuts;
  std::copy_if(take.cuts.begin(), take.cuts.end(), std::back_inserter(cuts), is_kept);
  const bool is_recording = is_one_recording(take);
  if (is_recording && take.size > 0)
    report_worst(context, [&] { report_jumps(footage_of(take), context, "performer", "the performer"); });
  if (is_recording && cuts.empty()) return;
  // Such a table is a sound data set, and is a fault only where it serves as one gesture's video.
  Finding finding =
      is_recording
          ? on_take(take, "cuts",
                    fmt::format("the file holds {} recordings or labels, and the second begins here", cuts.size() + 1),
                    FrameRange{cuts.front(), cuts.front()})
          : on_take(take, "cuts", "the rows are unrelated pictures, not a single recording");
  if (context.beside<gesture::Bundle>() == nullptr && context.beside<PipelineInput>() == nullptr)
    finding.severity = Severity::note;
  context.report(std::move(finding));
}

}  // namespace

bool is_arm_left_out(const Take& take, landmarks::Side side) {
  const bool is_flipped = landmarks::is_flipped(take.kept_poses(), take.size);
  const bool changes_sides = take.settings.mirror.value_or(is_flipped) != is_flipped;
  return take.settings.leaves_out((side == landmarks::left) != changes_sides ? "arm_left.rotation"
                                                                             : "arm_right.rotation");
}

bool is_one_recording(const Take& take) {
  constexpr double largest_usual_step = 0.15;
  constexpr double slowest_telling_fps = 8;
  std::vector<double> steps;
  for (std::size_t frame = 1; frame < take.poses.size(); ++frame)
    steps.push_back(
        length(take.poses[frame][landmarks::left_shoulder] - take.poses[frame - 1][landmarks::left_shoulder]));
  return take.fps < slowest_telling_fps || !(landmarks::median_of(steps) > largest_usual_step * take.size);
}

const Rule landmarks_unseen{.id = "landmarks.unseen",
                            .severity = Severity::warning,
                            .is_on_shared_input = true,
                            .summary = "The performer, a shoulder or a wrist is seen in too few of the frames.",
                            .why = "The motion of that arm is then mostly a guess.",
                            .fix =
                                "Film again from further back, trim the take, or list the arm under `leave_out` "
                                "if it has no part in the gesture.",
                            .details = "A point is seen if its confidence is at least 0.3.",
                            .options = {&min_seen},
                            .checks = on_takes<when_continuous<check_seen>>()};

const Rule landmarks_parked{
    .id = "landmarks.parked",
    .severity = Severity::warning,
    .is_on_shared_input = true,
    .summary = "A point lies at (0, 0), with a confidence that says it was seen.",
    .why = "animaudit treats the point as lost, but other programs see a limb that reaches for the picture's corner.",
    .fix =
        "Save a confidence of 0 with such points. Some versions of YOLO-pose move every point whose confidence is "
        "under 0.5 to (0, 0).",
    .checks = on_takes<check_parked>()};

const Rule landmarks_stall{
    .id = "landmarks.stall",
    .severity = Severity::warning,
    .is_on_shared_input = true,
    .summary = "The upper body's points stay exactly where they are for a while.",
    .why =
        "A tracker that has lost the performer, or a camera that has stopped, repeats its last result. The gesture "
        "freezes, and then leaps.",
    .fix = "Film again, or trim those frames.",
    .details =
        "A stall lasts 0.3 s or more. In a take without a detector's noise, it counts only if the pose then leaps.",
    .checks = on_takes<when_continuous<check_stalls>>()};

const Rule landmarks_spike{
    .id = "landmarks.spike",
    .severity = Severity::warning,
    .is_on_shared_input = true,
    .summary = "A point of the upper body leaps away for a few frames, and leaps back.",
    .why = "It plays as a twitch, and can add a whole turn to an angle. `animaudit derive` leaves such frames out.",
    .fix = "Film with more light and a plain background, or trim those frames.",
    .details =
        "A spike is a leap away and a leap back, at most a sixth of a second apart. Each leap must be longer than 0.3 "
        "arm lengths, faster than 6 arm lengths a second, and 2.5 times as long as the steps next to it. If there are "
        "three or more spikes that each last over two frames at 30 fps, they are taken for a fast wave and are not "
        "reported. In reports, L is the length of the arm.",
    .checks = on_takes<when_continuous<check_spikes>>()};

const Rule landmarks_side_swap{
    .id = "landmarks.side-swap",
    .severity = Severity::warning,
    .is_on_shared_input = true,
    .summary = "The left and right arms or legs trade places.",
    .why = "It plays as a sudden scissor movement. `animaudit derive` exchanges the arms back.",
    .fix = "Film from the front, or trim those frames.",
    .details =
        "The three points of each arm, or of each leg, are compared with the frame before. It is a swap if those six "
        "points move further than `min_swap` on average, and would move less than half as far with left and right "
        "exchanged.",
    .options = {&min_swap},
    .checks = on_takes<when_continuous<check_take_swaps>>()};

const Rule landmarks_identity{
    .id = "landmarks.identity",
    .severity = Severity::warning,
    .is_on_shared_input = true,
    .summary = "A take switches to another person, or holds more than one recording.",
    .why = "The gesture jumps, and its size is measured on someone else.",
    .fix = "Trim the take to one recording, or crop the video to the performer.",
    .details =
        "A file that holds several recordings, or rows from unrelated pictures, may be a sound data set. It is only a "
        "note, unless it is in a gesture project's `video` folder.",
    .options = {&max_jump},
    .checks = on_takes<check_take_identity>()};

}  // namespace animaudit::checks
