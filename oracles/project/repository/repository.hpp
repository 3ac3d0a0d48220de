#pragma once

// All the projects that an audit touches. Each is listed once, however many players it uses.

#include "oracles/project/project.hpp"

namespace animaudit::project {

/// What an audit looks at. Paths are from the working directory.
struct Scope {
  struct Asset {
    std::string path;
    const Player* player;
  };

  std::string working_directory = "/";
  /// The repository's root, whose other projects may hold code or files for the audited ones. Empty if not known.
  std::string top;
  std::vector<std::string> folders;  ///< that were searched
  std::vector<std::string> markers;  ///< what the search came across that `marks_a_project`
  std::vector<Asset> assets;         ///< the audited files that some player plays
};

/// A project is always seen whole, even when only one of its files is audited.
class Repository {
 public:
  /// Finds the projects and lists their files. The source of `tree` outlives this.
  Repository(Tree tree, Scope scope);

  /// Fills in what each app's code and markup use.
  void read_code();

  /// For each player in turn: the audited apps, and the other projects that they are read with.
  std::vector<const App*> apps() const;
  const Tree& tree() const { return tree_; }

 private:
  class Finder;

  const std::set<std::string>& roots_under_top();
  std::string absolute(const std::string& path) const;
  void find_reachable_files(App& app, const std::vector<App>& all) const;

  Tree tree_;
  Scope scope_;
  std::optional<std::set<std::string>> roots_under_top_;
  /// By build system and root. Gradle's modules have no build system.
  std::map<std::pair<const BuildSystem*, std::string>, std::unique_ptr<Project>> projects_;
  std::vector<std::vector<App>> apps_by_player_;
};

}  // namespace animaudit::project
