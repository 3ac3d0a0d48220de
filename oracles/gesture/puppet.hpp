#pragma once

// Where a character's shoulders, hands and face are, in any pose.

#include "oracles/gesture/figure.hpp"
#include "oracles/gesture/rig.hpp"
#include "oracles/gesture/tuning.hpp"

namespace animaudit::gesture {

class Puppet {
 public:
  /// The rig must outlive it.
  Puppet(const Rig& rig, const Manifest& manifest);

  Figure in(const rive::Pose& pose) const;
  Figure as_shown() const { return in(rig_.shown()); }
  Figure at_rest() const { return in(rig_.rest()); }

 private:
  /// A point that moves with a node.
  struct Anchor {
    std::uint32_t node = 0;
    Point local{};
  };
  struct Joint : Anchor {
    std::uint32_t parent = 0;  ///< in whose plane it turns
  };
  struct AnchoredArm {
    Joint shoulder;
    std::optional<Joint> elbow;
    Anchor hand;
    Window window;
    bool has_sleeve_in_front = false;
    bool floats = false;
  };

  Anchor anchor_at(std::uint32_t node, Point drawn) const;
  Joint joint_of(const Manifest& manifest, const std::string& role) const;
  std::optional<AnchoredArm> limb_of(const Manifest& manifest, landmarks::Side side) const;
  std::optional<Anchor> find_mouth(const Manifest& manifest) const;

  const Rig& rig_;
  std::array<std::optional<AnchoredArm>, 2> limbs_;
  std::optional<Anchor> mouth_;
  std::optional<Anchor> trunk_;
  std::optional<Anchor> hips_;
  double head_width_ = 0;
};

/// Gives the inputs the look and the figure of the art at rest.
void fit_to_art(Inputs& inputs, const rive::Artboard& art);

}  // namespace animaudit::gesture
