#include "runner/surveys/app_survey.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "checks/android/summaries.hpp"
#include "checks/app/relevance.hpp"
#include "oracles/app/libraries.hpp"
#include "oracles/code/parser.hpp"
#include "oracles/formats/lottie/asset.hpp"
#include "oracles/formats/rive/asset.hpp"
#include "oracles/formats/rive/document.hpp"
#include "oracles/io/digest.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/packages.hpp"
#include "runner/gate/selection.hpp"
#include "runner/surveys/app_finder.hpp"
#include "runner/surveys/surveys.hpp"

namespace animaudit::runner {
namespace {

bool is_part_of_an_app(const SearchEntry& seen) {
  const std::string_view name = path::file_name(seen.path);
  return app::is_manifest(name) || (seen.is_folder() && (name == "res" || name == "java" || name == "kotlin"));
}

/// The Android Gradle Plugin builds the instrumented tests into an APK of their own.
bool is_test_package(const std::string& path) {
  return path::stem(path).ends_with("-androidTest") || path.find("/androidTest/") != std::string::npos;
}

bool is_played_by_apps(const Format* format) { return format == &rive::format || format == &lottie::format; }

/// An app is always seen whole, even when only one of its files is audited.
class AppSurvey final : public Survey {
 public:
  AppSurvey(const Workspace& workspace, const Discovery& audited) : workspace_(workspace), audited_(audited) {}

  void select(Selection& selection, Notes& notes) override;
  /// Stores nothing. It only saves reading a file again that is loaded anyway.
  Json note(const FoundFile& found, const LoadedFile& file, const io::Observations& /*read*/) override {
    summarise(found, file);
    return {};
  }
  Views finish(Notes& notes) override;
  void reconsider(reports::Entry& entry) override {
    lower_irrelevant(apps_, workspace_.policy(), entry.path, entry.outcome.findings);
  }
  io::Observations observed() const override;

  const checks::Apps& read_apps();

 private:
  /// The projects of one library. The audited ones come first.
  struct Projects {
    std::vector<app::Project> all;
    std::size_t audited = 0;
  };

  const std::vector<Projects>& projects();
  void read_apps(const Projects& projects);
  void summarise(const FoundFile& found, const LoadedFile& file);
  checks::FileSummary summary_of(const std::string& path, const Format& format);
  void survey_shipment();

