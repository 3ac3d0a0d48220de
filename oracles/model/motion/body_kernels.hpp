#pragma once

// The angles and overlaps of a body, for many frames at once. Each writes one value a frame to `out`.

#include <vector>

#include "oracles/model/motion/tracks.hpp"

namespace animaudit::motion::kernels {

/// The world positions of two joints.
struct Bone {
  TracksIn<3> from;
  TracksIn<3> to;
};

/// The product of `before`, each of `links` and `after`.
struct TurnChain {
  Quat before;
  std::vector<TracksIn<4>> links;
  Quat after;
};

struct Leg {
  Bone to_left;  ///< from the right hip to the left
  Bone down;     ///< from the chest to the hips
  Bone thigh;
  Bone shin;
};

/// An elbow or a knee at rest, as directions.
struct Hinge {
  Vec3 upper;
  Vec3 lower;
  Vec3 wrong_way;  ///< square to `upper`
};

/// A limb also twists, so a bend is backwards only within 45° of straight back. This is that angle's cosine.
inline constexpr float straight_back = 0.7F;

/// `bend` is the knee's, in degrees. `behind` is the cosine of how far it is from bending to the back of the body.
void knee_bends(const Leg& leg, Series& bend, Series& behind);
/// In degrees where the hinge is bent its wrong way, and 0 elsewhere.
void wrong_bends(const TurnChain& turn, const Hinge& hinge, Series& out);
/// In degrees.
void turn_angles(const TurnChain& turn, Series& out);
/// The largest, in degrees, of the twists about `axis` of the first turn, the second and both together.
void twists(const TurnChain& first, const TurnChain& second, Vec3 axis, Series& out);
/// How far the length of `bone` is from `rest`, in multiples of `unit`.
void stretches(const TracksIn<3>& bone, double rest, double unit, Series& out);
/// How much nearer than `reach` the two bones come, or 0. Both that and `reach` are in multiples of `unit`.
void overlaps(const Bone& a, const Bone& b, float reach, double unit, Series& out);

}  // namespace animaudit::motion::kernels
