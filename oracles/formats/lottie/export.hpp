#pragma once

// An animation as JSON of its own, for a golden and for the web player.

#include "oracles/formats/lottie/document.hpp"
#include "oracles/model/picture/drawing.hpp"

namespace animaudit::lottie {

/// The same text for any formatting and key order, with a digest in place of each image.
std::string canonical_json(const Animation& animation);

struct Playable {
  std::string json;          ///< it refers to nothing outside itself
  bool lacks_media = false;  ///< images or text were left out, since only the app has what draws them
};

/// False if a player would crash or hang on one of its references.
bool can_be_played(const Animation& animation);
Playable playable(const Document& document, const Animation& animation);
/// All the frames of the first animation.
picture::Shot shot_of(const Animation& animation);
picture::Screenplay screenplay_of(const Document& document);

}  // namespace animaudit::lottie
