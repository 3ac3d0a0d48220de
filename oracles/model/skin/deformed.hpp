#pragma once

// Skins a body in several poses at once, and measures the result.

#include "oracles/model/skin/body.hpp"

namespace animaudit::skin {

/// Up to `lanes` poses of a body.
class Deformed {
 public:
  /// With `least_collapse`, every region has the collapse of the whole body, and one that is milder is given as that.
  /// This saves most of the work.
  Deformed(const Body& body, std::span<const Pose> poses, Binding binding,
           std::optional<double> least_collapse = std::nullopt);

  /// Likewise for a stretch under `least_stretch`.
  std::array<Figures, lanes> measure(const Region& region, double least_stretch = 0) const;
  Vec3 position(std::size_t vertex, std::size_t lane) const {
    return {points_[vertex][0][lane], points_[vertex][1][lane], points_[vertex][2][lane]};
  }
  std::vector<Vec3> positions(std::size_t lane) const;
  const std::vector<std::array<Lanes, 3>>& points() const { return points_; }

 private:
  std::vector<std::array<Lanes, 3>> points_;
  std::vector<Lanes> collapse_;
};

}  // namespace animaudit::skin
