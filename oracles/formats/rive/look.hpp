#pragma once

// How an artboard looks when an app shows it and sets no input.

#include <set>

#include "oracles/formats/rive/playback.hpp"

namespace animaudit::rive {

using Properties = std::set<std::pair<std::uint32_t, Key>>;

struct Look {
  /// What its animations have set once they have settled. A loop counts with its first frame.
  Pose::Values values;
  double settling_seconds = 0;
  /// What the animations that it has settled in go on setting, frame after frame.
  Properties held;
};

Look look_of(const Artboard& artboard, const Machine& machine);
/// By its default machine or, without one, its first animation.
Look look_of(const Artboard& artboard);

/// The drawable that a path, a mesh or a skin is a part of; 0 if there is none.
std::uint32_t drawable_around(const Artboard& artboard, std::uint32_t id);
/// The shapes, images and other drawables that a node moves: those under it, and those that are mostly bound to its
/// bones.
std::vector<std::uint32_t> drawables_moved_by(const Artboard& artboard, std::uint32_t node);
/// Whether any drawable that is shown is under it, or bound to one of its bones.
bool moves_any_drawing(const Artboard& artboard, const Pose& pose, std::uint32_t node);

/// Whether it is transparent, flat or not the child that a solo shows, or lies under such a node, or is a drawable that
/// was hidden in the editor.
bool is_hidden(const Artboard& artboard, const Pose& pose, std::uint32_t node);

}  // namespace animaudit::rive
