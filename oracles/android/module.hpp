#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "oracles/io/source.hpp"

// The layout of an Android module's sources.
namespace animaudit::android {

/// Where a file lies in a module.
struct Place {
  std::string module;
  std::string source_set;  ///< "main" for a module that has no `src`
  std::string inner;       ///< "res/raw/pet.riv", "assets/pet.riv", "java/..."

  bool is_raw() const;
  /// Tests are never shipped.
  bool is_test() const;
};

/// By the path's text alone, so that has to reach up to the module: MODULE/src/SET/..., or MODULE/res/raw/....
std::optional<Place> place_of(const std::string& path);
/// The same, but not for a project that was only cloned under a folder named `src`. The module is given from the
/// working directory.
std::optional<Place> place_of(const io::Source& source, const std::string& path, const std::string& working_directory);

/// The nearest folder from `folder` upward that has a Gradle settings file.
std::optional<std::string> gradle_root(const io::Source& source, const std::string& folder);

/// The folders from `folder` up to the root of its Gradle project or repository.
std::vector<std::string> folders_upward(const io::Source& source, std::string folder);

struct RawEntry {
  std::string path;
  bool is_folder = false;
};

struct ModuleFiles {
  std::vector<std::string> code;
  std::vector<std::string> layouts;
  std::vector<std::string> values;
  std::vector<std::string> assets;
  std::vector<RawEntry> raw;
};

/// Leaves out tests, hidden files and build output, and whatever cannot be listed.
ModuleFiles list_module(const io::Source& source, const std::string& module,
                        const std::function<bool(const std::string&)>& is_excluded = {});

}  // namespace animaudit::android
