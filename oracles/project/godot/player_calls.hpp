#pragma once

// Holds the names that scripts give to players, sprites and trees to the nodes that they reach.

#include "oracles/project/godot/scene_tree.hpp"

namespace animaudit::godot {

class PlayerCalls {
 public:
  PlayerCalls(Files& files, engine::Tally& tally) : files_(files), tally_(tally) {}

  /// Those of the node's script, as it runs on that node.
  void follow(const SceneNode& node);
  /// Counts those that seem to be meant for a player, and that no scene led to one.
  void count_the_rest();

  /// A call, an index or an assignment that may give a name to `receiver`.
  struct Use {
    enum class Of : std::uint8_t { clip, state, parameter };

    Of of;
    const engine::Node* receiver;
    const engine::Node* name;
    /// For a parameter that is set.
    const engine::Node* value = nullptr;
    bool is_only_compared = false;
  };

  /// The kinds of which a script gives a name that is not known.
  std::set<Use::Of> computed;

 private:
  const std::vector<Use>& uses_in(const engine::Script& script);

  Files& files_;
  engine::Tally& tally_;
  std::map<const engine::Script*, std::vector<Use>> uses_;
  /// Those that were followed to a node, of whatever type.
  std::set<const engine::Node*> reached_;
};

}  // namespace animaudit::godot
