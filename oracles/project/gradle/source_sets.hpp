#pragma once

// How Gradle lays out a build, its modules and their source sets.

#include "oracles/project/project.hpp"

namespace animaudit::project::gradle {

/// By the path's text alone, so that has to reach up to the module: MODULE/src/SET/..., or MODULE/res/raw/....
std::optional<Placement> placement_of(const std::string& path);
/// The same, but not for a project that was only cloned under a folder named `src`. The module is given from the
/// working directory.
std::optional<Placement> placement_of(const io::Source& source, const std::string& path,
                                      const std::string& working_directory);

/// Whether a folder of this name may be the top of a source set's code or resources.
bool is_source_folder(std::string_view name);
/// Kotlin Multiplatform has folders of its own beside Android's `assets`.
bool is_asset_folder(std::string_view name);
bool is_test_set(std::string_view name);
/// Whether a folder holds resources of a type, with or without qualifiers: "raw-night" holds "raw".
bool is_folder_of(std::string_view name, std::string_view type);
bool is_raw_resource(const std::string& path);

/// The folders from `folder` up to the root of its Gradle build or its repository.
std::vector<std::string> folders_upward(const io::Source& source, std::string folder);
/// The nearest folder from `folder` upward that has a settings file.
std::optional<std::string> build_root(const io::Source& source, const std::string& folder);
bool has_settings(const io::Source& source, const std::string& folder);

}  // namespace animaudit::project::gradle
