#include "oracles/project/gradle/module.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/project/gradle/layouts.hpp"
#include "oracles/project/gradle/source_sets.hpp"
#include "oracles/project/gradle/variants.hpp"
#include "oracles/project/listing.hpp"

namespace animaudit::project::gradle {
namespace {

/// Why the build refuses a resource of this name; empty if it does not.
std::string fault_in_name(std::string_view name) {
  constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789_";
  constexpr std::string_view java_keywords =
      " abstract assert boolean break byte case catch char class const continue default do double else enum extends"
      " false final finally float for goto if implements import instanceof int interface long native new null package"
      " private protected public return short static strictfp super switch synchronized this throw throws transient"
      " true try void volatile while ";
  if (name.find_first_not_of(allowed) != std::string_view::npos) {
    std::string mended = text::to_lower(name);
    std::replace_if(
        mended.begin(), mended.end(), [&](char c) { return allowed.find(c) == std::string_view::npos; }, '_');
    return fmt::format("may hold only a-z, 0-9 and _, as {} does", text::quoted(mended));
  }
  if (text::is_digit(name.front())) return "must not start with a digit";
  return java_keywords.find(fmt::format(" {} ", name)) != std::string_view::npos ? "is a Java keyword" : "";
}

class Module final : public Project {
 public:
  Module(const Tree& tree, const std::string& folder) : Project(android, tree.source, folder) {
    // An old module has no source sets, and is laid out as one.
    const bool has_sets = !has_entry(source_, root, "res");
    const std::string top = has_sets ? path::join(root, "src") : root;
    tree.walk(top, [&](const std::string& path, const io::Entry& entry) {
      std::vector<std::string_view> names =
          text::split(std::string_view(path).substr(top == "." ? 0 : top.size() + 1), '/');
      if (has_sets && names.size() == 1) return !is_test_set(entry.name);
      if (has_sets) names.erase(names.begin());
      // The build ignores these.
      return !entry.name.ends_with('~') && !text::equal_ignoring_case(entry.name, "Thumbs.db") &&
             take(path, entry, names);
    });
    std::copy_if(assets_.begin(), assets_.end(), std::back_inserter(media), is_image_or_font);
    files = assets_;
    for (const auto& [path, is_folder] : raw_) files.push_back(path);
  }

  /// Even a module with no animation may hold the code that plays those of another.
  bool concerns(const App& /*app*/) const override { return true; }

  void read_markup(const Player& player, const ReadText& read, Markup& markup) const override {
    Strings strings;
    for (const std::string& path : values_) read_strings(read(path), strings);
    for (const std::string& path : layouts_) read_layout(player, path, read(path), strings, markup);
    markup.aliases.merge(strings);
  }

  Location locate(const FileName& file, const App& app, const FileIndex& index) const override {
    if (file.way != FileName::Way::raw && file.way != FileName::Way::asset) return Project::locate(file, app, index);
    Location location =
        file.way == FileName::Way::raw ? raw_resource(file.name, app, index) : asset(file.name, app, index);
    if (location.copies.empty() && !location.is_other_media && adds_folders(source_, root))
      return {.elsewhere = fmt::format("{}, unless a folder that the module's script adds has it", location.missing)};
    keep_copies_in_app(source_, root, location);
    note_builds_without(source_, file.from, location);
    return location;
  }

  bool ships(const std::string& file) const override {
    const auto place = placement_of(file);
    return place && !place->is_only_in_debug;
  }

  /// A phone gets one of a resource's qualified forms, and one flavour.
  bool ship_together(const std::string& a, const std::string& b) const override {
    const auto is_in_all = [](const std::string& file) {
      return placement_of(file).value_or(Placement{}).is_in_every_release;
    };
    return is_in_all(a) && is_in_all(b) &&
           (path::file_name(a) != path::file_name(b) || is_raw_resource(a) != is_raw_resource(b) ||
            !is_raw_resource(a));
  }

  std::vector<Resource> resources() const override {
    std::vector<Resource> all;
    std::map<std::string, std::string_view> taken;
    for (const auto& [path, is_folder] : raw_) {
      const std::string name(path::stem(path));
      const auto [first, is_new] = taken.emplace(path::join(path::parent(path), name), path);
      std::string fault = fault_in_name(name);
      if (fault.empty() && !is_new) fault = fmt::format("is also that of {}", path::file_name(first->second));
      all.push_back({path, name,
                     is_folder       ? "res/raw takes no subfolders, so nothing in this one becomes a resource"
                     : fault.empty() ? ""
                                     : fmt::format("the resource name {} {}", text::quoted(name), fault)});
    }
    return all;
  }

