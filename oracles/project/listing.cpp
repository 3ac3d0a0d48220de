#include "oracles/project/listing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::project {
void list_folder(const Tree& tree, const FolderRules& rules, Project& project) {
  tree.walk(project.root, [&](const std::string& path, const io::Entry& entry) {
    if (rules.is_left_out(path, entry)) return false;
    if (entry.type == io::EntryType::folder) return !rules.starts_another(tree.source, path);
    const auto& unread = rules.unread_extensions;
    if (code::language_of(entry.name) == rules.language) {
      project.code.push_back(path);
    } else if (std::find(unread.begin(), unread.end(), path::extension(entry.name)) != unread.end()) {
      project.unread_code.push_back(path);
    } else {
      project.files.push_back(path);
      if (is_image_or_font(path)) project.media.push_back(path);
    }
    return false;
  });
}

std::string suggestion_for(std::string_view name, const App& app, std::string_view (*spell)(std::string_view)) {
  std::vector<std::string> offered;
  for (const std::string& file : app.animations) {
    offered.emplace_back(spell(file));
    if (path::file_name(file) == path::file_name(name)) return fmt::format("; did you mean {}?", text::quoted(file));
  }
  return text::suggestion(name, offered);
}

}  // namespace animaudit::project
