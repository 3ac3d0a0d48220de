#pragma once

// What lottie-android's parser throws on, though the web's player takes it.

#include "oracles/formats/lottie/document.hpp"
#include "oracles/formats/lottie/shortfall.hpp"

namespace animaudit::lottie {

std::vector<Feature> parser_failures(const Animation& animation);

}  // namespace animaudit::lottie
