// Follows what the players, sprites and trees of a Godot project's scenes refer to.

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "oracles/io/errors.hpp"
#include "oracles/io/text.hpp"
#include "oracles/project/engine/engine.hpp"
#include "oracles/project/godot/playables.hpp"
#include "oracles/project/godot/player_calls.hpp"

namespace animaudit::godot {
namespace {

using engine::Reference;

/// We have no list of each class's methods, so one that is named as the engine's are is not judged.
bool may_be_built_in(const std::string& method) {
  static const RE2 names(
      "(set|get|add|remove|apply|move|look|rotate|translate|emit|call|play|global|propagate|request|reset|make|"
      "clear|force|grab|release|popup|update|notify|seek|stop|start|pause|hide|show|free|restart|raise|advance)(_.*)?");
  return RE2::FullMatch(method, names);
}

/// The import replaces the signs that a path uses.
std::string as_bone(std::string name) {
  std::ranges::replace_if(name, [](char c) { return c == ':' || c == '/'; }, '_');
  return name;
}

class SceneCheck {
 public:
  SceneCheck(Files& files, engine::Tally& tally) : files_(files), tally_(tally) {}

  void run(const SceneNode& node) {
    if (!is_player(node) && !is_sprite(node) && !is_tree(node)) return;
    const Clips clips(files_, node);
    for (const auto& [key, held] : node.properties) {
      const bool names_clip = key == "autoplay" || key.starts_with("next/") || (key == "animation" && is_sprite(node));
      if (names_clip && !text_of(*held.value).empty()) clips.check(held.reference(), key + " names", tally_);
    }
    if (is_tree(node)) check_tree(node, clips);
    // A tree with a player plays from that player's root.
    if (is_sprite(node) || (is_tree(node) && node.properties.contains("anim_player"))) return;
    const Held root_path = node["root_node"];
    const Destination root = follow_path(node, root_path.value != nullptr ? text_of(*root_path.value) : "..");
    for (const auto& [name, clip] : clips.all)
      if (clip.section != nullptr) check_tracks(clip, root.node);
  }

 private:
  void check_tree(const SceneNode& tree, const Clips& clips) {
    if (const Held player = tree["anim_player"]; player.value != nullptr) {
      const Reference path = player.reference();
      follow_path(tree, path.name).is_absent
          ? tally_.broken({path, fmt::format("the player of {} is {}, which is not there", text::quoted(tree.name),
                                             text::quoted(path.name))},
                          tree.origin)
          : tally_.sound(path, tree.origin);
    }
    std::set<const Section*> seen;
    for (std::vector pending{files_.resource(tree["tree_root"])}; !pending.empty();) {
      const Resource part = pending.back();
      pending.pop_back();
      if (part.section == nullptr || !seen.insert(part.section).second) continue;
      if (const Held clip = part["animation"];
          part.section->type() == "AnimationNodeAnimation" && !text_of(*clip.value).empty())
        clips.check(clip.reference(), "a tree plays", tally_);
      const std::map<std::string, Resource> inner_parts = parts_of(files_, part);
      for (const auto& [name, inner] : inner_parts) pending.push_back(inner);
      if (const Reference start = part["start_node"].reference(); !start.name.empty())
        inner_parts.contains(start.name)
            ? tally_.sound(start)
            : tally_.broken(
                  {start, fmt::format("a state machine starts in {}, which it lacks", text::quoted(start.name))});
    }
  }

  void check_tracks(Resource clip, const SceneNode* root) {
    constexpr std::string_view ending = "path";
    for (const Value& property : clip.section->properties.items) {
      if (!property.key.starts_with("tracks/") || !property.key.ends_with(ending)) continue;
      const Reference path = Held{clip.file, &property}.reference();
      const std::string track = property.key.substr(0, property.key.size() - ending.size());
      if (clip[track + "enabled"].value->text == "false") continue;
      if (root == nullptr)
        tally_.unknown(path, "its player's root is not in the scene");
      else
        check_track(path, clip[track + "type"].value->text, {clip.file, clip[track + "keys"].value}, *root);
    }
  }

