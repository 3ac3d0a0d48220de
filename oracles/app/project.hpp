#pragma once

// An app or a library of one framework, and the files that it is made of.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "oracles/android/module.hpp"
#include "oracles/app/use.hpp"

namespace animaudit::app {

/// For Android, one module. It is seen for one library, so a project that uses two is there twice.
struct Project {
  Framework framework = Framework::android;
  std::string root;
  const Library* library = nullptr;
  std::vector<std::string> code;
  std::vector<std::string> other_code;      ///< in languages that are not read, such as Objective-C
  std::vector<std::string> animations;      ///< the library's files
  std::vector<std::string> media;           ///< images and fonts
  std::vector<std::string> xcode_projects;  ///< their project.pbxproj files
  android::ModuleFiles module;
};

/// Whether a file or a folder of this name marks the root of a project that is not Android's.
bool is_manifest(std::string_view name);
bool is_image_or_font(std::string_view path);
/// The projects whose manifests are in a folder, with nothing listed yet.
std::vector<Project> projects_at(const io::Source& source, const std::string& folder);
/// Whether its manifest has its library as a dependency.
bool depends_on_library(const io::Source& source, const Project& project);
/// Leaves out tests, build output, other people's code, and projects of the same kind that lie within it.
void list_files(const io::Source& source, Project& project, const std::function<bool(const std::string&)>& is_excluded);

}  // namespace animaudit::app
