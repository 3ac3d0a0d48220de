#pragma once

// Finds motion in one array, in the layouts that research code saves.

#include <span>

#include "oracles/io/array.hpp"
#include "oracles/model/motion/poses.hpp"

namespace animaudit::tensor {

/// An array taken for clips, each of frames, each of `width` numbers.
struct Stack {
  std::size_t clips = 1;
  std::size_t frames = 0;
  std::size_t width = 0;
  std::size_t per_joint = 0;  ///< if the shape says how many numbers a joint has
  bool is_time_last = false;
  std::vector<double> values;  ///< clip after clip and frame after frame, however the file has them

  std::span<const double> row(std::size_t clip, std::size_t frame) const {
    return std::span(values).subspan((clip * frames + frame) * width, width);
  }
};

struct Layout {
  /// "positions", "axis-angles", "6d", "matrices", "features", "normalised-features", "style-content" or "style-3d".
  std::string form;
  Stack stack;
  std::string doubt;  ///< which other reading the shape allows; empty if none

  std::size_t joint_count() const;
  bool holds_positions() const { return form == "positions" || form == "features" || form == "style-3d"; }
  /// Of one clip, frame after frame.
  std::vector<motion::Vec3> positions(std::size_t clip) const;
  /// The same, for the first `joints` joints.
  std::vector<motion::Quat> rotations(std::size_t clip, std::size_t joints) const;
};

/// From nine numbers, row after row. NaN if the matrix has any.
motion::Quat turn_of_matrix(std::span<const double> matrix);

/// With a `declared` form, only the shape has to fit.
std::optional<Layout> find_layout(const Array& array, const std::string& declared = {});

/// Whether the bones of that skeleton have about its proportions, whatever the unit and through any noise.
bool has_proportions_of(const std::vector<motion::Joint>& skeleton, const std::vector<motion::Vec3>& positions);
/// Whether most points keep their distance from some other, as joints do and pixels and angles do not. `slack` is a
/// share of the body's extent, for noise.
bool is_rigid(const std::vector<motion::Vec3>& positions, std::size_t joints, double slack = 0);

}  // namespace animaudit::tensor
