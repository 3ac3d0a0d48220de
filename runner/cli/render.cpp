#include "runner/cli/render.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/formats/lottie/export.hpp"
#include "oracles/formats/rive/choosing.hpp"
#include "oracles/formats/rive/screenplay.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/output.hpp"
#include "oracles/io/path.hpp"
#include "oracles/model/picture/pictures.hpp"
#include "runner/browser/browser_studio.hpp"
#include "runner/cli/overwriting.hpp"
#include "runner/cli/subject.hpp"
#include "runner/cli/terminal.hpp"

namespace animaudit::runner {
namespace {

/// A GIF's delays are in hundredths of a second, and browsers slow down any under two.
constexpr double gif_fps = 30;
constexpr double latest_frame = 100'000;
constexpr std::size_t most_pixels_at_once = std::size_t{1} << 27U;

/// The inputs of a machine, and the plain properties of its artboard's view model.
std::vector<std::string> settable_names(const rive::Document& document, const rive::Artboard& artboard,
                                        const rive::Machine& machine) {
  const rive::Name* board = document.names.find({.name = std::string(artboard.name())});
  std::vector<std::string> names;
  for (const rive::Name& name : document.names.all) {
    const bool is_input =
        name.kind == rive::Name::Kind::input && name.owner == artboard.name() && name.within == machine.name();
    const bool is_property = name.kind == rive::Name::Kind::property && board != nullptr &&
                             name.owner == board->detail &&
                             (name.type == "boolean" || name.type == "number" || name.type == "trigger");
    if (is_input || is_property) names.push_back(name.name);
  }
  return names;
}

picture::Cue cue_from(std::string written, const std::vector<std::string>& names) {
  const std::string whole = written;
  const auto take_after = [&](char mark) -> std::optional<double> {
    const std::size_t at = written.rfind(mark);
    if (at == std::string::npos || std::find(names.begin(), names.end(), written) != names.end()) return std::nullopt;
    const std::string word = written.substr(at + 1);
    written.resize(at);
    const auto value = word == "true" ? 1 : word == "false" ? 0 : io::parse_number(word);
    if (!value || !std::isfinite(*value) || (mark == '@' && (*value < 0 || *value > latest_frame)))
      throw UserError(
          fmt::format("--input takes NAME=VALUE@FRAME with a number, true or false, not {}", text::quoted(whole)));
    return value;
  };
  const auto frame = take_after('@');
  const auto value = take_after('=');
  if (std::find(names.begin(), names.end(), written) == names.end())
    throw UserError(
        fmt::format("there is no input or property {}{}", text::quoted(written), text::suggestion(written, names)));
  return {static_cast<std::size_t>(frame.value_or(0)), written, value.value_or(1)};
}

/// Without --frames, all of it, at a rate that a GIF can have.
void choose_frames(const std::vector<double>& frames, const rive::Animation* animation, picture::Shot& shot) {
  if (frames.empty() && animation == nullptr) {
    for (const picture::Cue& cue : shot.cues)
      shot.length = std::max(shot.length, cue.frame + static_cast<std::size_t>(shot.fps));
    for (std::size_t frame = 0; frame < shot.length; frame += static_cast<std::size_t>(shot.fps / gif_fps))
      shot.kept.push_back(frame);
  } else if (frames.empty()) {
    shot.fps = gif_fps;
    shot.length = static_cast<std::size_t>(std::clamp(rive::playing_time(*animation) * gif_fps, 1.0, latest_frame));
  } else if (shot.machine) {
    for (const double frame : frames) shot.kept.push_back(static_cast<std::size_t>(frame));
    shot.length = shot.kept.back() + 1;
  } else {
    for (const double frame : frames)
      shot.poses.push_back(animation != nullptr && animation->fps() > 0 ? frame / animation->fps() : 0);
  }
}

picture::Shot shot_for(const RenderOptions& options, const rive::Document& document,
                       const std::vector<double>& frames) {
  const rive::Artboard* artboard = rive::choose(document.scene.artboards, options.artboard, "artboard");
  if (artboard == nullptr) throw UserError("the file has no artboard");
  const bool is_driven = !options.machine.empty() || !options.inputs.empty();
  const rive::Machine* machine = !is_driven ? nullptr
                                 : options.machine.empty()
                                     ? artboard->default_machine()
                                     : rive::choose(artboard->machines, options.machine, "state machine");
  if (is_driven && machine == nullptr)
    throw UserError(fmt::format("the artboard {} has no state machine", text::quoted(artboard->name())));
  const rive::Animation* animation =
      is_driven ? nullptr : rive::choose(artboard->animations, options.animation, "animation");

  picture::Shot shot = rive::shot_of(document.scene, *artboard, animation, machine);
  shot.size = options.size;
  if (machine != nullptr)
    for (const std::string& input : options.inputs)
      shot.cues.push_back(cue_from(input, settable_names(document, *artboard, *machine)));
  choose_frames(frames, animation, shot);
  return shot;
}

picture::Shot shot_for(const RenderOptions& options, const lottie::Document& document,
                       const std::vector<double>& frames) {
  if (!options.artboard.empty() || !options.animation.empty() || !options.machine.empty() || !options.inputs.empty())
    throw UserError("--artboard, --animation, --machine and --input are for Rive files");
  if (!can_be_played(document.default_animation()))
    throw UserError("no player can draw the file; `animaudit check` says why");
  picture::Shot shot = lottie::shot_of(document.default_animation());
  shot.size = options.size;
  for (const double frame : frames) {
    if (frame >= static_cast<double>(shot.length))
      throw UserError(fmt::format("there is no frame {}; the last is {}", frame, shot.length - 1));
    shot.poses.push_back(frame / shot.fps);
  }
  shot.length =
      static_cast<std::size_t>(std::clamp(static_cast<double>(shot.length) / shot.fps * gif_fps, 1.0, latest_frame));
  shot.fps = gif_fps;
  return shot;
}

void check_size(const picture::Shot& shot) {
  const std::size_t count = !shot.poses.empty()  ? shot.poses.size()
                            : !shot.kept.empty() ? shot.kept.size()
                                                 : shot.length;
  if (count * shot.size * shot.size > most_pixels_at_once)
    throw UserError(
        fmt::format("{} frames of that size are too much at once; lower --size, or choose some with --frames", count));
}

}  // namespace

int render(const RenderOptions& options) {
  const std::string extension = path::extension(options.out);
  if (extension != ".png" && extension != ".gif")
    throw UserError(fmt::format("--out takes a .png or a .gif, not {}", options.out));
  std::vector<double> frames = options.frames.empty() && extension == ".png" ? std::vector<double>{0} : options.frames;
  for (const double frame : frames)
    if (!(frame >= 0) || frame > latest_frame)
      throw UserError(fmt::format("there is no frame {}; frames count from 0", frame));
  // A machine only goes forward, in whole frames.
  if (!options.machine.empty() || !options.inputs.empty()) {
    for (double& frame : frames) frame = std::floor(frame);
    std::sort(frames.begin(), frames.end());
    frames.erase(std::unique(frames.begin(), frames.end()), frames.end());
  }

  const Subject subject(options.request, {}, false);
  if (!options.force && is_asset_or_part_of_one(subject.workspace, subject.workspace.normalise(options.out)))
    throw UserError(fmt::format("{} is an image that an asset draws; --force replaces it", options.out));
  const auto* document = find_view<rive::Document>(subject.file->views());
  subject.warn();
  const auto* animation = find_view<lottie::Document>(subject.file->views());
  if (document == nullptr && is_damaged(subject.file->views())) return 1;
  if (document == nullptr && animation == nullptr)
    throw UserError(fmt::format("{} is no Rive or Lottie file, and only those can be drawn; `animaudit view` plays it",
                                subject.path));
  const picture::Shot shot =
      document != nullptr ? shot_for(options, *document, frames) : shot_for(options, *animation, frames);
  check_size(shot);
  const lottie::Playable file = document != nullptr
                                    ? lottie::Playable{io::read_file(subject.workspace.source(), subject.path)}
                                    : playable(*animation, animation->default_animation());
  if (file.lacks_media) print_diagnostic("images and text that the app supplies are not drawn");
  const picture::Drawing drawing(make_browser_studio(subject.workspace.config().formats.get<picture::Settings>()), {});
  const auto film = drawing.shoot(file.json, shot);
  if (!film) {
    print_diagnostic(drawing.take_failure().value_or(""));
    return 1;
  }

  std::vector<picture::Panel> panels;
  panels.reserve(frames.size());
  for (std::size_t at = 0; at < frames.size(); ++at)
    panels.push_back({fmt::format("frame {}", frames[at]), film->frames.at(at)});
  io::write_atomically(options.out, extension == ".gif"
                                        ? to_gif(film->frames, gif_fps)
                                        : to_png(panels.size() > 1 ? strip_of(panels) : film->frames.front()));
  return 0;
}

}  // namespace animaudit::runner
