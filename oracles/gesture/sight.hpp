#pragma once

// Where on its artboard a character can be seen, and what a gesture takes out of there.

#include "oracles/formats/rive/outline.hpp"
#include "oracles/gesture/rig.hpp"

namespace animaudit::gesture {

/// The box in which any of a role's drawing shows: the artboard, less what a mask that stands still cuts off.
rive::Bounds window_of(const Rig& rig, const std::string& role);

/// The drawables of the arms, the head and the body that the art shows and that are large enough to be missed.
class PartsInSight {
 public:
  /// The rig must outlive it.
  PartsInSight(const Rig& rig, const Manifest& manifest);

  /// By role, those whose middle the animation keeps out of their window for more than `share` of its length.
  std::map<std::string, std::vector<std::uint32_t>> lost_in(const rive::Animation& animation, double share) const;

 private:
  struct Part {
    std::string role;
    std::uint32_t drawable = 0;
    std::uint32_t carrier = 0;  ///< the node that it moves with
    rive::Place middle{};       ///< in the carrier's space
    rive::Bounds window;

    bool shows_in(const rive::Pose& pose) const { return window.has(pose.world(carrier).apply(middle[0], middle[1])); }
  };

  const Rig& rig_;
  std::vector<Part> parts_;
};

}  // namespace animaudit::gesture
