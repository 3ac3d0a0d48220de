#pragma once

// What an Xcode project or a Swift package copies into its bundles.

#include <optional>
#include <set>

#include "oracles/io/source.hpp"

namespace animaudit::project::xcode {

class Bundle {
 public:
  /// `manifest` is a project.pbxproj or a Package.swift.
  Bundle(const io::Source& source, const std::string& manifest);

  /// The file's path in the bundle, or the name of its data set. Nothing if no target but the tests has it.
  std::optional<std::string> name_of(const std::string& file) const;
  /// Whether it cannot be told what ships: the manifest was not understood, or a script of its own may copy the file.
  bool may_add(const std::string& file) const;
  /// The files that it names one by one, wherever they lie.
  const std::set<std::string>& listed() const { return files_; }
  /// For messages.
  const std::string& title() const { return title_; }

 private:
  class ProjectReader;

  /// A folder of which each file ships by its own name.
  struct FlatFolder {
    std::string path;
    std::set<std::string> exceptions;
  };

  void read_package(const io::Source& source, const std::string& manifest, const std::string& text);
  bool has(const std::string& path) const;

  std::string title_;
  bool is_understood_ = false;
  std::set<std::string> files_;  ///< and the folders that ship whole
  std::set<std::string> names_;  ///< of those whose path is not given
  std::vector<FlatFolder> flat_folders_;
  std::vector<std::string> scripts_;
};

}  // namespace animaudit::project::xcode
