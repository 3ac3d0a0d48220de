#pragma once

// What a player makes of something in a file. tables/players.tsv has the facts.

#include <optional>
#include <string>

#include "oracles/io/version.hpp"

namespace animaudit::lottie {

/// Something in a file that some player does not play as it was made.
struct Feature {
  std::string_view row;  ///< of the table
  std::string what;      ///< "a luma matte"
  std::string layer;     ///< its title; empty for the whole file
};

struct Shortfall {
  bool crashes = false;
  std::optional<Version> needs;  ///< the first version that plays it
};

/// Nothing if the player plays it. An unknown version is taken for the newest.
std::optional<Shortfall> shortfall_of(const Feature& feature, std::string_view player, std::optional<Version> version);

/// The `what` of merge paths, which an app may turn on.
inline constexpr const char* merge_paths = "merge paths that subtract or intersect";

}  // namespace animaudit::lottie
