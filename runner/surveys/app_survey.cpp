// Each app's code beside the names of its animation files, and the sources beside the packages.

#include <algorithm>
#include <map>
#include <mutex>

#include "checks/android/summaries.hpp"
#include "checks/app/relevance.hpp"
#include "checks/registry.hpp"
#include "checks/rules.hpp"
#include "oracles/code/parser.hpp"
#include "oracles/io/compression.hpp"
#include "oracles/io/digest.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/packages.hpp"
#include "oracles/project/repository/build_systems.hpp"
#include "runner/gate/selection.hpp"
#include "runner/surveys/app_scope.hpp"
#include "runner/surveys/lost_names.hpp"
#include "runner/surveys/surveys.hpp"
#include "runner/workspace/auditor.hpp"

namespace animaudit::runner {
namespace {

bool is_part_of_an_app(const SearchEntry& seen) {
  return project::marks_a_project(path::file_name(seen.path), seen.is_folder());
}

/// The Android Gradle Plugin builds the instrumented tests into an APK of their own.
bool is_test_package(const std::string& path) {
  return path::stem(path).ends_with("-androidTest") || path.find("/androidTest/") != std::string::npos;
}

class AppSurvey final : public Survey {
 public:
  AppSurvey(const Workspace& workspace, const Discovery& audited, std::string left_out = "")
      : workspace_(workspace), audited_(audited), left_out_(std::move(left_out)) {}

  void select(Selection& selection, Notes& notes) override;
  /// Stores nothing. It only saves reading a file again that is loaded anyway.
  Json note(const FoundFile& found, const LoadedFile& file, const io::Observations& /*read*/) override {
    summarise(found, file);
    return {};
  }
  void look_back(const History& history) override {
    has_history_ = true;
    add_losses(
        history, audited_.files, [&](const FoundFile& found) { return summary_of(found.path, *found.format); },
        losses_);
  }
  Views finish(Notes& notes) override;
  void reconsider(reports::Report& report) override;
  io::Observations observed() const override;
  io::UnreadFiles unread() const override { return source_.unread(); }

  const checks::Apps& read_apps();
  /// After `read_apps`. `losses` outlive the result.
  checks::LostNames look_for(const std::vector<checks::Losses>& losses);

 private:
  project::Repository& repository();
  void summarise(const FoundFile& found, const LoadedFile& file);
  checks::FileSummary summary_of(const std::string& path, const Format& format);
  void survey_shipment();

