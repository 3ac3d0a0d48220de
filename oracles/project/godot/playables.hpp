#pragma once

// What the players, the sprites and the trees of a Godot scene can be asked to play.

#include "oracles/project/godot/scene_tree.hpp"

namespace animaudit::godot {

bool is_player(const SceneNode& node);
bool is_sprite(const SceneNode& node);
bool is_tree(const SceneNode& node);

/// The SpriteFrames of a sprite.
Resource frames_of(Files& files, const SceneNode& sprite);

class Clips {
 public:
  /// Those of a player or a sprite, or those that a tree plays.
  Clips(Files& files, const SceneNode& node);

  /// `asking` is such as "autoplay names".
  void check(const engine::Reference& name, const std::string& asking, engine::Tally& tally,
             bool is_doubtful = false) const;

  /// By their full names. One from a model or a sprite has no section.
  std::map<std::string, Resource> all;
  /// Why there may be others. Empty if there are none.
  std::string doubt;

 private:
  void add_libraries(const SceneNode& node);
  void add_library(std::string_view name, Held link);
  void add_frames(const SceneNode& node);
  /// `library` is its name and a slash, for a model that is imported as a library.
  void add_imported(const std::string& model, const std::string& library = {});

  Files& files_;
  const SceneNode* node_;
  std::set<std::string> imported_;
};

/// The nodes of a blend tree, the states of a machine or the points of a blend space, by name.
std::map<std::string, Resource> parts_of(Files& files, Resource tree_node);

}  // namespace animaudit::godot
