#include "oracles/model/picture/performance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "oracles/model/picture/figure.hpp"

namespace animaudit::picture {
namespace {

constexpr std::size_t stage_size = 192;
constexpr std::size_t viseme_size = 384;
/// A whole number of pixels at both sizes, so that the edge of the artboard is sharp.
constexpr double stage_margin = 1.0 / 12;
constexpr double longest_gesture = 12;
constexpr int least_visible_change = 24;
/// Of the figure. A smaller piece is a speck, such as the tip of a whisker.
constexpr double least_piece = 0.002;

// In frames: idle before a gesture, the gesture past its loop, and idle after it.
constexpr std::size_t lead_in = 6;
constexpr std::size_t overrun = 9;
constexpr std::size_t lead_out = 12;
/// How long a state machine may take to answer an input or to come round its loop.
constexpr std::size_t leeway = 3;
/// Gestures are compared at every so many frames.
constexpr std::size_t sample_step = 5;

std::size_t frames_in(double seconds) {
  return static_cast<std::size_t>(std::lround(std::min(seconds, longest_gesture) * performance_fps));
}

Mask changed(const Image& a, const Image& b) { return changes(a, b, least_visible_change); }

Mask common(Mask a, const Mask& b) {
  for (std::size_t at = 0; at < a.cells.size(); ++at) a.cells[at] &= b.cells[at];
  return a;
}

std::size_t count_unequal(const Image& a, const Image& b) {
  std::size_t count = 0;
  for (std::size_t at = 0; at < a.cells.size(); ++at) count += a.cells[at] == b.cells[at] ? 0U : 1U;
  return count;
}

class Rehearsal {
 public:
  Rehearsal(const Drawing& drawing, const Character& character) : drawing_(drawing), character_(character) {}

  std::optional<Performance> run() && {
    double longest = character_.idle_seconds;
    for (const Character::Gesture& gesture : character_.gestures) longest = std::max(longest, gesture.seconds);
    auto idle = shoot("idle", lead_in + frames_in(longest) + overrun + lead_out, {});
    if (!idle) return std::nullopt;
    idle_ = std::move(*idle);
    measure_rest();
    measure_shape("idle", idle_, 0);
    measure_jumps("idle", idle_, 0, {{frames_in(character_.idle_seconds), "across its loop"}});
    for (const Character::Gesture& gesture : character_.gestures) play(gesture);
    say_visemes();
    return drawing_.has_failed() ? std::nullopt : std::optional(std::move(result_));
  }

 private:
  struct Samples {
    std::string gesture;
    std::vector<Image> frames;
  };

  std::optional<Film> shoot(const std::string& name, std::size_t length, std::vector<Cue> cues,
                            bool is_close_up = false) const {
    Shot shot = character_.machine;
    shot.title = fmt::format("{} in {}", name, shot.title);
    shot.size = is_close_up ? viseme_size : stage_size;
    shot.margin = stage_margin;
    shot.fps = performance_fps;
    shot.length = length;
    shot.cues = std::move(cues);
    if (is_close_up) shot.kept = {length - 1};
    return drawing_.shoot(character_.file, shot);
  }

  const Image& rest() const { return idle_.frames.front(); }
  double share_of(const Mask& mask) const {
    return static_cast<double>(area_of(mask)) / figure_area_ * static_cast<double>(rest().cells.size()) /
           static_cast<double>(mask.cells.size());
  }
  Pieces pieces_in(const Mask& figure) const {
    return pieces_of(figure, static_cast<std::size_t>(std::ceil(least_piece * figure_area_)));
  }

  Panel panel(const std::string& gesture, std::size_t frame, const Image& image, Mask marked = {}) const {
    return {fmt::format("{}, frame {}", gesture, frame), image, std::move(marked), idle_.artboard};
  }
  Panel rest_panel() const { return {"at rest", rest(), {}, idle_.artboard}; }

  void measure_rest() {
    ground_ = ground_of(rest(), idle_.artboard);
    const Mask figure = silhouette(rest(), ground_);
    figure_area_ = std::max(1.0, static_cast<double>(area_of(figure)));
    result_.pieces_at_rest = pieces_in(figure).count;
    outside_at_rest_ = share_of(outside(figure, idle_.artboard));
  }

  /// Keeps the worst frame of a measure, and the stretch in which it is above `least`.
  void take(Moment& moment, double size, double least, std::size_t frame, const Image& image,
            const Mask& marked) const {
    if (size <= least) return;
    if (moment.panels.empty()) moment.first_frame = frame;
    moment.last_frame = frame;
    if (size <= moment.size) return;
    moment.size = size;
    moment.worst_frame = frame;
    moment.panels = {rest_panel(), panel(moment.gesture, frame, image, marked)};
  }

  void measure_shape(const std::string& gesture, const Film& film, std::size_t start) {
    Moment detached{gesture};
    Moment clipped{gesture};
    std::size_t widest_gap = 0;
    for (std::size_t frame = start; frame < film.frames.size(); ++frame) {
      const Image& image = film.frames[frame];
      const Mask figure = silhouette(image, ground_);
      const Pieces pieces = pieces_in(figure);
      const Mask beyond = outside(figure, film.artboard);
      take(detached, static_cast<double>(pieces.count), static_cast<double>(result_.pieces_at_rest), frame - start,
           image, pieces.lesser);
      take(clipped, share_of(beyond) - outside_at_rest_, 0, frame - start, image, beyond);
      // Of frames with as many pieces, the one that is furthest from rest shows it best.
      if (!detached.panels.empty() && static_cast<double>(pieces.count) == detached.size &&
          count_unequal(image, rest()) > widest_gap) {
        widest_gap = count_unequal(image, rest());
        detached.worst_frame = frame - start;
        detached.panels.back() = panel(gesture, frame - start, image, pieces.lesser);
      }
    }
    if (detached.last_frame > detached.first_frame) result_.detached.push_back(std::move(detached));
    if (!clipped.panels.empty()) result_.clipped.push_back(std::move(clipped));
  }

