#pragma once

// Finds the names that the clips, controllers and models of games have lost.

#include "oracles/project/engine/lost_names.hpp"
#include "runner/workspace/history.hpp"

namespace animaudit::runner {

using GameLosses = std::multimap<std::string, engine::Loss, std::less<>>;

/// Adds those of the files that `is_of_game` takes, whether they are among `files` or were removed. A name that another
/// of them has gained has only moved.
void add_game_losses(const History& history, const std::vector<FoundFile>& files,
                     const std::function<bool(const std::string& path)>& is_of_game,
                     const std::function<std::optional<engine::OfferedNames>(const FoundFile&)>& names_of,
                     GameLosses& losses);

}  // namespace animaudit::runner
