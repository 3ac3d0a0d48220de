#pragma once

// What the build systems share in listing a project's files and in looking among them.

#include "oracles/code/parser.hpp"
#include "oracles/project/project.hpp"

namespace animaudit::project {

/// How a project that is simply a folder of code and files is laid out.
struct FolderRules {
  code::Language language;
  std::vector<std::string_view> unread_extensions;
  /// Whether a folder is another project of the same kind.
  bool (*starts_another)(const io::Source& source, const std::string& folder);
  IsLeftOut is_left_out;
};

/// Fills in the code and the files of `project`.
void list_folder(const Tree& tree, const FolderRules& rules, Project& project);

/// "; did you mean ...?" for a name that leads nowhere, or nothing. `spell` gives a file as code would have to name it.
std::string suggestion_for(std::string_view name, const App& app, std::string_view (*spell)(std::string_view path));

}  // namespace animaudit::project
