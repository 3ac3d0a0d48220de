#include "oracles/project/gltf_code/clip_uses.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/project/tree.hpp"

namespace animaudit::gltf_code {
namespace {

std::string what_it_lacks(const ClipUse& use, const std::vector<std::string>& paths,
                          const std::vector<std::string>& offered) {
  const std::string models = paths.size() == 1
                                 ? paths.front() + " lacks"
                                 : fmt::format("none of the {} models that it may load has", paths.size());
  if (!use.position)
    return fmt::format("the code names the clip {}, which {}{}", text::quoted(use.place.name), models,
                       text::suggestion(use.place.name, offered));
  return fmt::format("the code takes clip {}, counted from 0, which {}{}", *use.position, models,
                     paths.size() == 1 ? ": it has " + text::count_of(offered.size(), "clip") : "");
}

}  // namespace

bool is_model_path(std::string_view path) {
  static const std::set<std::string> endings{".glb", ".gltf", ".fbx", ".vrm", ".vrma"};
  return endings.contains(path::extension(path.substr(0, path.find_first_of("?#"))));
}

CodeProject::CodeProject(const engine::Game& game, std::string_view marker,
                         const std::vector<std::string_view>& script_endings)
    : game_(game) {
  std::vector<std::string> inner_projects;
  project::Tree{game.source}.walk(game.root, [&](const std::string& path, const io::Entry& entry) {
    const auto has_it = [&](const std::string& folder) { return path::is_within(path, folder); };
    if (entry.type == io::EntryType::folder && project::has_entry(game.source, path, marker))
      inner_projects.push_back(path);
    if (entry.type != io::EntryType::file) return true;
    if (is_model_path(path)) model_paths_.push_back(path);
    if (std::ranges::count(script_endings, path::extension(path)) > 0 && std::ranges::none_of(inner_projects, has_it))
      scripts.push_back(path);
    return false;
  });
}

std::vector<std::string> CodeProject::models_named(const std::string& name) const {
  const std::string written = name.substr(0, name.find_first_of("?#"));
  const std::vector<std::string_view> wanted = text::split(written, '/');
  std::vector<std::string> best;
  std::ptrdiff_t most = 1;
  for (const std::string& path : name.find("://") == std::string::npos ? model_paths_ : std::vector<std::string>{}) {
    const std::vector<std::string_view> own = text::split(path, '/');
    const std::ptrdiff_t shared =
        std::mismatch(own.rbegin(), own.rend(), wanted.rbegin(), wanted.rend()).first - own.rbegin();
    if (shared > most) best.clear();
    if (shared >= most) best.push_back(path);
    most = std::max(most, shared);
  }
  return best;
}

const std::optional<engine::Model>& CodeProject::model(const std::string& path) {
  const auto [entry, is_new] = models_.try_emplace(path);
  if (is_new) entry->second = game_.model_at(path);
  return entry->second;
}

void CodeProject::check(const ClipUse& use, engine::Tally& tally) {
  if (!use.is_known) return tally.unknown(use.place, "the name is not known before the game runs");
  std::set<std::string> candidates;
  bool is_each_read = true;
  for (const std::string& name : use.models) {
    const std::vector<std::string> found = models_named(name);
    candidates.insert(found.begin(), found.end());
    is_each_read &= !found.empty();
  }
  const std::vector<std::string> paths =
      use.models.empty() ? model_paths_ : std::vector(candidates.begin(), candidates.end());
  std::vector<std::string> offered;
  std::size_t animated = 0;
  std::size_t fitting = 0;
  for (const std::string& path : paths) {
    const auto& read = model(path);
    is_each_read &= read.has_value();
    if (!read || read->clips.empty()) continue;
    ++animated;
    offered.insert(offered.end(), read->clips.begin(), read->clips.end());
    fitting += (use.position ? *use.position < read->clips.size() : std::ranges::count(read->clips, use.place.name) > 0)
                   ? 1U
                   : 0U;
  }
  if (fitting > 0 && fitting == animated && is_each_read) return tally.sound(use.place);
  if (fitting > 0) return tally.unknown(use.place, "a model has it, and it cannot be told which one this is");
  if (!is_each_read || paths.empty())
    return tally.unknown(use.place, "its model is not in the project, or was not read");
  if (use.may_be_made_in_code) return tally.unknown(use.place, "the code may make or rename clips");
  tally.broken({use.place, what_it_lacks(use, paths, offered), use.models.empty()});
}

}  // namespace animaudit::gltf_code
