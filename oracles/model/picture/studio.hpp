#pragma once

// What draws an animation file with its official runtime, and how it is asked to.

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/model/picture/image.hpp"

namespace animaudit::picture {

/// Sets an input, or else a property of the view model, before a frame. Any value fires a trigger.
struct Cue {
  std::size_t frame = 0;
  std::string name;
  double value = 1;
};

enum class Runtime : std::uint8_t { rive, lottie };

constexpr std::string_view name_of(Runtime runtime) { return runtime == Runtime::rive ? "Rive" : "lottie-web"; }

/// Frames of one artboard, fitted and centred in a square.
struct Shot {
  Runtime runtime = Runtime::rive;
  std::string subject;  ///< "Main/walk"
  std::string title;    ///< "the animation 'walk' of 'Main'"
  std::size_t artboard = 0;
  std::optional<std::size_t> animation;
  std::optional<std::size_t> machine;
  std::size_t size = 0;
  double margin = 0;  ///< on each side, as a share of the size
  /// Times in the animation, each on a fresh artboard. Without any, it plays for `length` frames.
  std::vector<double> poses;
  bool plays_up_to_poses = false;  ///< so that nested artboards have moved on too
  double fps = 60;
  std::size_t length = 0;
  bool is_cut_short = false;      ///< it goes on for longer than `longest_play`
  std::vector<std::size_t> kept;  ///< the frames to give back, if not all
  std::vector<Cue> cues;
  std::shared_ptr<const std::string> own_file;  ///< for one of several animations that are files of their own
};

/// In seconds. The frames of a play are all held at once.
inline constexpr double longest_play = 60;

struct Film {
  std::vector<Image> frames;
  Box artboard;
};

/// The runtime crashed or hung on a file.
class DrawFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Safe to share between threads.
class Studio {
 public:
  virtual ~Studio() = default;
  /// Throws DrawFailure, or UserError if nothing can be drawn at all.
  virtual Film shoot(std::string_view file, const Shot& shot) = 0;
};

/// The configuration's [visual] table.
struct Settings {
  std::string browser;  ///< empty to look for one
  double timeout = 30;  ///< in seconds, for each 720 frames of a shot
  std::vector<std::string> characters;
};

/// The readers' option that turns drawing on.
struct Rendering {
  std::shared_ptr<Studio> studio;
};

/// The readers' option for a file that `Settings::characters` covers.
struct IsCharacter {};

}  // namespace animaudit::picture
