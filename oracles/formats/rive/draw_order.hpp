#pragma once

// Which drawables lie before which.

#include "oracles/formats/rive/playback.hpp"

namespace animaudit::rive {

class DrawOrder {
 public:
  explicit DrawOrder(const Artboard& artboard);

  /// The DrawRules that govern a drawable: its own, or else those of its nearest ancestor.
  std::optional<std::uint32_t> rules_of(std::uint32_t drawable) const;
  /// The least is in front. It is the place in the file, unless a rule puts the drawable beside another.
  double depth_of(std::uint32_t drawable, const Pose& pose) const;

 private:
  const Artboard& artboard_;
  std::map<std::uint32_t, std::uint32_t> rules_;  ///< by the component that has them
};

}  // namespace animaudit::rive
