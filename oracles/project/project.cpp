#include "oracles/project/project.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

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

/// Whether the last `count` names of a path are all that it has under a folder that a site serves.
bool is_all_of_public_path(const std::string& file, std::size_t count) {
  const std::vector<std::string_view> names = text::split(file, '/');
  return count >= names.size() || names[names.size() - count - 1] == "public" ||
         names[names.size() - count - 1] == "static";
}

/// Whether a chain of dependencies leads from one project to the other.
bool is_built_with(const Project& from, const Project& to, const FileIndex& index) {
  std::vector<const Project*> reached{&from};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    if (reached[next]->depends_on(to)) return true;
    for (const App& app : index.apps)
      if (std::find(reached.begin(), reached.end(), app.project) == reached.end() &&
          reached[next]->depends_on(*app.project))
        reached.push_back(app.project);
  }
  return false;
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

bool FileIndex::are_built_together(const Project& a, const Project& b) const {
  const auto [entry, is_new] = built_together_.try_emplace({&a, &b});
  if (is_new) entry->second = is_built_with(a, b, *this) || is_built_with(b, a, *this);
  return entry->second;
}

const App& FileIndex::owner_of(const std::string& path) const {
  const std::vector<File>& namesakes = with_stem(path::stem(path));
  return *std::find_if(namesakes.begin(), namesakes.end(), [&](const File& each) { return each.path == path; })->owner;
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
  const std::string wanted = file.name.substr(0, file.name.find('?'));
  const std::string* best = nullptr;
  std::pair<bool, std::pair<std::size_t, std::size_t>> best_fit;
  for (const auto& [owner, offered] : index.with_stem(path::stem(wanted))) {
    // An app has its own files, and those of the packages that it is built with. A library with none may be given those
    // of any app.
    const bool is_in_reach = owner == &app || app.animations.empty() || platform.is_module ||
                             index.are_built_together(*this, *owner->project);
    const std::pair fit(owner == &app, closeness(offered, wanted, file.from));
    if (is_in_reach && fit.second.first > 0 && (best == nullptr || fit > best_fit))
      std::tie(best, best_fit) = std::pair(&offered, fit);
  }
  // A namesake in another folder is what a build of an unknown kind may copy, or else no file of that address.
  const std::size_t slashes = static_cast<std::size_t>(std::ranges::count(path::join("/", wanted), '/'));
  if (best != nullptr && file.way == FileName::Way::path && best_fit.second.first < slashes &&
      !is_all_of_public_path(*best, best_fit.second.first))
    return {.elsewhere =
                fmt::format("no file has that path, and it is not known whether the build puts {} there", *best)};
  if (best != nullptr) return {.copies = {*best}};
  return {.missing = fmt::format("there is no {} in the project{}", text::quoted(path::file_name(wanted)),
                                 suggestion_for(path::file_name(wanted), app, path::file_name))};
}

bool Project::depends_on(const Project& other) const {
  if (other.own_name.empty() || other.platform.code_family != platform.code_family) return false;
  if (!manifest_text_) {
    manifest_text_.emplace();
    for (const std::string& manifest : manifests) *manifest_text_ += io::text_if_any(source_, manifest);
  }
  // As a key of JSON or YAML, or as the end of a path.
  const std::array spellings{fmt::format("\"{}\"", other.own_name), fmt::format(" {}:", other.own_name),
                             fmt::format("/{}\"", other.own_name), fmt::format("/* {}", other.own_name)};
  return std::any_of(spellings.begin(), spellings.end(),
                     [&](const std::string& each) { return manifest_text_->find(each) != std::string::npos; });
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
