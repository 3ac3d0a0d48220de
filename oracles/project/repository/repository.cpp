#include "oracles/project/repository/repository.hpp"

#include <algorithm>

#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/project/gradle/module.hpp"
#include "oracles/project/gradle/source_sets.hpp"
#include "oracles/project/npm/package.hpp"
#include "oracles/project/players/players.hpp"
#include "oracles/project/repository/build_systems.hpp"
#include "oracles/project/repository/reading.hpp"
#include "oracles/project/xcode/project.hpp"

namespace animaudit::project {

/// Finds the apps of one player.
class Repository::Finder {
 public:
  Finder(Repository& repository, const Player& player) : repository_(repository), player_(player) {
    for (const Scope::Asset& asset : scope_.assets)
      if (asset.player == &player) assets_.push_back(asset.path);
  }

  std::vector<App> run() && {
    std::set<std::string> modules;
    for (const std::string& marker : scope_.markers)
      if (gradle::is_source_folder(path::file_name(marker))) add_module_of(marker, modules);
    for (const std::string& asset : assets_) add_module_of(asset, modules);
    for (const std::string& module : modules) add(nullptr, module);
    add_marked_projects();
    add_unmarked_projects();
    add_other_modules(modules);
    drop_unconcerned_families();
    return std::move(apps_);
  }

 private:
  void add_module_of(const std::string& path, std::set<std::string>& modules) const {
    if (const auto place = placement_of(source_, path, scope_.working_directory); place && !place->is_only_in_tests)
      modules.insert(place->project);
  }

  void add(const BuildSystem* system, const std::string& root, bool is_audited = true) {
    std::unique_ptr<Project>& project = repository_.projects_[{system, root}];
    if (!project)
      project =
          system != nullptr ? system->open(repository_.tree_, root) : gradle::open_module(repository_.tree_, root);
    App app{project.get(), &player_, is_audited};
    for (const std::string& file : project->code)
      if (taken_.insert(file).second || system == nullptr) app.code.push_back(file);
    // A module's resources go by their names alone, so there an ending says nothing.
    for (const std::string& file : project->files)
      if ((system == nullptr || player_.is_path(text::to_lower(file))) && !taken_files_.contains({system, file}) &&
          player_.is_file(source_, file))
        app.animations.push_back(file);
    const bool has_code = !app.code.empty() || !project->unread_code.empty();
    // A folder that no manifest marks is a project only if it has code.
    if (system != nullptr && !has_code && (app.animations.empty() || systems_at(root).empty())) return;
    if (std::any_of(apps_.begin(), apps_.end(), [&](const App& each) { return each.project == project.get(); })) return;
    for (const std::string& file : app.animations) taken_files_.emplace(system, file);
    apps_.push_back(std::move(app));
  }

  /// The projects of one language are read together, since any may call a wrapper in another. That is worth doing only
  /// if one of them has to do with the player, and one has code.
  void drop_unconcerned_families() {
    std::set<std::string_view> concerned;
    std::set<std::string_view> with_code;
    for (const App& app : apps_) {
      const Project& project = *app.project;
      if (project.concerns(app)) concerned.insert(project.platform.code_family);
      if (project.platform.is_module || !app.code.empty() || !project.unread_code.empty())
        with_code.insert(project.platform.code_family);
    }
    std::erase_if(apps_, [&](const App& app) {
      const std::string_view family = app.project->platform.code_family;
      return !concerned.contains(family) || !with_code.contains(family);
    });
  }

  std::vector<const BuildSystem*> systems_at(const std::string& folder) const {
    const std::vector<io::Entry> entries = entries_of(source_, folder);
    std::vector<const BuildSystem*> systems;
    for (const BuildSystem* system : build_systems())
      if (std::any_of(entries.begin(), entries.end(),
                      [&](const io::Entry& each) { return system->is_manifest(each.name); }))
        systems.push_back(system);
    return systems;
  }

  /// The search ends at the repository's root or at the first project. It goes on past a page and past a folder named
  /// `ios`, since those are mostly parts of a larger project.
  void add_roots_above(const std::string& file, std::set<std::string>& roots) {
    for (std::string folder = path::parent(file); climbed_.insert(repository_.absolute(folder)).second;
         folder = path::join(folder, "..")) {
      const auto has = [&](std::string_view name) { return has_entry(source_, folder, name); };
      const bool is_project = !systems_at(folder).empty();
      if (is_project) roots.insert(folder);
      const bool may_be_part = path::file_name(repository_.absolute(folder)) == "ios" || has("index.html");
      const bool is_bare = has("package.json") && !npm::is_package(source_, folder);
      if (has("pubspec.yaml") || npm::is_package(source_, folder) || has(".git") ||
          (is_project && !may_be_part && !is_bare))
        return;
    }
  }

