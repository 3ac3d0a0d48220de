#pragma once

// What an image in an animation costs, and how much of it is ever seen.

#include <string>

namespace animaudit {

struct ImageCost {
  std::string name;
  double width = 0;  ///< in pixels
  double height = 0;
  /// The most units of the animation that one of its pixels covers. 0 if that is not known.
  double scale = 0;

  double decoded_bytes() const { return 4 * width * height; }
};

}  // namespace animaudit
