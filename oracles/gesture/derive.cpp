#include "oracles/gesture/derive.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "oracles/formats/rive/writer.hpp"
#include "oracles/gesture/art_survey.hpp"
#include "oracles/gesture/likeness.hpp"
#include "oracles/gesture/pivots.hpp"
#include "oracles/gesture/puppet.hpp"
#include "oracles/gesture/starter.hpp"
#include "oracles/gesture/swing.hpp"
#include "oracles/gesture/wiring.hpp"
#include "oracles/io/json.hpp"

namespace animaudit::gesture {
namespace {

/// A fault in a field says what `init --gestures` would have written there, if it writes that field.
io::BadFile with_suggestion(const io::BadFile& fault, const Json& starter) {
  const Json::json_pointer place(fault.pointer);
  if (fault.pointer.empty() || fault.pointer.starts_with("/gestures") || !starter.contains(place)) return fault;
  return {fault.path, fmt::format("{}; try {}", fault.what(), io::to_line(starter[place])), fault.pointer, fault.line};
}

class Derivation {
 public:
  Derivation(const io::Source& source, const std::map<std::string, std::string>& paths, const LoadOptions& options)
      : source_(source), paths_(paths), options_(options), reader_(source, options), inputs_(reader_.settings(paths)) {}

  Derived run(const std::string& out, void (*adjust)(Tuning&)) && {
    inputs_.method.is_by_hands = true;
    for (const std::string& problem : wiring_problems(inputs_.defaults))
      reader_.faults.add({paths_.at("defaults"), problem});
    if (!inputs_.manifest.art.empty()) with_art_faults([&] { read_art(); });
    reader_.add_evidence(paths_, inputs_, true);
    require_sources();
    Derived derived{.folder = path::join(out, inputs_.manifest.name)};
    if (reader_.faults.all.empty()) with_art_faults([&] { fit_swings(); });
    if (reader_.faults.all.empty()) with_art_faults([&] { derived.files = files_for(derived.folder, adjust); });
    const Json defaults = starter_defaults({});
    const Json manifest = guessed_ ? to_json(*guessed_) : Json::object();
    for (const io::BadFile& fault : reader_.faults.all)
      derived.faults.push_back(fault.path == paths_.at("defaults")   ? with_suggestion(fault, defaults)
                               : fault.path == paths_.at("manifest") ? with_suggestion(fault, manifest)
                                                                     : fault);
    for (const auto& [gesture, evidence] : inputs_.evidence)
      if (evidence.video && evidence.video->take) derived.takes.push_back(evidence.video->take);
    return derived;
  }

 private:
  void require_sources() {
    for (const auto& [gesture, evidence] : inputs_.evidence) {
      if (evidence.video || evidence.mocap || evidence.has_bad_source) continue;
      std::string help = fmt::format("; add video/{0}.json or mocap/{0}.bvh, or take it off the list", gesture);
      if (!evidence.absent_clip.empty())
        help = "; none of the clips that BABEL labels for it is there, such as " + evidence.absent_clip;
      for (const UnusedFile& file : inputs_.unused)
        if (file.gesture == gesture) help = fmt::format("; {} is not used: {}", file.path, file.why);
      reader_.faults.add(
          {paths_.at("defaults"), fmt::format("the gesture {} has no video and no MoCap{}", gesture, help)});
    }
  }

  std::string art_path() const { return path::join(path::parent(paths_.at("manifest")), inputs_.manifest.art); }

  template <class Work>
  void with_art_faults(Work work) {
    try {
      reader_.faults.attempt(work);
    } catch (const WiringError& error) {
      reader_.faults.add({art_path(), error.what()});
    } catch (const io::ReadError& error) {
      reader_.faults.add({art_path(), std::string("the file ") + error.what()});
    }
  }

  void read_art() {
    Manifest& manifest = inputs_.manifest;
    art_.emplace(art_bytes_ = reader_.bytes(art_path()), options_.limits);
    if (!art_->loads()) throw WiringError("the runtime refuses the file: " + art_->verdict.all.front().message);
    // With a wrong name for the only artboard, the rest of the manifest can still be held to it.
    const auto& artboards = art_->scene.artboards;
    const rive::Artboard* artboard = artboards.size() == 1 ? &artboards.front() : nullptr;
    if (!manifest.artboard.empty()) with_art_faults([&] { artboard = &artboard_of(*art_, manifest); });
    if (artboard == nullptr) return;
    const Rig rig(*artboard, manifest.groups);
    manifest.unkeyable = rig.unkeyable_channels();
    fit_to_art(inputs_, *artboard);
    for (const std::string& problem : wiring_problems(rig, manifest))
      reader_.faults.add({paths_.at("manifest"), problem});
    if (!reader_.faults.all.empty())
      guessed_ = manifest.groups.empty() ? guess_manifest(*artboard) : guess_manifest(*artboard, manifest.groups);
  }