  const Workspace& workspace_;
  const Discovery& audited_;
  std::string left_out_;
  io::RecordingSource source_{*audited_.listings};
  std::mutex mutex_;
  std::map<std::string, checks::FileSummary> summaries_;
  std::set<std::string> undigested_;  ///< readable files, whose digest waits until an app needs it
  std::optional<project::Repository> repository_;
  checks::Apps apps_;
  checks::Shipment shipment_;
  bool has_history_ = false;
  std::vector<checks::Losses> losses_;
  checks::LostNames lost_names_;
};

project::Repository& AppSurvey::repository() {
  if (!repository_) repository_.emplace(repository_of(workspace_, source_, audited_, left_out_));
  return *repository_;
}

/// Code decides which findings on an animation file matter, and may lean on the code of any project of its platform.
void AppSurvey::select(Selection& selection, Notes& /*notes*/) {
  const auto is_code = [](const std::string& path) {
    return code::language_of(path) || path::extension(path) == ".xml";
  };
  std::vector<std::string> changed_code;
  for (const std::string& path : selection.changes().paths())
    if (is_code(path)) changed_code.push_back(workspace_.absolute(path));
  if (changed_code.empty()) return;
  const std::vector<const project::App*> apps = repository().apps();
  std::set<std::pair<const project::Player*, const project::Platform*>> changed;
  for (const project::App* app : apps)
    for (const std::string& path : changed_code)
      if (path::is_within(path, workspace_.absolute(app->project->root)))
        changed.emplace(app->player, &app->project->platform);
  for (const project::App* app : apps)
    for (const std::string& file : app->animations)
      if (changed.contains({app->player, &app->project->platform}) && index_of(audited_.files, file))
        selection.require(file);
}

void AppSurvey::summarise(const FoundFile& found, const LoadedFile& file) {
  if (player_of(found.format) == nullptr) return;
  checks::FileSummary summary = checks::FileSummary::of(found.path, file.views());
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
  repository().read_code();
  for (const project::App* app : repository().apps()) {
    (app->is_audited ? apps_.apps : apps_.others).push_back(app);
    for (const std::string& file : app->reachable)
      if (!apps_.files.contains(file)) {
        const checks::Policy& policy = workspace_.policy();
        apps_.files[file] = summary_of(file, *format_named(app->player->kind));
        apps_.files[file].has_contract =
            !policy.settings_for(*checks::find_rule(app->player->contract_rule), policy.layers_for(file))
                 .values.empty();
      }
  }
  return apps_;
}

checks::LostNames AppSurvey::look_for(const std::vector<checks::Losses>& losses) {
  if (losses.empty()) return {};
  std::set<std::string> all(audited_.folders.begin(), audited_.folders.end());
  for (const checks::Losses& each : losses) all.insert(top_above(workspace_, path::parent(each.asset), true));
  std::vector<const project::App*> built = apps_.apps;
  for (std::size_t next = 0; next < built.size(); ++next) {
    all.insert(built[next]->project->root);
    for (const project::App* other : apps_.others)
      if (std::ranges::count(built, other) == 0 &&
          (other->project->platform.is_module || built[next]->project->depends_on(*other->project)))
        built.push_back(other);
  }
  std::erase_if(all, [&](const std::string& root) {
    return root.empty() ||
           (!left_out_.empty() && path::is_within(workspace_.absolute(root), workspace_.absolute(left_out_)));
  });
  std::vector<std::string> outermost;
  for (const std::string& root : all)
    if (std::none_of(all.begin(), all.end(), [&](const std::string& other) {
          return workspace_.absolute(other) != workspace_.absolute(root) &&
                 path::is_within(workspace_.absolute(root), workspace_.absolute(other));
        }))
      outermost.push_back(root);
  return {&apps_, sightings_of(losses, workspace_, repository().tree(), outermost)};
}

void AppSurvey::reconsider(reports::Report& report) {
  checks::Coverage coverage = coverage_of(apps_);
  report.names_in_code.checked += coverage.counts.checked;
  report.names_in_code.unchecked += coverage.counts.unchecked;
  for (reports::Entry& entry : report.entries) {
    lower_irrelevant(apps_, workspace_.policy(), entry.path, entry.outcome.findings);
    if (const auto code = coverage.by_file.find(entry.path); code != coverage.by_file.end())
      entry.code = std::make_shared<checks::CodeCoverage>(std::move(code->second));
  }
}

void AppSurvey::survey_shipment() {
  // What any other kind of project ships is up to its code and its manifest, and app.bundled knows those.
  std::set<std::string> judged_elsewhere;
  for (const project::App* app : apps_.apps)
    if (!app->project->platform.is_module) judged_elsewhere.insert(app->reachable.begin(), app->reachable.end());
  for (const FoundFile& found : audited_.files) {
    const project::Player* player = player_of(found.format);
    if (player == nullptr || split_packaged(found.path)) continue;
    const auto place = project::placement_of(source_, found.path, workspace_.policy().working_directory);
    // A loose file with a shared ending, such as JSON, is too common to be taken for the source of a package.
    const bool may_be_loose_source =
        player->shared_endings.empty() && !audited_.packages.empty() && !judged_elsewhere.contains(found.path);
    if (place ? !place->is_only_in_tests : may_be_loose_source)
      shipment_.sources.push_back({summary_of(found.path, *found.format), place});
    if (place && place->is_inflated && !place->is_only_in_tests &&
        shipment_.sources.back().file.packing == lottie::Packing::gzip)
      shipment_.sources.back().file.sha256 = io::sha256(
          io::unpack(io::read_file(source_, found.path), workspace_.load_options(found.path).limits.file_bytes));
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
      if (player_of(file.format) == nullptr) continue;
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
                                         [](const FoundFile& found) { return player_of(found.format) != nullptr; });
  const bool has_use =
      std::any_of(apps_.apps.begin(), apps_.apps.end(), [](const project::App* app) { return !app->uses.empty(); });
  if (!has_animation && !has_use && losses_.empty()) return {};
  survey_shipment();
  Views views;
  const auto is_on = [&](const checks::Rule& rule) {
    const checks::RuleSettings settings = workspace_.policy().settings_for(rule, workspace_.policy().layers_for("."));
    return settings.enabled && settings.selected;
  };
  lost_names_ = look_for(losses_);
  lost_names_.has_references_beside = is_on(checks::app_reference) && is_on(checks::android_reference);
  if (has_history_) views.push_back(View::of(lost_names_));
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

/// The project is read only if something was lost.
checks::Outcome judge_losses(const Workspace& workspace, const std::vector<FoundFile>& files, const History& history) {
  const auto summary_of = [&](const FoundFile& found) {
    return checks::FileSummary::of(
        found.path,
        LoadedFile(workspace.source(), found.path, *found.format, workspace.load_options(found.path)).views());
  };
  std::vector<checks::Losses> losses;
  add_losses(history, files, summary_of, losses);
  if (losses.empty()) return {};
  std::vector<std::string> roots;
  for (const std::string& root : workspace.roots(workspace.request().paths))
    if (root != history.old_root && workspace.source().stat(root).type != io::EntryType::missing) roots.push_back(root);
  const Discovery discovery = discover(workspace, roots, nullptr, survey_kinds());
  AppSurvey survey(workspace, discovery, history.old_root);
  survey.read_apps();
  const checks::LostNames lost = survey.look_for(losses);
  return Auditor(workspace).engine().audit_project({View::of(lost)});
}

}  // namespace

const SurveyKind app_survey{.make = [](const Workspace& workspace, const Discovery& discovery,
                                       const std::vector<std::string>&) -> std::unique_ptr<Survey> {
                              return std::make_unique<AppSurvey>(workspace, discovery);
                            },
                            .looks_for = is_part_of_an_app,
                            .explain_changes = name_users_of_changes,
                            .judge_changes = judge_losses};

}  // namespace animaudit::runner
