#pragma once

// What there is to draw of a Rive file.

#include "oracles/formats/rive/document.hpp"
#include "oracles/model/picture/drawing.hpp"

namespace animaudit::rive {

/// Of one pass through it, there and back if it ping-pongs.
double playing_time(const Animation& animation);

/// One of the file's artboards with an animation, a machine or neither, played for as long as shows it all.
picture::Shot shot_of(const Scene& scene, const Artboard& artboard, const Animation* animation, const Machine* machine);

picture::Screenplay screenplay_of(const Document& document, std::string bytes);

/// Each boolean and trigger of the machine is a gesture, and a number that is named for visemes picks those.
picture::Character character_of(const Document& document, const Artboard& artboard, const Machine& machine);
/// How long a gesture is held: the length of the animation of its name, or else of the longest.
double seconds_of_gesture(const Artboard& artboard, std::string_view name);

}  // namespace animaudit::rive
