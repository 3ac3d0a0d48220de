#pragma once

// What a user can say of a take that its file does not.

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "oracles/model/motion/motion.hpp"

namespace animaudit::io {
class Faults;
class Field;
class Source;
}  // namespace animaudit::io

// What a user says of a take that its file does not.
namespace animaudit::landmarks {

/// Width and height, in px.
using ImageSize = std::array<double, 2>;

struct Settings {
  std::optional<double> fps;
  std::optional<ImageSize> image_size;
  std::optional<FrameRange> rest;
  std::optional<FrameRange> trim;
  /// Whether the picture is a mirror image.
  std::optional<bool> mirror;
  /// How much larger its small movements play.
  std::optional<double> exaggerate;
  /// Patterns of channels that are not wanted from it.
  std::vector<std::string> leave_out;

  bool leaves_out(const std::string& channel) const;
  /// With the rate, the image size and the exaggeration of `fallback` where it has none.
  Settings or_else(const Settings& fallback) const;
};

/// One entry of `takes` in a gesture project's defaults. Throws io::BadFile if it is no object.
Settings read_settings(const io::Field& entry, io::Faults& faults);
/// A frame, or the first and the last. Throws io::BadFile.
FrameRange read_frames(const io::Field& field);
/// `video_fps`, `video_size` and `exaggerate` of those defaults. Throws io::BadFile.
Settings read_video_settings(const io::Field& defaults);

/// The gesture that a file or folder is named after, without what the tool that wrote it added to the video's name.
std::string gesture_named_by(std::string_view file_name);

/// Nothing unless the take lies in the `video` folder of a gesture project.
std::optional<Settings> settings_in_project(const io::Source& source, const std::string& path);

/// What the configuration says of a landmark file, which may be another than the asset in hand.
struct ConfiguredSettings {
  std::function<Settings(const std::string& path)> of = [](const std::string&) { return Settings{}; };
  /// `tensor.shape` gives the file a form, so its arrays are no landmarks.
  bool arrays_are_tensors = false;
};

}  // namespace animaudit::landmarks
