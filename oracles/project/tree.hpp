#pragma once

// The one way in which a project's folders are searched.

#include <functional>

#include "oracles/io/source.hpp"

namespace animaudit::project {

/// The files of a repository as the build systems see them.
struct Tree {
  const io::Source& source;
  /// Whether the user has said that a file or a folder is no part of the project.
  std::function<bool(const std::string& path)> is_excluded = [](const std::string&) { return false; };

  /// Calls `visit` for all that lies under `root`, parents first, and enters each folder for which it returns true.
  /// What is hidden, installed or excluded is left out. A folder that several links lead to is entered once.
  void walk(const std::string& root, const std::function<bool(const std::string& path, const io::Entry&)>& visit) const;
};

/// Whether every search passes over a folder of this name.
bool is_hidden_or_installed(std::string_view name);

bool has_entry(const io::Source& source, const std::string& folder, std::string_view name);

/// Empty for a folder that cannot be listed, which the search for assets reports.
std::vector<io::Entry> entries_of(const io::Source& source, const std::string& folder);

}  // namespace animaudit::project
