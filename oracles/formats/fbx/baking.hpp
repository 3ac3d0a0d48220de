#pragma once

// Turns an FBX into the character that the rules judge.

#include "oracles/formats/fbx/scene.hpp"

namespace animaudit::fbx {

/// In metres with Y up, as glTF is. Each take that has keys becomes a clip with a key on every frame. Throws
/// io::ReadError at a limit.
skin::Character bake(const Scene& scene, const io::Limits& limits);

/// Such as "+Y up, +Z ahead".
std::string axes_in_words(const Document& document);

}  // namespace animaudit::fbx
