#include "oracles/gesture/derive.hpp"

#include <fmt/core.h>

#include "oracles/gesture/wiring.hpp"
#include "oracles/io/json.hpp"
#include "oracles/rive/writer.hpp"

namespace animaudit::gesture {
namespace {

std::string wired_copy(const std::string& art_path, const std::string& art_bytes, const Inputs& inputs,
                       const Tuning& tuning, const io::Limits& limits) {
  try {
    const rive::Document art(art_bytes, limits);
    if (!art.loads()) throw WiringError("the runtime refuses the file: " + art.verdict.refusals.front().cause);
    return rive::write(wire(art, inputs.manifest, inputs.defaults, tuning.specs));
  } catch (const WiringError& error) {
    throw io::BadFile(art_path, error.what());
  } catch (const io::ReadError& error) {
    throw io::BadFile(art_path, std::string("the file ") + error.what());
  }
}

}  // namespace

std::map<std::string, std::string> inputs_in_project(const io::Source& source, const std::string& project,
                                                     const std::string& manifest) {
  const auto if_present = [&](std::string_view name) {
    return source.stat(path::join(project, name)).type != io::EntryType::missing ? path::join(project, name)
                                                                                 : std::string();
  };
  return {{"manifest", manifest},
          {"defaults", path::join(project, "config/animation_defaults.json")},
          {"disambiguation", if_present("config/gesture_disambiguation.json")},
          {"video", if_present("video")},
          {"mocap", if_present("mocap")}};
}

std::vector<std::string> manifests_in_project(const io::Source& source, const std::string& project) {
  const std::string characters = path::join(project, "characters");
  std::vector<std::string> manifests;
  if (source.stat(characters).type != io::EntryType::folder) return manifests;
  for (const io::Entry& entry : source.list(characters))
    if (std::string manifest = path::join(characters, entry.name + "/manifest.json");
        !entry.name.starts_with('.') && source.stat(manifest).type != io::EntryType::missing)
      manifests.push_back(std::move(manifest));
  return manifests;
}

Derived derive(const io::Source& source, const std::map<std::string, std::string>& paths, const std::string& out,
               const Setup& setup, const io::Limits& limits, void (*adjust)(Tuning&)) {
  FileReader reader(source, setup, limits);
  const Inputs inputs = reader.inputs(paths);
  if (reader.faults.empty())
    for (const std::string& gesture : inputs.defaults.gestures)
      if (const Evidence& evidence = inputs.evidence.at(gesture); !evidence.video && !evidence.mocap)
        reader.faults.emplace_back(paths.at("defaults"),
                                   fmt::format("the gesture {} has no video and no MoCap", gesture));
  if (!reader.faults.empty()) return {.faults = reader.faults};

  Derived derived{.folder = path::join(out, inputs.manifest.name)};
  Tuning tuning = tune(inputs);
  if (adjust != nullptr) adjust(tuning);
  Metadata metadata{.character = inputs.manifest.name,
                    .scaler = scaler_of(inputs),
                    .wired = inputs.manifest.name + "_babel_tuned_wired.riv"};
  for (const auto& [name, path] : paths) {
    const std::string real = path.empty() ? "" : path::join(source.identity(path::parent(path)), path::file_name(path));
    metadata.inputs[name] = path.empty() ? "" : path::relative(real, source.identity(derived.folder));
  }
  reader.attempt([&] {
    const std::string art_path = path::join(path::parent(paths.at("manifest")), inputs.manifest.art);
    const std::string art = reader.bytes(art_path);
    const std::map<std::string, std::string>& names = setup_of(nullptr).files;
    derived.files = {{metadata.wired, wired_copy(art_path, art, inputs, tuning, limits)},
                     {names.at("starter"), art},
                     {names.at("schema"), io::to_text(to_json(tuning.schema))},
                     {names.at("curves"), io::to_text(to_json(tuning.curves))},
                     {names.at("specs"), io::to_text(to_json(tuning.specs))},
                     {names.at("metadata"), io::to_text(to_json(metadata))}};
  });
  derived.faults = reader.faults;
  return derived;
}

}  // namespace animaudit::gesture
