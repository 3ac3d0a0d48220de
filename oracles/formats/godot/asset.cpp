// The animation in Godot's scenes and resources, and the import settings of its models.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "oracles/asset/plain_formats.hpp"
#include "oracles/formats/godot/resource_file.hpp"
#include "oracles/formats/godot/state_graph.hpp"
#include "oracles/formats/godot/tracks.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"
#include "oracles/model/engine/asset.hpp"

namespace animaudit::godot {
namespace {

bool is_animation_class(std::string_view type) { return type.starts_with("Animation") || type == "SpriteFrames"; }

/// Whether a property is only the editor's: a label, a snap, a place in a graph, or a note on where it came from.
bool is_editors(std::string_view key) {
  static const std::set<std::string_view> keys{
      "resource_name", "step", "graph_offset", "__meta__", "editor_description", "editor/display_folded"};
  const bool is_in_graph = key.starts_with("nodes/") || key.starts_with("states/");
  return keys.contains(key) || key.starts_with("metadata/_edit_") || (is_in_graph && key.ends_with("/position")) ||
         (key.starts_with("tracks/") && key.ends_with("/imported"));
}

/// The properties by which a sprite, or a node that only overrides another, says what plays.
bool says_what_plays(std::string_view key) {
  static const std::set<std::string_view> keys{"animation", "autoplay",    "playing",     "speed_scale",
                                               "root_node", "anim_player", "blend_times", "playback_speed"};
  return keys.contains(key) || key.starts_with("parameters/") || key.starts_with("libraries") ||
         key.starts_with("anims/") || key.starts_with("next/");
}

/// Follows the links from the nodes or the main resource, so that ids and unused resources play no part.
class Meaning {
 public:
  explicit Meaning(const ResourceFile& file) : file_(file) {}

  engine::Contents of_resources() && {
    if (file_.main() == nullptr && std::ranges::count(file_.sections, "node", &Section::tag) == 0)
      throw io::ReadError(io::Fault::unreadable, "is cut short: it has no main resource and no node");
    if (const Section* main = file_.main()) {
      const Json fields = json_of_resource(*main, "", 0);
      if (fields.is_object()) contents_.fields.add(contents_.add_part("the " + main->type()), fields);
    }
    for (const Section& section : file_.sections)
      if (section.tag == "node") add_node(section);
    return std::move(contents_);
  }

  /// The other sections say where the result is cached.
  engine::Contents of_import() && {
    const std::string place = contents_.add_part("the import");
    for (const Section& section : file_.sections)
      for (const Value& property : section.properties.items)
        if (section.tag == "params" || property.key == "importer" || property.key == "type")
          contents_.fields.add(member_place(place, property.key), json_of(property, "", 0));
    return std::move(contents_);
  }

 private:
  bool leads_to_animation(const Value& value) const {
    const Section* target = file_.find(value);
    return target != nullptr
               ? is_animation_class(target->type())
               : std::ranges::any_of(value.items, [&](const Value& item) { return leads_to_animation(item); });
  }

  void add_node(const Section& node) {
    const Value& parent = node.attributes["parent"];
    owner_ = text::quoted(parent.exists() ? path::join(parent.text, node.attributes["name"].text) : ".");
    const bool is_mixer = is_animation_class(node.type());
    const bool may_play = node.type().empty() || node.type().starts_with("AnimatedSprite");
    Json fields = Json::object();
    if (is_mixer) fields["type"] = node.type();
    for (const Value& property : node.properties.items)
      if (!is_editors(property.key) &&
          (is_mixer || (may_play && says_what_plays(property.key)) || leads_to_animation(property)))
        fields[property.key] = json_of(property, label_in(property.key, ""), 0);
    if (!fields.empty()) contents_.fields.add(contents_.add_part("node " + owner_), fields);
  }

  /// The name by which a game asks for what lies under `key`, such as "Moves/run".
  static std::string label_in(std::string_view key, const std::string& outer) {
    if (key == "libraries" || key == "_data") return outer;
    if (key.starts_with("libraries/") || key.starts_with("anims/")) key.remove_prefix(key.find('/') + 1);
    return outer.empty() ? std::string(key) : fmt::format("{}/{}", outer, key);
  }

