#include "oracles/gesture/bundle.hpp"

#include <fmt/core.h>

#include "oracles/asset/field_table.hpp"
#include "oracles/asset/metric_json.hpp"
#include "oracles/formats/rive/screenplay.hpp"
#include "oracles/gesture/puppet.hpp"
#include "oracles/gesture/reading_choice.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::embedded {
std::string_view gesture_fields();
}

namespace animaudit::gesture {
namespace {

std::unique_ptr<rive::Document> load_export(const std::string& path, const std::string& bytes,
                                            const io::Limits& limits) {
  try {
    auto document = std::make_unique<rive::Document>(bytes, limits);
    if (!document->loads())
      throw io::BadFile(path, "the runtime refuses the file: " + document->verdict.all.front().message);
    return document;
  } catch (const io::ReadError& error) {
    throw io::BadFile(path, std::string("the file ") + error.what());
  }
}

class BundleReader {
 public:
  BundleReader(const io::Source& source, const std::string& folder, const LoadOptions& options, Bundle& bundle)
      : source_(source),
        folder_(folder),
        options_(options),
        setup_(options.formats.get<Setup>()),
        files_(source, options),
        bundle_(bundle),
        paths_(bundle.paths) {}

  std::vector<io::BadFile> run() && {
    const std::string name(path::file_name(source_.identity(folder_)));
    for (const auto& [kind, file] : setup_.files) paths_[kind] = path::join(folder_, file);
    for (auto [kind, pattern] : setup_.inputs) {
      for (std::size_t at = 0; (at = pattern.find("{name}", at)) != std::string::npos; at += name.size())
        pattern.replace(at, 6, name);
      paths_[kind] = pattern;
    }
    read_decisions("schema", bundle_.decisions.schema, read_schema);
    read_decisions("specs", bundle_.decisions.specs, read_specs);
    bundle_.decisions.character = name;
    const bool has_paths = read_paths();
    // A diff needs only what has been read so far, and takes the rest where it is there.
    const std::vector<io::BadFile> faults_to_compare = files_.faults.all;
    read_decisions("curves", bundle_.decisions.curves, read_curves);
    if (has_paths) read_inputs();
    if (files_.faults.all.empty()) follow_sources();
    return options_.only_to_compare ? faults_to_compare : files_.faults.all;
  }

 private:
  template <class T, class Read>
  void read_decisions(const std::string& kind, T& into, Read read) {
    files_.json(kind, paths_[kind], into, [&](const io::Field& root) {
      static const FieldTable table(embedded::gesture_fields());
      table.add_rest(kind, io::without_origins(root.json(), setup_.layout_of(kind)), bundle_.residue,
                     fmt::format("the {}:", kind));
      return read(root);
    });
  }

  bool read_paths() {
    const bool are_configured = std::all_of(input_names.begin(), input_names.end(), [&](std::string_view name) {
      return setup_.inputs.contains(std::string(name));
    });
    if (are_configured && source_.stat(paths_["metadata"]).type == io::EntryType::missing) return true;
    Metadata metadata;
    if (!files_.json("metadata", paths_["metadata"], metadata,
                     [&](const io::Field& root) { return read_metadata(root, setup_.inputs); }))
      return false;
    if (!metadata.wired.empty()) metadata.inputs["wired"] = metadata.wired;
    for (const auto& [name, path] : metadata.inputs) paths_.emplace(name, path.empty() ? "" : resolve(path));
    if (!metadata.character.empty()) bundle_.decisions.character = metadata.character;
    bundle_.decisions.scaler = metadata.scaler;
    method_ = std::move(metadata.method);
    return true;
  }

  /// A pipeline on Windows writes backslashes, and ".." may have to leave a linked folder by its real place.
  std::string resolve(std::string written) const {
    std::replace(written.begin(), written.end(), '\\', '/');
    std::string plain = path::join(folder_, written);
    const std::string real = path::join(source_.identity(folder_), written);
    const bool is_only_there =
        source_.stat(plain).type == io::EntryType::missing && source_.stat(real).type != io::EntryType::missing;
    return is_only_there ? path::relative(real, source_.identity(".")) : plain;
  }

  void read_inputs() {
    Inputs& inputs = bundle_.inputs = files_.settings(paths_);
    inputs.method = method_;
    const bool is_wired = paths_.contains("wired");
    if (!inputs.manifest.art.empty() && (is_wired || method_.is_by_hands)) {
      paths_["art"] = path::join(path::parent(paths_["manifest"]), inputs.manifest.art);
      files_.faults.attempt([&] { bundle_.art_bytes = files_.bytes(paths_["art"]); });
      files_.faults.attempt([&] {
        const std::string& path = paths_[is_wired ? "starter" : "art"];
        bundle_.starter = load_export(path, bundle_.starter_bytes = files_.bytes(path), options_.limits);
      });
      if (is_wired)
        files_.faults.attempt(
            [&] { bundle_.wired = load_export(paths_["wired"], files_.bytes(paths_["wired"]), options_.limits); });
    }
    const auto artboard_in = [&](const std::unique_ptr<rive::Document>& document) {
      return document ? find_named(document->scene.artboards, inputs.manifest.artboard) : nullptr;
    };
    if (const rive::Artboard* art = artboard_in(bundle_.starter); art != nullptr && method_.is_by_hands)
      fit_to_art(inputs, *art);
    if (const rive::Artboard* artboard = artboard_in(bundle_.wired)) bundle_.rig.emplace(*artboard, inputs.manifest);
    files_.add_evidence(paths_, inputs, false);
  }

