#include "oracles/gesture/setup.hpp"

#include <fmt/core.h>

#include "oracles/gesture/action.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::gesture {

const io::Layout& Setup::layout_of(const std::string& name) const {
  static const io::Layout ours;
  return layouts.contains(name) ? layouts.at(name) : ours;
}

void FileReader::read_sources(const std::string& kind, const std::string& folder, Inputs& inputs, bool finds_action) {
  const Defaults& defaults = inputs.defaults;
  const bool is_video = kind == "video";
  SourceUse use;
  for (const std::string& gesture : defaults.gestures) {
    Evidence& evidence = inputs.evidence[gesture];
    const TakeSetup take = defaults.takes.contains(gesture) ? defaults.takes.at(gesture) : TakeSetup{};
    landmarks::Settings settings = evidence.video ? take.added_mocap : take.leading;
    if (evidence.video)
      settings.leave_out.insert(settings.leave_out.end(), take.leading.leave_out.begin(), take.leading.leave_out.end());
    if (!settings.exaggerate) settings.exaggerate = take.leading.exaggerate;
    if (is_video && !settings.trim && inputs.method.kept.contains(gesture))
      settings.trim = inputs.method.kept.at(gesture);
    const auto settings_at = [&](const std::string& path) {
      return settings.or_else(defaults.video).or_else(options_.formats.get<landmarks::ConfiguredSettings>().of(path));
    };
    const SourceRequest request{source_,         folder, gesture, defaults, settings_at, setup_.layout_of(kind),
                                options_.limits, use};
    const bool was_read = faults.attempt([&] {
      auto measured = is_video ? setup_.sources.read_video(request) : setup_.sources.read_mocap(request);
      if (!measured) return;
      // All of an idle is rest.
      if (finds_action && measured->take && !settings.trim && gesture != idle_gesture) {
        if (const FrameRange action = action_of(*measured->take); action.count() < measured->take->frames.size()) {
          settings.trim = inputs.method.kept[gesture] = action;
          measured = setup_.sources.read_video(request);
        }
      }
      const double exaggeration = settings.or_else(defaults.video).exaggerate.value_or(1);
      Restaging how{inputs.figure, exaggeration, defaults.human_arm_reach, defaults.smoothing};
      if (is_video && inputs.method.swings.contains(gesture)) how.swings = inputs.method.swings.at(gesture);
      Measured staged = inputs.figure || exaggeration != 1
                            ? measure(restaged(*measured->recording, how), defaults.smoothing)
                            : *measured;
      (is_video ? evidence.video : evidence.mocap) =
          std::make_shared<Measured>(fitted_to(std::move(staged), inputs.manifest, settings));
    });
    evidence.has_bad_source |= !was_read;
    if (use.absent_clips.contains(gesture)) evidence.absent_clip = use.absent_clips.at(gesture);
  }
  faults.attempt([&] {
    const auto has_source = [&](const std::string& gesture) {
      return (is_video ? inputs.evidence[gesture].video : inputs.evidence[gesture].mocap) != nullptr;
    };
    for (UnusedFile& file : unused_files(source_, folder, use, defaults.gestures, has_source))
      inputs.unused.push_back(std::move(file));
  });
}

void FileReader::require_named_files(const std::map<std::string, std::string>& paths, const Defaults& defaults) {
  for (const auto& [gesture, take] : defaults.takes) {
    const auto is_in = [&, &file = take.file](const std::string& folder) {
      return !folder.empty() && source_.stat(path::join(folder, file)).type != io::EntryType::missing;
    };
    if (!take.file.empty() && !is_in(paths.at("video")) && !is_in(paths.at("mocap")))
      faults.add({paths.at("defaults"),
                  fmt::format("the file {} of {} is in neither video nor mocap", text::quoted(take.file), gesture),
                  "/takes/" + gesture + "/file"});
  }
}

Inputs FileReader::settings(const std::map<std::string, std::string>& paths) {
  Inputs read;
  json("manifest", paths.at("manifest"), read.manifest,
       [&](const io::Field& root) { return read_manifest(root, faults); });
  json("defaults", paths.at("defaults"), read.defaults,
       [&](const io::Field& root) { return read_defaults(root, faults); });
  if (!paths.at("disambiguation").empty())
    json("disambiguation", paths.at("disambiguation"), read.disambiguation, read_disambiguation);
  for (const std::string& gesture : read.defaults.gestures) read.evidence[gesture] = {};
  require_named_files(paths, read.defaults);
  return read;
}

void FileReader::add_evidence(const std::map<std::string, std::string>& paths, Inputs& inputs, bool finds_action) {
  for (const std::string kind : {"video", "mocap"}) {
    const std::string& folder = paths.at(kind);
    if (folder.empty()) continue;
    if (source_.stat(folder).type != io::EntryType::folder) {
      faults.add({folder, "the folder does not exist"});
    } else if (!inputs.defaults.gestures.empty()) {
      read_sources(kind, folder, inputs, finds_action);
    }
  }
}

}  // namespace animaudit::gesture
