#pragma once

// What lottie-android's parser throws on, though the web's player takes it.

#include "oracles/lottie/document.hpp"
#include "oracles/lottie/shortfall.hpp"

namespace animaudit::lottie {

std::vector<Shortfall> parser_failures(const Animation& animation);

}  // namespace animaudit::lottie
