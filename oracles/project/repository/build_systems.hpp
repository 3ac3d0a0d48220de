#pragma once

// The registry of build systems, and what they can tell of one file without reading its whole repository.

#include <span>

#include "oracles/project/project.hpp"

namespace animaudit::project {

/// Those that a manifest marks. Gradle's modules are found by their source sets instead.
std::span<const BuildSystem* const> build_systems();

/// Whether a file or a folder of this name shows that a project is there.
bool marks_a_project(std::string_view name, bool is_folder);

/// The runtime that the project around `folder` would play a file with.
Runtime find_runtime(io::Memo& memo, const Player& player, const std::string& folder);

/// In which builds a file ships, for the build systems where its path says so.
std::optional<Placement> placement_of(const io::Source& source, const std::string& path,
                                      const std::string& working_directory);
/// The same by the text of the path alone.
std::optional<Placement> placement_of(const std::string& path);

/// The files that ship with one that has a placement, itself included.
std::vector<std::string> files_placed_with(const io::Source& source, const std::string& path);

}  // namespace animaudit::project
