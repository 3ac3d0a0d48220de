#pragma once

#include "oracles/asset/image_cost.hpp"
#include "oracles/formats/lottie/document.hpp"

namespace animaudit::lottie {

/// Of every image, since the players decode even those that no layer draws.
std::vector<ImageCost> image_costs(const Animation& animation);

}  // namespace animaudit::lottie
