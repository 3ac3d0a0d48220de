#pragma once

// What a file uses that some player, or some version of one, lacks.

#include "oracles/formats/lottie/document.hpp"
#include "oracles/formats/lottie/shortfall.hpp"

namespace animaudit::lottie {

/// Only what is shown and would change the picture, or else would crash.
std::vector<Feature> features_of(const Animation& animation, Packing packing);

}  // namespace animaudit::lottie
