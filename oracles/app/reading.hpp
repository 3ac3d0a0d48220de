#pragma once

// Reads the code and the layouts of projects.

#include "oracles/app/locator.hpp"

namespace animaudit::app {

struct Reading {
  std::vector<Use> uses;
  std::map<FileName, Location> locations;  ///< of the files that they name
};

/// One for each project. They are all of one library. Those of one language are read together, since one may wrap the
/// library for another.
std::vector<Reading> read_projects(const io::Source& source, const std::vector<Project>& projects);

}  // namespace animaudit::app
