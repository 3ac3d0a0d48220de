#include "oracles/model/motion/pose_codec.hpp"

#include <algorithm>

#include "oracles/io/varint.hpp"

namespace animaudit::motion {
namespace {

double quantum_of_row(const Motion& motion, std::size_t joint, std::size_t row, const Quanta& quanta) {
  if (row < motion.translation_row(joint)) return quanta.rotation;
  return row < motion.scale_row(joint) ? quanta.translation : quanta.scale;
}

/// Predicts each value from the two before. Unsigned, so that damaged input wraps around and is never undefined.
class Predictor {
 public:
  std::uint64_t guess() const { return 2 * last_ - before_last_; }
  void learn(std::uint64_t value) {
    before_last_ = started_ ? last_ : value;
    last_ = value;
    started_ = true;
  }

 private:
  std::uint64_t last_ = 0;
  std::uint64_t before_last_ = 0;
  bool started_ = false;
};

/// The sign that keeps each quaternion on the side of the one before, so that its components stay smooth.
std::vector<double> continuous_signs(const Motion& motion, std::size_t joint) {
  std::vector<double> signs(motion.frame_count());
  Quat previous;
  double sign = 1;
  for (std::size_t frame = 0; frame < signs.size(); ++frame) {
    const Quat q = motion.rotation(joint, frame);
    if ((inverse(previous) * q).w < 0) sign = -sign;
    signs[frame] = sign;
    previous = q;
  }
  return signs;
}

/// Rounded down to 1, 2 or 5 times a power of ten, so that a slight edit of the clip leaves it as it is.
double round_down(double value) {
  const double power = std::pow(10.0, std::floor(std::log10(value)));
  return power * (value >= 5 * power ? 5 : value >= 2 * power ? 2 : 1);
}

}  // namespace

Quanta choose_quanta(const Clip& clip) {
  const Motion& motion = clip.motion();
  const std::vector<Joint>& joints = clip.joints();
  std::vector<double> reach(joints.size());  // to the furthest descendant
  std::vector<double> lever(joints.size());  // the sum of the reaches down the worst chain
  std::vector<double> depth(joints.size(), 1);
  double furthest = 0;
  for (std::size_t j = joints.size(); j-- > 0;) {
    lever[j] += reach[j];
    double bone = length(joints[j].rest.translation);
    for (std::size_t frame = 0; joints[j].translates && frame < clip.frame_count(); ++frame)
      bone = std::max(bone, length(motion.translation(j, frame)));
    furthest = std::max(furthest, bone);
    if (joints[j].is_root()) continue;
    const std::size_t p = joints[j].parent_index();
    reach[p] = std::max(reach[p], reach[j] + bone);
    lever[p] = std::max(lever[p], lever[j]);
    depth[p] = std::max(depth[p], depth[j] + 1);
  }
  // Rounding four components by half a unit turns a rotation by at most two units, in radians.
  const double longest_lever = std::max(*std::max_element(lever.begin(), lever.end()) / clip.size(), 1.0);
  const double deepest = *std::max_element(depth.begin(), depth.end());
  constexpr double float_resolution = 1e-9;
  return {.rotation = round_down(std::clamp(0.001 / (2 * longest_lever), float_resolution, 2.5e-4)),
          .translation = round_down(std::max(0.0002 * clip.size() / deepest, furthest * float_resolution)),
          .scale = round_down(0.0001 / deepest)};
}

std::string encode_poses(const Motion& motion, const Quanta& quanta) {
  std::string bytes;
  for (std::size_t j = 0; j < motion.joints().size(); ++j) {
    const std::vector<double> signs = continuous_signs(motion, j);
    for (std::size_t row = motion.rotation_row(j); row < motion.end_row(j); ++row) {
      const double quantum = quantum_of_row(motion, j, row, quanta);
      Predictor predictor;
      for (std::size_t frame = 0; frame < motion.frame_count(); ++frame) {
        const double value = motion.tracks().row(row)[frame] * (row < motion.translation_row(j) ? signs[frame] : 1);
        const auto units = static_cast<std::uint64_t>(std::llround(std::clamp(value / quantum, -1e18, 1e18)));
        io::append_varint(bytes, io::zigzag(static_cast<std::int64_t>(units - predictor.guess())));
        predictor.learn(units);
      }
    }
  }
  return bytes;
}

bool decode_poses(std::string_view& bytes, const Quanta& quanta, Motion& motion) {
  for (std::size_t j = 0; j < motion.joints().size(); ++j) {
    for (std::size_t row = motion.rotation_row(j); row < motion.end_row(j); ++row) {
      const double quantum = quantum_of_row(motion, j, row, quanta);
      Predictor predictor;
      for (std::size_t frame = 0; frame < motion.frame_count(); ++frame) {
        const auto code = io::take_varint(bytes);
        if (!code) return false;
        const std::uint64_t units = predictor.guess() + static_cast<std::uint64_t>(io::unzigzag(*code));
        predictor.learn(units);
        motion.tracks().row(row)[frame] =
            static_cast<float>(static_cast<double>(static_cast<std::int64_t>(units)) * quantum);
      }
    }
    for (std::size_t frame = 0; frame < motion.frame_count(); ++frame) {
      const Quat q = motion.rotation(j, frame);
      // An asset that was blessed by force may hold a quaternion of no length.
      const double k = length(q) > 0 ? 1 / length(q) : 0;
      motion.set_rotation(j, frame, {q.w * k, q.x * k, q.y * k, q.z * k});
    }
  }
  return true;
}

}  // namespace animaudit::motion
