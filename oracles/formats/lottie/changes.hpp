#pragma once

// What differs between two versions of an animation, as it plays.

#include "oracles/formats/lottie/document.hpp"

namespace animaudit::lottie {

struct Tolerance {
  double degrees = 0;
  double pixels = 0;
  double ratio = 0;
};

struct Change {
  enum class Kind : std::uint8_t { lost_name, new_name, structure, value };

  Kind kind = Kind::structure;
  std::string message;
  std::string subject;  ///< the layer's key path, or the marker
  /// Of a value: the frames in which it differs, counted from the animation's first.
  std::optional<std::pair<double, double>> frames;
  double worst_frame = 0;
  double size = 0;
  double limit = 0;
  std::string unit;
};

/// Layers and shapes are paired by name. Each layer gives at most one change of each kind.
std::vector<Change> changes_between(const Animation& before, const Animation& after, const Tolerance& tolerance);

}  // namespace animaudit::lottie
