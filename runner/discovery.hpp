#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "runner/workspace.hpp"

namespace animaudit::runner {

/// A file to audit: one with a format, or one that stands for a failure, such as an FBX or a locked folder.
struct Found {
  std::string path;
  const Format* format = nullptr;
  std::optional<io::ReadError> failure;
  std::uint64_t size = 0;
};

/// An APK, AAB or AAR that could be opened.
struct Package {
  std::string path;
  bool is_named = false;
  std::vector<android::PackagedFile> files;
};

struct Discovery {
  std::vector<Found> files;                 ///< sorted by path, each file once however many ways lead to it
  std::vector<Package> packages;            ///< their Rive files are among `files`
  std::vector<std::string> source_folders;  ///< named as an Android module names its code and resources
  std::set<std::string> barren_roots;       ///< folders that were named and hold no asset, package or app code
  std::set<std::string> used_excludes;
  std::vector<std::string> manifests;  ///< of the animals of a gesture project that was searched whole
};

/// Searches folders and takes named files. Throws UserError for a root that does not exist.
Discovery discover(const Workspace& workspace, const std::vector<std::string>& roots);

/// The place of a path among a discovery's files.
std::optional<std::size_t> index_of(const std::vector<Found>& files, const std::string& path);

/// What the user named. A file is told by its content if its name says nothing, and may stand for its folder.
Found identify(const Workspace& workspace, const std::string& path);

}  // namespace animaudit::runner
