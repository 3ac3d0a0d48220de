// Rules on the files of an OpenPose directory.

#include <fmt/core.h>

#include "checks/openpose/frame_runs.hpp"
#include "checks/rules.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

using openpose::Directory;
using openpose::Frame;

template <std::string Frame::* Error>
void check_frame_errors(const Directory& directory, Context& context) {
  for (std::size_t first = 0, last = 0; first < directory.frames.size(); first = ++last) {
    const Frame& frame = directory.frames[first];
    while (last + 1 < directory.frames.size() && directory.frames[last + 1].*Error == frame.*Error) ++last;
    if (!(frame.*Error).empty())
      context.report(
          on_frames(directory, {first, last},
                    fmt::format("{}: {}{}", frame.file, frame.*Error,
                                last > first ? fmt::format(" (and so on for {} files)", last - first + 1) : ""),
                    frame.file));
  }
}

void check_keypoints(const Directory& directory, Context& context) {
  check_frame_errors<&Frame::keypoint_error>(directory, context);
  const Frame* model = nullptr;
  for (std::size_t i = 0; i < directory.frames.size(); ++i) {
    const Frame& frame = directory.frames[i];
    if (frame.body_points == 0 || !frame.keypoint_error.empty()) continue;
    if (model == nullptr) model = &frame;
    if (frame.body_points != model->body_points)
      return context.report(on_frames(directory, {i, i},
                                      fmt::format("{} has {} body points, and {} has {}", frame.file, frame.body_points,
                                                  model->file, model->body_points),
                                      "model"));
  }
}

void check_gaps(const Directory& directory, Context& context) {
  const auto runs = directory.missing();
  const auto differ = [](const auto& a, const auto& b) { return a.second - a.first != b.second - b.first; };
  if (runs.size() > 2 && runs.size() + 1 == directory.frames.size() &&
      std::adjacent_find(runs.begin(), runs.end(), differ) == runs.end())
    return context.report({.message = fmt::format(
                               "only one frame in {} is there, as a frame step leaves it, so the motion plays too fast",
                               runs[0].second - runs[0].first + 2),
                           .subject = "step",
                           .frames = FrameRange{runs.front().first, runs.back().second},
                           .severity = for_the_loader(context, Severity::warning)});
  for (const auto& [first, last] : runs)
    context.report({.message = first == last ? "the frame has no file"
                                             : fmt::format("these {} frames have no file", last - first + 1),
                    .frames = FrameRange{first, last}});
}

void check_repeats(const Directory& directory, Context& context) {
  for (std::size_t i = 1; i < directory.frames.size(); ++i)
    if (const Frame& frame = directory.frames[i]; frame.number && frame.number == directory.frames[i - 1].number)
      context.report(on_frames(directory, {i, i},
                               fmt::format("{} and {} are the same frame", directory.frames[i - 1].file, frame.file),
                               frame.file));
}

void check_order(const Directory& directory, Context& context) {
  if (const auto& pair = directory.misordered)
    context.report({.message = fmt::format("by name, {} comes before {}, so a loader plays the frames out of order",
                                           pair->first, pair->second),
                    .subject = "names"});
  for (const Frame& frame : directory.frames)
    if (!frame.number)
      context.report(
          {.message = frame.file + " has no frame number", .subject = frame.file, .severity = Severity::error});
}

void check_multiple(const Directory& directory, Context& context) {
  const std::size_t count = directory.frames.size();
  const std::size_t usable = count / 4 * 4;
  if (usable == count) return;
  Finding finding = on_frames(directory, {usable, count - 1},
                              fmt::format("of {}, the loader keeps the first {} and loses {}",
                                          text::count_of(count, "frame"), usable, count - usable));
  finding.measured = static_cast<double>(count);
  finding.limit = static_cast<double>(usable);
  if (usable == 0) finding.severity = for_the_loader(context, Severity::warning);
  context.report(std::move(finding));
}

void check_frame_keys(const Directory& directory, Context& context) {
  const auto report = [&](const char* subject, std::string_view message, std::optional<Severity> severity, auto holds) {
    const auto runs = runs_where(0, directory.frames.size(), [&](std::size_t i) {
      return directory.frames[i].has_person() && holds(directory.frames[i]);
    });
    if (!runs.empty())
      context.report(
          on_frames(directory, {runs.front().first, runs.back().last}, std::string(message), subject, severity));
  };
  report("body", "the first person has no body keypoints", Severity::error,
         [](const Frame& f) { return f.body_points == 0; });
  report("names", "the keys lack the suffix _2d, and the style loader reads only those that have it", {},
         [](const Frame& f) { return f.has_old_keys; });
  report("model", "the body is not BODY_25, so the style loader takes the wrong joints", {},
         [](const Frame& f) { return f.body_points == 18 || f.body_points == 15; });
  report("hands", "there are no hand keypoints, without which the style loader crashes", {},
         [](const Frame& f) { return !f.has_hands; });
}

