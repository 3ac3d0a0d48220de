#include "oracles/formats/landmarks/stick_figure.hpp"

#include <algorithm>

namespace animaudit::landmarks {
namespace {

using motion::Vec3;

constexpr picture::Pixel trunk_colour{110, 119, 129, 255};
constexpr std::array<picture::Pixel, 2> arm_colours{{{9, 105, 218, 255}, {207, 34, 46, 255}}};
/// In arm lengths.
constexpr double picture_width = 3;
constexpr double line_radius = 0.03;
constexpr double head_radius = 0.17;

}  // namespace

StickFigure::StickFigure(std::span<const Pose> poses, std::size_t size)
    : size_(size),
      centre_{median_of(over(poses, [](const Pose& pose) { return between_shoulders(pose).x; })),
              median_of(over(poses, [](const Pose& pose) { return between_shoulders(pose).y; })), 0},
      arm_(body_size(poses)) {}

picture::Image StickFigure::draw(const Pose& pose) const {
  picture::Image image(size_, size_, {255, 255, 255, 255});
  const double scale = static_cast<double>(size_) / picture_width;
  const auto place = [&](Vec3 point) {
    const Vec3 inner = (point - centre_) * (1 / arm_);
    return Vec3{inner.x + picture_width / 2, inner.y + picture_width / 2, 0} * scale;
  };
  const auto stroke = [&](Vec3 one, Vec3 other, double radius, picture::Pixel colour) {
    const Vec3 from = place(one);
    const Vec3 along = place(other) - from;
    if (!is_seen(along)) return;
    for (std::size_t y = 0; y < size_; ++y) {
      for (std::size_t x = 0; x < size_; ++x) {
        const Vec3 off = Vec3{static_cast<double>(x), static_cast<double>(y), 0} - from;
        const Vec3 aside = off - along * std::clamp(dot(off, along) / std::max(dot(along, along), 1.0), 0.0, 1.0);
        if (dot(aside, aside) <= radius * radius * scale * scale) image.at(x, y) = colour;
      }
    }
  };
  const Vec3 face = is_seen(pose[nose]) ? pose[nose] : pose[head];
  stroke(face, face, head_radius, {208, 215, 222, 255});
  for (const Part eye : {left_eye, right_eye}) stroke(pose[eye], pose[eye], line_radius, trunk_colour);
  stroke(pose[left_shoulder], pose[right_shoulder], line_radius, trunk_colour);
  for (const Side side : both_sides)
    stroke(pose[on_side(left_shoulder, side)], pose[on_side(left_hip, side)], line_radius, trunk_colour);
  for (const Side side : both_sides) {
    const Vec3 elbow = pose[on_side(left_elbow, side)];
    const Vec3 wrist = pose[on_side(left_wrist, side)];
    stroke(pose[on_side(left_shoulder, side)], elbow, line_radius, arm_colours[side]);
    stroke(elbow, wrist, line_radius, arm_colours[side]);
    stroke(wrist, wrist, 2 * line_radius, arm_colours[side]);
  }
  return image;
}

}  // namespace animaudit::landmarks
