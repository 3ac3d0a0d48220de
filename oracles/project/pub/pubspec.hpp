#pragma once

// Reads what a Flutter package ships.

#include <string>
#include <vector>

namespace animaudit::project::pub {

struct Pubspec {
  std::string name;
  std::vector<std::string> assets;
  std::string fault;  ///< empty if it could be read

  /// Whether an entry names the file at `path`, or its own folder. Folders are not recursive.
  bool ships(const std::string& path) const;
};

Pubspec read_pubspec(const std::string& yaml);

}  // namespace animaudit::project::pub
