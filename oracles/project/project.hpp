#pragma once

// The one model of a project. It answers what its build would: which code ships, which files ship and under what name,
// and at what version a dependency resolves. Each build system has a folder that implements it.

#include <memory>

#include "oracles/io/memo.hpp"
#include "oracles/io/version.hpp"
#include "oracles/project/player.hpp"
#include "oracles/project/tree.hpp"

namespace animaudit::project {

/// What a project is built for. Code outside this folder asks these facts, and never which platform it is.
struct Platform {
  std::string_view id;    ///< as the players' tables spell it
  std::string_view name;  ///< for messages
  /// Projects of one code family are read together, since one may wrap a player for another.
  std::string_view code_family;
  std::string_view rule_family = "app";    ///< of the rules that report on its code
  bool is_module = false;                  ///< its build merges it with the other modules, whose files it may load
  bool has_native_parts = false;           ///< it builds apps from the projects in its folders `android` and `ios`
  bool reports_constants_at_call = false;  ///< a wrong constant is reported where it is used, not where it is defined

  std::string_view unit() const { return is_module ? "module" : "project"; }
};

/// Where a name in code leads.
struct Location {
  std::vector<std::string> copies;     ///< each of them may be what the app loads
  std::vector<std::string> twins;      ///< those that should be the same as the first, since each serves one platform
  std::string missing;                 ///< why there is no such file
  std::string unbundled;               ///< why it is there, and does not ship
  std::string shipping_doubt;          ///< why it is not known whether it ships
  std::string elsewhere;               ///< why it cannot be seen from here
  bool is_in_some_releases = false;    ///< of one that is `unbundled`: only some flavours lack it
  bool is_only_in_debug = false;       ///< likewise: previews and debug builds have it
  bool is_other_media = false;         ///< there is a file of that name, for another player
  bool is_inlined = false;             ///< the bundler puts it into the script, so no package has it as a file
  bool ships_on_one_platform = false;  ///< at least
};

/// In which builds a file ships, and under what name.
struct Placement {
  std::string project;  ///< its root
  std::string variant;  ///< the source set, such as "main", "debug" or a flavour
  std::string name;     ///< in the package: "res/raw/pet.riv"
  bool is_in_every_release = true;
  bool is_only_in_debug = false;
  bool is_only_in_tests = false;
  bool is_inflated = false;  ///< the build unpacks it, and drops the .gz from its name
  bool keeps_name = true;    ///< if not, only its content tells it in a package
};

/// A file or a folder that the build turns into an identifier in code.
struct Resource {
  std::string path;
  std::string name;
  std::string refusal;  ///< why the build stops on it; empty if it does not
};

/// A version as the build would resolve it.
struct Dependency {
  std::string version;  ///< such as "9.13.10" or "9.+"; empty if it cannot be worked out
  std::string path;     ///< of the file that says so
  std::string fault;    ///< why there is no version, where that is known
};

/// The runtime that would play a file.
struct Runtime {
  std::string_view name;     ///< an Edition's; empty if no project names the player
  std::string_view wrapper;  ///< the package that brings it, if the app does not name it itself
  Dependency dependency;
  std::string_view also;     ///< the edition that plays it on the wrapper's other platform
  bool is_in_build = false;  ///< it is not named, though the file lies in a build that would have to name it
};

/// A view in a layout that plays animations, and that code can find by its id.
struct DeclaredView {
  std::string id;
  std::string layout;
  Target shown;  ///< it has no file if the layout gives it none
  bool is_remote = false;
};

/// What the layouts and other resources of some projects say.
struct Markup {
  std::vector<Use> uses;
  std::vector<DeclaredView> views;
  std::map<std::string, std::string> aliases;  ///< from one resource to another, as "@raw/NAME"
};

class Project;

/// A project as one player sees it. A project that uses two players is two of these.
struct App {
  const Project* project = nullptr;
  const Player* player = nullptr;
  bool is_audited = true;               ///< if not, it is only a module of the same build as one that is
  std::vector<std::string> code;        ///< the project's, without what an outer project has too
  std::vector<std::string> animations;  ///< the player's files
  // The rest is filled in when its code is read.
  std::vector<Use> uses;
  std::map<FileName, Location> locations;  ///< of the files that they name
  /// Where a name whose file is not known may be: its own files, and those of others that it names. With none of its
  /// own, all of theirs.
  std::set<std::string> reachable;
  std::set<std::string> loaded;   ///< those of its files that some call loads
  std::set<std::string> unnamed;  ///< those that no code can be loading
};

/// The animation files of all the apps of one player.
struct FileIndex {
  struct File {
    const App* owner;
    std::string path;
  };

