#pragma once

// What an Xcode project or a Swift package copies into its bundles.

#include <map>
#include <optional>
#include <set>

#include "oracles/io/source.hpp"
#include "oracles/project/use.hpp"

namespace animaudit::project::xcode {

class Bundle {
 public:
  /// `manifest` is a project.pbxproj or a Package.swift.
  Bundle(const io::Source& source, const std::string& manifest);

  /// The file's path in the bundle, or the name of its data set. Nothing if no target but the tests has it. Code in an
  /// app or an extension does not see what only another of them has.
  std::optional<std::string> name_of(const std::string& file, const std::string& code = {},
                                     FileName::Bundle asked = FileName::Bundle::any) const;
  /// Whether it cannot be told what ships: the manifest was not understood, or a script of its own may copy the file.
  bool may_add(const std::string& file) const;
  /// Whether a target has the file only as a development asset, which an archive for the store leaves out.
  bool is_development_asset(const std::string& file) const;
  /// The files that it names one by one, wherever they lie.
  std::set<std::string> listed() const;
  /// For messages.
  const std::string& title() const { return title_; }

 private:
  class ProjectReader;

  /// A folder of which each file ships by its own name.
  struct FlatFolder {
    std::string path;
    std::set<std::string> exceptions;
  };

  struct Target {
    bool runs_alone = false;  ///< an app or an extension, with a main bundle of its own
    bool is_library = false;  ///< a framework or a package, whose resources lie in a bundle that is not the main one
    std::set<std::string> files;  ///< and the folders that ship whole
    std::set<std::string> names;  ///< of those whose path is not given
    std::vector<FlatFolder> flat_folders;
    std::set<std::string> sources;
    std::vector<std::string> excluded;  ///< patterns of the names that a release leaves out
    std::vector<std::string> development_paths;

    bool is_for_development(const std::string& path) const;
    bool has(const std::string& path) const;
    bool has_in_folder(const std::string& path) const;
    bool compiles(const std::string& code) const { return sources.contains(code) || has(code) || has_in_folder(code); }
    std::optional<std::string> name_of(const std::string& file) const;
  };

  void read_package(const io::Source& source, const std::string& manifest, const std::string& text);

  /// Of a package, the target whose usual folder holds the path. Empty if there is none.
  std::string_view package_target_of(const std::string& path) const;

  std::set<std::string> package_targets_;
  std::string title_;
  bool is_understood_ = false;
  std::map<std::string, Target> targets_;  ///< by id
  std::vector<std::string> scripts_;
};

}  // namespace animaudit::project::xcode
