#include "oracles/project/godot/scene_tree.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "oracles/io/errors.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/project/tree.hpp"

namespace animaudit::godot {
namespace {

SceneNode* child_named(const SceneNode& node, std::string_view name) {
  const auto found = std::ranges::find(node.children, name, &SceneNode::name);
  return found != node.children.end() ? *found : nullptr;
}

const SceneNode* unique_under(const SceneNode& node, const SceneNode* owner, std::string_view name) {
  for (const SceneNode* child : node.children) {
    if (child->name == name && child->owner == owner && child->properties.contains("unique_name_in_owner"))
      return child;
    if (const SceneNode* found = unique_under(*child, owner, name)) return found;
  }
  return nullptr;
}

class Expansion {
 public:
  explicit Expansion(Files& files) : files_(files) {}

  std::deque<SceneNode> run(const ProjectFile& scene) && {
    apply(scene, nodes_.emplace_back(), 0);
    return std::move(nodes_);
  }

 private:
  SceneNode& child_of(SceneNode& parent, std::string_view name, SceneNode& owner) {
    constexpr std::size_t most_nodes = 200'000;
    if (SceneNode* child = child_named(parent, name)) return *child;
    if (nodes_.size() >= most_nodes)
      throw io::ReadError(io::Fault::limit, fmt::format("has more than {} nodes with its instances", most_nodes));
    std::size_t depth = 0;
    for (const SceneNode* above = &parent; above != nullptr; above = above->parent) engine::limit_depth(++depth, 0);
    SceneNode& child = nodes_.emplace_back(SceneNode{
        .name = std::string(name), .parent = &parent, .owner = &owner, .imported_from = parent.imported_from});
    parent.children.push_back(&child);
    return child;
  }

  /// Null for the override of a node that its base no longer has, which Godot drops.
  SceneNode* node_of(const Section& section, SceneNode& root) {
    const Value& parent_path = section.attributes["parent"];
    if (!parent_path.exists()) return &root;
    SceneNode* parent = &root;
    for (const std::string_view name : text::split(parent_path.text, '/')) {
      if (name == "." || name.empty()) continue;
      if (parent->imported_from.empty() && child_named(*parent, name) == nullptr) return nullptr;
      parent = &child_of(*parent, name, root);
    }
    const std::string& name = section.attributes["name"].text;
    const bool is_new = !section.type().empty() || section.attributes["instance"].exists() ||
                        section.attributes["instance_placeholder"].exists();
    if (!is_new && parent->imported_from.empty()) return child_named(*parent, name);
    SceneNode& node = child_of(*parent, name, root);
    if (is_new) node.imported_from = section.attributes["instance_placeholder"].text;
    return &node;
  }

  void apply(const ProjectFile& scene, SceneNode& root, std::size_t depth) {
    constexpr std::size_t deepest_instance = 32;
    if (depth > deepest_instance) throw io::ReadError(io::Fault::limit, "is an instance of itself");
    for (const Section& section : scene.content.sections) {
      SceneNode* node = section.tag == "node" ? node_of(section, root) : nullptr;
      if (node == nullptr) continue;
      if (const Value& instance = section.attributes["instance"]; instance.exists()) {
        const std::string path = files_.path_of({&scene, &instance});
        const ProjectFile* base = is_text_scene(path) ? files_.at(path) : nullptr;
        if (base != nullptr) apply(*base, *node, depth + 1);
        if (base == nullptr) node->imported_from = path.empty() ? scene.path : path;
      }
      if (node->parent == nullptr) node->name = section.attributes["name"].text;
      if (!section.type().empty()) node->type = section.type();
      if (node->origin.empty()) node->origin = fmt::format("{}:{}", scene.path, section.attributes.line);
      for (const Value& property : section.properties.items) node->properties[property.key] = {&scene, &property};
      if (const Value& script = section.properties["script"]; script.exists()) {
        node->script = files_.script(files_.path_of({&scene, &script}));
        node->has_unread_script = node->script == nullptr && is_link(script);
      }
    }
  }

