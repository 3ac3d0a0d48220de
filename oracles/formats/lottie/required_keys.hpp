#pragma once

// The keys without which lottie-ios refuses a file.

#include "oracles/formats/lottie/document.hpp"
#include "oracles/formats/lottie/shortfall.hpp"

namespace animaudit::lottie {

std::vector<Feature> missing_keys(const Animation& animation);

}  // namespace animaudit::lottie
