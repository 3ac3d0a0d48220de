#pragma once

// The files of a Unity project, by their GUIDs.

#include <map>
#include <optional>
#include <set>

#include "oracles/io/source.hpp"

namespace animaudit::unity {

class Assets {
 public:
  Assets(const io::Source& source, const std::string& root);

  /// Nothing if no file has that GUID.
  std::optional<std::string> path_of(const std::string& guid) const;
  /// By GUID.
  const std::map<std::string, std::string>& paths() const { return paths_; }
  /// `extension` is in lower case.
  const std::vector<std::string>& with_extension(const std::string& extension) const;

 private:
  std::map<std::string, std::string> paths_;
  std::map<std::string, std::vector<std::string>> files_;
};

/// Those of all the links in a text.
std::set<std::string> guids_in(std::string_view text);

}  // namespace animaudit::unity
