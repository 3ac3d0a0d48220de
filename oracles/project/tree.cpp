#include "oracles/project/tree.hpp"

#include <algorithm>

#include "oracles/io/errors.hpp"
#include "oracles/io/path.hpp"

namespace animaudit::project {

bool is_written_by_a_tool(std::string_view name, const std::vector<io::Entry>& beside) {
  struct Output {
    std::vector<std::string_view> folders;
    std::vector<std::string_view> signs;  ///< the endings of what lies beside them in such a project
  };
  static const std::vector<Output> outputs{
      {{"build"},
       {".gradle", ".gradle.kts", "pubspec.yaml", "package.json", "CMakeLists.txt", "Makefile", "meson.build",
        "setup.py", "pyproject.toml", ".xcodeproj", "Package.swift"}},
      {{"Library", "Temp", "Logs", "obj"}, {"ProjectSettings"}},
      {{"Binaries", "DerivedDataCache", "Intermediate", "Saved"}, {".uproject"}}};
  const auto is_there = [&](std::string_view sign) {
    return std::any_of(beside.begin(), beside.end(),
                       [&](const io::Entry& entry) { return entry.name.ends_with(sign); });
  };
  return name.starts_with('.') || name == "node_modules" ||
         std::any_of(outputs.begin(), outputs.end(), [&](const Output& output) {
           return std::find(output.folders.begin(), output.folders.end(), name) != output.folders.end() &&
                  std::any_of(output.signs.begin(), output.signs.end(), is_there);
         });
}

void Tree::walk(const std::string& root, const std::function<bool(const std::string&, const io::Entry&)>& visit) const {
  std::set<std::string> entered;
  const std::function<void(const std::string&, const std::string&)> enter = [&](const std::string& folder,
                                                                                const std::string& identity) {
    if (!entered.insert(identity).second) return;
    const std::vector<io::Entry> entries = entries_of(source, folder);
    for (const io::Entry& entry : entries) {
      const std::string path = path::join(folder, entry.name);
      const bool is_folder = entry.type == io::EntryType::folder;
      const bool is_passed_over = !is_folder   ? entry.name.starts_with('.')
                                  : is_skipped ? is_skipped(path, entries)
                                               : is_written_by_a_tool(entry.name, entries);
      if (!is_passed_over && !is_excluded(path) && visit(path, entry) && is_folder)
        enter(path, entry.is_link ? source.identity(path) : path::join(identity, entry.name));
    }
  };
  enter(root, source.identity(root));
}

bool has_entry(const io::Source& source, const std::string& folder, std::string_view name) {
  return source.stat(path::join(folder, name)).type != io::EntryType::missing;
}

std::vector<io::Entry> entries_of(const io::Source& source, const std::string& folder) {
  try {
    return source.list(folder);
  } catch (const io::ReadError&) {
    return {};
  }
}

}  // namespace animaudit::project
