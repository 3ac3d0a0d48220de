#pragma once

#include "oracles/gesture/setup.hpp"
#include "oracles/io/memory_source.hpp"

// The reference pipeline, from a project's inputs to one character's bundle.
namespace animaudit::gesture {

/// The paths of the five inputs of the character with that manifest.
std::map<std::string, std::string> inputs_in_project(const io::Source& source, const std::string& project,
                                                     const std::string& manifest);
/// Each characters/*/manifest.json.
std::vector<std::string> manifests_in_project(const io::Source& source, const std::string& project);

struct Derived {
  std::string folder;  ///< under the output folder, named after the character
  io::Files files;     ///< by name; empty if there is a fault
  std::vector<io::BadFile> faults;
  /// Those that could be read, whatever else is wrong.
  std::vector<std::shared_ptr<const landmarks::Take>> takes;
};

/// Writes nothing. `adjust`, if given, changes the tuning before it is wired.
Derived derive(const io::Source& source, const std::map<std::string, std::string>& paths, const std::string& out,
               const LoadOptions& options, void (*adjust)(Tuning&) = nullptr);

}  // namespace animaudit::gesture
