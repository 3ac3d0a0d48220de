#pragma once

// The FBX format.

#include "oracles/asset/diagnostic.hpp"
#include "oracles/asset/format.hpp"

namespace animaudit::fbx {

/// The view of every FBX: whether it could be parsed.
struct Syntax : Diagnostics {};

/// Offers the views Syntax and Scene, and those of a character.
extern const Format format;

}  // namespace animaudit::fbx
