#include "oracles/project/godot/track_targets.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <utility>

#include "oracles/formats/godot/tracks.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"
#include "oracles/project/godot/classes.hpp"
#include "oracles/project/godot/playables.hpp"
#include "oracles/project/godot/retargeting.hpp"

namespace animaudit::godot {
namespace {

using engine::Reference;

/// Whether the node's script may have members that were not read.
bool has_unread_code(const SceneNode& node) {
  const auto is_unread = [](const engine::Script* each) { return !each->file.unread.empty(); };
  return node.has_unread_script || (node.script != nullptr && std::ranges::any_of(node.script->lineage(), is_unread));
}

class TrackCheck {
 public:
  TrackCheck(Files& files, engine::Tally& tally) : files_(files), tally_(tally) {}

  void run(const Reference& path, const std::string& type, Held keys, const SceneNode& root) {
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
    const SceneNode& node = *destination.node;
    if (type == "audio" && class_named(files_.is_godot_3(), node.type) != nullptr &&
        !node.type.starts_with("AudioStreamPlayer")) {
      tally_.broken({path, fmt::format("a track plays sound on the {} {}", node.type, text::quoted(node.name)), true});
    } else if (property.find('/', property.find(':')) != std::string::npos) {
      tally_.unknown(path, "a resource makes that property from its content, as a shader does");
    } else if (!property.empty() && (type == "value" || type == "bezier")) {
      check_property(path, property.substr(0, property.find(':')), node);
    } else {
      tally_.sound(path);
    }
    const std::vector<Value>& values = (*keys.value)[type == "animation" ? "clips" : "values"].items;
    if (type == "method") {
      for (const Value& key : values)
        check_method(Held{keys.file, &key["method"]}.reference(), key["args"].items.size(), node);
    } else if (property == "frame" && node.type.starts_with("Sprite")) {
      check_frames(keys.file, values, node);
    } else if ((type == "animation" && is_player(node)) || (property == "animation" && is_sprite(node))) {
      const Clips clips(files_, node);
      for (const Value& key : values) clips.check(Held{keys.file, &key}.reference(), "a track plays", tally_);
    }
  }

 private:
  /// A retargeted skeleton has the names of its profile, and keeps those of the bones that are not mapped.
  std::vector<std::string> bones_of(const std::string& path) {
    const auto& model = files_.model(path);
    const auto map = files_.bone_map(path);
    std::vector<std::string> bones;
    if (!model || !map) return bones;
    std::ranges::transform(model->nodes, std::back_inserter(bones), as_bone);
    for (const auto& [profile_bone, own] : *map) std::erase(bones, own);
    for (const auto& [profile_bone, own] : *map) bones.push_back(profile_bone);
    return bones;
  }

  void check_bone(const Reference& path, const std::string& bone, const Destination& skeleton) {
    std::vector<std::string> bones;
    if (const std::string& model = skeleton.reached->imported_from; !model.empty()) {
      bones = bones_of(model);
    } else if (skeleton.node != nullptr) {
      for (const auto& [key, held] : skeleton.node->properties)
        if (key.starts_with("bones/") && key.ends_with("/name")) bones.push_back(held.value->text);
    }
    if (std::ranges::count(bones, bone) > 0) return tally_.sound(path);
    // The import numbers a bone that has the name of another node.
    static const RE2 number(R"(_?\d+$)");
    std::string unnumbered = bone;
    RE2::Replace(&unnumbered, number, "");
    if (bones.empty() || std::ranges::count(bones, unnumbered) > 0)
      return tally_.unknown(path, "its skeleton's bones are not known");
    tally_.broken({path,
                   fmt::format("a track animates the bone {}, which the skeleton lacks{}", text::quoted(bone),
                               text::suggestion(bone, bones)),
                   true});
  }

