#include "oracles/project/gradle/source_sets.hpp"

#include <re2/re2.h>

#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::project::gradle {
namespace {

Placement placed(std::string module, std::string_view set, std::string name) {
  const bool keeps_name = !name.starts_with("composeResources/") && !name.starts_with("resources/");
  constexpr std::string_view packed = ".gz";
  const bool is_inflated = name.starts_with("assets/") && name.ends_with(packed);
  if (is_inflated) name.resize(name.size() - packed.size());
  return {.project = std::move(module),
          .variant = std::string(set),
          .name = std::move(name),
          .is_in_every_release = set == "main" || set == "release" || set == "commonMain" || set == "androidMain",
          .is_only_in_debug = set == "debug",
          .is_only_in_tests = is_test_set(set),
          .is_inflated = is_inflated,
          .keeps_name = keeps_name};
}

}  // namespace

bool is_source_folder(std::string_view name) { return name == "res" || name == "java" || name == "kotlin"; }

bool is_asset_folder(std::string_view name) {
  return name == "assets" || name == "composeResources" || name == "resources";
}

bool is_test_set(std::string_view name) {
  // Android's sets are named for a kind of test and then a variant, and Kotlin's for a target and then "Test". A
  // flavour may not begin with "test", and may well be called "abTest".
  static const RE2 test_set(
      R"((?:test|(?:android|androidUnit|androidInstrumented|androidHost|androidDevice|screenshot|shared|common|jvm|desktop|)"
      R"(js|wasm\w*|web|native|apple|ios\w*|macos\w*|linux\w*|mingw\w*|integration|functional)Test)(?:[A-Z]\w*)?)");
  return RE2::FullMatch(re2::StringPiece(name.data(), name.size()), test_set);
}

bool is_folder_of(std::string_view name, std::string_view type) { return name.substr(0, name.find('-')) == type; }

bool is_raw_resource(const std::string& path) {
  const std::string folder = path::parent(path);
  return is_folder_of(path::file_name(folder), "raw") && path::file_name(path::parent(folder)) == "res";
}

std::optional<Placement> placement_of(const std::string& path) {
  const std::vector<std::string_view> names = text::split(path, '/');
  const auto offset = [&](std::size_t i) { return static_cast<std::size_t>(names[i].data() - path.data()); };
  const auto module = [&](std::size_t i) { return path::join(path.substr(0, offset(i)), "."); };
  for (std::size_t i = names.size(); i-- > 2;)
    if (names[i - 2] == "src" && (is_source_folder(names[i]) || is_asset_folder(names[i])))
      return placed(module(i - 2), names[i - 1], path.substr(offset(i)));
  for (std::size_t i = names.size(); i-- > 1;)
    if (names[i - 1] == "res" && is_folder_of(names[i], "raw"))
      return placed(module(i - 1), "main", path.substr(offset(i - 1)));
  return std::nullopt;
}

std::optional<Placement> placement_of(const io::Source& source, const std::string& path,
                                      const std::string& working_directory) {
  auto place = placement_of(path::join(working_directory, path));
  if (!place) return std::nullopt;
  place->project = path::relative(place->project, working_directory);
  const std::string sets = path::join(place->project, "src");
  if (!path::is_within(path::join(working_directory, path), path::join(working_directory, sets))) return place;

  const std::string set = path::join(sets, place->variant);
  const bool is_project = has_settings(source, set) || has_entry(source, set, ".git") ||
                          has_entry(source, set, "pubspec.yaml") || has_entry(source, set, "package.json");
  const bool is_raw = place->name.starts_with("res/") && is_folder_of(text::split(place->name, '/')[1], "raw");
  const bool is_module = is_raw || has_entry(source, sets, "main") || has_entry(source, sets, "commonMain") ||
                         has_entry(source, place->project, "build.gradle") ||
                         has_entry(source, place->project, "build.gradle.kts");
  return is_module && !is_project ? place : std::nullopt;
}

bool has_settings(const io::Source& source, const std::string& folder) {
  return has_entry(source, folder, "settings.gradle") || has_entry(source, folder, "settings.gradle.kts");
}

std::vector<std::string> folders_upward(const io::Source& source, std::string folder) {
  constexpr std::size_t furthest = 16;
  const auto is_top = [](const std::string& real) { return path::parent(real) == real; };
  std::vector<std::string> folders{folder};
  while (folders.size() < furthest && !has_settings(source, folder) && !has_entry(source, folder, ".git") &&
         !is_top(source.identity(folder))) {
    folder = path::join(folder, "..");
    folders.push_back(folder);
  }
  return folders;
}

std::optional<std::string> build_root(const io::Source& source, const std::string& folder) {
  const std::string top = folders_upward(source, folder).back();
  return has_settings(source, top) ? std::optional(top) : std::nullopt;
}

}  // namespace animaudit::project::gradle
