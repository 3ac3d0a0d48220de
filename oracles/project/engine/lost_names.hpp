#pragma once

// The backstop for games: the names that their assets have lost, and the strings in their scripts that still hold them.

#include "oracles/project/engine/engine.hpp"

namespace animaudit::engine {

/// What a script can ask an asset for, each with what it is, as "the state 'Run'".
using OfferedNames = std::map<std::string, std::string>;

/// Those of an engine's own file, or the clips of a model.
OfferedNames names_offered_by(const Views& views);

struct Loss {
  std::string asset;
  std::string what;
  std::string since;  ///< "its golden", or a revision
};

/// The view of the rule `engine.lost-name`.
struct LostNames {
  struct Sighting {
    Reference place;
    Loss loss;
    bool is_near = false;  ///< its script has to do with animation
  };

  std::vector<Sighting> sightings;
};

/// Adds the strings in a project's scripts that hold a lost name, but for those that were followed to their own target.
void find_lost_names(const Engine& engine, const Game& game,
                     const std::multimap<std::string, Loss, std::less<>>& losses, const References& references,
                     LostNames& lost);

}  // namespace animaudit::engine