  void follow_sources() {
    Decisions& decisions = bundle_.decisions;
    if (bundle_.rig) {
      bundle_.inputs.manifest.unkeyable = bundle_.rig->unkeyable_channels();
      bundle_.fidelity = fidelity_of(bundle_.inputs, decisions.specs, *bundle_.rig);
      bundle_.likeness = likeness_of(bundle_.inputs, decisions.specs, *bundle_.rig);
    }
    for (const auto& [gesture, channels] : bundle_.fidelity)
      decisions.fidelity[gesture] = std::round(1000 * overall_fidelity(channels)) / 1000;
    choose_readings(bundle_.inputs, decisions.schema, decisions.specs);
  }

  const io::Source& source_;
  const std::string& folder_;
  const LoadOptions& options_;
  const Setup& setup_;
  FileReader files_;
  Bundle& bundle_;
  std::map<std::string, std::string>& paths_;
  Method method_;
};

Views missing_bundle(const std::string& why_not) {
  return {View::missing<Decisions>(why_not), View::missing<Bundle>(why_not)};
}

std::string outline_track(const Spec& spec, const Fidelity* fidelity) {
  return fmt::format("{}, a period of {} frames{}{}", name_of(spec.pattern), spec.dur,
                     spec.keys.empty() ? "" : fmt::format(", {} keys", spec.keys.size()),
                     fidelity != nullptr ? fmt::format(", fidelity {:.2f}", fidelity->agreement) : "");
}

/// The app drives it by the names in the defaults, whether those are inputs or properties.
std::optional<picture::Character> character_in(const Bundle& bundle) {
  const Defaults& defaults = bundle.inputs.defaults;
  const rive::Artboard* artboard =
      bundle.wired ? find_named(bundle.wired->scene.artboards, bundle.inputs.manifest.artboard) : nullptr;
  const rive::Machine* machine = artboard != nullptr ? find_named(artboard->machines, defaults.machine) : nullptr;
  if (machine == nullptr) return std::nullopt;
  picture::Character character = rive::character_of(*bundle.wired, *artboard, *machine);
  character.path = bundle.paths.at("wired");
  character.gestures.clear();
  for (const std::string& gesture : defaults.gestures)
    if (gesture != idle_gesture) character.gestures.push_back({gesture, rive::seconds_of_gesture(*artboard, gesture)});
  character.viseme_input = defaults.viseme_input;
  character.visemes = defaults.visemes;
  return character;
}

class BundleAsset final : public Asset {
 public:
  BundleAsset(const io::Source& source, const std::string& folder, const LoadOptions& options)
      : has_inputs_(!options.only_to_compare) {
    for (const io::BadFile& fault : BundleReader(source, folder, options, bundle_).run())
      syntax_.all.push_back({.subject = fault.pointer,
                             .message = fmt::format("{}: {}", fault.path, fault.what()),
                             .place = {fault.line},
                             .path = fault.path});
    double tracks = 0;
    for (const auto& [gesture, specs] : bundle_.decisions.specs) tracks += static_cast<double>(specs.size());
    metrics_ = {{"gestures", static_cast<double>(bundle_.decisions.schema.size())}, {"tracks", tracks}};
    std::optional<double> lowest;
    for (const auto& [gesture, fidelity] : bundle_.decisions.fidelity)
      lowest = std::min(fidelity, lowest.value_or(fidelity));
    if (lowest) metrics_.push_back({"fidelity", *lowest});
    for (const auto& [gesture, fidelity] : bundle_.decisions.fidelity)
      metrics_.push_back({gesture + "/fidelity", fidelity});
    const auto* rendering = options.formats.find<picture::Rendering>();
    if (rendering != nullptr && has_inputs_ && syntax_.empty())
      drawing_.emplace(rendering->studio, picture::Screenplay{.character = character_in(bundle_)});
  }

  Views views() const override {
    Views views = syntax_.empty() ? Views{View::of(bundle_.decisions)}
                                  : missing_bundle("one of its files or inputs cannot be read");
    if (syntax_.empty() && has_inputs_) views.push_back(View::of(bundle_));
    if (drawing_) views.push_back(View::of(*drawing_));
    views.insert(views.end(), {View::of(syntax_), View::of(metrics_)});
    return views;
  }

  void describe(Json& out) const override {
    out["metrics"] = metrics_to_json(metrics_);
    out["files"] = bundle_.paths;
    describe_decisions(out);
  }

