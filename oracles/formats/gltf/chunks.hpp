#pragma once

// The parts of a GLB.

#include <string_view>
#include <vector>

namespace animaudit::gltf {

struct Chunks {
  std::string_view json;
  std::string_view binary;
  std::vector<std::string_view> others;  ///< with their types
};

/// A file that is no GLB is all JSON. Throws DataError.
Chunks chunks_of(std::string_view bytes);

}  // namespace animaudit::gltf
