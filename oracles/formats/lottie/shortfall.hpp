#pragma once

// Something in a file that a player does not play as it was made.

#include <optional>
#include <string>

#include "oracles/io/version.hpp"

namespace animaudit::lottie {

struct Shortfall {
  /// Which players lack it. Each also lacks what those before it do.
  enum class Lacking : std::uint8_t { ios, flutter, android };

  std::string what;   ///< "a luma matte"
  std::string layer;  ///< its title; empty for the whole file
  bool crashes = false;
  std::optional<Version> needs;  ///< the first lottie-android that has it
  Lacking from = Lacking::android;
};

/// The `what` of merge paths, which an Android app may turn on.
inline constexpr const char* merge_paths = "merge paths that subtract or intersect";

}  // namespace animaudit::lottie
