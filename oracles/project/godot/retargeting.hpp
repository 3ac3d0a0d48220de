#pragma once

// The skeleton that Godot 4 makes of a model whose import has a bone map.

#include <map>

#include "oracles/model/skin/affine.hpp"
#include "oracles/project/engine/references.hpp"

namespace animaudit::godot {

/// `Transform3D(...)` has the rows of its basis, and then its origin. No change for any other count of numbers.
skin::Affine transform_of(const std::vector<double>& numbers);

/// The import replaces the signs that a path uses.
std::string as_bone(const engine::Bone& node);

/// `map` has the model's bone for each of the profile's, and `import` is the text of the `.import`. Empty for a
/// profile other than the humanoid one, and for settings that are not followed. Throws io::ReadError.
engine::Skeleton retargeted(const engine::Model& model, const std::map<std::string, std::string>& map,
                            const std::string& import);

}  // namespace animaudit::godot