  std::string outline() const override {
    const Decisions& decisions = bundle_.decisions;
    std::string out = fmt::format("{}, {}\n", unicode::printable_line(decisions.character),
                                  bundle_.paths.contains("wired") ? "wired" : "not wired yet");
    for (const auto& [gesture, channels] : decisions.schema) {
      out += fmt::format("\n{:<24}{:>10}{:>10}{:>10}  track\n", unicode::printable_line(gesture), "magnitude", "video",
                         "MoCap");
      for (const auto& [channel, magnitude] : channels) {
        const Claims claims(bundle_.inputs, gesture, channel);
        const auto measured = [&](const Measurement* source) {
          return source != nullptr && syntax_.empty() ? amount(claims.of(source), channel) : "-";
        };
        const Spec* spec = find(decisions.specs, gesture, channel);
        out += fmt::format("  {:<22}{:>10}{:>10}{:>10}  {}\n", unicode::printable_line(channel),
                           amount(magnitude.value, channel), measured(claims.video), measured(claims.mocap),
                           spec != nullptr ? outline_track(*spec, find(bundle_.fidelity, gesture, channel)) : "none");
      }
      if (!bundle_.likeness.contains(gesture)) continue;
      for (const auto& [role, likeness] : bundle_.likeness.at(gesture)) {
        if (likeness.is_telling()) {
          out += fmt::format(
              "  {} swings {:.2f} times the {:.2f} arms that were filmed, and its direction agrees by {:.2f}\n", role,
              likeness.size(), likeness.filmed_swing, likeness.direction);
        } else if (role != "head") {
          out += fmt::format("  {} was filmed swinging {:.2f} arms, too little to compare, and plays {:.2f}\n", role,
                             likeness.filmed_swing, likeness.played_swing);
        }
      }
    }
    return out;
  }

  void sample(const SampleRequest& /*request*/, Json& /*out*/) const override {
    throw UserError("a bundle has no poses of its own; sample its wired .riv");
  }

  FileResidue residue() const override { return {bundle_.residue}; }

  std::optional<std::string> snapshot(Json& summary) const override {
    if (!syntax_.empty()) return std::nullopt;
    describe_decisions(summary);
    return "";
  }

 private:
  void describe_decisions(Json& out) const {
    const Decisions& decisions = bundle_.decisions;
    out["character"] = decisions.character;
    if (decisions.scaler) out["scaler"] = to_json(Metadata{.scaler = decisions.scaler})["scaler"];
    out["schema"]["gestures"] = to_json(decisions.schema)["gestures"];
    out["specs"]["gestures"] = to_json(decisions.specs)["gestures"];
    if (decisions.curves) out["curves"]["gestures"] = to_json(*decisions.curves)["gestures"];
    if (!decisions.fidelity.empty()) out["fidelity"] = decisions.fidelity;
  }

  Bundle bundle_;
  Syntax syntax_;
  bool has_inputs_;
  Metrics metrics_;
  std::optional<picture::Drawing> drawing_;
};

class StoredDecisions final : public Viewable {
 public:
  explicit StoredDecisions(const Json& summary) {
    const io::JsonFile file("", summary.dump());
    const io::Field root = file.root();
    decisions_ = {root["character"].text(),
                  root.has("scaler") ? std::optional(read_scaler(root["scaler"])) : std::nullopt,
                  read_schema(root["schema"]), read_specs(root["specs"])};
    if (const auto curves = root.find("curves")) decisions_.curves = read_curves(*curves);
    if (const auto fidelity = root.find("fidelity"))
      for (const io::Field& gesture : fidelity->members()) decisions_.fidelity[gesture.key()] = gesture.number();
  }

  Views views() const override { return {View::of(decisions_)}; }

 private:
  Decisions decisions_;
};

/// The specs count too, so that a bundle that has lost its schema is still audited.
bool is_bundle(const io::Source& /*source*/, const std::string& /*folder*/, const std::vector<io::Entry>& entries,
               const LoadOptions& options) {
  const auto& files = options.formats.get<Setup>().files;
  return std::any_of(entries.begin(), entries.end(), [&](const io::Entry& entry) {
    return entry.name == files.at("schema") || entry.name == files.at("specs");
  });
}

bool is_part_of_bundle(const io::Source& /*source*/, const std::string& path, const LoadOptions& options) {
  const auto& files = options.formats.get<Setup>().files;
  return std::any_of(files.begin(), files.end(),
                     [&](const auto& file) { return file.first != "starter" && file.second == path::file_name(path); });
}

}  // namespace

const Format format{.kind = "gesture",
                    .read = [](const io::Source& source, const std::string& folder, const LoadOptions& options)
                        -> std::unique_ptr<Asset> { return std::make_unique<BundleAsset>(source, folder, options); },
                    .missing_views = missing_bundle,
                    .restore = [](const Json& summary, std::string_view) -> std::unique_ptr<Viewable> {
                      return std::make_unique<StoredDecisions>(summary);
                    },
                    .folder = FolderLayout{is_bundle, is_part_of_bundle},
                    .other_files = OtherFiles{}};

}  // namespace animaudit::gesture
