#include "runner/surveys/android_survey.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>

#include "checks/android/app.hpp"
#include "oracles/android/calls.hpp"
#include "oracles/android/code.hpp"
#include "oracles/android/layouts.hpp"
#include "oracles/android/module.hpp"
#include "oracles/io/digest.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/pattern.hpp"
#include "oracles/io/unicode.hpp"
#include "oracles/rive/asset.hpp"
#include "oracles/rive/document.hpp"
#include "runner/audit/golden_store.hpp"
#include "runner/gate/selection.hpp"

namespace animaudit::runner {
namespace {

using app::Use;

bool is_source_folder(const Sighting& sighting) {
  const std::string_view name = path::file_name(sighting.path);
  return sighting.is_folder() && (name == "res" || name == "java" || name == "kotlin");
}

/// A module is always seen whole, even when only one of its files is audited.
class AndroidSurvey final : public Survey {
 public:
  AndroidSurvey(const Workspace& workspace, const Discovery& audited) : workspace_(workspace), audited_(audited) {}

  void select(Selection& selection, Notes& notes) override;
  /// Stores nothing. It only saves reading a Rive file again that is loaded anyway.
  Json note(const Found& found, const LoadedFile& file, const io::Observations& /*read*/) override {
    summarise(found, file);
    return {};
  }
  /// Nothing if the run has no Rive file and no package.
  Views finish(Notes& notes) override;
  io::Observations observed() const override;

 private:
  using Declarers = std::vector<const android::CodeFile*>;

  void summarise(const Found& found, const LoadedFile& file);
  std::optional<android::Place> place_of(const std::string& path) const;
  std::set<std::string> modules_in(const Discovery& discovery) const;
  const android::ModuleFiles& files_of(const std::string& module);
  const std::set<std::string>& modules_beside(const std::string& module);
  std::map<std::string, Declarers>& declarers(const std::string& module);
  checks::RiveSummary summary_of(const std::string& path);
  const std::vector<std::string>& rive_files_of(const std::string& module);
  std::string text_of(const std::string& path, std::vector<app::Use>& uses) const;
  std::vector<app::Use> uses_in(const std::string& module);
  checks::AndroidModules::Module survey(const std::string& module);
  void survey_shipment();

