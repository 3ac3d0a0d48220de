#pragma once

// Follows what layers refer to: parents, mattes, precompositions, images and fonts.

#include "oracles/formats/lottie/document.hpp"

namespace animaudit::lottie {

/// Links the compositions, marks what is drawn, and notes each reference that leads nowhere or round in a circle.
/// Throws io::ReadError if precompositions are nested past the limit.
void resolve_references(Animation& animation, const io::Limits& limits);

}  // namespace animaudit::lottie
