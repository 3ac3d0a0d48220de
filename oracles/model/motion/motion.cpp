#include "oracles/model/motion/motion.hpp"

#include <algorithm>

#include "oracles/model/motion/kernels.hpp"

namespace animaudit::motion {

Motion::Motion(std::vector<Joint> joints, double frame_time, std::size_t frames)
    : joints_(std::move(joints)), frame_time_(frame_time), frames_(frames), first_rows_{0} {
  for (const Joint& joint : joints_)
    first_rows_.push_back(first_rows_.back() + 4 + (joint.translates ? 3 : 0) + (joint.scales ? 3 : 0));
  tracks_ = Tracks(first_rows_.back(), frames);
  for (std::size_t j = 0; j < joints_.size(); ++j) {
    std::fill_n(tracks_.row(rotation_row(j)), frames, 1.0F);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (joints_[j].translates)
        std::fill_n(tracks_.row(translation_row(j) + axis), frames,
                    static_cast<float>(joints_[j].rest.translation[axis]));
      if (joints_[j].scales) std::fill_n(tracks_.row(scale_row(j) + axis), frames, 1.0F);
    }
  }
}

Vec3 Motion::translation(std::size_t joint, std::size_t frame) const {
  return joints_[joint].translates ? tracks_.vec3(translation_row(joint), frame) : joints_[joint].rest.translation;
}

Vec3 Motion::scale(std::size_t joint, std::size_t frame) const {
  return joints_[joint].scales ? tracks_.vec3(scale_row(joint), frame) : Vec3{1, 1, 1};
}

void Motion::set_rotation(std::size_t joint, std::size_t frame, Quat value) {
  tracks_.row(rotation_row(joint))[frame] = static_cast<float>(value.w);
  tracks_.set_vec3(rotation_row(joint) + 1, frame, value.vector());
}

void Motion::set_translation(std::size_t joint, std::size_t frame, Vec3 value) {
  tracks_.set_vec3(translation_row(joint), frame, value);
}

void Motion::set_scale(std::size_t joint, std::size_t frame, Vec3 value) {
  tracks_.set_vec3(scale_row(joint), frame, value);
}

bool Motion::varies(std::size_t first_row, std::size_t end_row, float by) const {
  for (std::size_t row = first_row; row < end_row; ++row)
    if (kernels::leaves_first(tracks_.row(row), frames_, by)) return true;
  return false;
}

bool Motion::repeats_the_last(std::size_t frame) const {
  for (std::size_t row = 0; row < tracks_.rows(); ++row)
    if (tracks_.row(row)[frame] != tracks_.row(row)[frame - 1]) return false;
  return true;
}

Motion Motion::copy() const {
  Motion other(joints_, frame_time_, frames_);
  for (std::size_t row = 0; row < tracks_.rows(); ++row) std::copy_n(tracks_.row(row), frames_, other.tracks_.row(row));
  std::tie(other.frame_lines_, other.bones_are_assumed, other.keys, other.basis, other.metres_per_unit,
           other.import_scale, other.has_own_phase, other.bones_are_typical, other.world) =
      std::tie(frame_lines_, bones_are_assumed, keys, basis, metres_per_unit, import_scale, has_own_phase,
               bones_are_typical, world);
  return other;
}

void Motion::reserve(std::size_t frames) {
  if (frames <= tracks_.capacity()) return;
  Tracks larger(tracks_.rows(), frames);
  for (std::size_t row = 0; row < tracks_.rows(); ++row) std::copy_n(tracks_.row(row), frames_, larger.row(row));
  tracks_ = std::move(larger);
}

void Motion::extend(std::size_t frames) {
  if (frames_ + frames > tracks_.capacity()) reserve(frames_ + std::max(frames, frames_ / 2));
  frames_ += frames;
}

std::vector<std::size_t> misplaced_joints(const std::vector<Joint>& joints) {
  std::vector<std::size_t> misplaced;
  for (std::size_t j = 0; j < joints.size(); ++j)
    if (!joints[j].is_root() && joints[j].parent_index() >= j) misplaced.push_back(j);
  return misplaced;
}

bool is_own_ancestor(const std::vector<Joint>& joints, std::size_t joint) {
  std::size_t at = joint;
  for (std::size_t steps = 0; steps < joints.size(); ++steps) {
    at = joints[at].parent_index();
    if (at >= joints.size()) return false;
    if (at == joint) return true;
  }
  return false;
}

bool has_finite_offsets(const Joint& joint) {
  const auto fits_float = [](Vec3 v) { return std::isfinite(static_cast<float>(length(v))); };
  return fits_float(joint.rest.translation) && std::all_of(joint.end_sites.begin(), joint.end_sites.end(), fits_float);
}

std::vector<FrameRange> non_finite_frames(const Motion& motion, std::size_t joint) {
  std::vector<const float*> suspects;
  for (std::size_t row = motion.rotation_row(joint); row < motion.end_row(joint); ++row)
    if (!kernels::all_finite(motion.tracks().row(row), motion.frame_count()))
      suspects.push_back(motion.tracks().row(row));
  if (suspects.empty()) return {};
  return runs_where(0, motion.frame_count(), [&](std::size_t frame) {
    return std::any_of(suspects.begin(), suspects.end(), [&](const float* row) {
      return std::isnan(row[frame]) || std::abs(row[frame]) >= kernels::as_good_as_infinite;
    });
  });
}

}  // namespace animaudit::motion
