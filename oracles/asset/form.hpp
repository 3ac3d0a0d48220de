#pragma once

// A form that `convert` can write, and what its writer is given.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/asset/view.hpp"

namespace animaudit {

struct Conversion {
  const Views& views;
  /// A name, or "#3" for a position; empty for the first.
  std::string clip;
  /// Of the output.
  std::string extension;
  std::size_t every = 1;
  /// 0 leaves it to the form.
  std::size_t multiple_of = 0;
  /// Whether a point that was not detected may be taken from a neighbouring frame.
  bool carries_points = false;
  /// Hears what the form cannot hold.
  std::function<void(const std::string&)> tell;
  /// The text of a skeleton YAML, for the forms that pick joints. Empty for their usual ones.
  std::string skeleton;
};

struct Converted {
  std::string bytes;
  std::size_t frames = 0;
};

struct Form {
  std::string_view name;
  std::vector<std::string> extensions;
  /// Throws std::invalid_argument if the form cannot be made from this asset.
  Converted (*write)(const Conversion& conversion);
};

}  // namespace animaudit
