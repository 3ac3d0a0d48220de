#include "oracles/project/unity/part_ids.hpp"

namespace animaudit::unity {
namespace {

/// An old `.meta` numbers each part in a table of names, and a newer one beside the part. The table keeps the parts
/// that have been removed. Empty unless each has an id.
PartNames names_of(const Value& importer, const Value& parts, const std::string& class_number) {
  std::multimap<std::string, std::string> by_name;
  for (const Value& entry : importer["fileIDToRecycleName"].items)
    if (entry.key.starts_with(class_number)) by_name.emplace(entry.text, entry.key);
  for (const Value& entry : importer["internalIDToNameTable"].items)
    if (const Value& id = entry["first"][class_number]; id.exists()) by_name.emplace(entry["second"].text, id.text);
  PartNames names;
  for (const Value& part : parts.items) {
    const std::string& own = part["internalID"].text;
    if (!own.empty() && own != "0") by_name.emplace(part["name"].text, own);
    if (!by_name.contains(part["name"].text)) return {};
    for (auto [at, end] = by_name.equal_range(part["name"].text); at != end; ++at) names[at->second] = at->first;
  }
  return names;
}

}  // namespace

PartNames names_of_cuts(const Value& importer) {
  return names_of(importer, importer["animations"]["clipAnimations"], "74");
}

std::optional<std::set<std::string>> ids_in_picture(const std::string& meta) {
  constexpr const char* whole_texture = "2800000";
  constexpr const char* only_sprite = "21300000";
  const auto has = [&](std::string_view words) { return meta.find(words) != std::string::npos; };
  if (!has("TextureImporter:") || !has("spriteMode: ")) return std::nullopt;
  if (has("spriteMode: 0")) return std::set<std::string>{whole_texture};
  // It is not confirmed whether a plain texture keeps the sprites that its settings still describe.
  if (has("textureType: 0")) return std::nullopt;
  if (!has("spriteMode: 2")) return std::set<std::string>{whole_texture, only_sprite};
  const Value importer = parse_yaml(meta)["TextureImporter"];
  const Value& sprites = importer["spriteSheet"]["sprites"];
  std::set<std::string> ids;
  for (const auto& [id, name] : names_of(importer, sprites, "213")) ids.insert(id);
  if (ids.empty() && !sprites.items.empty()) return std::nullopt;
  ids.insert(whole_texture);
  return ids;
}

}  // namespace animaudit::unity
