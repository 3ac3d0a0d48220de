#include "oracles/android/module.hpp"

#include <algorithm>

#include "oracles/io/errors.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::android {
namespace {

bool is_folder_of(std::string_view name, std::string_view type) { return name.substr(0, name.find('-')) == type; }

/// Kotlin Multiplatform has folders of its own beside Android's.
bool is_asset_folder(std::string_view name) {
  return name == "assets" || name == "composeResources" || name == "resources";
}

bool is_test_set(std::string_view name) {
  return name.starts_with("test") || name.find("Test") != std::string_view::npos;
}

bool has(const io::Source& source, const std::string& folder, std::string_view name) {
  return source.stat(path::join(folder, name)).type != io::EntryType::missing;
}

bool has_settings(const io::Source& source, const std::string& folder) {
  return has(source, folder, "settings.gradle") || has(source, folder, "settings.gradle.kts");
}

class Lister {
 public:
  Lister(const io::Source& source, const std::function<bool(const std::string&)>& is_excluded)
      : source_(source), is_excluded_(is_excluded) {}

  /// `top` is the name of the source set's own folder that this one lies in.
  void enter(const std::string& folder, std::string_view top) {
    const std::string_view name = path::file_name(folder);
    const bool is_resources = top == "res" && path::file_name(path::parent(folder)) == "res";
    for (const io::Entry& entry : entries(folder)) {
      const std::string path = path::join(folder, entry.name);
      const bool is_folder = entry.type == io::EntryType::folder;
      const std::string extension = path::extension(entry.name);
      if (is_resources && is_folder_of(name, "raw")) {
        files.raw.push_back({path, is_folder});
      } else if (is_folder) {
        if (!top.empty() || entry.name != "build") enter(path, top.empty() ? entry.name : top);
      } else if (is_asset_folder(top)) {
        files.assets.push_back(path);
      } else if (extension == ".kt" || extension == ".java") {
        files.code.push_back(path);
      } else if (is_resources && extension == ".xml" && (is_folder_of(name, "layout") || name == "values")) {
        (name == "values" ? files.values : files.layouts).push_back(path);
      }
    }
  }

  std::vector<io::Entry> entries(const std::string& folder) {
    std::vector<io::Entry> all;
    try {
      if (seen_.insert(source_.identity(folder)).second) all = source_.list(folder);
    } catch (const io::ReadError&) {
      return {};  // the search for assets reports it
    }
    std::erase_if(all, [&](const io::Entry& entry) {
      return entry.name.starts_with('.') || entry.name.ends_with('~') || entry.name == "node_modules" ||
             text::equal_ignoring_case(entry.name, "Thumbs.db") ||
             (is_excluded_ && is_excluded_(path::join(folder, entry.name)));
    });
    return all;
  }

  ModuleFiles files;

 private:
  const io::Source& source_;
  const std::function<bool(const std::string&)>& is_excluded_;
  std::set<std::string> seen_;
};

}  // namespace

bool Place::is_raw() const { return inner.starts_with("res/") && is_folder_of(text::split(inner, '/')[1], "raw"); }

bool Place::is_test() const { return is_test_set(source_set); }

std::optional<Place> place_of(const std::string& path) {
  const std::vector<std::string_view> names = text::split(path, '/');
  const auto offset = [&](std::size_t i) { return static_cast<std::size_t>(names[i].data() - path.data()); };
  const auto module = [&](std::size_t i) { return path::join(path.substr(0, offset(i)), "."); };
  for (std::size_t i = names.size(); i-- > 2;)
    if (names[i - 2] == "src" &&
        (names[i] == "res" || is_asset_folder(names[i]) || names[i] == "java" || names[i] == "kotlin"))
      return Place{module(i - 2), std::string(names[i - 1]), path.substr(offset(i))};
  for (std::size_t i = names.size(); i-- > 1;)
    if (names[i - 1] == "res" && is_folder_of(names[i], "raw"))
      return Place{module(i - 1), "main", path.substr(offset(i - 1))};
  return std::nullopt;
}

std::optional<Place> place_of(const io::Source& source, const std::string& path, const std::string& working_directory) {
  auto place = place_of(path::join(working_directory, path));
  if (!place) return std::nullopt;
  place->module = path::relative(place->module, working_directory);
  const std::string sets = path::join(place->module, "src");
  if (!path::is_within(path::join(working_directory, path), path::join(working_directory, sets))) return place;
  const std::string set = path::join(sets, place->source_set);
  const bool is_project = has_settings(source, set) || has(source, set, ".git") || has(source, set, "pubspec.yaml") ||
                          has(source, set, "package.json");
  const bool is_module = place->is_raw() || has(source, sets, "main") || has(source, sets, "commonMain") ||
                         has(source, place->module, "build.gradle") || has(source, place->module, "build.gradle.kts");
  return is_module && !is_project ? place : std::nullopt;
}

std::vector<std::string> folders_upward(const io::Source& source, std::string folder) {
  constexpr std::size_t furthest = 16;
  std::vector<std::string> folders{folder};
  while (folders.size() < furthest && !has_settings(source, folder) && !has(source, folder, ".git") &&
         source.identity(folder) != "/") {
    folder = path::join(folder, "..");
    folders.push_back(folder);
  }
  return folders;
}

std::optional<std::string> gradle_root(const io::Source& source, const std::string& folder) {
  const std::string top = folders_upward(source, folder).back();
  return has_settings(source, top) ? std::optional(top) : std::nullopt;
}

ModuleFiles list_module(const io::Source& source, const std::string& module,
                        const std::function<bool(const std::string&)>& is_excluded) {
  Lister lister(source, is_excluded);
  if (has(source, module, "res")) {
    lister.enter(module, "");
  } else {
    const std::string sets = path::join(module, "src");
    for (const io::Entry& set : lister.entries(sets))
      if (set.type == io::EntryType::folder && !is_test_set(set.name)) lister.enter(path::join(sets, set.name), "");
  }
  return std::move(lister.files);
}

}  // namespace animaudit::android
