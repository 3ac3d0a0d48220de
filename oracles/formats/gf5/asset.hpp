#pragma once

// The GF5 format.

#include "oracles/asset/diagnostic.hpp"
#include "oracles/asset/format.hpp"

namespace animaudit::gf5 {

/// The block characters and keyframed motions of the GF5 course. Offers Syntax, and the views of a character.
extern const Format format;

struct Syntax : Diagnostics {};

}  // namespace animaudit::gf5
