#pragma once

// How the poses of one character differ from another's, by time.

#include "oracles/model/motion/compare.hpp"
#include "oracles/model/skin/pairing.hpp"

namespace animaudit::skin {

struct Tolerance {
  double turn;   ///< degrees
  double move;   ///< S
  double ratio;  ///< of a scale, a morph weight or any other number
};

/// The largest difference in one aspect of one node, morph target or property.
struct Deviation {
  enum class Kind : std::uint8_t { turn, move, scale, reflection, weight, property };

  Kind kind = Kind::turn;
  std::string name;
  double size = 0;
  double excess = 0;  ///< how many times its tolerance that is
  double time = 0;
  /// The two values, for a scale, a weight or a property.
  double before = 0;
  double after = 0;
};

struct PoseChanges {
  std::vector<Deviation> causes;  ///< those past the tolerance, worst first
  Deviation furthest;             ///< the largest move in the world, which the causes add up to
  std::vector<double> times;      ///< at which anything is past the tolerance, ascending
};

PoseChanges changes_at_rest(const Pairing& pairing, Tolerance tolerance);

/// Over the time that both last. What neither clip keys is left to `changes_at_rest`. Where a curve was keyed anew, it
/// may differ by as much as it bends within a frame, since no other keys can follow its corners.
PoseChanges changes_in_clip(const Pairing& pairing, const Animation& before, const Animation& after,
                            Tolerance tolerance);

/// Whether the key times of the two differ, as after baking at another rate.
bool is_keyed_anew(const Animation& before, const Animation& after);
/// The longer of the two clips' frames, in seconds.
double coarser_frame(const Animation& before, const Animation& after);

}  // namespace animaudit::skin
