#include "runner/surveys/app_finder.hpp"

#include <algorithm>
#include <set>

#include "oracles/formats.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/pattern.hpp"
#include "oracles/packages.hpp"
#include "runner/surveys/app_survey.hpp"
#include "runner/surveys/surveys.hpp"
#include "runner/workspace/golden_store.hpp"

namespace animaudit::runner {
namespace {

class AppFinder {
 public:
  AppFinder(const app::Library& library, const Workspace& workspace, const io::Source& source)
      : library_(library), workspace_(workspace), source_(source) {}

  std::vector<app::Project> run(const Discovery& audited, std::size_t& audited_count) && {
    const std::set<std::string> modules = modules_in(audited);
    for (const std::string& module : modules) add_module(module);
    add_other_projects(audited);
    audited_count = projects_.size();

    std::set<std::string> builds;
    for (const std::string& module : modules)
      if (const auto root = android::gradle_root(source_, module)) builds.insert(*root);
    for (const std::string& build : builds)
      for (const std::string& module : modules_in(discover(workspace_, {build}, nullptr, survey_kinds())))
        if (!modules.contains(module)) add_module(module);
    return std::move(projects_);
  }

 private:
  bool is_excluded(const std::string& path) const {
    const std::vector<std::string>& patterns = workspace_.config().exclude;
    // An excluded animation file is not audited, and the code may still name it.
    return is_golden_file(workspace_.source(), path) ||
           (!library_.is_path(path) && !app::is_image_or_font(path) &&
            std::any_of(patterns.begin(), patterns.end(), [&](const std::string& pattern) {
              return pattern::covers(pattern, workspace_.policy().in_project(path));
            }));
  }

  std::set<std::string> modules_in(const Discovery& discovery) const {
    std::set<std::string> modules;
    const auto add = [&](const std::string& path) {
      if (const auto place = android_place_of(workspace_, source_, path); place && !place->is_test())
        modules.insert(place->module);
    };
    for (const std::string& sighted : discovery.sighted.at(&app_survey))
      if (!app::is_manifest(path::file_name(sighted))) add(sighted);
    for (const FoundFile& found : discovery.files)
      if (found.format == format_) add(found.path);
    return modules;
  }

  void add_module(const std::string& root) {
    app::Project project{
        .root = root, .library = &library_, .module = android::list_module(source_, root, is_excluded_)};
    project.code = project.module.code;
    project.animations = project.module.assets;
    for (const android::RawEntry& raw : project.module.raw) project.animations.push_back(raw.path);
    std::copy_if(project.module.assets.begin(), project.module.assets.end(), std::back_inserter(project.media),
                 app::is_image_or_font);
    std::erase_if(project.animations, [&](const std::string& path) { return !library_.is_file(source_, path); });
    projects_.push_back(std::move(project));
  }

  /// A search upward ends at the repository, and at the first folder that has a manifest unless it is a platform's own.
  void add_folders_above(const std::string& file, std::set<std::string>& roots) {
    for (std::string folder = path::parent(file); climbed_.insert(workspace_.absolute(folder)).second;
         folder = path::join(folder, "..")) {
      const std::vector<app::Project> here = app::projects_at(source_, folder);
      const auto has = [&](std::string_view name) {
        return source_.stat(path::join(folder, name)).type != io::EntryType::missing;
      };
      if (!here.empty()) roots.insert(folder);
      const bool is_platform = path::file_name(workspace_.absolute(folder)) == "ios";
      if (has("pubspec.yaml") || has("package.json") || has(".git") ||
          (!here.empty() && !is_platform && !has("index.html")))
        return;
    }
  }

  void add_other_projects(const Discovery& audited) {
    std::set<std::string> roots;
    for (const std::string& sighted : audited.sighted.at(&app_survey))
      if (app::is_manifest(path::file_name(sighted))) roots.insert(path::parent(sighted));
    for (const FoundFile& found : audited.files)
      if (found.format == format_ && !split_packaged(found.path)) add_folders_above(found.path, roots);

    // An outer project comes first, and so keeps a page or a Podfile that only looks like a project of its own.
    std::vector<std::string> outer_first(roots.begin(), roots.end());
    std::stable_sort(outer_first.begin(), outer_first.end(), [&](const std::string& a, const std::string& b) {
      return workspace_.absolute(a).size() < workspace_.absolute(b).size();
    });
    for (const std::string& root : outer_first)
      for (app::Project& project : app::projects_at(source_, root)) add_project(std::move(project));

    // An Xcode project may be generated, and a page needs no manifest.
    std::set<std::string> claimed;
    for (const app::Project& project : projects_) claimed.insert(project.animations.begin(), project.animations.end());
    const auto is_stray = [&](const FoundFile& found) {
      return found.format == format_ && !claimed.contains(found.path) && !split_packaged(found.path) &&
             !android_place_of(workspace_, source_, found.path);
    };
    for (const std::string& root : audited.folders)
      if (std::any_of(audited.files.begin(), audited.files.end(),
                      [&](const FoundFile& found) { return is_stray(found) && path::is_within(found.path, root); }))
        for (const app::Framework framework : {app::Framework::ios, app::Framework::web})
          add_project({framework, root});
  }

  void add_project(app::Project project) {
    project.library = &library_;
    app::list_files(source_, project, is_excluded_);
    std::erase_if(project.code, [&](const std::string& path) { return !taken_.insert(path).second; });
    // A Flutter package may hold only assets, for others to use.
    const bool has_content =
        !project.code.empty() || !project.other_code.empty() || project.framework == app::Framework::flutter;
    if (has_content && (!project.animations.empty() || app::depends_on_library(source_, project)))
      projects_.push_back(std::move(project));
  }

  const app::Library& library_;
  const Format* format_ = format_named(library_.kind());
  const Workspace& workspace_;
  const io::Source& source_;
  std::function<bool(const std::string&)> is_excluded_ = [this](const std::string& path) { return is_excluded(path); };
  std::vector<app::Project> projects_;
  std::set<std::string> climbed_;
  std::set<std::string> taken_;  ///< the source files that a project has
};

}  // namespace

std::optional<android::Place> android_place_of(const Workspace& workspace, const io::Source& source,
                                               const std::string& path) {
  return split_packaged(path) ? std::nullopt : android::place_of(source, path, workspace.policy().working_directory);
}

std::vector<app::Project> find_apps(const app::Library& library, const Workspace& workspace, const io::Source& source,
                                    const Discovery& audited, std::size_t& audited_count) {
  return AppFinder(library, workspace, source).run(audited, audited_count);
}

}  // namespace animaudit::runner