  /// How far each hand swings in an export of the inputs as they stand, as a share of what was filmed. It leaves out
  /// those whose size means nothing, or is set by a limit.
  ByChannel<double> played_sizes() const {
    const Tuning tuning = tune(inputs_);
    const rive::Document wired(rive::write(wire(art_.value(), inputs_.manifest, inputs_.defaults, tuning.specs)),
                               options_.limits);
    const Rig rig(artboard_of(wired, inputs_.manifest), inputs_.manifest);
    ByChannel<double> sizes;
    for (const auto& [gesture, parts] : likeness_of(inputs_, tuning.specs, rig))
      for (const auto& [role, each] : parts)
        if (role.starts_with("arm_") && each.has_telling_size() && !each.is_resized && !each.is_exaggerated &&
            each.size() > 0 && std::isfinite(each.size()))
          sizes[gesture][role] = each.size();
    return sizes;
  }

  void use_swings(ByChannel<double> swings) {
    inputs_.method.swings = std::move(swings);
    inputs_.unused.clear();
    for (auto& [gesture, evidence] : inputs_.evidence) evidence = {};
    reader_.add_evidence(paths_, inputs_, true);
  }

  /// The retargeting cannot foresee all that the art does to a hand, such as a trunk that does not lean. So the export
  /// is played, and a swing that is off is scaled, until each hand has the factor that comes closest.
  void fit_swings() {
    constexpr int most_rounds = 7;
    ByChannel<SwingSearch> searches;
    const auto factors = [&](double (SwingSearch::*which)() const) {
      ByChannel<double> all;
      for (const auto& [gesture, arms] : searches)
        for (const auto& [arm, search] : arms)
          if (const double factor = (search.*which)(); factor != 1) all[gesture][arm] = factor;
      return all;
    };
    for (int round = 0; round <= most_rounds; ++round) {
      for (const auto& [gesture, arms] : played_sizes()) {
        for (const auto& [arm, size] : arms) {
          const double* tried = find(inputs_.method.swings, gesture, arm);
          searches[gesture][arm].add(tried != nullptr ? *tried : 1, size);
        }
      }
      ByChannel<double> next = factors(round < most_rounds ? &SwingSearch::next : &SwingSearch::best);
      if (next == inputs_.method.swings) break;
      use_swings(std::move(next));
    }
  }

  io::Files files_for(const std::string& folder, void (*adjust)(Tuning&)) const {
    Tuning tuning = tune(inputs_);
    if (adjust != nullptr) adjust(tuning);
    Metadata metadata{.character = inputs_.manifest.name,
                      .scaler = scaler_of(inputs_),
                      .wired = inputs_.manifest.name + "_babel_tuned_wired.riv",
                      .method = inputs_.method};
    for (const auto& [name, path] : paths_) {
      const std::string real =
          path.empty() ? "" : path::join(source_.identity(path::parent(path)), path::file_name(path));
      metadata.inputs[name] = path.empty() ? "" : path::relative(real, source_.identity(folder));
    }
    const std::map<std::string, std::string> names = Setup().files;
    return {{metadata.wired, rive::write(wire(*art_, inputs_.manifest, inputs_.defaults, tuning.specs))},
            {names.at("starter"), art_bytes_},
            {names.at("schema"), io::to_text(to_json(tuning.schema))},
            {names.at("curves"), io::to_text(to_json(tuning.curves))},
            {names.at("specs"), io::to_text(to_json(tuning.specs))},
            {names.at("metadata"), io::to_text(to_json(metadata))}};
  }

  const io::Source& source_;
  const std::map<std::string, std::string>& paths_;
  const LoadOptions& options_;
  FileReader reader_;
  Inputs inputs_;
  std::string art_bytes_;
  std::optional<rive::Document> art_;
  std::optional<Manifest> guessed_;
};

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
               const LoadOptions& options, void (*adjust)(Tuning&)) {
  return Derivation(source, paths, options).run(out, adjust);
}

}  // namespace animaudit::gesture
