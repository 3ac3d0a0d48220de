#include "checks/landmarks/setup_rules.hpp"

#include <fmt/core.h>

#include "checks/diagnostics.hpp"
#include "checks/landmarks/take_rules.hpp"
#include "checks/rules.hpp"
#include "oracles/formats/landmarks/asset.hpp"
#include "oracles/formats/landmarks/lift.hpp"
#include "oracles/formats/landmarks/tracking.hpp"
#include "oracles/io/text.hpp"

// The rules on how a take was saved and set up: its syntax, rate, image size, mirroring and rest.
namespace animaudit::checks {
namespace {

using landmarks::Origin;
using landmarks::Take;

constexpr Option take_fps{
    .key = "fps", .unit = "fps", .min = 0.5, .max = 10'000, .doc = "The video's rate, for a file that has none."};
constexpr Option image_width{.key = "width", .unit = "px", .min = 1, .max = 1e6, .doc = "The video's width."};
constexpr Option image_height{.key = "height", .unit = "px", .min = 1, .max = 1e6, .doc = "The video's height."};

void check_rate(const Take& take, Context& context) {
  constexpr double tolerance = 0.05;
  if (take.fps_origin == Origin::file && std::abs(take.settings.fps.value_or(take.fps) / take.fps - 1) > tolerance)
    context.report(on_take(take, "fps",
                           fmt::format("the file says {} fps, so the {} that is set is ignored", text::figure(take.fps),
                                       *take.settings.fps)));
  if (take.fps_origin == Origin::assumed && take.frames.size() > 1)
    context.report(
        on_take(take, "fps", fmt::format("the file has no frame rate, so {} fps was assumed", text::figure(take.fps))));
}

void check_image_size(const Take& take, Context& context) {
  if (take.image_size && take.size_origin == Origin::assumed)
    context.report(on_take(take, "size",
                           "the points run from 0 to 1 and no image size is given, so a square picture was assumed; on "
                           "a 16:9 video that turns a lift of 45° into 29°"));
}

void check_mirrored(const Take& take, Context& context) {
  if (!take.settings.mirror && landmarks::is_flipped(take.kept_poses(), take.size))
    context.report(on_take(take, "mirror",
                           "the left shoulder is on the picture's left, so the points were flipped or the performer "
                           "faces away; the take is read as mirrored",
                           take.kept()));
}

void report_unlikely_trim(const Take& take, Context& context) {
  constexpr double shortest_gesture = 0.25;  // seconds
  if (!take.settings.trim) return;
  const double seconds = static_cast<double>(take.kept().count()) / take.fps;
  if (take.settings.trim->last >= take.frames.size())
    context.report(
        on_take(take, "trim",
                fmt::format("its trim ends at frame {}, and its last frame is {}; was it set for another take?",
                            take.settings.trim->last, take.frames.size() - 1)));
  else if (seconds < shortest_gesture)
    context.report(
        on_take(take, "trim", fmt::format("its trim keeps only {} s; a trim is in frames", text::figure(seconds, 2))));
}

void check_rest(const Take& take, Context& context) {
  report_unlikely_trim(take, context);
  if (take.settings.rest || take.frames.size() <= landmarks::rest_frames || !(take.size > 0)) return;
  const FrameRange kept = take.kept();
  const landmarks::Poses poses = landmarks::cleaned(take.poses, take.size, take.fps);
  const bool is_flipped = landmarks::is_flipped(take.kept_poses(), take.size);
  std::vector<std::string> starts;
  std::optional<std::size_t> resting_frame;
  for (const landmarks::Side side : landmarks::both_sides) {
    const std::vector<double> lifts = lift_over_time(poses, on_side(landmarks::left_shoulder, side),
                                                     on_side(landmarks::left_wrist, side), side, take.size, take.fps);
    const landmarks::Rest rest = landmarks::rest_of_arm(lifts, kept);
    // A wrist that comes into view later was hanging below the picture.
    const auto opening = std::span(lifts).subspan(kept.first, std::min(kept.count(), 2 * landmarks::rest_frames));
    const landmarks::Side label = (side == landmarks::left) != is_flipped ? landmarks::left : landmarks::right;
    if (std::isnan(landmarks::start_of(opening)) || rest.is_start() || is_arm_left_out(take, label)) continue;
    starts.push_back(fmt::format("the {} arm lifted {:.0f}°{}", name_of(label), std::abs(rest.start),
                                 rest.start > 0 ? "" : " across the body"));
    if (!rest.frames.empty()) resting_frame = rest.frames[0];
  }
  if (starts.empty()) return;
  context.report(on_take(
      take, "rest",
      fmt::format("the take starts with {}; {}", text::listing(starts),
                  resting_frame ? fmt::format("rest was taken from where the arm hangs, as in frame {}", *resting_frame)
                                : "the arm never hangs, so a hanging arm was assumed as rest"),
      FrameRange{kept.first, std::min(kept.last, kept.first + landmarks::rest_frames - 1)}));
}

}  // namespace

const Rule landmarks_syntax{
    .id = "landmarks.syntax",
    .explains_damage = true,
    .summary = "A landmark file is cut short, or has a value or a frame that does not fit the rest.",
    .why = "A recording that was interrupted leaves half a file, and a shifted row puts every point on another joint.",
    .fix = "Run the pose model again, or delete the row that is named.",
    .checks = {on<report_diagnostics<landmarks::Syntax>>()}};

const Rule landmarks_rate{.id = "landmarks.rate",
                          .severity = Severity::note,
                          .is_on_shared_input = true,
                          .summary = "A landmark file's frame rate is not known, or differs from the one that is set.",
                          .why =
                              "A webcam loop often runs at 10 to 15 fps. If that is read as 30 fps, its gesture plays "
                              "two or three times too fast.",
                          .fix = "Set `video_fps` in a gesture project's defaults, or this rule's `fps`.",
                          .example = "[rules.landmarks.rate]\nfps = 25\n",
                          .options = {&take_fps},
                          .checks = on_takes<check_rate>()};

const Rule landmarks_image_size{
    .id = "landmarks.image-size",
    .severity = Severity::warning,
    .is_on_shared_input = true,
    .summary = "Landmarks are given as fractions of the picture, and the picture's size is not known.",
    .why =
        "Unless the picture is square, 0.1 of its width is not as long as 0.1 of its height, so every angle is skewed.",
    .fix =
        "Set `video_size` in a gesture project's defaults, this rule's `width` and `height`, or `normalized_to` in "
        "animaudit's own landmark JSON.",
    .example = "[rules.landmarks.image-size]\nwidth = 1280\nheight = 720\n",
    .options = {&image_width, &image_height},
    .checks = on_takes<check_image_size>()};

const Rule landmarks_mirrored{
    .id = "landmarks.mirrored",
    .severity = Severity::warning,
    .is_on_shared_input = true,
    .summary = "The performer's left is on the picture's left.",
    .why =
        "Someone who faces the camera has their left side on the picture's right. If the points are measured as they "
        "are, each arm lifts into the body.",
    .fix = "Flip the points back, or set `mirror` for the take in the defaults.",
    .details =
        "This finds only points that were flipped after detection. A video that was flipped before the pose model saw "
        "it, as a selfie is, cannot be recognised from its landmarks.",
    .checks = on_takes<when_continuous<check_mirrored>>()};

const Rule landmarks_rest{
    .id = "landmarks.rest",
    .severity = Severity::warning,
    .is_on_shared_input = true,
    .summary = "A take does not start with the arms at rest.",
    .why =
        "A pipeline that takes the first frames for the rest pose plays the gesture upside down: lowering the arm "
        "becomes the movement. In any other pipeline, the gesture starts with a jerk.",
    .fix = "Trim the take to a frame where the arms hang, or set `rest` for it in the defaults.",
    .details =
        "It is reported if an arm starts over 45° away from hanging straight down, or starts 30° further from hanging "
        "than it is later in the take. So is a `trim` that ends past the take, or keeps under 0.25 s.",
    .checks = on_takes<when_continuous<check_rest>>()};

landmarks::Settings take_settings_for(const Policy& policy, const std::string& path) {
  const auto layers = policy.layers_for(path);
  const OptionValues size = policy.settings_for(landmarks_image_size, layers).values;
  const Setting* width = find_setting(size, image_width);
  const Setting* height = find_setting(size, image_height);
  landmarks::Settings settings;
  if (const Setting* fps = find_setting(policy.settings_for(landmarks_rate, layers).values, take_fps))
    settings.fps = fps->number;
  if (width != nullptr && height != nullptr) settings.image_size = {width->number, height->number};
  return settings;
}

}  // namespace animaudit::checks
