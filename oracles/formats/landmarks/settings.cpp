#include "oracles/formats/landmarks/settings.hpp"

#include <algorithm>

#include "oracles/io/errors.hpp"
#include "oracles/io/fields.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/pattern.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::landmarks {
namespace {

double read_exaggeration(const io::Field& field) {
  constexpr double most = 10;
  if (field.number() < 1 || field.number() > most) field.fail("must be from 1 to 10");
  return field.number();
}

ImageSize read_image_size(const io::Field& field) {
  if (!field.json().is_array() || field.json().size() != 2) field.fail("must be [width, height]");
  return {field.item(0).positive(), field.item(1).positive()};
}

}  // namespace

FrameRange read_frames(const io::Field& field) {
  constexpr std::size_t last_frame = 100'000'000;
  if (field.json().is_number()) return {field.count(0, last_frame), field.count(0, last_frame)};
  if (!field.json().is_array() || field.json().size() != 2) field.fail("must be a frame, or [first, last]");
  const std::size_t first = field.item(0).count(0, last_frame);
  return {first, field.item(1).count(first, last_frame)};
}

bool Settings::leaves_out(const std::string& channel) const {
  return std::any_of(leave_out.begin(), leave_out.end(), [&](const std::string& pattern) {
    return pattern::name_matches(pattern, channel) || channel.starts_with(pattern + ".");
  });
}

Settings Settings::or_else(const Settings& fallback) const {
  Settings merged = *this;
  if (!fps) merged.fps = fallback.fps;
  if (!image_size) merged.image_size = fallback.image_size;
  if (!exaggerate) merged.exaggerate = fallback.exaggerate;
  return merged;
}

Settings read_settings(const io::Field& entry, io::Faults& faults) {
  const std::vector<std::string> known{"file",   "fps",        "size",      "rest", "trim",
                                       "mirror", "exaggerate", "leave_out", "mocap"};
  Settings settings;
  const auto read = [&](const io::Field& member) {
    const std::string& key = member.key();
    if (std::find(known.begin(), known.end(), key) == known.end())
      member.fail("is no setting of a take, which has " + text::listing(known, known.size()));
    if (key == "fps") settings.fps = member.positive();
    if (key == "size") settings.image_size = read_image_size(member);
    if (key == "rest") settings.rest = read_frames(member);
    if (key == "trim" && read_frames(member).count() < 2) member.fail("must be [first, last], with two frames or more");
    if (key == "trim") settings.trim = read_frames(member);
    if (key == "mirror") settings.mirror = member.flag();
    if (key == "exaggerate") settings.exaggerate = read_exaggeration(member);
    if (key == "leave_out")
      for (const io::Field& channel : member.items()) settings.leave_out.push_back(channel.text());
  };
  for (const io::Field& member : entry.members())
    if (!member.json().is_null()) faults.attempt([&] { read(member); });
  return settings;
}

Settings read_video_settings(const io::Field& defaults) {
  Settings settings;
  if (const auto fps = defaults.find("video_fps")) settings.fps = fps->positive();
  if (const auto size = defaults.find("video_size")) settings.image_size = read_image_size(*size);
  if (const auto factor = defaults.find("exaggerate")) settings.exaggerate = read_exaggeration(*factor);
  return settings;
}

std::string gesture_named_by(std::string_view file_name) {
  std::string_view name = path::stem(file_name);
  if (constexpr std::string_view mmpose = "results_"; name.starts_with(mmpose)) name.remove_prefix(mmpose.size());
  if (constexpr std::string_view pose2sim = "_json"; name.ends_with(pose2sim)) name.remove_suffix(pose2sim.size());
  return std::string(name.substr(0, name.find("_Sports2D")));
}

std::optional<Settings> settings_in_project(const io::Source& source, const std::string& path) {
  const std::string real = source.identity(path);
  std::string up = "..";
  std::string name(path::file_name(real));
  // AlphaPose and YOLO write into a folder of their own.
  if (path::file_name(path::parent(real)) != "video") {
    name = path::file_name(path::parent(real));
    up = "../..";
    if (path::file_name(path::parent(path::parent(real))) != "video") return std::nullopt;
  }
  const std::string file = path::join(path, up + "/../config/animation_defaults.json");
  if (source.stat(file).type != io::EntryType::file) return std::nullopt;
  try {
    const io::JsonFile defaults(file, io::read_named_file(source, file, {}));
    io::Faults reported_elsewhere;
    Settings common = read_video_settings(defaults.root());
    if (const auto takes = defaults.root().find("takes"))
      for (const io::Field& entry : takes->members())
        if (entry.find("file") ? entry["file"].text() == name
                               : text::equal_ignoring_case(entry.key(), gesture_named_by(name)))
          return read_settings(entry, reported_elsewhere).or_else(common);
    return common;
  } catch (const io::BadFile&) {
    return Settings{};  // The bundle's audit and `derive` report what is wrong with the defaults.
  } catch (const io::ReadError&) {
    return Settings{};
  }
}

}  // namespace animaudit::landmarks
