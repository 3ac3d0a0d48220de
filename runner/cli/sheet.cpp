#include "runner/cli/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "oracles/formats/landmarks/stick_figure.hpp"
#include "oracles/formats/rive/look.hpp"
#include "oracles/formats/rive/screenplay.hpp"
#include "oracles/formats/rive/writer.hpp"
#include "oracles/model/picture/pictures.hpp"

namespace animaudit::runner {
namespace {

constexpr std::size_t panel_size = 240;
constexpr std::size_t moments_in_a_row = 8;
constexpr double film_fps = 15;
/// Of a longer take, the liveliest stretch is shown. The sheet's is shorter, so that its moments catch each swing.
constexpr double longest_film_seconds = 6;
constexpr double longest_row_seconds = 2.2;

double wrist_travel(const landmarks::Pose& from, const landmarks::Pose& to) {
  double travel = 0;
  for (const landmarks::Part wrist : {landmarks::left_wrist, landmarks::right_wrist})
    if (const double step = length(to[wrist] - from[wrist]); !std::isnan(step)) travel += step;
  return travel;
}

/// From 0 to 1: how many of the elbows and wrists are seen, and 0 if the shoulders are lost or leap.
double trust_in(const landmarks::Pose& before, const landmarks::Pose& pose) {
  using namespace landmarks;
  constexpr double largest_step = 0.25;  // of the shoulders' width
  const double width = length(pose[left_shoulder] - pose[right_shoulder]);
  if (!(length(between_shoulders(pose) - between_shoulders(before)) <= largest_step * width)) return 0;
  constexpr std::array parts{left_elbow, right_elbow, left_wrist, right_wrist};
  return static_cast<double>(std::ranges::count_if(parts, [&](Part part) { return is_seen(pose[part]); })) /
         parts.size();
}

/// So many of the poses, one from each equal stretch. Each is the furthest from the last, since even steps can fall on
/// the same phase of every stroke.
std::vector<std::size_t> telling_moments(std::span<const landmarks::Pose> poses) {
  std::vector<std::size_t> moments{0};
  for (std::size_t stretch = 1; stretch < moments_in_a_row; ++stretch) {
    const auto end_of = [&](std::size_t each) { return each * (poses.size() - 1) / (moments_in_a_row - 1); };
    std::size_t best = end_of(stretch);
    const landmarks::Pose& last = poses[moments.back()];
    const auto worth_of = [&](std::size_t at) { return wrist_travel(last, poses[at]) * trust_in(last, poses[at]); };
    for (std::size_t at = end_of(stretch - 1) + 1; at < end_of(stretch); ++at)
      if (worth_of(at) > worth_of(best)) best = at;
    moments.push_back(best);
  }
  return moments;
}

/// The first frame of the stretch of that length in which the wrists travel furthest. A detector's leap counts no more
/// than a brisk step, or the sheet would show where it failed.
std::size_t liveliest(std::span<const landmarks::Pose> poses, std::size_t count) {
  constexpr double brisk_percentile = 60;
  std::vector<double> travel(poses.size());
  for (std::size_t frame = 1; frame < poses.size(); ++frame)
    travel[frame] = wrist_travel(poses[frame - 1], poses[frame]);
  const double brisk = landmarks::percentile_of(travel, brisk_percentile);
  for (std::size_t frame = 1; frame < poses.size(); ++frame)
    travel[frame] = travel[frame - 1] + (brisk > 0 ? std::min(travel[frame], brisk) : travel[frame]) *
                                            trust_in(poses[frame - 1], poses[frame]);
  std::size_t best = 0;
  for (std::size_t first = 1; first + count <= poses.size(); ++first)
    if (travel[first + count - 1] - travel[first] > travel[best + count - 1] - travel[best]) best = first;
  return best;
}

/// The square of the artboard that holds all that the character's arms can reach, as shares of the artboard's longer
/// side.
struct Framing {
  motion::Vec3 middle;  ///< from the artboard's own
  double side = 1;
};

Framing framing_of(const std::optional<gesture::Figure>& figure) {
  constexpr double reach_with_margin = 1.5;
  constexpr double closest = 0.25;
  if (!figure) return {};
  motion::Vec3 low{HUGE_VAL, HUGE_VAL, 0};
  motion::Vec3 high{-HUGE_VAL, -HUGE_VAL, 0};
  const auto add = [&](motion::Vec3 point, double radius) {
    for (const std::size_t axis : {0U, 1U}) {
      low[axis] = std::min(low[axis], point[axis] - radius);
      high[axis] = std::max(high[axis], point[axis] + radius);
    }
  };
  for (const auto& arm : figure->arms)
    if (arm) add(arm->shoulder, reach_with_margin * arm->reach());
  if (figure->mouth) add(*figure->mouth, std::max(figure->head_width, (high.x - low.x) / 4));
  const motion::Vec3 extent = figure->artboard.high - figure->artboard.low;
  const double longer = std::max(extent.x, extent.y);
  const double side = std::max(high.x - low.x, high.y - low.y) / longer;
  if (!(side > 0 && side < 1)) return {};
  return {(low + high - figure->artboard.low - figure->artboard.high) * (0.5 / longer), std::max(side, closest)};
}

picture::Image framed(const picture::Image& whole, const Framing& framing) {
  const auto longer = static_cast<double>(std::max(whole.width, whole.height));
  picture::Image part(std::min(panel_size, whole.width), std::min(panel_size, whole.height));
  const auto start = [&](std::size_t extent, std::size_t kept, double middle) {
    const auto room = static_cast<double>(extent - kept);
    return static_cast<std::size_t>(std::clamp(room / 2 + middle * longer, 0.0, room));
  };
  const std::size_t left = start(whole.width, part.width, framing.middle.x);
  const std::size_t top = start(whole.height, part.height, framing.middle.y);
  for (std::size_t y = 0; y < part.height; ++y)
    for (std::size_t x = 0; x < part.width; ++x) part.at(x, y) = whole.at(left + x, top + y);
  return part;
}

class SheetMaker {
 public:
  SheetMaker(const gesture::Bundle& bundle, picture::Studio& studio)
      : bundle_(bundle), studio_(studio), file_(rive::write(bundle.wired->file)) {}

