#pragma once

// A Godot scene as the game has it, with its instances and what it inherits.

#include <deque>
#include <memory>

#include "oracles/formats/godot/resource_file.hpp"
#include "oracles/project/engine/references.hpp"
#include "oracles/project/engine/script.hpp"

namespace animaudit::godot {

struct ProjectFile {
  std::string path;
  ResourceFile content;
};

/// A value, with the file that its links lead into.
struct Held {
  const ProjectFile* file = nullptr;
  const Value* value = nullptr;

  engine::Reference reference() const { return {file->path, value->line, text_of(*value)}; }
};

/// Without a section if it could not be read.
struct Resource {
  const ProjectFile* file = nullptr;
  const Section* section = nullptr;

  Held operator[](std::string_view key) const { return {file, &section->properties[key]}; }
};

bool is_text_scene(const std::string& path);

/// The files of a project, each read once.
class Files {
 public:
  Files(const engine::Game& game, engine::Tally& tally);

  /// Lists the scenes and the scripts. Without this no script is read, and a file that has moved is not found.
  void index_project();
  bool is_godot_3() const { return is_godot_3_; }
  /// Each scene or resource with each file that it links to, and each model with the clips that its import saves.
  std::vector<std::pair<std::string, std::string>> links_between_files();

  /// Null, and counted as not checked, if it cannot be read.
  const ProjectFile* at(const std::string& path);
  /// Of what an `ExtResource` stands for. Empty for any other value.
  std::string path_of(Held link) const;
  Resource resource(Held link);
  /// Notes whether each file that a value links to is there, however deep in it the link lies.
  void require_files(Held held);
  const engine::Script* script(const std::string& path) { return is_indexed_ ? scripts.at(path) : nullptr; }
  const std::optional<engine::Model>& model(const std::string& path);
  /// The text of a model's `.import`.
  const std::string& import_of(const std::string& model);

  /// By the bone of the profile, the model's bone that retargeting gives its name. Empty if the model is not
  /// retargeted, and nothing if its map was not read.
  std::optional<std::map<std::string, std::string>> bone_map(const std::string& model);

  engine::Scripts scripts;
  std::vector<std::string> scenes;
  std::vector<std::string> resources;
  std::vector<std::string> model_paths;
  std::vector<std::string> script_paths;

 private:
  std::string resolved(const std::string& written, const std::string& from) const;
  void index(const std::string& path);

  const engine::Game& game_;
  engine::Tally& tally_;
  bool is_indexed_ = false;
  bool is_godot_3_ = false;
  std::map<std::string, std::string> by_name_;  ///< paths, by `uid://` or by a class's name
  std::map<std::string, std::unique_ptr<ProjectFile>> files_;
  std::map<std::string, std::optional<engine::Model>> models_;
  std::map<std::string, std::string> imports_;
  std::map<std::string, std::optional<std::map<std::string, std::string>>> bone_maps_;
};

struct SceneNode {
  std::string name;
  std::string type;  ///< empty if it comes from a model, or from a scene that was not read
  /// The file and the line that first declare it.
  std::string origin;
  SceneNode* parent = nullptr;
  SceneNode* owner = nullptr;  ///< the root of the scene that has it
  std::vector<SceneNode*> children;
  std::map<std::string, Held, std::less<>> properties;
  const engine::Script* script = nullptr;
  bool has_unread_script = false;
  /// The model or the unread scene that it is a part of, and that may give it more children.
  std::string imported_from;

  /// With no value if it is not set.
  Held operator[](std::string_view key) const;
};

/// Where a path leads.
struct Destination {
  const SceneNode* node = nullptr;  ///< null if it is absent or unknown
  /// The last node on the way that is known.
  const SceneNode* reached = nullptr;
  std::string_view rest;
  bool is_absent = false;
};

Destination follow_path(const SceneNode& from, std::string_view path);

/// Parents first. Throws io::ReadError past the limits on nodes and nesting.
std::deque<SceneNode> expand_scene(Files& files, const ProjectFile& scene);

}  // namespace animaudit::godot