  FileIndex(const std::vector<App>& all, std::map<std::string, std::string> resource_aliases);
  /// In the order of the apps.
  const std::vector<File>& with_stem(std::string_view stem) const;

  /// Whether a chain of dependencies leads from one to the other, either way.
  bool are_built_together(const Project& a, const Project& b) const;
  /// Of a file that the index has.
  const App& owner_of(const std::string& path) const;

  const std::vector<App>& apps;
  std::map<std::string, std::string> aliases;

 private:
  std::map<std::string, std::vector<File>, std::less<>> by_stem_;
  mutable std::map<std::pair<const Project*, const Project*>, bool> built_together_;
};

/// An app, a library or a module, with its files listed. It leaves out tests and build output.
class Project {
 public:
  using ReadText = std::function<std::string(const std::string& path)>;

  Project(const Platform& built_for, const io::Source& source, std::string folder)
      : platform(built_for), root(std::move(folder)), source_(source) {}
  Project(const Project&) = delete;
  Project& operator=(const Project&) = delete;
  virtual ~Project() = default;

  /// Whether it has to do with a player, given that player's files in it and the code that is its alone.
  virtual bool concerns(const App& app) const;
  /// Whether it is the player's own source, which an app beside it still calls as a library.
  virtual bool is_source_of(const Player& player) const;
  virtual void read_markup(const Player& /*player*/, const ReadText& /*read*/, Markup& /*markup*/) const {}
  /// Resolves a name as the player would. `app` is this project's. By default, the file is the one whose path ends most
  /// like the name.
  virtual Location locate(const FileName& file, const App& app, const FileIndex& index) const;
  /// Whether a release has one of its files, even if no code names that. False where it is not known.
  virtual bool ships(const std::string& /*file*/) const { return false; }
  /// Whether one release has both, given that each ships.
  virtual bool ship_together(const std::string& a, const std::string& b) const { return ships(a) && ships(b); }
  virtual std::vector<Resource> resources() const { return {}; }
  /// The version of a package that its build would take. Nothing if that is not known.
  virtual std::optional<Version> version_of(std::string_view /*package*/) const { return std::nullopt; }
  /// What CI should run so that the versions of its dependencies can surely be read; empty if nothing.
  virtual std::string install_command() const { return {}; }

  /// Whether its manifests name another project of the repository.
  bool depends_on(const Project& other) const;
  /// Whether `other` is the Android or the iOS part of this one, and so no app of its own.
  bool has_as_part(const Project& other) const;

  const Platform& platform;
  const std::string root;
  std::string own_name;  ///< by which the projects beside it depend on it
  std::vector<std::string> code;
  std::vector<std::string> unread_code;  ///< in languages that we do not read, such as Objective-C
  std::vector<std::string> files;        ///< all else that may ship
  std::vector<std::string> media;        ///< those of them that are images and fonts
  std::vector<std::string> manifests;    ///< the files that name its dependencies

 protected:
  const io::Source& source_;

 private:
  mutable std::optional<std::string> manifest_text_;
};

/// Whether a build takes a file or a folder for a test, for its own output or for other people's code.
using IsLeftOut = std::function<bool(const std::string& path, const io::Entry& entry)>;

/// A kind of project that a manifest in its root folder marks.
struct BuildSystem {
  bool (*is_manifest)(std::string_view name);
  /// The project at a folder that has such a manifest.
  std::unique_ptr<Project> (*open)(const Tree& tree, const std::string& folder);
  /// What the build at such a folder leaves out.
  IsLeftOut (*left_out_at)(const io::Source& source, const std::string& folder);
  /// The runtime that the manifest in `folder` names. `start`, at or below it, is where the animation file lies.
  std::optional<Runtime> (*runtime_at)(const io::Source& source, const Player& player, const std::string& folder,
                                       const std::string& start);
};

bool is_image_or_font(std::string_view path);

}  // namespace animaudit::project
