#include "oracles/project/pub/pubspec.hpp"

#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "oracles/io/path.hpp"

namespace animaudit::project::pub {
namespace {

/// An entry is a path, or a map that has one beside its flavours.
void add_assets(const YAML::Node& section, std::vector<std::string>& assets) {
  if (!section.IsMap() || !section["assets"]) return;
  for (const YAML::Node& entry : section["assets"])
    assets.push_back((entry.IsMap() ? entry["path"] : entry).as<std::string>(""));
}

}  // namespace

bool Pubspec::ships(const std::string& path) const {
  return std::any_of(assets.begin(), assets.end(), [&](const std::string& entry) {
    return path::join(".", entry) == (entry.ends_with('/') ? path::parent(path) : path);
  });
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
