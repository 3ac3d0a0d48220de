#include "runner/cli/sheet.hpp"

#include <fmt/core.h>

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

/// The first frame of the stretch of that length in which the wrists travel furthest.
std::size_t liveliest(std::span<const landmarks::Pose> poses, std::size_t count) {
  std::vector<double> travel(poses.size());
  for (std::size_t frame = 1; frame < poses.size(); ++frame) {
    travel[frame] = travel[frame - 1];
    for (const landmarks::Part wrist : {landmarks::left_wrist, landmarks::right_wrist})
      if (const double step = length(poses[frame][wrist] - poses[frame - 1][wrist]); !std::isnan(step))
        travel[frame] += step;
  }
  std::size_t best = 0;
  for (std::size_t first = 1; first + count <= poses.size(); ++first)
    if (travel[first + count - 1] - travel[first] > travel[best + count - 1] - travel[best]) best = first;
  return best;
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
    shot.size = panel_size;
    shot.fps = 2 * film_fps;
    shot.cues = {{static_cast<std::size_t>(start * shot.fps), gesture}};
    for (const double time : times)
      shot.kept.push_back(static_cast<std::size_t>(std::lround((start + time) * shot.fps)));
    shot.length = shot.kept.back() + 1;
    return studio_.shoot(file_, shot).frames;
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
    for (std::size_t at = 0; at < times.size(); ++at) {
      const std::string label = fmt::format("{}, {:.1f} s", gesture, times[at]);
      const std::size_t frame = std::min(poses.size() - 1, static_cast<std::size_t>(std::lround(times[at] * fps)));
      pairs.push_back({picture::Panel{label, figure.draw(poses[frame])}, picture::Panel{"", played.at(at)}});
      film_.push_back(picture::strip_of({pairs.back().begin(), pairs.back().end()}));
    }
    const double row_start = static_cast<double>(liveliest(shown, frames_in(longest_row_seconds))) / fps * film_fps;
    const double row_length = static_cast<double>(frames_in(longest_row_seconds) - 1) / fps * film_fps;
    for (const std::size_t side : {0U, 1U})
      for (std::size_t moment = 0; moment < moments_in_a_row; ++moment) {
        const double at = row_start + row_length * static_cast<double>(moment) / (moments_in_a_row - 1);
        sheet_.push_back(pairs[std::min(pairs.size() - 1, static_cast<std::size_t>(at))][side]);
      }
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