  Files& files_;
  std::deque<SceneNode> nodes_;
};

}  // namespace

bool is_text_scene(const std::string& path) {
  return path::extension(path) == ".tscn" || path::extension(path) == ".escn";
}

Files::Files(const engine::Game& game, engine::Tally& tally)
    : scripts(game.source,
              [this](const engine::Script& script) {
                const auto named = by_name_.find(script.base_name);
                return named != by_name_.end() ? named->second : resolved(script.base_name, script.file.path);
              }),
      game_(game),
      tally_(tally) {}

void Files::index_project() {
  is_indexed_ = true;
  static const RE2 old_settings(R"((?m)^config_version=[34]\b)");
  is_godot_3_ = RE2::PartialMatch(io::text_if_any(game_.source, path::join(game_.root, "project.godot")), old_settings);
  project::Tree{game_.source}.walk(game_.root, [&](const std::string& path, const io::Entry& entry) {
    if (entry.type == io::EntryType::file) index(path);
    return entry.type == io::EntryType::folder && !project::has_entry(game_.source, path, "project.godot") &&
           !project::has_entry(game_.source, path, ".gdignore");
  });
}

std::vector<std::pair<std::string, std::string>> Files::links_between_files() {
  static const RE2 link(R"re((?m)^\[ext_resource [^\n]*?\bpath="([^"]+)")re", RE2::Latin1);
  std::vector<std::pair<std::string, std::string>> links;
  for (const auto* group : {&scenes, &resources}) {
    for (const std::string& user : *group) {
      // A text is searched, since parsing every scene takes much longer.
      const ProjectFile* binary = user.ends_with(".res") ? at(user) : nullptr;
      const std::string text = binary == nullptr ? io::text_if_any(game_.source, user) : "";
      std::string used;
      for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, link, &used);)
        links.emplace_back(user, resolved(used, user));
      for (std::size_t at = 0; binary != nullptr && at < binary->content.sections.size(); ++at)
        if (const Section& section = binary->content.sections[at]; section.tag == "ext_resource")
          links.emplace_back(user, resolved(section.attributes["path"].text, user));
    }
  }
  static const RE2 saved(R"re("save_to_file/(?:fallback_)?path": "(res://[^"]+)")re", RE2::Latin1);
  for (const std::string& model : model_paths) {
    std::string clip;
    for (re2::StringPiece rest(import_of(model)); RE2::FindAndConsume(&rest, saved, &clip);)
      links.emplace_back(model, resolved(clip, model));
  }
  return links;
}

void Files::index(const std::string& path) try {
  constexpr std::size_t head_size = 256;
  static const RE2 class_name(R"((?m)^(?:@\w+(?:\([^)]*\))?\s+|extends\s+\S+\s+)*class_name\s+(\w+))");
  static const RE2 own_uid(R"re(\A(?:\[(?:gd_|remap\])[^\[]*?uid=")?(uid://\w+))re", RE2::Latin1);
  const io::Source& source = game_.source;
  const std::string extension = path::extension(path);
  std::string name;
  if (is_text_scene(path)) scenes.push_back(path);
  if (extension == ".tres") resources.push_back(path);
  if (extension == ".glb" || extension == ".gltf" || extension == ".fbx") model_paths.push_back(path);
  if (extension == ".gd" || extension == ".cs") scripts.add(script_paths.emplace_back(path));
  if (extension == ".cs") by_name_[std::string(path::stem(path))] = path;
  if (extension == ".gd" && RE2::PartialMatch(scripts.add(path), class_name, &name)) by_name_[name] = path;
  const bool is_beside = extension == ".uid" || extension == ".import";
  if ((is_beside || is_text_scene(path) || extension == ".tres") &&
      RE2::PartialMatch(io::peek_text(source, path, head_size), own_uid, &name))
    by_name_[name] = is_beside ? path.substr(0, path.rfind('.')) : path;
  const auto header = extension == ".res" || extension == ".anim" ? binary_header(source, path) : std::nullopt;
  if (header && !header->uid.empty()) by_name_[header->uid] = path;
  if (header && header->type.starts_with("Animation") && header->type != "Animation") resources.push_back(path);
} catch (const io::ReadError& error) {
  tally_.unknown({path}, std::string("the file ") + error.what());
}

std::string Files::resolved(const std::string& written, const std::string& from) const {
  constexpr std::string_view root = "res://";
  const std::string path = written.starts_with(root) ? path::join(game_.root, written.substr(root.size()))
                                                     : path::join(path::parent(from), written);
  return path::is_within(path, game_.root) ? path : "";
}

const ProjectFile* Files::at(const std::string& path) {
  const auto [entry, is_new] = files_.try_emplace(path);
  try {
    if (is_new && !path.empty())
      entry->second =
          std::make_unique<ProjectFile>(ProjectFile{path, read_resource(io::read_file(game_.source, path), {})});
  } catch (const io::ReadError& error) {
    tally_.unknown({path, error.line}, std::string("the file ") + error.what());
  }
  return entry->second.get();
}

std::string Files::path_of(Held link) const {
  const Section* target = link.value != nullptr ? link.file->content.find(*link.value) : nullptr;
  if (target == nullptr || target->tag != "ext_resource") return "";
  std::string path = resolved(target->attributes["path"].text, link.file->path);
  // A copied file shares its original's uid until the editor has seen it, so the uid counts only for a file that moved.
  const auto moved = by_name_.find(target->attributes["uid"].text);
  const bool is_there = game_.source.stat(path).type == io::EntryType::file;
  return !is_there && moved != by_name_.end() ? moved->second : path;
}

Resource Files::resource(Held link) {
  const Section* target = link.value != nullptr ? link.file->content.find(*link.value) : nullptr;
  if (target == nullptr || target->tag != "ext_resource") return {link.file, target};
  const std::string path = path_of(link);
  const engine::Reference reference{link.file->path, target->attributes.line, target->attributes["path"].text};
  if (game_.source.stat(path).type == io::EntryType::missing) {
    tally_.broken({reference, fmt::format("the {} {} is gone", target->type(), reference.name)});
    return {};
  }
  tally_.sound(reference);
  static const std::set<std::string> endings{".tres", ".res", ".anim"};
  const ProjectFile* file = endings.contains(path::extension(path)) ? at(path) : nullptr;
  return {file, file != nullptr ? file->content.main() : nullptr};
}

void Files::require_files(Held held) {
  if (held.value == nullptr) return;
  const Section* target = is_link(*held.value) ? held.file->content.find(*held.value) : nullptr;
  if (target == nullptr) {
    for (const Value& item : held.value->items) require_files({held.file, &item});
    return;
  }
  // An AtlasTexture is a part of another texture.
  if (target->type() == "AtlasTexture" && held.value->key != "atlas")
    require_files({held.file, &target->properties["atlas"]});
  if (target->tag != "ext_resource") return;
  const std::string path = path_of(held);
  const engine::Reference reference{held.file->path, target->attributes.line, target->attributes["path"].text};
  if (game_.source.stat(path).type != io::EntryType::missing) return tally_.sound(reference);
  if (!import_of(path).empty()) return tally_.unknown(reference, "only its import settings are here");
  // It is mild, since many teams keep art or add-ons outside the repository.
  tally_.broken({reference, fmt::format("the {} {} is gone", target->type(), reference.name), true});
}

const std::optional<engine::Model>& Files::model(const std::string& path) {
  const auto [entry, is_new] = models_.try_emplace(path);
  if (is_new) entry->second = game_.model_at(path);
  return entry->second;
}

const std::string& Files::import_of(const std::string& model) {
  const auto [entry, is_new] = imports_.try_emplace(model);
  if (is_new) entry->second = io::text_if_any(game_.source, model + ".import");
  return entry->second;
}

std::optional<std::map<std::string, std::string>> Files::bone_map(const std::string& model) {
  static const RE2 kind(R"re("retarget/bone_map": (Object|Resource)\((?:"uid://\w+", *)?(?:"([^"]*)")?)re");
  static const RE2 pair(R"re(bone_map/(\w+)"?\s*[:=]\s*&?"([^"]*)")re");
  const auto [entry, is_new] = bone_maps_.try_emplace(model);
  if (!is_new) return entry->second;
  std::map<std::string, std::string> map;
  std::string made_by;
  std::string file;
  if (!RE2::PartialMatch(import_of(model), kind, &made_by, &file)) return entry->second = map;
  const std::string text =
      made_by == "Object"
          ? import_of(model)
          : io::text_if_any(game_.source, by_name_.contains(file) ? by_name_.at(file) : resolved(file, model));
  std::string profile_bone;
  std::string own;
  for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, pair, &profile_bone, &own);) map[profile_bone] = own;
  if (!map.empty() && import_of(model).find("rename_bones\": false") == std::string::npos)
    entry->second = std::move(map);
  return entry->second;
}

Held SceneNode::operator[](std::string_view key) const {
  const auto found = properties.find(key);
  return found != properties.end() ? found->second : Held{};
}

Destination follow_path(const SceneNode& from, std::string_view path) {
  if (path.starts_with('/')) return {.reached = &from, .rest = path};
  const SceneNode* node = &from;
  for (std::string_view rest = path; !rest.empty();) {
    const std::string_view name = rest.substr(0, rest.find('/'));
    const SceneNode* next = name.empty() || name == "." ? node : name == ".." ? node->parent : child_named(*node, name);
    if (name.starts_with('%')) {
      next = unique_under(*node, node, name.substr(1));
      if (next == nullptr && node->owner != nullptr) next = unique_under(*node->owner, node->owner, name.substr(1));
    }
    // A model's import may give a node its unique name.
    if (next == nullptr)
      return {nullptr, node, rest, name != ".." && !name.starts_with('%') && node->imported_from.empty()};
    node = next;
    rest.remove_prefix(std::min(rest.size(), name.size() + 1));
  }
  return {node, node};
}

std::deque<SceneNode> expand_scene(Files& files, const ProjectFile& scene) { return Expansion(files).run(scene); }

}  // namespace animaudit::godot
