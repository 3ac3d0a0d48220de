#include "oracles/gesture/starter.hpp"

#include <cmath>
#include <numbers>

#include "oracles/formats/landmarks/reader.hpp"
#include "oracles/gesture/babel.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::gesture {

Json starter_defaults(const std::vector<std::string>& gestures) {
  std::vector<std::string> all{idle_gesture};
  std::copy_if(gestures.begin(), gestures.end(), std::back_inserter(all),
               [](const std::string& name) { return name != idle_gesture; });
  return {{"human_arm_reach", 563},
          {"playback_fps", 60},
          {"gestures", all},
          {"pose_limits",
           {{"arm_left.rotation", {-270, 170}},
            {"arm_right.rotation", {-170, 270}},
            {"forearm_left.rotation", {-260, 220}},
            {"forearm_right.rotation", {-220, 260}},
            {"head.rotation", {-30, 30}},
            {"body.rotation", {-20, 20}},
            {"root.y", {-90, 90}}}},
          {"smoothing", {{"window", 9}, {"order", 3}}},
          {"rdp_epsilon", 0.02},
          {"visemes", {"rest", "a", "e", "o", "m", "f"}},
          {"state_machine", {{"name", "Main"}, {"layers", 3}, {"viseme_input", "viseme"}}},
          {"view_model", {{"name", "Character"}, {"properties", {{"viseme", "number"}}}}},
          {"takes", Json::object()}};
}

Json starter_idle() {
  constexpr int fps = 10;
  constexpr int frames_per_breath = 30;
  Json channels;
  for (const auto& [channel, size] :
       {std::pair("root.y", -8.0), std::pair("head.rotation", 1.5), std::pair("body.rotation", 0.6)})
    for (int frame = 0; frame < 2 * frames_per_breath; ++frame)
      channels[channel].push_back(
          std::round(100 * size * std::sin(2 * std::numbers::pi * frame / frames_per_breath)) / 100 + 0.0);
  return {{"fps", fps}, {"segments", Json::array({{{"channels", channels}}})}};
}

Json to_json(const Manifest& manifest) {
  Json json{{"name", manifest.name}, {"art", manifest.art}};
  if (!manifest.svg.empty()) json["svg"] = manifest.svg;
  json.update({{"artboard", manifest.artboard},
               {"arm_length", manifest.arm_length},
               {"body_width", manifest.body_width},
               {"group_map", manifest.groups},
               {"parts_metadata", Json::object()}});
  for (const auto& [role, pivot] : manifest.pivots) json["parts_metadata"][role]["pivot"] = pivot;
  for (const auto& [role, tip] : manifest.tips) json["parts_metadata"][role]["tip"] = tip;
  for (const std::string& role : manifest.floating) json["parts_metadata"][role]["floats"] = true;
  for (const auto& [role, angle] : manifest.rest_angles) json["parts_metadata"][role]["rest_angle"] = angle;
  return json;
}

std::vector<std::string> recorded_gestures(const io::Source& source, const std::string& project) {
  std::set<std::string> gestures;
  for (const std::string kind : {"video", "mocap"}) {
    const std::string folder = path::join(project, kind);
    if (source.stat(folder).type != io::EntryType::folder) continue;
    for (const io::Entry& entry : source.list(folder)) {
      const std::string extension = path::extension(entry.name);
      const bool is_recording =
          kind == "mocap" ? !is_label_file(source, path::join(folder, entry.name)) &&
                                (extension == ".json" || extension == ".bvh" || extension == ".npz")
                          : entry.type == io::EntryType::folder || extension == ".json" || extension == ".npy" ||
                                landmarks::is_take_file(source, path::join(folder, entry.name), false, {});
      const std::string name = landmarks::gesture_named_by(entry.name);
      if (is_recording && !name.empty() && !name.starts_with('.'))
        gestures.insert(text::equal_ignoring_case(name, idle_gesture) ? idle_gesture : name);
    }
  }
  return {gestures.begin(), gestures.end()};
}

}  // namespace animaudit::gesture