  const Workspace& workspace_;
  const Discovery& audited_;
  io::RecordingSource source_{workspace_.source()};
  std::mutex mutex_;
  std::map<std::string, checks::RiveSummary> summaries_;
  std::map<std::string, android::ModuleFiles> listings_;
  std::map<std::string, std::set<std::string>> modules_by_root_;
  std::deque<android::CodeFile> all_code_;
  std::map<const std::set<std::string>*, std::map<std::string, Declarers>> declarers_;
  std::map<std::string, std::vector<std::string>> rive_files_;
  checks::AndroidModules modules_;
  checks::Shipment shipment_;
};

/// Code names the Rive files of its own module or, if that has none, those of any.
void AndroidSurvey::select(Selection& selection, Notes& /*notes*/) {
  const auto module_of = [&](const std::string& path) {
    const auto place = android::place_of(workspace_.absolute(path));
    return place && !place->is_test() ? place->module : "";
  };
  std::set<std::string> modules;
  for (const std::string& changed : selection.changes().paths()) {
    const std::string extension = path::extension(changed);
    if (extension == ".kt" || extension == ".java" || extension == ".xml") modules.insert(module_of(changed));
  }
  modules.erase("");
  if (modules.empty()) return;
  std::multimap<std::string, std::string> by_module;
  for (const Found& found : audited_.files)
    if (found.format == &rive::format && !module_of(found.path).empty())
      by_module.emplace(module_of(found.path), found.path);
  const bool takes_all = std::any_of(modules.begin(), modules.end(),
                                     [&](const std::string& module) { return !by_module.contains(module); });
  for (const auto& [module, path] : by_module)
    if (takes_all || modules.contains(module)) selection.require(path);
}

std::optional<android::Place> AndroidSurvey::place_of(const std::string& path) const {
  if (split_packaged(path)) return std::nullopt;
  auto place = android::place_of(path::join(workspace_.policy().working_directory, path));
  if (place) place->module = path::relative(place->module, workspace_.policy().working_directory);
  return place;
}

void AndroidSurvey::summarise(const Found& found, const LoadedFile& file) {
  if (found.format != &rive::format || (audited_.packages.empty() && !place_of(found.path))) return;
  checks::RiveSummary summary{.path = found.path};
  if (const auto* document = find_view<rive::Document>(file.views())) {
    summary.sha256 = document->sha256;
    summary.names = std::make_shared<rive::Names>(document->names);
  } else if (file.asset() != nullptr) {
    summary.sha256 =
        io::sha256(io::read_file(workspace_.source(), found.path, workspace_.load_options(found.path).limits));
  }
  const std::scoped_lock lock(mutex_);
  summaries_[found.path] = std::move(summary);
}

checks::RiveSummary AndroidSurvey::summary_of(const std::string& path) {
  if (!summaries_.contains(path)) {
    summarise({.path = path, .format = &rive::format},
              LoadedFile(source_, path, rive::format, workspace_.load_options(path)));
    summaries_.try_emplace(path, checks::RiveSummary{.path = path}).first->second.is_audited =
        index_of(audited_.files, path).has_value();
  }
  return summaries_.at(path);
}

std::set<std::string> AndroidSurvey::modules_in(const Discovery& discovery) const {
  std::set<std::string> modules;
  const auto add = [&](const std::string& path) {
    if (const auto place = place_of(path); place && !place->is_test()) modules.insert(place->module);
  };
  for (const std::string& folder : discovery.sighted.at(&android_survey)) add(folder);
  for (const Found& found : discovery.files)
    if (found.format == &rive::format) add(found.path);
  return modules;
}

const android::ModuleFiles& AndroidSurvey::files_of(const std::string& module) {
  const auto [entry, is_new] = listings_.try_emplace(module);
  const std::vector<std::string>& patterns = workspace_.config().exclude;
  if (is_new)
    entry->second = android::list_module(source_, module, [&](const std::string& path) {
      if (is_golden_file(workspace_.source(), path)) return true;
      // An excluded Rive file is not audited, and the code may still name it.
      return path::extension(path) != ".riv" &&
             std::any_of(patterns.begin(), patterns.end(), [&](const std::string& pattern) {
               return pattern::covers(pattern, workspace_.policy().in_project(path));
             });
    });
  return entry->second;
}

/// Those of the same Gradle build, this one among them.
const std::set<std::string>& AndroidSurvey::modules_beside(const std::string& module) {
  const auto root = android::gradle_root(source_, module);
  const auto [entry, is_new] = modules_by_root_.try_emplace(root.value_or(""));
  if (is_new) entry->second = root ? modules_in(discover(workspace_, {*root})) : modules_in(audited_);
  return entry->second;
}

/// For each name, the files of the whole build that declare it. They are read once, when a module first needs them.
std::map<std::string, AndroidSurvey::Declarers>& AndroidSurvey::declarers(const std::string& module) {
  const std::set<std::string>& modules = modules_beside(module);
  const auto [entry, is_new] = declarers_.try_emplace(&modules);
  if (!is_new) return entry->second;
  std::vector<Use> reported_by_their_module;
  for (const std::string& each : modules) {
    for (const std::string& path : files_of(each).code) {
      const android::CodeFile& file = all_code_.emplace_back(path, text_of(path, reported_by_their_module));
      for (const auto& [name, declaration] : file.declarations)
        if (Declarers& files = entry->second[name]; files.empty() || files.back() != &file) files.push_back(&file);
    }
  }
  return entry->second;
}

const std::vector<std::string>& AndroidSurvey::rive_files_of(const std::string& module) {
  const auto [entry, is_new] = rive_files_.try_emplace(module);
  std::vector<std::string>& paths = entry->second;
  if (!is_new) return paths;
  paths = files_of(module).assets;
  for (const android::RawEntry& raw : files_of(module).raw) paths.push_back(raw.path);
  std::erase_if(paths, [&](const std::string& path) {
    return format_by_extension(path) != &rive::format && format_by_content(source_, path) != &rive::format;
  });
  return paths;
}

std::string AndroidSurvey::text_of(const std::string& path, std::vector<Use>& uses) const {
  try {
    return unicode::to_plain_utf8(io::read_file(source_, path, {.file_bytes = 16 * io::mebibyte}));
  } catch (const io::ReadError& error) {
    if (error.fault != io::Fault::empty)
      uses.push_back({.kind = Use::Kind::unreadable, .name = error.what(), .path = path});
    return {};
  }
}

std::vector<Use> AndroidSurvey::uses_in(const std::string& module) {
  const android::ModuleFiles& files = files_of(module);
  std::vector<Use> uses;
  android::Strings strings;
  android::RiveViews views;
  for (const std::string& path : files.values) android::read_strings(text_of(path, uses), strings);
  for (const std::string& path : files.layouts) android::read_layout(path, text_of(path, uses), strings, views, uses);

  std::deque<android::CodeFile> code;
  for (const std::string& path : files.code) code.emplace_back(path, text_of(path, uses));
  const android::Constants constants(
      code, [&](const std::string& name) -> const Declarers& { return declarers(module)[name]; });
  for (const android::CodeFile& file : code) android::read_calls(file, constants, views, uses);
  android::follow_aliases(strings, uses);
  return uses;
}

checks::AndroidModules::Module AndroidSurvey::survey(const std::string& module) {
  checks::AndroidModules::Module result{.raw = files_of(module).raw, .uses = uses_in(module)};
  if (result.uses.empty()) return result;
  std::set<std::string, std::less<>> foreign;
  for (const Use& use : result.uses) {
    if (use.kind == Use::Kind::resource) foreign.insert(use.name);
    for (const app::Target& target : use.targets) foreign.insert(target.resource);
  }
  for (const std::string& path : rive_files_of(module)) {
    result.files.push_back(summary_of(path));
    foreign.erase(std::string(path::stem(path)));
  }
  const bool has_own = !result.files.empty();
  if (has_own && foreign.empty()) return result;
  for (const std::string& other : modules_beside(module))
    for (const std::string& path : rive_files_of(other))
      if (other != module && (!has_own || foreign.contains(path::stem(path)))) result.files.push_back(summary_of(path));
  return result;
}

void AndroidSurvey::survey_shipment() {
  for (const Found& found : audited_.files) {
    if (found.format != &rive::format || split_packaged(found.path)) continue;
    const auto place = place_of(found.path);
    if (place ? !place->is_test() : !audited_.packages.empty())
      shipment_.sources.push_back({summary_of(found.path), place});
  }
  // Beside a module's files, loose ones are drafts. Without a module, they are all the sources that there are.
  if (std::any_of(shipment_.sources.begin(), shipment_.sources.end(),
                  [](const auto& source) { return source.place.has_value(); }))
    std::erase_if(shipment_.sources, [](const auto& source) { return !source.place; });
  std::erase_if(shipment_.sources, [](const auto& source) { return source.file.sha256.empty(); });
  for (const Package& package : audited_.packages) {
    // A library that a search comes across is someone else's.
    if (!package.is_named && path::extension(package.path) == ".aar") continue;
    shipment_.packages.push_back({package.path});
    for (const Member& file : package.files)
      if (file.format == &rive::format)
        shipment_.packages.back().members.push_back({summary_of(file.path), file.original});
  }
}

io::Observations AndroidSurvey::observed() const {
  io::Observations all = source_.observed();
  for (const auto& [path, summary] : summaries_) all[path].content = true;
  for (const Package& package : audited_.packages) all[package.path].content = true;
  return all;
}

Views AndroidSurvey::finish(Notes& /*notes*/) {
  const auto is_rive = [](const Found& found) { return found.format == &rive::format; };
  if (std::none_of(audited_.files.begin(), audited_.files.end(), is_rive)) return {};
  Views views;
  for (const std::string& module : modules_in(audited_)) modules_.modules.push_back(survey(module));
  if (!modules_.modules.empty()) views.push_back(View::of(modules_));
  survey_shipment();
  if (!modules_.modules.empty() || !audited_.packages.empty()) views.push_back(View::of(shipment_));
  return views;
}

}  // namespace

const SurveyKind android_survey{.make = [](const Workspace& workspace, const Discovery& discovery,
                                           const std::vector<std::string>&) -> std::unique_ptr<Survey> {
                                  return std::make_unique<AndroidSurvey>(workspace, discovery);
                                },
                                .looks_for = is_source_folder};

}  // namespace animaudit::runner
