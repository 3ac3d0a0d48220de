#include "oracles/project/project.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/project/listing.hpp"

namespace animaudit::project {
namespace {

/// How many names two paths end in alike, and then how many bytes the file's path shares with that of the code.
std::pair<std::size_t, std::size_t> closeness(const std::string& file, const std::string& name,
                                              const std::string& from) {
  const std::vector<std::string_view> offered = text::split(file, '/');
  const std::vector<std::string_view> wanted = text::split(name, '/');
  return {std::mismatch(offered.rbegin(), offered.rend(), wanted.rbegin(), wanted.rend()).first - offered.rbegin(),
          std::mismatch(file.begin(), file.end(), from.begin(), from.end()).first - file.begin()};
}

}  // namespace

FileIndex::FileIndex(const std::vector<App>& all, std::map<std::string, std::string> resource_aliases)
    : apps(all), aliases(std::move(resource_aliases)) {
  for (const App& app : apps)
    for (const std::string& file : app.animations) by_stem_[std::string(path::stem(file))].push_back({&app, file});
}

const std::vector<FileIndex::File>& FileIndex::with_stem(std::string_view stem) const {
  static const std::vector<File> none;
  const auto found = by_stem_.find(stem);
  return found != by_stem_.end() ? found->second : none;
}

bool Project::concerns(const App& app) const {
  const auto names_player = [&](const std::string& manifest) {
    return app.player->is_mentioned(io::text_if_any(source_, manifest));
  };
  return !app.animations.empty() || std::any_of(manifests.begin(), manifests.end(), names_player);
}

bool Project::is_source_of(const Player& player) const {
  return std::any_of(code.begin(), code.end(), [&](const std::string& file) {
    return std::any_of(player.own_sources.begin(), player.own_sources.end(),
                       [&](std::string_view ending) { return file.ends_with(ending); });
  });
}

Location Project::locate(const FileName& file, const App& app, const FileIndex& index) const {
  const std::string name = file.name.substr(0, file.name.find('?'));
  const std::string* best = nullptr;
  std::pair<bool, std::pair<std::size_t, std::size_t>> best_fit;
  for (const auto& [owner, offered] : index.with_stem(path::stem(name))) {
    // An app has its own files. A library with none may be given those of any app.
    const bool is_in_reach = owner == &app || app.animations.empty() || platform.is_module;
    const std::pair fit(owner == &app, closeness(offered, name, file.from));
    if (is_in_reach && fit.second.first > 0 && (best == nullptr || fit > best_fit))
      std::tie(best, best_fit) = std::pair(&offered, fit);
  }
  if (best != nullptr) return {.copies = {*best}};
  return {.missing = fmt::format("there is no {} in the project{}", text::quoted(path::file_name(name)),
                                 suggestion_for(path::file_name(name), app, path::file_name))};
}

bool Project::has_as_part(const Project& other) const {
  return platform.has_native_parts && (path::is_within(other.root, path::join(root, "android")) ||
                                       path::is_within(other.root, path::join(root, "ios")));
}

bool is_image_or_font(std::string_view path) {
  static const std::set<std::string> endings{".png", ".jpg", ".jpeg", ".webp", ".svg", ".gif", ".ttf", ".otf"};
  return endings.contains(path::extension(path));
}

}  // namespace animaudit::project