  void measure_jumps(const std::string& gesture, const Film& film, std::size_t start,
                     const std::map<std::size_t, std::string>& seams) {
    const auto step = [&](const Film& of, std::size_t frame) {
      return changed(of.frames[frame - 1], of.frames[frame]);
    };
    for (const auto& [seam, where] : seams) {
      Moment jump{gesture, where};
      for (std::size_t frame = std::max(seam, leeway) - 1; frame <= seam + leeway && frame + 1 < film.frames.size();
           ++frame) {
        const Mask moved = step(film, frame);
        // Fast motion changes as much in the frames around it. A blink also happens in idle, at the same time.
        const double around = std::max({share_of(step(film, frame - 1)), share_of(step(film, frame + 1)),
                                        &film == &idle_ ? 0 : share_of(step(idle_, frame))});
        const double size = share_of(moved) - 2 * around;
        if (size <= jump.size) continue;
        const std::size_t number = frame - std::min(frame, start);
        jump = {gesture,
                where,
                size,
                number,
                number,
                number,
                {{"the frame before", film.frames[frame - 1], {}, film.artboard},
                 panel(gesture, number, film.frames[frame], moved)}};
      }
      if (!jump.panels.empty()) result_.jumps.push_back(std::move(jump));
    }
  }

  /// What a gesture does not key stays as idle left it, and a blink goes on beside both.
  Moment likeness_to_idle(const std::string& gesture, const Film& film, std::size_t end) const {
    Moment most{gesture, "idle", -1, 0, end - lead_in};
    for (std::size_t frame = lead_in + sample_step; frame < end; frame += sample_step) {
      const Image& image = film.frames[frame];
      const Mask own = common(common(changed(image, idle_.frames[frame]), changed(image, idle_.frames[lead_in])),
                              changed(image, rest()));
      if (share_of(own) <= most.size) continue;
      most.size = share_of(own);
      most.worst_frame = frame - lead_in;
      most.panels = {panel("idle", frame - lead_in, idle_.frames[frame]), panel(gesture, frame - lead_in, image, own)};
    }
    return most;
  }

  /// Makes `closest` the likeness to an earlier one, if that is closer.
  void compare(const Samples& own, const std::vector<Samples>& earlier, Moment& closest) const {
    for (const Samples& other : earlier) {
      const std::size_t count = std::min(own.frames.size(), other.frames.size());
      // A gesture that begins as a much shorter one does has time to differ.
      if (count == 0 || 2 * count < std::max(own.frames.size(), other.frames.size())) continue;
      double most = 0;
      for (std::size_t at = 0; at < count && most < closest.size; ++at)
        most = std::max(most, share_of(changed(own.frames[at], other.frames[at])));
      if (most >= closest.size) continue;
      closest.other = other.gesture;
      closest.size = most;
      closest.panels = {{other.gesture, other.frames[count / 2]}, {own.gesture, own.frames[count / 2]}};
    }
  }

  void play(const Character::Gesture& gesture) {
    const std::size_t loop = lead_in + frames_in(gesture.seconds);
    const std::size_t release = loop + overrun;
    std::vector<Cue> cues{{lead_in, gesture.name, 1}};
    if (!gesture.is_trigger) cues.push_back({release, gesture.name, 0});
    const auto film = shoot(gesture.name, release + lead_out, std::move(cues));
    if (!film) return;
    measure_shape(gesture.name, *film, lead_in);
    measure_jumps(gesture.name, *film, lead_in,
                  {{lead_in, "as it begins"}, {loop, "across its loop"}, {release, "as it ends"}});

    Samples samples{gesture.name};
    for (std::size_t frame = lead_in + sample_step; frame < release; frame += sample_step)
      samples.frames.push_back(film->frames[frame]);
    Moment closest = likeness_to_idle(gesture.name, *film, release);
    compare(samples, gestures_, closest);
    result_.likeness.push_back(std::move(closest));
    gestures_.push_back(std::move(samples));
  }

  void say_visemes() {
    std::vector<Samples> said;
    for (std::size_t value = 0; value < character_.visemes.size(); ++value) {
      const std::string& name = character_.visemes[value];
      auto film =
          shoot(name, lead_in + lead_out, {{lead_in, character_.viseme_input, static_cast<double>(value)}}, true);
      if (!film) return;
      Samples own{name, std::move(film->frames)};
      Moment closest{name, "", 1, lead_out - 1, lead_out - 1, lead_out - 1};
      compare(own, said, closest);
      if (!closest.panels.empty()) result_.visemes.push_back(std::move(closest));
      said.push_back(std::move(own));
    }
  }

  const Drawing& drawing_;
  const Character& character_;
  Film idle_;
  Pixel ground_;
  double figure_area_ = 1;
  double outside_at_rest_ = 0;
  std::vector<Samples> gestures_;
  Performance result_;
};

}  // namespace

std::optional<Performance> perform(const Drawing& drawing, const Character& character) {
  return Rehearsal(drawing, character).run();
}

}  // namespace animaudit::picture
