#pragma once

// The GF5 format.

#include "oracles/asset/format.hpp"

namespace animaudit::skin {

/// The block characters and keyframed motions of the GF5 course. Offers Gf5Syntax, and the views of a character.
extern const Format gf5_format;

struct Gf5Syntax {
  std::string error;
  std::size_t line = 0;
};

}  // namespace animaudit::skin