  void add_marked_projects() {
    std::set<std::string> roots;
    for (const std::string& marker : scope_.markers)
      if (!gradle::is_source_folder(path::file_name(marker))) roots.insert(path::parent(marker));
    for (const std::string& asset : assets_) add_roots_above(asset, roots);
    const std::set<std::string> audited = roots;
    if (!assets_.empty() || !roots.empty())
      for (const std::string& root : repository_.roots_under_top())
        if (std::none_of(audited.begin(), audited.end(), [&](const std::string& each) {
              return repository_.absolute(each) == repository_.absolute(root);
            }))
          roots.insert(root);
    // An outer project comes first, and so keeps a page or a Podfile that only looks like a project of its own.
    std::vector<std::string> outer_first(roots.begin(), roots.end());
    std::stable_sort(outer_first.begin(), outer_first.end(), [&](const std::string& a, const std::string& b) {
      return repository_.absolute(a).size() < repository_.absolute(b).size();
    });
    for (const std::string& root : outer_first)
      for (const BuildSystem* system : systems_at(root)) add(system, root, audited.contains(root));
  }

  /// An Xcode project may be generated, and a page needs no manifest. So a searched folder that has a file of no
  /// project is tried as both.
  void add_unmarked_projects() {
    std::set<std::string> claimed;
    for (const App& app : apps_) claimed.insert(app.animations.begin(), app.animations.end());
    for (const std::string& root : scope_.folders) {
      const auto is_stray = [&](const std::string& asset) {
        return !claimed.contains(asset) && path::is_within(asset, root) &&
               !placement_of(source_, asset, scope_.working_directory);
      };
      if (std::any_of(assets_.begin(), assets_.end(), is_stray))
        for (const BuildSystem* system : {&xcode::build_system, &npm::build_system}) add(system, root);
    }
  }

  /// The modules of the same builds that are not audited. They may supply what the audited ones lack.
  void add_other_modules(const std::set<std::string>& audited) {
    std::set<std::string> builds;
    for (const std::string& module : audited)
      if (const auto root = gradle::build_root(source_, module)) builds.insert(*root);
    for (const std::string& build : builds) {
      std::set<std::string> modules;
      repository_.tree_.walk(build, [&](const std::string& path, const io::Entry& entry) {
        const bool marks_module = entry.type == io::EntryType::folder
                                      ? gradle::is_source_folder(entry.name)
                                      : player_.is_path(text::to_lower(entry.name)) && player_.is_file(source_, path);
        if (marks_module) add_module_of(path, modules);
        return true;
      });
      for (const std::string& module : modules)
        if (!audited.contains(module)) add(nullptr, module, false);
    }
  }

  Repository& repository_;
  const Scope& scope_ = repository_.scope_;
  const io::Source& source_ = repository_.tree_.source;
  const Player& player_;
  std::vector<std::string> assets_;
  std::vector<App> apps_;
  std::set<std::string> climbed_;
  std::set<std::pair<const BuildSystem*, std::string>> taken_files_;
  std::set<std::string> taken_;  ///< the source files that some project has
};

Repository::Repository(Tree tree, Scope scope) : tree_(std::move(tree)), scope_(std::move(scope)) {
  for (const Player* player : players()) apps_by_player_.push_back(Finder(*this, *player).run());
}

/// Those that the search for assets did not come across, since it was given only a part of the repository.
const std::set<std::string>& Repository::roots_under_top() {
  if (roots_under_top_) return *roots_under_top_;
  roots_under_top_.emplace();
  const auto is_searched = [&](const std::string& path) {
    return std::any_of(scope_.folders.begin(), scope_.folders.end(),
                       [&](const std::string& folder) { return path::is_within(absolute(path), absolute(folder)); });
  };
  if (scope_.top.empty() || is_searched(scope_.top)) return *roots_under_top_;
  tree_.walk(scope_.top, [&](const std::string& path, const io::Entry& entry) {
    const std::string folder = path::relative(absolute(path::parent(path)), scope_.working_directory);
    if (!gradle::is_source_folder(entry.name) && marks_a_project(entry.name, false)) roots_under_top_->insert(folder);
    return !is_searched(path);
  });
  return *roots_under_top_;
}

std::string Repository::absolute(const std::string& path) const { return path::join(scope_.working_directory, path); }

void Repository::read_code() {
  for (std::vector<App>& all : apps_by_player_) {
    read_apps(tree_.source, all);
    for (App& app : all) find_reachable_files(app, all);
  }
}

void Repository::find_reachable_files(App& app, const std::vector<App>& all) const {
  const Platform& platform = app.project->platform;
  // A project that only lies around the audited files, and names none, has nothing to do with them.
  const bool is_searched = std::any_of(scope_.folders.begin(), scope_.folders.end(), [&](const std::string& folder) {
    return path::is_within(absolute(app.project->root), absolute(folder));
  });
  if (!is_searched && !platform.is_module && app.locations.empty()) app.uses.clear();

  if (app.is_audited) app.reachable.insert(app.animations.begin(), app.animations.end());
  if (app.uses.empty()) return;
  const bool borrows = app.player->has_shared_views || app.animations.empty();
  for (const App& other : all)
    if (&other == &app || (borrows && &other.project->platform == &platform))
      app.reachable.insert(other.animations.begin(), other.animations.end());
  for (const auto& [name, location] : app.locations)
    app.reachable.insert(location.copies.begin(), location.copies.end());
}

std::vector<const App*> Repository::apps() const {
  std::vector<const App*> all;
  for (const std::vector<App>& of_player : apps_by_player_)
    for (const App& app : of_player) all.push_back(&app);
  return all;
}

}  // namespace animaudit::project