  const Workspace& workspace_;
  const Discovery& audited_;
  io::ListingCache listings_{workspace_.source()};
  io::RecordingSource source_{listings_};
  std::mutex mutex_;
  std::map<std::string, checks::FileSummary> summaries_;
  std::set<std::string> undigested_;  ///< readable files, whose digest waits until an app needs it
  std::vector<Projects> projects_;
  checks::Apps apps_;
  checks::Shipment shipment_;
};

const std::vector<AppSurvey::Projects>& AppSurvey::projects() {
  if (!projects_.empty()) return projects_;
  for (const app::Library* library : app::libraries()) {
    Projects& found = projects_.emplace_back();
    found.all = find_apps(*library, workspace_, source_, audited_, found.audited);
  }
  return projects_;
}

/// Code decides which findings on an animation file matter, and may lean on the code of any project of its framework.
void AppSurvey::select(Selection& selection, Notes& /*notes*/) {
  const auto is_code = [](const std::string& path) {
    return code::language_of(path) || path::extension(path) == ".xml";
  };
  std::vector<std::string> changed_code;
  for (const std::string& path : selection.changes().paths())
    if (is_code(path)) changed_code.push_back(workspace_.absolute(path));
  if (changed_code.empty()) return;
  for (const Projects& of_library : projects()) {
    std::set<app::Framework> changed;
    for (const app::Project& project : of_library.all)
      for (const std::string& path : changed_code)
        if (path::is_within(path, workspace_.absolute(project.root))) changed.insert(project.framework);
    for (const app::Project& project : of_library.all)
      for (const std::string& file : project.animations)
        if (changed.contains(project.framework) && index_of(audited_.files, file)) selection.require(file);
  }
}

void AppSurvey::summarise(const FoundFile& found, const LoadedFile& file) {
  if (!is_played_by_apps(found.format)) return;
  checks::FileSummary summary{.path = found.path};
  if (const auto* document = find_view<rive::Document>(file.views())) {
    summary.names = std::make_shared<rive::Names>(document->names);
    summary.nesting = std::make_shared<rive::Nesting>(document->scene);
  }
  if (const auto* document = find_view<lottie::Document>(file.views())) summary.animations = document->animations;
  for (lottie::Animation& animation : summary.animations) animation.json.reset();
  const std::scoped_lock lock(mutex_);
  summaries_[found.path] = std::move(summary);
  if (file.asset() != nullptr) undigested_.insert(found.path);
}

checks::FileSummary AppSurvey::summary_of(const std::string& path, const Format& format) {
  if (!summaries_.contains(path)) {
    summarise({.path = path, .format = &format}, LoadedFile(source_, path, format, workspace_.load_options(path)));
    summaries_.try_emplace(path, checks::FileSummary{.path = path}).first->second.is_audited =
        index_of(audited_.files, path).has_value();
  }
  if (undigested_.erase(path) > 0)
    summaries_.at(path).sha256 = io::sha256(io::read_file(source_, path, workspace_.load_options(path).limits));
  source_.note({{path, {.content = true}}});
  return summaries_.at(path);
}

const checks::Apps& AppSurvey::read_apps() {
  for (const Projects& of_library : projects()) read_apps(of_library);
  return apps_;
}

void AppSurvey::read_apps(const Projects& projects) {
  std::vector<app::Reading> readings = app::read_projects(source_, projects.all);
  for (std::size_t at = projects.audited; at < projects.all.size(); ++at)
    apps_.others.push_back({&projects.all[at], std::move(readings[at])});
  for (std::size_t at = 0; at < projects.audited; ++at) {
    const app::Project& project = projects.all[at];
    // A shared Lottie view is often handed the files of other modules.
    const bool is_lottie = project.library == &app::lottie_library();
    checks::Apps::App app{&project, std::move(readings[at])};
    // A project that only lies around the audited files, and names none, has nothing to do with them.
    const bool is_searched =
        std::any_of(audited_.folders.begin(), audited_.folders.end(), [&](const std::string& folder) {
          return path::is_within(workspace_.absolute(project.root), workspace_.absolute(folder));
        });
    if (!is_searched && project.framework != app::Framework::android && app.reading.locations.empty())
      app.reading.uses.clear();
    if (!app.reading.uses.empty()) {
      for (const app::Project& other : projects.all)
        if (&other == &project || ((is_lottie || project.animations.empty()) && other.framework == project.framework))
          app.files.insert(other.animations.begin(), other.animations.end());
      for (const auto& [name, location] : app.reading.locations)
        app.files.insert(location.copies.begin(), location.copies.end());
    }
    if (is_lottie) app.files.insert(project.animations.begin(), project.animations.end());
    for (const std::string& file : app.files)
      if (!apps_.files.contains(file)) apps_.files[file] = summary_of(file, *format_named(project.library->kind()));
    apps_.apps.push_back(std::move(app));
  }
}

void AppSurvey::survey_shipment() {
  // What another framework ships is up to its code and its manifest, and app.bundled knows those.
  std::set<std::string> of_other_frameworks;
  for (const checks::Apps::App& app : apps_.apps)
    if (app.project->framework != app::Framework::android)
      of_other_frameworks.insert(app.files.begin(), app.files.end());
  for (const FoundFile& found : audited_.files) {
    if (!is_played_by_apps(found.format) || split_packaged(found.path)) continue;
    const auto place = android_place_of(workspace_, source_, found.path);
    // Loose JSON is too common to be taken for the source of a package.
    if (place
            ? !place->is_test()
            : found.format == &rive::format && !audited_.packages.empty() && !of_other_frameworks.contains(found.path))
      shipment_.sources.push_back({summary_of(found.path, *found.format), place});
  }
  // Beside a module's files, loose ones are drafts. Without a module, they are all the sources that there are.
  if (std::any_of(shipment_.sources.begin(), shipment_.sources.end(),
                  [](const auto& source) { return source.place.has_value(); }))
    std::erase_if(shipment_.sources, [](const auto& source) { return !source.place; });
  std::erase_if(shipment_.sources, [](const auto& source) { return source.file.sha256.empty(); });
  for (const Package& package : audited_.packages) {
    // A library that a search comes across is someone else's.
    if ((!package.is_named && path::extension(package.path) == ".aar") || is_test_package(package.path)) continue;
    shipment_.packages.push_back({package.path});
    apps_.packages.push_back({package.path});
    for (const Member& file : package.files) {
      if (!is_played_by_apps(file.format)) continue;
      shipment_.packages.back().members.push_back({summary_of(file.path, *file.format), file.original});
      apps_.packages.back().digests.insert(shipment_.packages.back().members.back().file.sha256);
    }
  }
}

io::Observations AppSurvey::observed() const {
  io::Observations all = source_.observed();
  for (const Package& package : audited_.packages) all[package.path].content = true;
  return all;
}

Views AppSurvey::finish(Notes& /*notes*/) {
  read_apps();
  const bool has_animation = std::any_of(audited_.files.begin(), audited_.files.end(),
                                         [](const FoundFile& found) { return is_played_by_apps(found.format); });
  const bool has_use =
      std::any_of(apps_.apps.begin(), apps_.apps.end(), [](const auto& app) { return !app.reading.uses.empty(); });
  if (!has_animation && !has_use) return {};
  survey_shipment();
  Views views;
  if (!apps_.apps.empty()) views.push_back(View::of(apps_));
  if (!apps_.apps.empty() || !audited_.packages.empty()) views.push_back(View::of(shipment_));
  return views;
}

void name_users_of_changes(const Workspace& workspace, std::vector<reports::Entry>& entries) {
  const auto is_breaking = [](const checks::Finding& finding) { return finding.rule.ends_with(".breaking"); };
  std::vector<std::string> changed;
  for (const reports::Entry& entry : entries)
    if (std::any_of(entry.outcome.findings.begin(), entry.outcome.findings.end(), is_breaking) &&
        !split_packaged(entry.path))
      changed.push_back(entry.path);
  if (changed.empty()) return;
  const Discovery discovery = discover(workspace, changed, nullptr, survey_kinds());
  AppSurvey survey(workspace, discovery);
  const checks::Apps& apps = survey.read_apps();
  for (reports::Entry& entry : entries) name_users(apps, entry.path, entry.outcome.findings);
}

}  // namespace

const SurveyKind app_survey{.make = [](const Workspace& workspace, const Discovery& discovery,
                                       const std::vector<std::string>&) -> std::unique_ptr<Survey> {
                              return std::make_unique<AppSurvey>(workspace, discovery);
                            },
                            .looks_for = is_part_of_an_app,
                            .explain_changes = name_users_of_changes};

}  // namespace animaudit::runner
