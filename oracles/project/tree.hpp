#pragma once

// The one way in which a project's folders are searched, and the one list of those that no search enters.

#include <functional>

#include "oracles/io/source.hpp"

namespace animaudit::project {

/// Whether a package manager, a build or an editor writes a folder of this name, given what lies beside it.
bool is_written_by_a_tool(std::string_view name, const std::vector<io::Entry>& beside);

/// The files of a repository as the build systems see them.
struct Tree {
  using IsSkipped = std::function<bool(const std::string& folder, const std::vector<io::Entry>& beside)>;

  const io::Source& source;
  /// Whether the user has said that a file or a folder is no part of the project.
  std::function<bool(const std::string& path)> is_excluded = [](const std::string&) { return false; };
  /// An audit gives what its search for assets goes by, which also asks git. If empty, `is_written_by_a_tool` decides.
  IsSkipped is_skipped;

  /// Calls `visit` for all that lies under `root`, parents first, and enters each folder for which it returns true.
  /// What is skipped or excluded is left out. A folder that several links lead to is entered once.
  void walk(const std::string& root, const std::function<bool(const std::string& path, const io::Entry&)>& visit) const;
};

bool has_entry(const io::Source& source, const std::string& folder, std::string_view name);

/// Empty for a folder that cannot be listed, which the search for assets reports.
std::vector<io::Entry> entries_of(const io::Source& source, const std::string& folder);

}  // namespace animaudit::project
