#pragma once

// The engines whose projects we follow.

#include <memory>
#include <span>

#include "oracles/project/engine/references.hpp"

namespace animaudit::engine {

/// Tells which scenes of one project use a file of clips, and what skeletons a scene has.
class SceneIndex {
 public:
  virtual ~SceneIndex() = default;
  /// The files that link to one directly.
  virtual std::vector<std::string> users_of(const std::string& path) const = 0;
  virtual bool is_scene(const std::string& path) const = 0;
  /// `game` is the index's own, read through another source. Throws io::ReadError.
  virtual std::vector<Skeleton> skeletons_in(const Game& game, const std::string& scene) const = 0;
};

struct Engine {
  /// For messages.
  std::string_view name;
  /// Of its files as assets. Empty if it only plays models.
  std::string_view kind;
  /// What lies in the root of each of its projects.
  std::string_view marker;
  /// Where other projects have that marker too, a word that its own have in it.
  std::string_view word_in_marker;
  /// Of the files in which its code is written.
  std::vector<std::string_view> script_endings;
  /// Whether its code names the clips of a model as the model has them.
  bool names_takes = true;
  void (*follow)(const Game& game, Tally& tally);
  /// Null if it has no clips of its own.
  std::unique_ptr<SceneIndex> (*index)(const Game& game);

  bool is_at(const io::Source& source, const std::string& folder) const;
  /// The nearest project at or above a folder, within its repository.
  std::optional<std::string> root_above(const io::Source& source, std::string folder) const;
};

extern const Engine bevy_engine;
extern const Engine godot_engine;
extern const Engine three_engine;
extern const Engine unity_engine;

std::span<const Engine* const> engines();

}  // namespace animaudit::engine
