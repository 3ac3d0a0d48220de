#pragma once

// Finds the assets under the paths that were named.

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "runner/workspace/workspace.hpp"

namespace animaudit::runner {

class GoldenStore;
class SkippedFolders;
struct SurveyKind;
using SurveyKinds = std::span<const SurveyKind* const>;

/// A file to audit: one with a format, or one that stands for a failure, such as a USD file or a locked folder.
struct FoundFile {
  std::string path;
  const Format* format = nullptr;
  std::optional<io::ReadError> failure;
  std::uint64_t size = 0;
  /// A link leads here to an asset that is audited under another path, so this one is only held to its golden.
  bool is_second_way = false;
  /// It is known to be a plain file with no link on its path.
  bool is_real = false;
};

/// A package, such as an APK, that could be opened.
struct Package {
  std::string path;
  bool is_named = false;
  std::vector<Member> files;
};

struct Discovery {
  std::vector<FoundFile> files;        ///< sorted by path, each file once however many ways lead to it
  std::vector<Package> packages;       ///< their assets are among `files`
  std::vector<std::string> folders;    ///< that were named
  std::set<std::string> barren_roots;  ///< folders that were named and hold no asset, package or app code
  std::set<std::string> used_excludes;
  std::vector<std::string> ignored_folders;  ///< that git ignores, and that seem to hold assets
  /// The source, with the listings that the search made, so that no survey lists a folder again. Null without surveys.
  std::shared_ptr<const io::ListingCache> listings;
  /// What the search passed over, for a survey to pass over too.
  std::shared_ptr<SkippedFolders> skipped;
  /// For each survey, the files and folders that it looks for.
  std::map<const SurveyKind*, std::vector<std::string>> sighted;
};

/// Which of the further paths to an asset are found beside the first.
enum class SecondWays : std::uint8_t { those_with_goldens, all };

/// Searches folders and takes named files. Throws UserError for a root that does not exist. With `goldens`, a file that
/// has one and is no longer recognised is taken for what it was. Each of `surveys` is shown all that the search comes
/// across.
Discovery discover(const Workspace& workspace, const std::vector<std::string>& roots,
                   const GoldenStore* goldens = nullptr, SurveyKinds surveys = {},
                   SecondWays second_ways = SecondWays::those_with_goldens);

/// Whether the configuration leaves it out.
bool is_excluded(const Workspace& workspace, const std::string& path);

/// Whether a search of `roots` would come to a file that git tracks at `path`.
bool would_be_searched(const Workspace& workspace, const std::vector<std::string>& roots, const std::string& path);

/// Says which folders git ignores that seem to hold assets.
void mention_ignored_folders(const Workspace& workspace, const Discovery& discovery);

/// The place of a path among a discovery's files.
std::optional<std::size_t> index_of(const std::vector<FoundFile>& files, const std::string& path);

/// What the user named. A file is told by its content if its name says nothing, and may stand for its folder.
FoundFile identify(const Workspace& workspace, const std::string& path);

}  // namespace animaudit::runner
