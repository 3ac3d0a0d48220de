#pragma once

// How far a hand or a head travels.

#include <map>
#include <vector>

#include "oracles/model/motion/geometry.hpp"

namespace animaudit::gesture {

/// A place for each frame, or NaN where it is not seen.
using Path = std::vector<motion::Vec3>;

motion::Vec3 middle_of(const Path& path);
/// The direction in which it spreads most.
motion::Vec3 main_axis(const Path& path);
/// The extent of `path` along the main axis of `filmed`, from the 5th percentile to the 95th, where `filmed` is seen.
double swing_of(const Path& path, const Path& filmed);
/// From -1 to 1, where `filmed` is seen, with `played` taken `shift` frames later. 0 if either stands still.
double correlation_of(const Path& filmed, const Path& played, std::ptrdiff_t shift = 0);

/// Looks for the factor that makes a hand swing as far as was filmed. A size is the played swing over the filmed one.
class SwingSearch {
 public:
  void add(double factor, double size) { sizes_[factor] = size; }
  /// The factor to try now. It is the best one when nothing is left to try.
  double next() const;
  double best() const;

 private:
  std::map<double, double> sizes_;  ///< by factor
};

}  // namespace animaudit::gesture
