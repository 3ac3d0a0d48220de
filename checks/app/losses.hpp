#pragma once

// The names that an asset had and has no more, and the strings in a repository that still hold them.

#include "checks/app/summaries.hpp"

namespace animaudit::checks {

/// What code could address in one asset, and no longer can.
struct Losses {
  std::string asset;
  std::string successor;    ///< the file that stands in its place, if that has another path
  std::string since;        ///< "its golden", or a revision
  bool is_removed = false;  ///< so that its own name is what is lost
  std::map<std::string, std::string, std::less<>> names;  ///< each with what it was, as "the input 'jump'"
  std::set<std::string, std::less<>> all_names;           ///< that it had, lost or not

  /// The lost name that a whole string holds, by itself or as a step of a path through the asset. Empty if none.
  std::string_view held_by(std::string_view string) const;
};

/// `now` is null for an asset that was removed. Nothing if no name is lost, or a side does not load.
std::optional<Losses> losses_between(const FileSummary& then, const FileSummary* now, std::string since);

/// A new export often comes under a new name. The successor is the added file that keeps the most of its names, if that
/// is more than half of them.
std::optional<Losses> losses_to_successor(const FileSummary& then, const std::vector<FileSummary>& added,
                                          const std::string& since);

/// The view of the rule `app.lost-name`.
struct LostNames {
  struct Sighting {
    const Losses* losses;
    std::string string;
    std::string path;
    std::size_t line = 0;
    bool is_near = false;  ///< its file mentions a player or the asset
  };

  const Apps* apps = nullptr;
  std::vector<Sighting> sightings;
  /// The rules on references run too, and so report the lines that they understand.
  bool has_references_beside = false;
};

}  // namespace animaudit::checks
