#pragma once

// Draws a performer's upper body.

#include "oracles/formats/landmarks/pose.hpp"
#include "oracles/model/picture/image.hpp"

namespace animaudit::landmarks {

class StickFigure {
 public:
  /// Frames the poses in a square of `size` px.
  StickFigure(std::span<const Pose> poses, std::size_t size);

  picture::Image draw(const Pose& pose) const;

 private:
  std::size_t size_;
  motion::Vec3 centre_;
  double arm_;
};

}  // namespace animaudit::landmarks
