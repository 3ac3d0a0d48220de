#pragma once

// Holds the tracks of a clip to the nodes, bones, properties and methods that they drive.

#include "oracles/project/godot/scene_tree.hpp"

namespace animaudit::godot {

/// `root` is the node from which the clip's player finds the others. It is null if that is not in the scene.
void check_tracks(Files& files, Resource clip, const SceneNode* root, engine::Tally& tally);

}  // namespace animaudit::godot
