#include "oracles/formats/tensor/conversion.hpp"

#include <algorithm>

#include "oracles/model/motion/families.hpp"
#include "oracles/model/motion/statistics.hpp"

namespace animaudit::tensor {
namespace {

void append_vec3(std::vector<double>& values, motion::Vec3 v) { values.insert(values.end(), {v.x, v.y, v.z}); }
void append_quat(std::vector<double>& values, motion::Quat q) { values.insert(values.end(), {q.w, q.x, q.y, q.z}); }

/// The facing angle about +Y in each frame. The project takes it from the knees and the elbows.
std::vector<double> pivots_of(const motion::Poses& poses, const std::vector<motion::Vec3>& positions) {
  std::vector<double> x;
  std::vector<double> z;
  for (std::size_t frame = 0; frame < poses.frame_count(); ++frame) {
    const auto p = [&](std::size_t joint) { return positions[poses.at(frame, joint)]; };
    const motion::Vec3 side = p(3) - p(8) + p(19) - p(26);
    const motion::Vec3 forward = cross(side * (1 / length(side)), {0, 1, 0});
    x.push_back(forward.x);
    z.push_back(forward.z);
  }
  x = motion::gaussian(x, 20, motion::Edges::repeat);
  z = motion::gaussian(z, 20, motion::Edges::repeat);
  std::transform(x.begin(), x.end(), z.begin(), x.begin(),
                 [](double across, double ahead) { return std::atan2(across, ahead); });
  return x;
}

Arrays skeleton_arrays(const motion::Poses& poses) {
  std::vector<double> parents;
  std::vector<std::string> names;
  for (const motion::Joint& joint : poses.joints) {
    parents.push_back(joint.parent);
    names.push_back(joint.name);
  }
  return {Array::of("parents", {parents.size()}, parents, 'i'), Array::of("frame_time", {}, {poses.frame_time}),
          Array::of("names", names)};
}

}  // namespace

Array to_animation_data(const motion::Poses& poses) {
  constexpr double contact_step_squared = 0.05;
  motion::Poses fixed = motion::Poses::at_rest(motion::known_skeleton("cmu-31"), poses.frame_time, poses.frame_count());
  fixed.rotations = poses.rotations;
  const std::size_t frames = fixed.frame_count();
  for (std::size_t frame = 0; frame < frames; ++frame)
    fixed.translations[fixed.at(frame, 0)] = poses.translations[poses.at(frame, 0)];
  const std::vector<motion::Vec3> positions = fixed.world_positions();
  const std::vector<double> pivots = pivots_of(fixed, positions);
  std::vector<double> values;
  for (std::size_t frame = 0; frame < frames; ++frame) {
    append_quat(values, motion::from_rotation_vector({0, -pivots[frame], 0}) * fixed.rotations[fixed.at(frame, 0)]);
    for (std::size_t j = 1; j < fixed.joints.size(); ++j) append_quat(values, fixed.rotations[fixed.at(frame, j)]);
    append_vec3(values, positions[fixed.at(frame, 0)]);
    values.push_back(pivots[frame]);
    const std::size_t from = std::max<std::size_t>(frame, 1) - 1;
    for (const std::size_t foot : {4U, 5U, 9U, 10U}) {
      const motion::Vec3 step =
          positions[fixed.at(std::min(from + 1, frames - 1), foot)] - positions[fixed.at(from, foot)];
      values.push_back(dot(step, step) < contact_step_squared ? 1 : 0);
    }
  }
  return Array::of("data", {frames, 4 * fixed.joints.size() + 8}, values);
}

Arrays to_rotations(const motion::Poses& poses) {
  std::vector<double> rotations;
  std::vector<double> roots;
  std::vector<double> offsets;
  std::vector<double> tips;
  for (const motion::Quat& rotation : poses.rotations) append_quat(rotations, rotation);
  for (std::size_t frame = 0; frame < poses.frame_count(); ++frame)
    append_vec3(roots, poses.translations[poses.at(frame, 0)]);
  for (const motion::Joint& joint : poses.joints) {
    append_vec3(offsets, joint.rest.translation);
    append_vec3(tips, joint.end_sites.empty() ? motion::Vec3{} : joint.end_sites.front());
  }
  const std::size_t count = poses.joints.size();
  Arrays arrays = skeleton_arrays(poses);
  arrays.insert(arrays.end(), {Array::of("rotations", {poses.frame_count(), count, 4}, rotations),
                               Array::of("root_positions", {poses.frame_count(), 3}, roots),
                               Array::of("offsets", {count, 3}, offsets), Array::of("end_sites", {count, 3}, tips)});
  return arrays;
}

Arrays to_positions(const motion::Poses& poses) {
  std::vector<double> values;
  for (const motion::Vec3& position : poses.world_positions()) append_vec3(values, position);
  Arrays arrays = skeleton_arrays(poses);
  arrays.insert(arrays.begin(), Array::of("positions", {poses.frame_count(), poses.joints.size(), 3}, values));
  return arrays;
}

}  // namespace animaudit::tensor
