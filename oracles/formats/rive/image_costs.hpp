#pragma once

#include "oracles/asset/image_cost.hpp"
#include "oracles/formats/rive/scene.hpp"

namespace animaudit::rive {

/// Of the embedded images, which the runtimes all decode as the file loads.
std::vector<ImageCost> image_costs(const Scene& scene);

}  // namespace animaudit::rive
