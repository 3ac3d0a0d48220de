#include "oracles/project/xcode/project.hpp"

#include <fmt/core.h>

#include <re2/re2.h>
#include <algorithm>
#include <array>

#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/project/listing.hpp"

namespace animaudit::project::xcode {
namespace {

constexpr std::string_view project_file = "project.pbxproj";

bool is_project_or_package(std::string_view name) { return name.ends_with(".xcodeproj") || name == "Package.swift"; }

/// Tuist and XcodeGen make the Xcode project from a file of their own, and many teams do not commit the result.
bool is_manifest(std::string_view name) {
  return is_project_or_package(name) || name == "Project.swift" || name == "Podfile" || name == "project.yml";
}

std::string manifest_text(const io::Source& source, const std::string& manifest) {
  return io::text_if_any(source, manifest.ends_with(".xcodeproj") ? path::join(manifest, project_file) : manifest);
}

std::vector<std::string> project_files_of(const Project& project) {
  std::vector<std::string> found;
  std::copy_if(project.files.begin(), project.files.end(), std::back_inserter(found),
               [](const std::string& file) { return file.ends_with(project_file); });
  return found;
}

/// The names of the test targets, which are also those of their folders.
std::set<std::string> test_targets_at(const io::Source& source, const std::string& root) {
  static const RE2 target(
      R"re(/\* ([^*\n]+)\.xctest \*/|\.testTarget\(\s*name:\s*"([^"]+)"|name:\s*"([^"]+)"[^()]*product:\s*\.(?:unit|ui)Tests)re");
  std::set<std::string> names;
  for (const io::Entry& entry : entries_of(source, root)) {
    if (!is_manifest(entry.name)) continue;
    const std::string text = manifest_text(source, path::join(root, entry.name));
    std::array<std::string, 3> found;
    for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, target, found.data(), &found[1], &found[2]);)
      names.insert(found.begin(), found.end());
  }
  return names;
}

IsLeftOut left_out_at(const io::Source& source, const std::string& root) {
  return [&source, tests = test_targets_at(source, root)](const std::string& path, const io::Entry& entry) {
    // SwiftPM's and Tuist's tests lie in Tests, unless a target says otherwise.
    return entry.type == io::EntryType::folder &&
           (tests.contains(entry.name) || (entry.name == "Tests" && !tests.empty()) || is_installed(source, path));
  };
}

bool has_project_or_package(const io::Source& source, const std::string& folder) {
  const std::vector<io::Entry> entries = entries_of(source, folder);
  return std::any_of(entries.begin(), entries.end(),
                     [](const io::Entry& each) { return is_project_or_package(each.name); });
}

class AppleProject final : public Project {
 public:
  AppleProject(const Tree& tree, const std::string& folder) : Project(ios, tree.source, folder) {
    list_folder(tree,
                {code::Language::swift,
                 {".m", ".mm", ".storyboard", ".xib"},
                 has_project_or_package,
                 left_out_at(source_, root)},
                *this);
    own_name = path::file_name(source_.identity(root));
    manifests = project_files_of(*this);
    for (const char* name : {"Package.swift", "Project.swift", "Podfile", "project.yml"})
      manifests.push_back(path::join(root, name));
  }

  Location locate(const FileName& file, const App& app, const FileIndex& index) const override {
    if (file.way != FileName::Way::bundle) return Project::locate(file, app, index);
    // Code names a resource of a bundle without its ending.
    const auto with_ending = [&](std::string_view ending) {
      return Project::locate(
          {file.way, app.player->is_path(file.name) ? file.name : file.name + std::string(ending), file.from}, app,
          index);
    };
    for (const std::string_view ending : app.player->endings()) {
      Location location = with_ending(ending);
      if (location.copies.empty()) continue;
      location.unbundled =
          why_not_in_resources(source_, *index.owner_of(location.copies.front()).project, location.copies.front());
      return location;
    }
    return with_ending(app.player->endings().front());
  }
};

std::optional<Runtime> runtime_at(const io::Source& source, const Player& player, const std::string& folder,
                                  const std::string& /*start*/) {
  const Edition* edition = player.edition_for(ios.id);
  if (edition == nullptr) return std::nullopt;
  for (const io::Entry& entry : entries_of(source, folder)) {
    if (!is_project_or_package(entry.name) && entry.name != "Podfile") continue;
    const std::string text = text::to_lower(manifest_text(source, path::join(folder, entry.name)));
    for (const std::string_view package : edition->packages)
      if (text.find(package) != std::string::npos) return Runtime{edition->name};
  }
  return std::nullopt;
}

}  // namespace

const BuildSystem build_system{.is_manifest = is_manifest,
                               .open = [](const Tree& tree, const std::string& folder) -> std::unique_ptr<Project> {
                                 return std::make_unique<AppleProject>(tree, folder);
                               },
                               .left_out_at = left_out_at,
                               .runtime_at = runtime_at};

bool is_installed(const io::Source& source, const std::string& folder) {
  const std::string_view name = path::file_name(folder);
  if (name == "DerivedData") return has_entry(source, folder, "ModuleCache.noindex");
  return (name == "Pods" && has_entry(source, path::parent(folder), "Podfile")) ||
         (name == "Carthage" && has_entry(source, path::parent(folder), "Cartfile"));
}

std::string why_not_in_resources(const io::Source& source, const Project& project, const std::string& file) {
  const std::vector<std::string> xcode_projects = project_files_of(project);
  for (const std::string& each : xcode_projects) {
    const std::string text = io::text_if_any(source, each);
    // A synchronised folder ships its files without naming them.
    if (text.empty() || text.find(fmt::format("{} in Resources", path::file_name(file))) != std::string::npos ||
        text.find("PBXFileSystemSynchronizedRootGroup") != std::string::npos ||
        text.find(fmt::format(" {} in Resources", path::file_name(path::parent(file)))) != std::string::npos)
      return {};
  }
  if (xcode_projects.empty()) return {};
  return fmt::format("{} is not among the resources of {}", path::file_name(file),
                     path::parent(xcode_projects.front()));
}

}  // namespace animaudit::project::xcode
