#pragma once

// What of an app's code was checked against its animation files.

#include <map>
#include <set>
#include <string>

namespace animaudit::checks {

struct Apps;

/// Of one file. Places are "PATH:LINE".
struct CodeCoverage {
  struct Name {
    std::string kind;
    std::string name;
    std::string place;

    auto operator<=>(const Name&) const = default;
  };

  std::set<std::string> loaded_at;
  std::set<Name> names;

  bool empty() const { return loaded_at.empty() && names.empty(); }
};

/// The names of files count too.
struct NameCounts {
  std::size_t checked = 0;
  std::size_t unchecked = 0;
};

struct Coverage {
  NameCounts counts;
  std::map<std::string, CodeCoverage> by_file;
};

Coverage coverage_of(const Apps& apps);

}  // namespace animaudit::checks
