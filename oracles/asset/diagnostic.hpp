#pragma once

// What a reader found wrong with a file, in one shape for every format.

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/io/place.hpp"

namespace animaudit {

/// It states a fact. A rule decides how grave that is.
struct Diagnostic {
  std::string subject;  ///< the name of the part at fault; empty for the whole file
  std::string message;
  Place place;
  /// For a format with several kinds of fault: one of the constants in its namespace `faults`.
  std::string_view kind;
  std::size_t count = 0;  ///< where it stands for several alike faults, of which `place` is the first
  std::string path;       ///< where an asset is made of several files: the one at fault
};

/// Each format derives a view from this, so that its diagnostics go to its own rules.
struct Diagnostics {
  std::vector<Diagnostic> all;

  bool empty() const { return all.empty(); }
  bool has(std::string_view kind) const {
    return std::any_of(all.begin(), all.end(), [&](const Diagnostic& each) { return each.kind == kind; });
  }
};

}  // namespace animaudit
