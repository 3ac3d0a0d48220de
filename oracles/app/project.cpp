#include "oracles/app/project.hpp"

#include <algorithm>
#include <set>

#include "oracles/app/library.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::app {
namespace {

std::vector<io::Entry> entries_of(const io::Source& source, const std::string& folder) {
  try {
    return source.list(folder);
  } catch (const io::ReadError&) {
    return {};  // the search for assets reports it
  }
}

bool is_apple_manifest(std::string_view name) {
  return name.ends_with(".xcodeproj") || name == "Package.swift" || name == "Project.swift" || name == "Podfile" ||
         name == "project.yml";
}

bool is_script_project(Framework framework) {
  return framework == Framework::web || framework == Framework::react_native;
}

bool is_written_in(Framework framework, code::Language language) {
  if (is_script_project(framework)) return language == code::Language::typescript;
  return language == (framework == Framework::flutter ? code::Language::dart : code::Language::swift);
}

bool is_never_shipped(std::string_view folder) {
  static const std::set<std::string_view> names{
      "node_modules", "build", "Pods",  "Carthage",  "DerivedData", "dist", "out",
      "coverage",     "test",  "tests", "__tests__", "__mocks__",   "e2e",  "integration_test"};
  return folder.starts_with('.') || names.contains(folder) || folder.ends_with("Tests");
}

bool is_test_or_generated(std::string_view file) {
  for (const std::string_view mark : {".test.", ".spec.", ".min.", ".d.ts"})
    if (file.find(mark) != std::string_view::npos) return true;
  return file.starts_with('.');
}

class ProjectLister {
 public:
  ProjectLister(const io::Source& source, Project& project, const std::function<bool(const std::string&)>& is_excluded)
      : source_(source), project_(project), is_excluded_(is_excluded) {}

  void enter(const std::string& folder) {
    if (!seen_.insert(source_.identity(folder)).second) return;
    const std::vector<io::Entry> entries = entries_of(source_, folder);
    if (folder != project_.root &&
        std::any_of(entries.begin(), entries.end(), [&](const io::Entry& each) { return starts_another(each.name); }))
      return;
    for (const io::Entry& entry : entries) {
      const std::string path = path::join(folder, entry.name);
      if (is_excluded_(path)) continue;
      if (entry.type != io::EntryType::folder) {
        take(path, entry.name);
      } else if (!is_never_shipped(entry.name)) {
        enter(path);
      }
    }
  }

 private:
  bool starts_another(std::string_view name) const {
    if (project_.framework == Framework::ios) return name.ends_with(".xcodeproj") || name == "Package.swift";
    return name == (project_.framework == Framework::flutter ? "pubspec.yaml" : "package.json");
  }

  void take(const std::string& path, std::string_view name) {
    const std::string extension = path::extension(name);
    const auto language = code::language_of(name);
    if (project_.library->is_path(text::to_lower(name)) && !name.starts_with('.') &&
        project_.library->is_file(source_, path))
      project_.animations.push_back(path);
    if (is_image_or_font(name)) project_.media.push_back(path);
    if (name == "project.pbxproj") project_.xcode_projects.push_back(path);
    if (language && is_written_in(project_.framework, *language) && !is_test_or_generated(name))
      project_.code.push_back(path);
    if (project_.framework == Framework::ios ? extension == ".m" || extension == ".mm" : extension == ".mdx")
      project_.other_code.push_back(path);
  }

  const io::Source& source_;
  Project& project_;
  const std::function<bool(const std::string&)>& is_excluded_;
  std::set<std::string> seen_;
};

}  // namespace

bool is_manifest(std::string_view name) {
  return name == "pubspec.yaml" || name == "package.json" || name == "index.html" || is_apple_manifest(name);
}

bool is_image_or_font(std::string_view path) {
  static const std::set<std::string> endings{".png", ".jpg", ".jpeg", ".webp", ".svg", ".gif", ".ttf", ".otf"};
  return endings.contains(path::extension(path));
}

std::vector<Project> projects_at(const io::Source& source, const std::string& folder) {
  const auto has = [&](std::string_view name) {
    return source.stat(path::join(folder, name)).type != io::EntryType::missing;
  };
  std::vector<Project> projects;
  if (has("pubspec.yaml")) projects.push_back({Framework::flutter, folder});
  if (has("package.json") || has("index.html")) {
    const bool is_native =
        io::text_if_any(source, path::join(folder, "package.json")).find("react-native\"") != std::string::npos;
    projects.push_back({is_native ? Framework::react_native : Framework::web, folder});
  }
  const std::vector<io::Entry> entries = entries_of(source, folder);
  if (std::any_of(entries.begin(), entries.end(), [](const io::Entry& each) { return is_apple_manifest(each.name); }))
    projects.push_back({Framework::ios, folder});
  return projects;
}

bool depends_on_library(const io::Source& source, const Project& project) {
  std::vector<std::string> manifests = project.xcode_projects;
  if (project.framework == Framework::flutter) manifests = {path::join(project.root, "pubspec.yaml")};
  if (is_script_project(project.framework))
    manifests = {path::join(project.root, "package.json"), path::join(project.root, "index.html")};
  if (project.framework == Framework::ios)
    for (const char* name : {"Package.swift", "Podfile", "project.yml"})
      manifests.push_back(path::join(project.root, name));
  return std::any_of(manifests.begin(), manifests.end(), [&](const std::string& path) {
    return project.library->is_mentioned(io::text_if_any(source, path));
  });
}

void list_files(const io::Source& source, Project& project,
                const std::function<bool(const std::string&)>& is_excluded) {
  ProjectLister(source, project, is_excluded).enter(project.root);
}

}  // namespace animaudit::app