  void check_track(const Reference& path, const std::string& type, Held keys, const SceneNode& root) {
    const std::size_t colon = std::min(path.name.find(':'), path.name.size());
    const std::string_view node_path = std::string_view(path.name).substr(0, colon);
    const std::string property = path.name.substr(std::min(colon + 1, path.name.size()));
    const Destination destination = follow_path(root, node_path);
    if (destination.is_absent)
      return tally_.broken(
          {path,
           fmt::format("a track animates {}, which is not under {}", text::quoted(node_path), text::quoted(root.name)),
           true});
    if (!property.empty() && (type.ends_with("_3d") || type == "transform"))
      return check_bone(path, property, destination);
    if (destination.node == nullptr) return tally_.unknown(path, "it leads into a model, or out of the scene");
    tally_.sound(path);
    const SceneNode& node = *destination.node;
    const std::vector<Value>& values = (*keys.value)[type == "animation" ? "clips" : "values"].items;
    if (type == "method") {
      for (const Value& key : values) check_method(Held{keys.file, &key["method"]}.reference(), node);
    } else if ((type == "animation" && is_player(node)) || (property == "animation" && is_sprite(node))) {
      const Clips clips(files_, node);
      for (const Value& key : values) clips.check(Held{keys.file, &key}.reference(), "a track plays", tally_);
    }
  }

  void check_bone(const Reference& path, const std::string& bone, const Destination& skeleton) {
    std::vector<std::string> bones;
    if (const std::string& model = skeleton.reached->imported_from; !model.empty()) {
      if (files_.model(model) && files_.import_of(model).find("retarget/bone_map\": Resource") == std::string::npos &&
          files_.import_of(model).find("retarget/bone_map\": Object") == std::string::npos)
        std::ranges::transform(files_.model(model)->nodes, std::back_inserter(bones), as_bone);
    } else if (skeleton.node != nullptr) {
      for (const auto& [key, held] : skeleton.node->properties)
        if (key.starts_with("bones/") && key.ends_with("/name")) bones.push_back(held.value->text);
    }
    if (std::ranges::count(bones, bone) > 0) return tally_.sound(path);
    // The import numbers a bone that has the name of another node.
    const auto is_numbered = [&](const std::string& each) {
      return bone.starts_with(each + "_") || (bone.starts_with(each) && text::is_digit(bone.back()));
    };
    if (bones.empty() || std::ranges::any_of(bones, is_numbered))
      return tally_.unknown(path, "its skeleton's bones are not known");
    tally_.broken({path,
                   fmt::format("a track animates the bone {}, which the skeleton lacks{}", text::quoted(bone),
                               text::suggestion(bone, bones)),
                   true});
  }

  void check_method(const Reference& method, const SceneNode& node) {
    static const std::set<std::string> of_every_node{"queue_free", "free", "emit_signal", "set_process",
                                                     "set_physics_process"};
    if (of_every_node.contains(method.name) || (node.script != nullptr && node.script->member(method.name) != nullptr))
      return tally_.sound(method);
    const auto is_unread = [](const engine::Script* each) { return !each->file.unread.empty(); };
    if (node.has_unread_script || (node.script != nullptr && std::ranges::any_of(node.script->lineage(), is_unread)))
      return tally_.unknown(method, "the node's script was not read");
    if (may_be_built_in(method.name)) return tally_.unknown(method, "it may be a method of the engine's");
    tally_.broken(
        {method,
         fmt::format("a track calls {}, which no script of {} has", text::quoted(method.name), text::quoted(node.name)),
         true});
  }

  Files& files_;
  engine::Tally& tally_;
};

void follow_scenes(const engine::Game& game, engine::Tally& tally) {
  Files files(game, tally);
  PlayerCalls calls(files, tally);
  for (const std::string& path : files.scenes) {
    try {
      const ProjectFile* scene = files.at(path);
      if (scene == nullptr) continue;
      for (const SceneNode& node : expand_scene(files, *scene)) {
        SceneCheck(files, tally).run(node);
        calls.follow(node);
      }
    } catch (const io::ReadError& error) {
      tally.unknown({path}, std::string("the scene ") + error.what());
    }
  }
  calls.count_the_rest();
}

}  // namespace
}  // namespace animaudit::godot

const animaudit::engine::Engine animaudit::engine::godot_engine{"godot", "project.godot", godot::follow_scenes};
