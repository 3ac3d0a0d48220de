#include "oracles/project/repository/shipped.hpp"

#include <algorithm>

#include "oracles/io/path.hpp"
#include "oracles/project/repository/build_systems.hpp"

namespace animaudit::project {
namespace {

bool is_for_people_or_tools(std::string_view name) {
  static const std::set<std::string> endings{".rst",   ".adoc", ".log", ".lock", ".resolved", ".pbxproj",
                                             ".patch", ".diff", ".map", ".snap", ".sql"};
  return endings.contains(path::extension(name)) || name == "README.md" || name == "package.json" ||
         name == "package-lock.json" || name == "pnpm-lock.yaml" || name.starts_with("tsconfig") ||
         name.find(".stories.") != std::string_view::npos;
}

}  // namespace

std::vector<std::string> shipped_files(const Tree& tree, const std::string& root) {
  std::vector<std::string> files;
  std::vector<std::pair<std::string, IsLeftOut>> builds;  // around the entry in hand, the outermost first
  const auto enter = [&](const std::string& folder) {
    const std::vector<io::Entry> entries = entries_of(tree.source, folder);
    // Of all that is hidden, a build reads only these into the app.
    for (const io::Entry& entry : entries)
      if (entry.name.starts_with(".env")) files.push_back(path::join(folder, entry.name));
    for (const BuildSystem* system : build_systems())
      if (std::any_of(entries.begin(), entries.end(),
                      [&](const io::Entry& each) { return system->is_manifest(each.name); }))
        builds.emplace_back(folder, system->left_out_at(tree.source, folder));
  };
  enter(root);
  tree.walk(root, [&](const std::string& path, const io::Entry& entry) {
    while (!builds.empty() && builds.back().first != root && !path::is_within(path, builds.back().first))
      builds.pop_back();
    const std::optional<Placement> place = placement_of(path);
    if (entry.name.starts_with('.') || (place && place->is_only_in_tests) ||
        std::any_of(builds.begin(), builds.end(), [&](const auto& build) { return build.second(path, entry); }))
      return false;
    if (entry.type == io::EntryType::folder) enter(path);
    if (entry.type == io::EntryType::file && !is_for_people_or_tools(entry.name)) files.push_back(path);
    return true;
  });
  return files;
}

}  // namespace animaudit::project
