#include "oracles/project/tree.hpp"

#include "oracles/io/errors.hpp"
#include "oracles/io/path.hpp"

namespace animaudit::project {

void Tree::walk(const std::string& root, const std::function<bool(const std::string&, const io::Entry&)>& visit) const {
  std::set<std::string> entered;
  const std::function<void(const std::string&)> enter = [&](const std::string& folder) {
    if (!entered.insert(source.identity(folder)).second) return;
    for (const io::Entry& entry : entries_of(source, folder)) {
      const std::string path = path::join(folder, entry.name);
      if (is_hidden_or_installed(entry.name) || is_excluded(path)) continue;
      if (visit(path, entry) && entry.type == io::EntryType::folder) enter(path);
    }
  };
  enter(root);
}

bool is_hidden_or_installed(std::string_view name) { return name.starts_with('.') || name == "node_modules"; }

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
