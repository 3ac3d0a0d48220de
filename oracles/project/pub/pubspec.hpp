#pragma once

// Reads what a Flutter package ships.

#include <set>
#include <string>
#include <vector>

namespace animaudit::project::pub {

struct Pubspec {
  std::string name;
  struct Entry {
    std::string path;
    std::vector<std::string> flavours;   ///< empty if all have it
    std::vector<std::string> platforms;  ///< likewise
  };
  std::vector<Entry> assets;
  std::string fault;  ///< empty if it could be read

  /// Whether an entry names the file at `path`, or its own folder. Folders are not recursive.
  bool ships(const std::string& path) const;
  /// Those that lack a file that ships, of `flavours` and of all that its entries name.
  std::vector<std::string> flavours_without(const std::string& path, std::set<std::string> flavours) const;
  /// Whether a build without a flavour lacks a file that ships.
  bool needs_a_flavour(const std::string& path) const;
  /// Those of `platforms` that lack a file that ships.
  std::vector<std::string> platforms_without(const std::string& path, std::set<std::string> platforms) const;
};

Pubspec read_pubspec(const std::string& yaml);

}  // namespace animaudit::project::pub
