#pragma once

// Compares the two ends of the pipeline: the landmarks as they were recorded, and the places that the export plays.

#include "oracles/gesture/rig.hpp"
#include "oracles/gesture/tuning.hpp"

namespace animaudit::gesture {

/// How near a played hand gets to what the filmed one touches, in the character's arms.
struct Touch {
  enum class Goal : std::uint8_t { face, other_hand };

  Goal goal = Goal::face;
  double gap = 0;
  double out_of_reach = 0;  ///< how much of the gap would remain with the arm stretched towards it
};

/// Of a hand, from its shoulder, or of the head. Lengths are in arms, and between the shoulders in the performer's
/// width.
struct Likeness {
  double filmed_swing = 0;  ///< along the filmed path's main axis, from the 5th percentile to the 95th
  double played_swing = 0;
  double direction = 0;  ///< the correlation of the two paths, at the best delay
  double delay = 0;      ///< in seconds
  /// A limit, a cap or a minimum changes its size.
  bool is_resized = false;
  bool is_exaggerated = false;
  std::vector<Touch> touches;
  /// What moves less than this is mostly the detector's noise.
  double least_swing = 0;

  double size() const { return played_swing / filmed_swing; }
  /// The factor by which the swing is too large or too small.
  double miss() const { return std::max(size(), 1 / size()); }
  bool is_telling() const { return filmed_swing >= least_swing; }
  /// However noisy the filmed path is, the played one must not be plainly larger.
  bool has_telling_size() const {
    constexpr double plainly_larger = 1.25;
    return is_telling() || played_swing >= plainly_larger * least_swing;
  }
};

/// By gesture and then by role, for each gesture that plays the keys of a video's landmarks.
ByChannel<Likeness> likeness_of(const Inputs& inputs, const ByChannel<Spec>& specs, const Rig& rig);

}  // namespace animaudit::gesture
