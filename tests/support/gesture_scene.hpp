#pragma once

#include "fixtures/broken.hpp"
#include "fixtures/gesture_project.hpp"
#include "oracles/formats/rive/reader.hpp"
#include "oracles/io/json.hpp"
#include "tests/support/rive_project.hpp"

namespace animaudit::test {

inline constexpr const char* wired_chick = "out/chick/chick_babel_tuned_wired.riv";
inline constexpr const char* defaults_file = "config/animation_defaults.json";
inline constexpr const char* chick_manifest = "characters/chick/manifest.json";

/// The demo's inputs, with only the chick.
inline void write_inputs(const Project& project) {
  for (const auto& [name, bytes] : fixtures::gesture_project())
    if (!name.starts_with("characters/") || name.starts_with("characters/chick/")) project.write(name, bytes);
}

inline void derive_bundles(const Project& project, const std::string& out = "out") {
  const Finished done = project.run({"derive", ".", "--out", out});
  if (done.status != 0) throw std::runtime_error(done.err);
}

inline void write_bundle(const Project& project) {
  write_inputs(project);
  derive_bundles(project);
}

/// Null removes it.
inline void set_field(const Project& project, const std::string& file, const std::string& pointer, const Json& value) {
  Json json = Json::parse(project.read(file));
  const Json::json_pointer place(pointer);
  if (value.is_null()) {
    json[place.parent_pointer()].erase(place.back());
  } else {
    json[place] = value;
  }
  project.write(file, json.dump());
}

inline double field(const Project& project, const std::string& file, const std::string& pointer) {
  return Answer{.json = project.read(file)}.number(pointer);
}

template <class Change>
void change_riv(const Project& project, const std::string& name, Change change) {
  rive::File file = rive::read(project.read(name)).file;
  change(file);
  project.write(name, to_riv(file));
}

/// Its gesture is called g, and has no take yet.
inline void write_project_of_one_gesture(const Project& project) {
  for (const auto& [name, bytes] : fixtures::gesture_project())
    if (name.starts_with("characters/") && !name.starts_with("characters/elephant")) project.write(name, bytes);
  for (const char* name : {defaults_file, "mocap/idle.json"}) project.write(name, fixtures::gesture_project().at(name));
  set_field(project, defaults_file, "/gestures", {"idle", "g"});
  set_field(project, defaults_file, "/pose_limits", Json::object());
}

}  // namespace animaudit::test