 private:
  /// `names` lead from the source set to the entry. Returns whether to enter it.
  bool take(const std::string& path, const io::Entry& entry, const std::vector<std::string_view>& names) {
    const bool is_folder = entry.type == io::EntryType::folder;
    const bool is_resource = names.size() > 2 && names.front() == "res" && names[names.size() - 3] == "res";
    const std::string_view type_folder = is_resource ? names[names.size() - 2] : "";
    const std::string extension = path::extension(entry.name);
    if (is_folder_of(type_folder, "raw")) {
      raw_.emplace_back(path, is_folder);
    } else if (is_folder) {
      // The build ignores a folder of assets whose name begins so.
      return !entry.name.starts_with('_') || !is_asset_folder(names.front());
    } else if (names.size() > 1 && is_asset_folder(names.front())) {
      assets_.push_back(path);
    } else if (extension == ".kt" || extension == ".java") {
      code.push_back(path);
    } else if (extension == ".xml" && (is_folder_of(type_folder, "layout") || type_folder == "values")) {
      (type_folder == "values" ? values_ : layouts_).push_back(path);
    }
    return false;
  }

  bool has_released_copy(const Location& location) const {
    return std::ranges::any_of(location.copies, [&](const std::string& copy) { return ships(copy); });
  }

  /// The module's own resource, in each of its qualified forms, or else that of the other modules.
  Location raw_resource(std::string name, const App& app, const FileIndex& index) const {
    constexpr std::string_view prefix = "@raw/";
    if (const auto alias = index.aliases.find(std::string(prefix) + name);
        alias != index.aliases.end() && alias->second.starts_with(prefix))
      name = alias->second.substr(prefix.size());
    const auto build = build_root(source_, root);
    const std::vector<FileIndex::File>& namesakes = index.with_stem(name);
    // Another kind of file wins too, if it is the module's own or lies in a set that overrides `main`.
    const bool has_own =
        std::ranges::any_of(namesakes, [&](const FileIndex::File& each) { return each.owner == &app; });
    for (const auto& [path, is_folder] : raw_)
      if (path::stem(path) == name && ships(path) && std::ranges::count(app.animations, path) == 0 &&
          (!has_own || placement_of(path).value_or(Placement{}).variant == "release"))
        return {.missing = fmt::format("{} is no {} file", path, app.player->name),
                .is_other_media = !app.player->is_path(path)};
    for (const bool must_be_own : {true, false}) {
      Location location;
      for (const auto& [owner, file] : namesakes) {
        const bool is_in_build =
            owner->project->platform.is_module && (!build || path::is_within(owner->project->root, *build));
        if (is_raw_resource(file) && (must_be_own ? owner == &app : is_in_build)) location.copies.push_back(file);
      }
      if (must_be_own ? !has_released_copy(location) : location.copies.empty()) continue;
      if (std::all_of(namesakes.begin(), namesakes.end(),
                      [](const FileIndex::File& each) { return each.path.find("/raw-night/") != std::string::npos; }))
        location.missing =
            fmt::format("the raw resource {} is only in raw-night, so the light theme has none", text::quoted(name));
      return location;
    }
    return {.missing = fmt::format("there is no raw resource {}{}", text::quoted(name),
                                   suggestion_for(name, app, path::stem))};
  }

  /// The build merges the assets of all its modules.
  Location asset(const std::string& name, const App& app, const FileIndex& index) const {
    if (name.ends_with(".gz"))
      return {.missing = fmt::format("the build inflates {} and ships it as {}", text::quoted(name),
                                     text::quoted(name.substr(0, name.rfind('.'))))};
    const auto is_named = [&](const std::string& file) {
      return ("/" + file).ends_with("/assets/" + name) || ("/" + file).ends_with("/assets/" + name + ".gz");
    };
    std::vector<FileIndex::File> namesakes = index.with_stem(path::stem(name));
    std::ranges::copy(index.with_stem(path::file_name(name)), std::back_inserter(namesakes));
    for (const bool must_be_own : {true, false}) {
      Location location;
      for (const auto& [owner, file] : namesakes)
        if (is_named(file) && (!must_be_own || owner == &app)) location.copies.push_back(file);
      if (must_be_own ? has_released_copy(location) : !location.copies.empty()) return location;
    }
    if (const auto other = std::find_if(assets_.begin(), assets_.end(), is_named); other != assets_.end())
      return {.missing = fmt::format("{} is no {} file", *other, app.player->name)};
    return {.missing = fmt::format("there is no asset {}{}", text::quoted(name),
                                   suggestion_for(path::file_name(name), app, path::file_name))};
  }

  std::vector<std::string> layouts_;
  std::vector<std::string> values_;
  std::vector<std::string> assets_;
  std::vector<std::pair<std::string, bool>> raw_;  ///< each with whether it is a folder
};

}  // namespace

std::unique_ptr<Project> open_module(const Tree& tree, const std::string& root) {
  return std::make_unique<Module>(tree, root);
}

}  // namespace animaudit::project::gradle