void check_strays(const Directory& directory, Context& context) {
  if (!directory.strays.empty())
    context.report({.message = fmt::format("the style loader takes {} for {}", text::listing(directory.strays),
                                           directory.strays.size() > 1 ? "frames" : "a frame"),
                    .subject = directory.strays.front(),
                    .parts = parts_named(directory.strays)});
}

void check_encoding(const Directory& directory, Context& context) {
  for (const auto& run :
       runs_where(0, directory.frames.size(), [&](std::size_t i) { return directory.frames[i].is_marked; }))
    context.report(on_frames(directory, run,
                             directory.frames[run.first].file +
                                 " has a byte-order mark or is UTF-16, which the style loader's json.load refuses",
                             "encoding"));
}

}  // namespace

const Rule openpose_syntax{
    .id = "openpose.syntax",
    .explains_damage = true,
    .summary = "A frame's file is not JSON with a list of people.",
    .why = "A run that was interrupted leaves half a file, on which every loader stops.",
    .fix = "Run OpenPose again on that frame.",
    .checks = {on<check_frame_errors<&Frame::syntax_error>>(), on<check_encoding>(Profile::style_transfer)}};

const Rule openpose_gap{.id = "openpose.gap",
                        .summary = "Frame numbers are missing.",
                        .why = "A loader plays the files that are there, so the motion jumps.",
                        .fix = "Run OpenPose again on those frames, or split the directory at the gap.",
                        .details =
                            "Numbering may start anywhere. Evenly spaced gaps, as when only every second frame was "
                            "processed, are a warning, and an error only in the `style-transfer` profile.",
                        .checks = {on<check_gaps>()}};

const Rule openpose_duplicate{.id = "openpose.duplicate",
                              .summary = "Two files have the same frame number.",
                              .why = "A copy, a second camera or a second video is played as part of the same motion.",
                              .fix = "Delete the copy, or give each video and camera a directory.",
                              .checks = {on<check_repeats>()}};

const Rule openpose_order{.id = "openpose.order",
                          .severity = Severity::warning,
                          .style_severity = Severity::error,
                          .summary = "Sorting the files by name does not put them in the order of their frame numbers.",
                          .why = "Loaders sort by name, so 10 plays before 2.",
                          .fix = "Pad the numbers with zeros.",
                          .details = "A JSON file with no frame number in its name is an error.",
                          .checks = {on<check_order>()}};

const Rule openpose_multiple_of_four{.id = "openpose.multiple-of-four",
                                     .severity = Severity::note,
                                     .style_severity = Severity::warning,
                                     .summary = "The number of frames is not a multiple of four.",
                                     .why =
                                         "The style loader, which reads OpenPose frames for deep-motion-editing's "
                                         "style transfer, silently drops the last one to three frames.",
                                     .fix = "Trim the clip yourself, so that you choose which frames go.",
                                     .checks = {on<check_multiple>()}};

const Rule openpose_keys{
    .id = "openpose.keys",
    .severity = Severity::note,
    .style_severity = Severity::error,
    .summary = "The frames have no hands, use old key names, or use a body model other than BODY_25.",
    .why =
        "The style loader, which reads OpenPose frames for deep-motion-editing's style transfer, crashes on missing "
        "hands and on old key names. It reads another body model with the wrong joints.",
    .fix = "Run OpenPose 1.2 or later with `--model_pose BODY_25 --hand`.",
    .details = "It is an error in every profile if the first person in a frame has no body keypoints.",
    .checks = {on<check_frame_keys>()}};

const Rule openpose_keypoints{
    .id = "openpose.keypoints",
    .explains_damage = true,
    .summary = "A keypoint array has the wrong length, or holds something that is not a finite number.",
    .why = "Every point after it is read as another joint.",
    .fix = "Mend the converter that wrote it.",
    .checks = {on<check_keypoints>()}};

const Rule openpose_stray_file{.id = "openpose.stray-file",
                               .severity = Severity::warning,
                               .style_severity = Severity::error,
                               .summary = "The directory holds something that is not a `.json` file.",
                               .why =
                                   "The style loader, which reads OpenPose frames for deep-motion-editing's style "
                                   "transfer, counts every entry in the directory, and crashes on a `.DS_Store`.",
                               .fix = "Move or delete it.",
                               .checks = {on<check_strays>()}};

}  // namespace animaudit::checks
