#include "oracles/gesture/setup.hpp"

namespace animaudit::gesture {

const io::Layout& Setup::layout_of(const std::string& name) const {
  static const io::Layout ours;
  return layouts.contains(name) ? layouts.at(name) : ours;
}

const Setup& setup_of(const std::shared_ptr<const Setup>& configured) {
  static const Setup ours;
  return configured ? *configured : ours;
}

Inputs FileReader::inputs(const std::map<std::string, std::string>& paths) {
  Inputs read;
  json("manifest", paths.at("manifest"), read.manifest, read_manifest);
  json("defaults", paths.at("defaults"), read.defaults, read_defaults);
  if (!paths.at("disambiguation").empty())
    json("disambiguation", paths.at("disambiguation"), read.disambiguation, read_disambiguation);
  for (const std::string kind : {"video", "mocap"}) {
    const std::string& folder = paths.at(kind);
    if (!folder.empty() && source_.stat(folder).type != io::EntryType::folder) {
      faults.emplace_back(folder, "the folder does not exist");
      continue;
    }
    for (const std::string& gesture : read.defaults.gestures)
      attempt([&] {
        (kind == "video" ? read.evidence[gesture].video : read.evidence[gesture].mocap) =
            setup_.sources.read({source_, folder, kind, gesture, read.defaults, setup_.layout_of(kind), limits_});
      });
  }
  return read;
}

}  // namespace animaudit::gesture
