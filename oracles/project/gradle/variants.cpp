#include "oracles/project/gradle/variants.hpp"

#include <fmt/core.h>

#include <algorithm>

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

}  // namespace

void note_builds_without(const io::Source& source, const std::string& named_in, Location& location) {
  const std::optional<Placement> code = placement_of(named_in);
  if (location.copies.empty() || !code || is_of(code->variant, "debug")) return;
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
  for (const auto& [dimension, flavours] : script_of(source, module).flavours()) {
    std::vector<std::string> without;
    for (const std::string& flavour : flavours) {
      const auto has_it = [&](const std::string& set) { return is_of(set, flavour); };
      if (std::none_of(sets.begin(), sets.end(), has_it)) without.push_back(flavour);
    }
    if (without.empty()) return;
    if (without.size() < flavours.size()) lacking = without;
  }
  if (lacking.empty()) return;
  location.unbundled =
      fmt::format("{} is not in the flavour {}", path::file_name(location.copies.front()), text::listing(lacking));
  location.is_in_some_releases = true;
}

std::set<std::string> flavours_of(const io::Source& source, const std::string& module) {
  const auto dimensions = script_of(source, module).flavours();
  if (dimensions.size() != 1) return {};
  return {dimensions.begin()->second.begin(), dimensions.begin()->second.end()};
}

bool adds_folders(const io::Source& source, const std::string& module) {
  return script_of(source, module).adds_folders();
}

}  // namespace animaudit::project::gradle
