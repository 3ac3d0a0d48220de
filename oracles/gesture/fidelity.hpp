#pragma once

#include "oracles/gesture/rig.hpp"
#include "oracles/gesture/tuning.hpp"

// How closely what a file plays follows what was recorded.
namespace animaudit::gesture {

struct Fidelity {
  /// The concordance of the played curve with the source's: 1 if they are the same, and 0 or less if unrelated. Unlike
  /// a correlation, it falls with a wrong size or offset too.
  double agreement = 1;
  /// The seconds by which the played curve is late, where it agrees best.
  double delay = 0;
  /// The agreement once that delay is taken out.
  double shape = 1;
  /// The agreement of their speeds, which tells whether the smaller swings come at the same times.
  double rhythm = 1;
  std::size_t recorded_swings = 0;
  std::size_t played_swings = 0;
  /// Of the larger of the two curves, in the channel's unit.
  double peak = 0;

  /// A channel that hardly moves says nothing of the gesture.
  bool is_visible() const { return peak >= 4; }
};

/// For each track that has a source with a curve. That curve is first sized as the spec asks, and held to its limits.
ByChannel<Fidelity> fidelity_of(const Inputs& inputs, const ByChannel<Spec>& specs, const Rig& rig);

/// The mean agreement of a gesture's channels, each weighed by its size.
double overall_fidelity(const std::map<std::string, Fidelity>& channels);

}  // namespace animaudit::gesture