  io::Files run() && {
    for (const std::string& gesture : bundle_.inputs.defaults.gestures) {
      const gesture::Evidence& evidence = bundle_.inputs.evidence.at(gesture);
      if (const auto& source = evidence.video && evidence.video->body ? evidence.video : evidence.mocap;
          source && source->body)
        add(gesture, *source->body, source->fps);
    }
    if (sheet_.empty()) return {};
    return {{"sheet.png", to_png(strip_of(sheet_))}, {"sheet.gif", to_gif(film_, film_fps)}};
  }

 private:
  /// The character at those seconds into the gesture, as an app would start it once the art's intro is over.
  std::vector<picture::Image> shoot(const std::string& gesture, const std::vector<double>& times) {
    const rive::Artboard& artboard = bundle_.rig.value().artboard;
    const rive::Machine* machine = find_named(artboard.machines, bundle_.inputs.defaults.machine);
    picture::Shot shot = rive::shot_of(bundle_.wired->scene, artboard, nullptr, machine);
    const bool is_idle = gesture == gesture::idle_gesture;
    const double start = is_idle ? 0 : rive::look_of(artboard, *machine).settling_seconds;
    const Framing framing = framing_of(bundle_.inputs.figure);
    shot.size = static_cast<std::size_t>(panel_size / framing.side);
    shot.fps = 2 * film_fps;
    shot.cues = {{static_cast<std::size_t>(start * shot.fps), gesture}};
    for (const double time : times)
      shot.kept.push_back(static_cast<std::size_t>(std::lround((start + time) * shot.fps)));
    shot.length = shot.kept.back() + 1;
    std::vector<picture::Image> frames = studio_.shoot(file_, shot).frames;
    for (picture::Image& frame : frames) frame = framed(frame, framing);
    return frames;
  }

  void add(const std::string& gesture, const landmarks::Poses& poses, double fps) {
    const auto frames_in = [&](double seconds) {
      return std::min(poses.size(), static_cast<std::size_t>(seconds * fps) + 1);
    };
    const std::size_t first = liveliest(poses, frames_in(longest_film_seconds));
    const auto shown = std::span(poses).subspan(first, frames_in(longest_film_seconds));
    std::vector<double> times;
    for (std::size_t step = 0; static_cast<double>(step) / film_fps * fps < static_cast<double>(shown.size()); ++step)
      times.push_back(static_cast<double>(first) / fps + static_cast<double>(step) / film_fps);
    const std::vector<picture::Image> played = shoot(gesture, times);
    const landmarks::StickFigure figure(shown, panel_size);
    std::vector<std::array<picture::Panel, 2>> pairs;
    landmarks::Poses filmed;
    for (std::size_t at = 0; at < times.size(); ++at) {
      const std::string label = fmt::format("{}, {:.1f} s", gesture, times[at]);
      const std::size_t frame = std::min(poses.size() - 1, static_cast<std::size_t>(std::lround(times[at] * fps)));
      filmed.push_back(poses[frame]);
      pairs.push_back({picture::Panel{label, figure.draw(poses[frame])}, picture::Panel{"", played.at(at)}});
      film_.push_back(picture::strip_of({pairs.back().begin(), pairs.back().end()}));
    }
    const std::size_t row_length =
        std::min(filmed.size(), static_cast<std::size_t>(longest_row_seconds * film_fps) + 1);
    const std::size_t row_start = liveliest(filmed, row_length);
    for (const std::size_t side : {0U, 1U})
      for (const std::size_t moment : telling_moments(std::span(filmed).subspan(row_start, row_length)))
        sheet_.push_back(pairs[row_start + moment][side]);
  }

  const gesture::Bundle& bundle_;
  picture::Studio& studio_;
  std::string file_;
  std::vector<picture::Panel> sheet_;
  std::vector<picture::Image> film_;
};

}  // namespace

io::Files sheets_of(const gesture::Bundle& bundle, picture::Studio& studio) { return SheetMaker(bundle, studio).run(); }

}  // namespace animaudit::runner
