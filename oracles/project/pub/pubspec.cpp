#include "oracles/project/pub/pubspec.hpp"

#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "oracles/io/path.hpp"

namespace animaudit::project::pub {
namespace {

/// An entry is a path, or a map that has one beside its flavours and platforms.
void add_assets(const YAML::Node& section, std::vector<Pubspec::Entry>& assets) {
  if (!section.IsMap() || !section["assets"]) return;
  for (const YAML::Node& entry : section["assets"]) {
    const auto list = [&](const char* key) {
      const std::vector<std::string> none;
      return entry.IsMap() ? entry[key].as<std::vector<std::string>>(none) : none;
    };
    assets.push_back({(entry.IsMap() ? entry["path"] : entry).as<std::string>(""), list("flavors"), list("platforms")});
  }
}

bool covers(const Pubspec::Entry& entry, const std::string& path) {
  return path::join(".", entry.path) == (entry.path.ends_with('/') ? path::parent(path) : path);
}

/// Those of `builds` that no entry for the file names in its list `limits`. An entry with an empty list is for all.
std::vector<std::string> builds_without(const Pubspec& pubspec, const std::string& path, std::set<std::string> builds,
                                        std::vector<std::string> Pubspec::Entry::* limits) {
  for (const Pubspec::Entry& entry : pubspec.assets) {
    if (!covers(entry, path)) continue;
    if ((entry.*limits).empty()) return {};
    for (const std::string& build : entry.*limits) builds.erase(build);
  }
  return pubspec.ships(path) ? std::vector(builds.begin(), builds.end()) : std::vector<std::string>{};
}

}  // namespace

bool Pubspec::ships(const std::string& path) const {
  return std::any_of(assets.begin(), assets.end(), [&](const Entry& entry) { return covers(entry, path); });
}

std::vector<std::string> Pubspec::flavours_without(const std::string& path, std::set<std::string> flavours) const {
  for (const Entry& entry : assets) flavours.insert(entry.flavours.begin(), entry.flavours.end());
  return builds_without(*this, path, std::move(flavours), &Entry::flavours);
}

bool Pubspec::needs_a_flavour(const std::string& path) const {
  return !builds_without(*this, path, {""}, &Entry::flavours).empty();
}

std::vector<std::string> Pubspec::platforms_without(const std::string& path, std::set<std::string> platforms) const {
  return builds_without(*this, path, std::move(platforms), &Entry::platforms);
}

Pubspec read_pubspec(const std::string& yaml) {
  Pubspec pubspec;
  try {
    const YAML::Node root = YAML::Load(yaml);
    pubspec.name = root["name"].as<std::string>("");
    const YAML::Node section = root["flutter"];
    if (!section || !section.IsMap()) return pubspec;
    add_assets(section, pubspec.assets);
    if (const YAML::Node components = section["deferred-components"])
      for (const YAML::Node& component : components) add_assets(component, pubspec.assets);
  } catch (const YAML::Exception& error) {
    pubspec.fault = error.what();
  }
  return pubspec;
}

}  // namespace animaudit::project::pub
