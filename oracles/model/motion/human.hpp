#pragma once

// Recognises a human body in a skeleton.

#include <array>

#include "oracles/model/motion/clip.hpp"

namespace animaudit::motion {

/// An arm or a leg, without its twist bones.
struct Limb {
  std::size_t upper = 0;  ///< the hip or shoulder
  std::size_t middle = 0;
  std::size_t end = 0;  ///< the ankle or wrist
};

/// Limbs are by their names: left, then right.
struct Human {
  std::array<Limb, 2> legs;
  std::array<Limb, 2> arms;
  std::size_t hips = 0;
  std::size_t chest = 0;  ///< where the arms part
  std::optional<std::size_t> head;

  /// The joints' places and turns in the world when the skeleton is at rest.
  std::vector<Vec3> rest_places;
  std::vector<Quat> rest_turns;
  /// At rest the body stands with its limbs nearly straight. Some formats lay every bone along one axis instead, and
  /// then a joint's turn from rest says nothing.
  bool stands_at_rest = false;
  /// At rest, to the side of the limbs named left, and up the spine.
  Vec3 left;
  Vec3 up;
};

/// Nothing unless the names give two feet and two hands, on limbs of a human's proportions, and it goes on two legs.
std::optional<Human> find_human(const Clip& clip);

/// The rotation of `joint` in the space of `ancestor`.
Quat turn_within(const Motion& motion, std::size_t joint, std::size_t ancestor, std::size_t frame);

}  // namespace animaudit::motion