  /// A clip is a part of its own, and its tracks go by what they drive.
  Json add_clip(const Section& clip, const std::string& label, std::size_t depth) {
    std::string name =
        (label.empty() ? "the clip" : "clip " + text::quoted(label)) + (owner_.empty() ? "" : " of " + owner_);
    const std::string place = contents_.add_part(name);
    // A script leaves out the library's name where it works on the library itself.
    for (const std::string& each : {label, label.substr(label.rfind('/') + 1)}) contents_.add_name("clip", each);
    std::set<const Value*> sampled;
    engine::Clip& played = contents_.clips.emplace_back(clip_of(clip, is_godot_3(file_), samples_, sampled));
    std::tie(played.part, played.name) = std::pair(name, label.empty() ? "clip" : label);
    for (const Value& property : clip.properties.items)
      if (!is_editors(property.key) && !is_of_track(property.key))
        contents_.fields.add(member_place(place, property.key), json_of(property, label, depth + 1));
    for (const Track& track : tracks_of(clip)) {
      Json fields = Json::object();
      for (const auto& [key, value] : track)
        if (!is_editors(value->key) && !sampled.contains(value))
          fields[std::string(key)] = json_of(*value, label, depth + 1);
      contents_.fields.add_bytes(fmt::format("{} the {} track {}", place, field_of(track, "type").text,
                                             text::quoted(text_of(field_of(track, "path")))),
                                 canonical_text(fields));
    }
    return name;
  }

  Json json_of_resource(const Section& resource, const std::string& label, std::size_t depth) {
    if (resource.tag == "ext_resource") return resource.attributes["path"].text;
    if (resource.type() == "Animation") return add_clip(resource, label, depth);
    if (auto graph = machines_.insert(&resource).second ? graph_of({}, resource) : std::nullopt)
      contents_.graphs.emplace_back(std::move(*graph)).name = owner_.empty() ? label : owner_ + " " + label;
    Json fields{{"type", resource.type()}};
    constexpr std::string_view states = "states/";
    for (const Value& property : resource.properties.items) {
      if (!is_editors(property.key)) fields[property.key] = json_of(property, label_in(property.key, label), depth + 1);
      if (property.key.starts_with(states))
        contents_.add_name("state", property.key.substr(states.size(), property.key.rfind('/') - states.size()));
    }
    return fields;
  }

  Json json_of(const Value& value, const std::string& label, std::size_t depth) {
    budget_.spend(value, depth);
    if (is_link(value)) {
      const Section* target = file_.find(value);
      if (target == nullptr)
        throw io::ReadError(io::Fault::unreadable, "links to a resource that it lacks", value.line);
      return json_of_resource(*target, label, depth + 1);
    }
    if (value.is_made_by("NodePath")) return text_of(value);
    if (value.kind != Value::Kind::list && value.kind != Value::Kind::map) return engine::scalar_of(value);
    // SpriteFrames lists its animations, and a game asks for them by name.
    const bool is_named = value.key == "animations" && !value.items.empty() && value.items.front()["name"].exists();
    Json all = value.kind == Value::Kind::map || is_named ? Json::object() : Json::array();
    for (const Value& item : value.items) {
      Json json = json_of(item, value.kind == Value::Kind::map ? label_in(item.key, label) : label, depth + 1);
      if (is_named) contents_.add_name("clip", item["name"].text);
      if (all.is_array())
        all.push_back(std::move(json));
      else
        all[is_named ? item["name"].text : item.key] = std::move(json);
    }
    for (const double number : value.numbers)
      all.push_back(std::isfinite(number) ? Json(number) : Json(fmt::format("{}", number)));
    return all;
  }

  const ResourceFile& file_;
  engine::Contents contents_;
  engine::Budget budget_;
  engine::SampleBudget samples_;
  std::string owner_;
  std::set<const Section*> machines_;  ///< the resources that were tried as state machines
};

std::unique_ptr<Asset> read_godot(const io::Source& source, const std::string& path, const LoadOptions& options) {
  const ResourceFile file = read_resource(io::read_file(source, path, options.limits), options.limits);
  return engine::make_asset(
      path::extension(path) == ".import" ? Meaning(file).of_import() : Meaning(file).of_resources(), source,
      format.kind, path, options);
}

/// A file that cannot be read may be one, and so gets a finding.
bool claims_godot(const io::Source& source, const std::string& path, bool /*is_named*/,
                  const LoadOptions& options) try {
  const std::string extension = path::extension(path);
  if (extension == ".import") return true;
  if (extension == ".res" || extension == ".anim") {
    const auto header = binary_header(source, path);
    return header && is_animation_class(header->type);
  }
  if (source.stat(path).size == 0) return false;
  const std::string text = unicode::decode_text(io::read_file(source, path, options.limits));
  constexpr auto signs = std::to_array<std::string_view>(
      {" type=\"Animat", " type=\"SpriteFrames\"", "\nlibraries", "\nanims/", "\nautoplay = \"", "\nparameters/"});
  return std::ranges::any_of(signs, [&](std::string_view sign) { return text.find(sign) != std::string::npos; });
} catch (const io::ReadError&) {
  return true;
}

}  // namespace

const Format format{.kind = "godot",
                    .read = read_godot,
                    .missing_views = engine::missing_views,
                    .restore = engine::restore,
                    .shared = SharedEndings{{".tscn", ".escn", ".tres", ".res", ".anim", ".glb.import", ".gltf.import",
                                             ".fbx.import", ".dae.import", ".blend.import", ".escn.import"},
                                            claims_godot}};

}  // namespace animaudit::godot
