#pragma once

// What the short keys of Lottie JSON stand for.

#include <string>

#include "oracles/io/json_fwd.hpp"

namespace animaudit::lottie {

struct Meaning {
  std::string name;
  std::string unit;
};

/// Of an animated property of `owner`, which is a transform, a mask or a shape.
Meaning meaning_of(const std::string& key, const Json& owner);
/// Of any other key.
std::string name_of_key(const std::string& key);
/// What a player takes for a key that is absent. Optimisers drop those.
double default_of(const std::string& key, const Json& owner);

}  // namespace animaudit::lottie
