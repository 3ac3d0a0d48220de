#include "oracles/project/godot/playables.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "oracles/formats/godot/import.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::godot {
namespace {

bool may_add_clips(const SceneNode* node) {
  if (node == nullptr || node->script == nullptr) return node != nullptr && node->has_unread_script;
  return std::ranges::any_of(std::array{"add_animation", "AddAnimation", "rename_animation", "RenameAnimation",
                                        "frames =", "Frames =", "_frames("},
                             [&](const char* word) { return node->script->mentions(word); });
}

}  // namespace

bool is_player(const SceneNode& node) {
  return node.type == "AnimationPlayer" || (node.type.empty() && node.name == "AnimationPlayer");
}
bool is_sprite(const SceneNode& node) { return node.type.starts_with("AnimatedSprite"); }
bool is_tree(const SceneNode& node) { return node.type == "AnimationTree"; }

Resource frames_of(Files& files, const SceneNode& sprite) {
  return files.resource(sprite[sprite.properties.contains("frames") ? "frames" : "sprite_frames"]);
}

Clips::Clips(Files& files, const SceneNode& node) : files_(files), node_(&node) {
  if (const Held player = node["anim_player"]; player.value != nullptr && !text_of(*player.value).empty()) {
    const Destination destination = follow_path(node, text_of(*player.value));
    if (destination.node == nullptr) {
      const std::string& model = destination.reached->imported_from;
      if (destination.rest == "AnimationPlayer" && !model.empty())
        add_imported(model);
      else
        doubt = "the tree's player is not in the scene";
      return;
    }
    node_ = destination.node;
  }
  is_sprite(*node_) ? add_frames(*node_) : add_libraries(*node_);
  if (std::ranges::any_of(std::array<const SceneNode*, 4>{node_, node_->owner, node_->parent, node.owner},
                          may_add_clips))
    doubt = "a script may add clips";
}

void Clips::add_libraries(const SceneNode& node) {
  constexpr std::string_view library = "libraries/";
  constexpr std::string_view old_clip = "anims/";
  for (const auto& [key, held] : node.properties) {
    if (key.starts_with(old_clip) && is_link(*held.value)) all[key.substr(old_clip.size())] = files_.resource(held);
    if (key.starts_with(library)) add_library(key.substr(library.size()), held);
    if (key != "libraries") continue;
    for (const Value& entry : held.value->items) add_library(entry.key, {held.file, &entry});
  }
  const bool replaces_own = node.properties.contains("libraries") || node.properties.contains(library);
  if (node.type.empty() && !replaces_own) add_imported(node.imported_from);
}

void Clips::add_library(std::string_view name, Held link) {
  const Resource library = files_.resource(link);
  if (const std::string model = files_.path_of(link); library.section == nullptr && files_.model(model))
    return add_imported(model, name.empty() ? "" : fmt::format("{}/", name));
  if (library.section == nullptr) {
    doubt = "one of its libraries was not read";
    return;
  }
  for (const Value& entry : library["_data"].value->items)
    all[name.empty() ? entry.key : fmt::format("{}/{}", name, entry.key)] = files_.resource({library.file, &entry});
}

void Clips::add_frames(const SceneNode& node) {
  const Resource frames = frames_of(files_, node);
  if (frames.section == nullptr) {
    doubt = "its frames were not read";
    return;
  }
  const Value& listed = *frames["animations"].value;
  if (!listed.exists()) all["default"] = {};
  for (const Value& animation : listed.items) all[animation["name"].text] = {};
}

void Clips::add_imported(const std::string& model, const std::string& library) {
  static const RE2 changes_names(
      R"(slice_\d+/name": "[^"]|clips/amount=[1-9]|(import_script/path|custom_script)="[^"])");
  const auto& imported = files_.model(model);
  const std::string& settings = files_.import_of(model);
  if (!imported || RE2::PartialMatch(settings, changes_names))
    doubt = "its clips are made by an import that was not followed";
  if (!imported || settings.find("animation/import=false") != std::string::npos) return;
  for (const std::string& clip : imported->clips) {
    all.try_emplace(library + clip);
    imported_.insert(library + as_imported(clip));
    if (clip.empty()) doubt = "its model has a clip without a name";
  }
  imported_.insert(library + "RESET");
}

void Clips::check(const engine::Reference& name, const std::string& asking, engine::Tally& tally,
                  bool is_doubtful) const {
  if (name.name.empty() || name.name == "[stop]") return;
  // The import changes the signs in a clip's name, and leaves its library's name as it is.
  const std::size_t clip_start = name.name.find('/') + 1;
  const std::string in_library = name.name.substr(0, clip_start) + as_imported(name.name.substr(clip_start));
  if (all.contains(name.name) || imported_.contains(as_imported(name.name)) || imported_.contains(in_library))
    return tally.sound(name, node_->origin);
  if (!doubt.empty()) return tally.unknown(name, doubt, node_->origin);
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const auto& [each, clip] : all) names.push_back(each);
  tally.broken(
      {name,
       fmt::format("{} the clip {}, which {} in {} lacks{}", asking, text::quoted(name.name), text::quoted(node_->name),
                   path::file_name(node_->origin.substr(0, node_->origin.rfind(':'))),
                   text::suggestion(name.name, names)),
       is_doubtful},
      node_->origin);
}

std::map<std::string, Resource> parts_of(Files& files, Resource tree_node) {
  static const RE2 part(R"((?:nodes/|states/|blend_point_)(.+)/node)");
  std::map<std::string, Resource> parts;
  std::string name;
  for (const Value& property : tree_node.section->properties.items)
    if (RE2::FullMatch(property.key, part, &name)) parts[name] = files.resource({tree_node.file, &property});
  return parts;
}

}  // namespace animaudit::godot
