#pragma once

// The goldens that release 0.1 wrote in another way than later ones do. Each offers a Narrowing.

#include "oracles/asset/asset.hpp"

namespace animaudit::stored {

/// It holds the names of the nodes, the skinned vertices and the frames of each clip. Throws on damage.
std::unique_ptr<Viewable> character_of_0_1(const Json& summary, std::string_view bulk);
/// It holds no texts, and of an array of motion only the poses. Throws on damage.
std::unique_ptr<Viewable> arrays_of_0_1(const Json& summary, std::string_view bulk);

}  // namespace animaudit::stored
