#pragma once

// The GF5 format.

#include "oracles/asset/format.hpp"

namespace animaudit::gf5 {

/// The block characters and keyframed motions of the GF5 course. Offers Syntax, and the views of a character.
extern const Format format;

struct Syntax {
  std::string error;
  std::size_t line = 0;
};

}  // namespace animaudit::gf5
