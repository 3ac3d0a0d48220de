#include "oracles/app/locator.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <tuple>
#include "oracles/app/libraries.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/text_file.hpp"

namespace animaudit::app {
namespace {

bool is_in_raw(const std::string& path) {
  const std::string folder = path::parent(path);
  return path::file_name(folder).starts_with("raw") && path::file_name(path::parent(folder)) == "res";
}

/// `spell` gives a file as the code would have to name it.
template <class Spell>
std::string help_for(std::string_view name, const Project& project, Spell spell) {
  std::vector<std::string> offered;
  for (const std::string& file : project.animations) {
    offered.emplace_back(spell(file));
    if (path::file_name(file) == path::file_name(name)) return fmt::format("; did you mean {}?", text::quoted(file));
  }
  return text::suggestion(name, offered);
}

/// How many names two paths end in alike, and then how many bytes they begin with alike.
std::pair<std::size_t, std::size_t> closeness(const std::string& file, const std::string& name,
                                              const std::string& from) {
  const std::vector<std::string_view> offered = text::split(file, '/');
  const std::vector<std::string_view> wanted = text::split(name, '/');
  return {std::mismatch(offered.rbegin(), offered.rend(), wanted.rbegin(), wanted.rend()).first - offered.rbegin(),
          std::mismatch(file.begin(), file.end(), from.begin(), from.end()).first - file.begin()};
}

}  // namespace

Locator::Locator(const io::Source& source, const std::vector<Project>& projects, const android::Strings& resources)
    : source_(source), projects_(projects), resources_(resources) {
  for (const Project& project : projects)
    for (const std::string& file : project.animations)
      files_by_stem_.emplace(path::stem(file), std::pair(&project, file));
}

Location Locator::locate(const FileName& file, const Project& project) {
  switch (file.way) {
    case FileName::Way::raw: return raw_resource(file.name, project);
    case FileName::Way::asset:
      return project.framework == Framework::android ? android_asset(file.name, project)
                                                     : flutter_asset(file.name, project);
    case FileName::Way::resource:
      return project.library->is_path(file.name) ? by_ending(file, project) : native_resource(file.name, project);
    case FileName::Way::bundle: return bundle_resource(file, project);
    case FileName::Way::module: return module(file, project);
    default: return by_ending(file, project);
  }
}

/// A module's own resource, in each of its qualified forms, or else that of the other modules.
Location Locator::raw_resource(std::string name, const Project& project) const {
  if (const auto alias = resources_.find("@raw/" + name);
      alias != resources_.end() && alias->second.starts_with("@raw/"))
    name = alias->second.substr(5);
  const auto build = android::gradle_root(source_, project.root);
  for (const bool must_be_own : {true, false}) {
    Location location;
    for (auto [at, end] = files_by_stem_.equal_range(name); at != end; ++at) {
      const auto& [owner, file] = at->second;
      const bool is_in_build =
          owner->framework == Framework::android && (!build || path::is_within(owner->root, *build));
      if (is_in_raw(file) && (must_be_own ? owner == &project : is_in_build)) location.copies.push_back(file);
    }
    if (location.copies.empty()) continue;
    const bool is_only_dark =
        std::all_of(files_by_stem_.lower_bound(name), files_by_stem_.upper_bound(name),
                    [](const auto& each) { return each.second.second.find("/raw-night/") != std::string::npos; });
    if (is_only_dark)
      location.missing =
          fmt::format("the raw resource {} is only in raw-night, so the light theme has none", text::quoted(name));
    return location;
  }
  for (const android::RawEntry& entry : project.module.raw)
    if (path::stem(entry.path) == name)
      return {.missing = fmt::format("{} is no {} file", entry.path, project.library->name()),
              .is_other_media = !project.library->is_path(entry.path)};
  return {.missing =
              fmt::format("there is no raw resource {}{}", text::quoted(name), help_for(name, project, path::stem))};
}

/// The build merges the assets of all its modules.
Location Locator::android_asset(const std::string& name, const Project& project) const {
  const auto is_named = [&](const std::string& file) { return ("/" + file).ends_with("/assets/" + name); };
  for (const bool must_be_own : {true, false}) {
    Location location;
    for (auto [at, end] = files_by_stem_.equal_range(std::string(path::stem(name))); at != end; ++at)
      if (is_named(at->second.second) && (!must_be_own || at->second.first == &project))
        location.copies.push_back(at->second.second);
    if (!location.copies.empty()) return location;
  }
  const std::vector<std::string>& assets = project.module.assets;
  if (const auto other = std::find_if(assets.begin(), assets.end(), is_named); other != assets.end())
    return {.missing = fmt::format("{} is no {} file", *other, project.library->name())};
  return {.missing = fmt::format("there is no asset {}{}", text::quoted(name),
                                 help_for(path::file_name(name), project, path::file_name))};
}

const Pubspec& Locator::pubspec_of(const Project& project) {
  const auto [entry, is_new] = pubspecs_.try_emplace(&project);
  if (is_new) entry->second = read_pubspec(io::text_if_any(source_, path::join(project.root, "pubspec.yaml")));
  return entry->second;
}

Location Locator::flutter_asset(const std::string& name, const Project& project) {
  const std::vector<std::string_view> parts = text::split(name, '/');
  const bool is_of_package = parts.size() > 2 && parts[0] == "packages";
  const std::string inner = path::join(".", is_of_package ? name.substr(parts[0].size() + parts[1].size() + 2) : name);
  std::vector<const Project*> owners;
  if (!is_of_package) owners.push_back(&project);
  // A library's code finds a plain path in the app that it is built into.
  const bool is_library = source_.stat(path::join(project.root, "lib/main.dart")).type == io::EntryType::missing;
  for (const Project& other : projects_)
    if (other.framework == Framework::flutter && (is_of_package ? pubspec_of(other).name == parts[1] : is_library))
      owners.push_back(&other);
  if (owners.empty()) return {.elsewhere = fmt::format("its file is in the package {}", text::quoted(parts[1]))};

  for (const Project* owner : owners) {
    for (const std::string& place : {inner, path::join("lib", inner)}) {
      const std::string file = path::join(owner->root, place);
      if ((place != inner && !is_of_package) || source_.stat(file).type != io::EntryType::file) continue;
      const Pubspec& pubspec = pubspec_of(*owner);
      const std::string manifest = path::join(owner->root, "pubspec.yaml");
      if (!pubspec.fault.empty())
        return {.copies = {file}, .unbundled = fmt::format("{} cannot be read: {}", manifest, pubspec.fault)};
      if (pubspec.ships(place) || pubspec.ships(name) || pubspec_of(project).ships(name)) return {.copies = {file}};
      return {.copies = {file},
              .unbundled = fmt::format("{} does not ship: no entry under `flutter: assets:` in {} is {} or {}", file,
                                       manifest, text::quoted(place), text::quoted(path::parent(place) + "/"))};
    }
  }
  return {.missing = fmt::format("there is no {}{}", path::join(owners.front()->root, inner),
                                 help_for(path::file_name(inner), *owners.front(), path::file_name))};
}

/// Empty if it is in one, or if that cannot be told.
std::string Locator::why_not_in_xcode(const std::string& file, const Project& project) const {
  for (const std::string& xcode : project.xcode_projects) {
    const std::string text = io::text_if_any(source_, xcode);
    // A synchronised folder ships its files without naming them.
    if (text.empty() || text.find(fmt::format("{} in Resources", path::file_name(file))) != std::string::npos ||
        text.find("PBXFileSystemSynchronizedRootGroup") != std::string::npos ||
        text.find(fmt::format(" {} in Resources", path::file_name(path::parent(file)))) != std::string::npos)
      return {};
  }
  return project.xcode_projects.empty() ? ""
                                        : fmt::format("{} is not among the resources of {}", path::file_name(file),
                                                      path::parent(project.xcode_projects.front()));
}

Location Locator::native_resource(const std::string& name, const Project& project) const {
  Location location;
  std::vector<std::string> loose;
  for (const std::string& file : project.animations)
    if (path::stem(file) == name)
      (is_in_raw(file) || path::is_within(file, path::join(project.root, "ios")) ? location.copies : loose)
          .push_back(file);
  const bool has_raw = std::any_of(location.copies.begin(), location.copies.end(), is_in_raw);
  location.ships_on_one_platform = !location.copies.empty();
  if (location.copies.empty()) location.copies = loose;
  if (location.copies.empty())
    return {.missing = fmt::format("there is no {}{}{}", name, project.library->endings().front(),
                                   help_for(name, project, path::stem))};

  // Only Rive's package looks in res/raw.
  if (project.library != &rive_library()) return location;
  // Expo's plug-ins copy assets into the native projects at each build.
  for (const char* config : {"app.json", "app.config.js", "app.config.ts"}) {
    const std::string text = io::text_if_any(source_, path::join(project.root, config));
    if (text.find("expo-custom-assets") != std::string::npos || text.find("expo-asset") != std::string::npos ||
        text.find(".riv") != std::string::npos)
      return location;
  }
  const std::string android = path::join(project.root, "android");
  if (!has_raw && source_.stat(android).type == io::EntryType::folder) {
    location.unbundled = fmt::format("Android needs a copy of {} in {}", location.copies.front(),
                                     path::join(android, "app/src/main/res/raw"));
  } else {
    location.unbundled = why_not_in_xcode(location.copies.back(), project);
  }
  return location;
}

Location Locator::bundle_resource(const FileName& file, const Project& project) const {
  const Library& library = *project.library;
  const auto ending_in = [&](std::string_view ending) {
    return by_ending({file.way, library.is_path(file.name) ? file.name : file.name + std::string(ending), file.from},
                     project);
  };
  Location location = ending_in(library.endings().front());
  for (const std::string_view ending : library.endings())
    if (Location other = ending_in(ending); location.copies.empty() && !other.copies.empty())
      location = std::move(other);
  if (!location.copies.empty()) location.unbundled = why_not_in_xcode(location.copies.front(), project);
  return location;
}

Location Locator::module(const FileName& file, const Project& project) const {
  // A bundler may take a scheme before the path, and a query after it.
  std::string name = file.name.substr(0, file.name.find('?'));
  name.erase(0, name.find(':') + 1);
  if (!name.starts_with('.')) {
    const std::string package = name.substr(0, name.find('/', name.starts_with('@') ? name.find('/') + 1 : 0));
    const Location own = by_ending({file.way, name, file.from}, project);
    const bool is_installed =
        io::text_if_any(source_, path::join(project.root, "package.json")).find('"' + package + '"') !=
        std::string::npos;
    return own.copies.empty() && is_installed
               ? Location{.elsewhere = "its file is in the package " + text::quoted(package)}
               : own;
  }
  const std::string path = path::join(path::parent(file.from), name);
  if (source_.stat(path).type == io::EntryType::file) return {.copies = {path}};
  return {.missing = fmt::format("there is no {}{}", path, help_for(path::file_name(name), project, path::file_name))};
}

/// Where a path starts from depends on the build, so the file is the one whose path ends most like it.
Location Locator::by_ending(const FileName& file, const Project& project) const {
  const std::string name = file.name.substr(0, file.name.find('?'));
  const std::string* best = nullptr;
  std::pair<bool, std::pair<std::size_t, std::size_t>> best_fit;
  for (auto [at, end] = files_by_stem_.equal_range(std::string(path::stem(name))); at != end; ++at) {
    const auto& [owner, offered] = at->second;
    // An app has its own files. A library with none may be given those of any app.
    const bool is_in_reach = owner == &project || project.animations.empty() || project.framework == Framework::android;
    const std::pair fit(owner == &project, closeness(offered, name, file.from));
    if (is_in_reach && fit.second.first > 0 && (best == nullptr || fit > best_fit))
      std::tie(best, best_fit) = std::pair(&offered, fit);
  }
  if (best != nullptr) return {.copies = {*best}};
  return {.missing = fmt::format("there is no {} in the project{}", text::quoted(path::file_name(name)),
                                 help_for(path::file_name(name), project, path::file_name))};
}

}  // namespace animaudit::app
