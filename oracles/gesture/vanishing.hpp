#pragma once

// What a gesture takes out of sight, of all that the art shows.

#include "oracles/gesture/puppet.hpp"
#include "oracles/gesture/staging.hpp"

namespace animaudit::gesture {

/// Something that is out of sight for over half of a gesture.
struct Vanished {
  enum class Cause : std::uint8_t { behind_body, out_of_window };

  Cause cause{};
  double share = 0;                      ///< of the gesture
  std::vector<std::uint32_t> drawables;  ///< none if it is the arm's own end
};

class VanishingSearch {
 public:
  /// The rig must outlive it.
  VanishingSearch(const Rig& rig, const Manifest& manifest);

  /// By role.
  std::map<std::string, Vanished> in(const rive::Animation& animation) const;

 private:
  /// A drawable that is large enough to be missed.
  struct Part {
    std::string role;
    std::uint32_t drawable = 0;
    std::uint32_t carrier = 0;  ///< the node that it moves with
    rive::Place middle{};       ///< in the carrier's space
    rive::Bounds window;

    bool shows_in(const rive::Pose& pose) const { return window.has(pose.world(carrier).apply(middle[0], middle[1])); }
  };

  std::optional<Vanished> arm_in(const std::vector<rive::Pose>& poses, landmarks::Side side) const;

  const Rig& rig_;
  Puppet puppet_;
  Figure shown_ = puppet_.as_shown();
  std::array<Cover, 2> covers_{Cover(rig_, landmarks::left, shown_), Cover(rig_, landmarks::right, shown_)};
  std::vector<Part> parts_;
};

}  // namespace animaudit::gesture
