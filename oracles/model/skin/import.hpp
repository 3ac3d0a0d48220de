#pragma once

// What a game engine's import settings make of a model's takes.

#include <functional>
#include <optional>
#include <set>

#include "oracles/asset/load_options.hpp"
#include "oracles/io/source.hpp"
#include "oracles/model/skin/character.hpp"

namespace animaudit::skin {

/// The view of a model that has import settings beside it.
struct Import {
  /// A clip that the game plays.
  struct Cut {
    std::string name;
    std::size_t take = 0;  ///< among the character's animations
    double from = 0;       ///< in seconds since the take began
    double to = HUGE_VAL;
    bool loops = false;
    /// It is mirrored, or starts within its cycle, so its feet are not in the phase of its take.
    bool shifts_phase = false;
    bool is_mirrored = false;
    std::set<std::string> masked;  ///< the nodes whose keys the engine drops
  };

  std::string_view engine;
  /// If there are any, the game has these in place of the takes.
  std::vector<Cut> cuts;
  bool keeps_all_weights = false;
  double scale = 1;
};

/// The takes as a model's file times them.
struct Takes {
  std::vector<std::string> names;
  std::map<std::string, double> starts;  ///< by name, in seconds on the file's own timeline
  double frame_rate = 0;                 ///< 0 if the file has none
};

/// The format option by which a reader of models finds their import settings.
struct Importers {
  std::function<std::optional<Import>(const io::Source& source, const std::string& model, const Takes& takes)> find;
};

/// Nothing if the model has no such settings. `takes` comes without its names, which are the character's.
std::optional<Import> import_of(const io::Source& source, const std::string& path, const Character& character,
                                Takes takes, const LoadOptions& options);

/// Whether a cut has all the keys of its take, give or take a frame.
bool is_whole(const Import::Cut& cut, const Character& character);
Animation cut_from(const Character& character, const Import::Cut& cut);

}  // namespace animaudit::skin
