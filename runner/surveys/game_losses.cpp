#include "runner/surveys/game_losses.hpp"

#include <algorithm>

namespace animaudit::runner {

void add_game_losses(const History& history, const std::vector<FoundFile>& files,
                     const std::function<bool(const std::string& path)>& is_of_game,
                     const std::function<std::optional<engine::OfferedNames>(const FoundFile&)>& names_of,
                     GameLosses& losses) {
  GameLosses found;
  std::set<std::string> gained;
  const auto compare = [&](const std::string& path, const engine::OfferedNames& then, const engine::OfferedNames& now) {
    for (const auto& [name, what] : then)
      if (!now.contains(name)) found.emplace(name, engine::Loss{path, what, history.name});
    for (const auto& [name, what] : now)
      if (!then.contains(name)) gained.insert(name);
  };
  for (const FoundFile& file : files) {
    if (file.format == nullptr || !is_of_game(file.path) || (history.is_unchanged && history.is_unchanged(file.path)))
      continue;
    engine::OfferedNames then;
    history.read(file.path, [&](const Views& views) { then = engine::names_offered_by(views); });
    if (const auto now = names_of(file)) compare(file.path, then, *now);
  }
  for (const std::string& path : history.removed)
    if (is_of_game(path))
      history.read(path, [&](const Views& views) { compare(path, engine::names_offered_by(views), {}); });
  for (const auto& [name, loss] : found) {
    const auto [first, end] = losses.equal_range(name);
    const auto is_same = [&, &asset = loss.asset](const auto& known) { return known.second.asset == asset; };
    if (!gained.contains(name) && std::none_of(first, end, is_same)) losses.emplace(name, loss);
  }
}

}  // namespace animaudit::runner
