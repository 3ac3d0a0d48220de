#include "oracles/project/gradle/variants.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/project/gradle/script.hpp"
#include "oracles/project/gradle/source_sets.hpp"

namespace animaudit::project::gradle {
namespace {

Script script_of(const io::Source& source, const std::string& module) {
  return Script(io::text_if_any(source, path::join(module, "build.gradle")) + "\n" +
                io::text_if_any(source, path::join(module, "build.gradle.kts")));
}

/// Whether a source set such as `freeRelease` is made of that flavour or build type.
bool is_of(const std::string& set, const std::string& part) {
  return text::to_lower(set).find(text::to_lower(part)) != std::string::npos;
}

/// By their keys, each with whether a release has it.
std::map<std::string, bool> modules_in(const io::Source& source, const std::string& app, const std::string& build) {
  std::map<std::string, std::string> folders;
  const std::string settings = io::text_if_any(source, path::join(build, "settings.gradle")) + "\n" +
                               io::text_if_any(source, path::join(build, "settings.gradle.kts"));
  for (std::string folder : Script(settings).includes().projects) {
    std::ranges::replace(folder, ':', '/');
    folder = path::join(".", folder.insert(0, "./"));
    folders[module_key(folder)] = path::join(build, folder);
  }
  std::map<std::string, bool> used{{module_key(path::relative(app, build)), true}};
  for (std::vector pending{app}; !pending.empty();) {
    const Script script = script_of(source, pending.back());
    pending.pop_back();
    for (const auto& [key, is_released] : script.modules_used())
      if (!std::exchange(used[key], used[key] || is_released) && is_released && folders.contains(key))
        pending.push_back(folders.at(key));
  }
  return used;
}

/// For source sets that are of no flavour in the script. A plug-in of the build's own may declare more of those.
void note_odd_sets(const Script& script, const std::vector<std::string>& sets, Location& location) {
  const auto is_released = [](const std::string& set) { return is_of(set, "release") || set.ends_with("Main"); };
  if (std::ranges::any_of(sets, is_released)) return;
  if (std::ranges::all_of(sets, [&](const std::string& set) { return script.has_word(set); })) {
    location.unbundled = fmt::format("{} is only in the source set {}, and not in `main` or `release`",
                                     path::file_name(location.copies.front()), text::listing(sets));
    location.is_in_some_releases = true;
  } else {
    location.shipping_doubt = fmt::format("the module's script does not name the source set {}", text::listing(sets));
  }
}

}  // namespace

void keep_copies_in_app(const io::Source& source, const std::string& module, Location& location) {
  const auto build = build_root(source, module);
  const auto owner_of = [](const std::string& copy) { return placement_of(copy).value_or(Placement{}).project; };
  const auto is_own = [&](const std::string& copy) { return owner_of(copy) == module; };
  if (!build || std::ranges::all_of(location.copies, is_own) || !script_of(source, module).builds_an_app()) return;
  const std::map<std::string, bool> used = modules_in(source, module, *build);
  const auto use_of = [&](const std::string& copy) {
    return used.find(module_key(path::relative(owner_of(copy), *build)));
  };
  const auto is_outside = [&](const std::string& copy) { return use_of(copy) == used.end() || !use_of(copy)->second; };
  if (!std::ranges::all_of(location.copies, is_outside)) {
    std::erase_if(location.copies, is_outside);
    return;
  }
  const auto is_surely_outside = [&](const std::string& copy) {
    return use_of(copy) != used.end() || script_of(source, owner_of(copy)).builds_an_app();
  };
  const std::string& first = location.copies.front();
  if (std::ranges::all_of(location.copies, is_surely_outside)) {
    location.unbundled =
        fmt::format("{} is in the module {}, which no release of {} has", first, owner_of(first), module);
  } else {
    location.shipping_doubt = fmt::format("no script was seen to make {} depend on {}", module, owner_of(first));
  }
}

void note_builds_without(const io::Source& source, const std::string& named_in, Location& location) {
  const std::optional<Placement> code = placement_of(named_in);
  if (location.copies.empty() || !location.unbundled.empty() || !code || is_of(code->variant, "debug")) return;
  std::vector<std::string> sets;
  std::string module;
  for (const std::string& copy : location.copies) {
    const std::optional<Placement> place = placement_of(copy);
    if (!place || place->is_in_every_release || is_of(code->variant, place->variant)) return;
    if (!is_of(place->variant, "debug")) sets.push_back(place->variant);
    module = place->project;
  }
  if (sets.empty()) {
    location.unbundled = fmt::format("{} is only in debug builds, so no release has it", location.copies.front());
    return;
  }
  std::vector<std::string> lacking;
  const Script script = script_of(source, module);
  for (const auto& [dimension, flavours] : script.flavours()) {
    std::vector<std::string> without;
    for (const std::string& flavour : flavours) {
      const auto has_it = [&](const std::string& set) { return is_of(set, flavour); };
      if (std::none_of(sets.begin(), sets.end(), has_it)) without.push_back(flavour);
    }
    if (without.empty()) return;
    if (without.size() < flavours.size()) lacking = without;
  }
  if (lacking.empty()) return note_odd_sets(script, sets, location);
  location.unbundled =
      fmt::format("{} is not in the flavour {}", path::file_name(location.copies.front()), text::listing(lacking));
  location.is_in_some_releases = true;
}

std::set<std::string> flavours_of(const io::Source& source, const std::string& module) {
  const auto dimensions = script_of(source, module).flavours();
  if (dimensions.size() != 1) return {};
  return {dimensions.begin()->second.begin(), dimensions.begin()->second.end()};
}

bool has_no_flavours(const io::Source& source, const std::string& module) {
  std::string scripts;
  for (const io::Entry& entry : entries_of(source, module))
    if (entry.name.ends_with(".gradle") || entry.name.ends_with(".gradle.kts"))
      scripts += io::text_if_any(source, path::join(module, entry.name));
  return !scripts.empty() && scripts.find("productFlavors") == std::string::npos;
}

bool adds_folders(const io::Source& source, const std::string& module) {
  return script_of(source, module).adds_folders();
}

}  // namespace animaudit::project::gradle
