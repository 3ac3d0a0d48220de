#pragma once

// Decodes a buffer view that is packed with meshopt.

#include "oracles/formats/gltf/buffers.hpp"

namespace animaudit::gltf {

/// `how` is the view's extension. Throws as Buffers does.
std::string inflate_meshopt(const io::Field& how, std::string_view packed);

}  // namespace animaudit::gltf