  /// A property with a slash is made by the node from its content, as `parameters/` and `blend_shapes/` are.
  void check_property(const Reference& path, const std::string& property, const SceneNode& node) {
    const NodeClass* type = class_named(files_.is_godot_3(), node.type);
    // A scene keeps the properties of a node whose class was changed, so they count only where more is not known.
    const bool is_all_known =
        type != nullptr && node.script == nullptr && !node.has_unread_script && property.find('/') == std::string::npos;
    if ((node.properties.contains(property) && !is_all_known) ||
        (node.script != nullptr && node.script->member(property) != nullptr) ||
        (type != nullptr && std::ranges::count(type->properties, property.substr(0, property.find('/'))) > 0))
      return tally_.sound(path);
    if (property.find('/') != std::string::npos)
      return tally_.unknown(path, "its node makes that property from its content");
    if (type == nullptr) return tally_.unknown(path, "the class of its node is not known");
    if (has_unread_code(node) ||
        (node.script != nullptr && (node.script->mentions("func _set(") || node.script->mentions(" _Set("))))
      return tally_.unknown(path, "the node's script was not read, or makes properties of its own");
    tally_.broken({path,
                   fmt::format("a track animates {}, which is no property of the {} {}{}", text::quoted(property),
                               node.type, text::quoted(node.name), text::suggestion(property, type->properties)),
                   true});
  }

  /// A sprite's sheet may be cut anew by a track or a script, and then nothing is said.
  void check_frames(const ProjectFile* file, const std::vector<Value>& keys, const SceneNode& sprite) {
    const auto count = [&](const char* key) {
      return sprite[key].value != nullptr ? io::parse_number(sprite[key].value->text).value_or(1) : 1;
    };
    const double frames = count("hframes") * count("vframes");
    const auto past =
        std::ranges::find_if(keys, [&](const Value& key) { return io::parse_number(key.text).value_or(0) >= frames; });
    if (past == keys.end() || !files_.scripts.mentioning({"hframes", "vframes", "Hframes", "Vframes"}).empty()) return;
    for (const Section& section : file->content.sections)
      for (const Track& track : tracks_of(section))
        if (text_of(field_of(track, "path")).ends_with("frames")) return;
    tally_.broken({Held{file, &*past}.reference(),
                   fmt::format("a track shows frame {}, and the sheet of {} has {}", past->text,
                               text::quoted(sprite.name), frames),
                   true});
  }

  void check_method(const Reference& method, std::size_t arguments, const SceneNode& node) {
    if (const engine::Node* own = node.script != nullptr ? node.script->member(method.name) : nullptr;
        own != nullptr && own->is_function() && own->file->members.count(method.name) <= 1) {
      const auto is_needed = [](const engine::Node* each) { return each->source.find('=') == std::string_view::npos; };
      if (std::cmp_less(arguments, std::ranges::count_if(own->items, is_needed)) || arguments > own->items.size())
        return tally_.broken(
            {method,
             fmt::format("a track calls {} with {}, and it has {}", text::quoted(method.name),
                         text::count_of(arguments, "argument"), text::count_of(own->items.size(), "parameter")),
             true});
    }
    static const RE2 accessor("(set|get|is|has)_.*");
    const NodeClass* type = class_named(files_.is_godot_3(), node.type.empty() ? "Node" : node.type);
    const bool sets_property = type != nullptr && method.name.starts_with("set_") &&
                               std::ranges::count(type->properties, method.name.substr(4)) > 0;
    const engine::Node* member = node.script != nullptr ? node.script->member(method.name) : nullptr;
    if (sets_property || (type != nullptr && std::ranges::count(type->methods, method.name) > 0) ||
        (member != nullptr && member->is_function()))
      return tally_.sound(method);
    if (has_unread_code(node)) return tally_.unknown(method, "the node's script was not read");
    if (type == nullptr || (node.type.empty() && node.script == nullptr) || RE2::FullMatch(method.name, accessor))
      return tally_.unknown(method, "it may be a method of the engine's");
    tally_.broken(
        {method,
         fmt::format("a track calls {}, which no script of {} has", text::quoted(method.name), text::quoted(node.name)),
         true});
  }

  Files& files_;
  engine::Tally& tally_;
};

}  // namespace

void check_tracks(Files& files, Resource clip, const SceneNode* root, engine::Tally& tally) {
  for (const Track& track : tracks_of(*clip.section)) {
    if (!track.contains("path") || field_of(track, "enabled").text == "false") continue;
    const Reference path = Held{clip.file, track.at("path")}.reference();
    files.require_files({clip.file, &field_of(track, "keys")});
    if (root == nullptr) {
      tally.unknown(path, "its player's root is not in the scene");
    } else {
      TrackCheck(files, tally).run(path, field_of(track, "type").text, {clip.file, &field_of(track, "keys")}, *root);
    }
  }
}

}  // namespace animaudit::godot
