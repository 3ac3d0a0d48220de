#include "oracles/formats/tensor/amass.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/text.hpp"
#include "oracles/model/motion/families.hpp"

namespace animaudit::tensor {
namespace {

using motion::Poses;

void pose_smpl(ArrayReader& reader, const std::vector<double>& values, std::size_t frames) {
  constexpr double aist_fps = 60;
  const std::size_t columns = values.size() / frames;
  const std::size_t count = columns == 72 ? 24 : 22;
  reader.require_room(frames, count);
  const bool is_own_body = reader.hints().skeleton.size() == count;
  Poses& poses = reader.content().poses.emplace(
      Poses::at_rest(is_own_body ? reader.hints().skeleton : motion::known_skeleton(count),
                     reader.frame_time(reader.get("smpl_poses") != nullptr ? aist_fps : 30), frames));
  poses.joints.front().translates = true;
  for (std::size_t i = 0; i < poses.rotations.size(); ++i)
    poses.rotations[i] = motion::from_rotation_vector(vec3_at(values, i / count * columns + 3 * (i % count)));
  auto travel = reader.take(reader.first_of({"trans", "transl", "smpl_trans"}), {frames, 3}, "(T, 3)");
  poses.bones_are_assumed = !travel;
  poses.bones_are_typical = !is_own_body;
  poses.metres_per_unit = 1;
  if (!travel) return;
  // AIST++ scales the body to its camera's units, and the travel with it.
  if (const Array* scale = reader.get("smpl_scaling");
      scale != nullptr && scale->values().size() == 1 && scale->stored(0) > 0)
    for (double& value : *travel) value /= scale->stored(0);
  reader.place_root(*travel, 3, 0);
}

/// SMPL-X's own keys, which hold the root apart from the body. Other arrays are compared as they are.
void read_smplx(ArrayReader& reader, const Array& root, const Array& body) {
  constexpr std::size_t body_joints = 21;
  const std::size_t frames = root.size() / 3;
  const std::size_t width = frames > 0 ? body.size() / frames : 0;
  if (!root.is_numeric() || !body.is_numeric() || frames == 0 || root.size() % 3 != 0 || body.size() % frames != 0 ||
      (width != 3 * body_joints && width != 3 * body_joints + 6))
    return reader.content().shape_faults.push_back(
        {body.name, fmt::format("is {} and {} is {}; they must be (T, 63) or (T, 69), and (T, 3)",
                                text::shape(body.shape), root.name, text::shape(root.shape))});
  reader.content().motion_arrays.insert({root.name, body.name});
  const std::vector<double> roots = root.values();
  const std::vector<double> others = body.values();
  std::vector<double> all;
  for (std::size_t frame = 0; frame < frames; ++frame)
    for (std::size_t i = 0; i < 3 + width; ++i)
      all.push_back(i < 3 ? roots[3 * frame + i] : others[frame * width + i - 3]);
  pose_smpl(reader, all, frames);
}

}  // namespace

void read_amass(ArrayReader& reader) {
  const Array* root = reader.first_of({"global_orient", "root_orient"});
  const Array* body = reader.first_of({"body_pose", "pose_body"});
  const Array* array = reader.first_of({"poses", "smpl_poses"});
  if (array == nullptr && root != nullptr && body != nullptr) return read_smplx(reader, *root, *body);
  if (array == nullptr) array = reader.main("poses");
  if (array == nullptr) return;
  const auto is_width = [](std::size_t width) { return width == 66 || width == 72 || width == 156 || width == 165; };
  const bool has_axes = array->shape.size() == 3 && is_width(3 * array->shape[1]);
  const auto width = std::find_if(array->shape.rbegin(), array->shape.rend(), is_width);
  const auto values = reader.take(
      array,
      has_axes ? Shape{any_extent, array->shape[1], 3} : Shape{any_extent, width != array->shape.rend() ? *width : 156},
      "(T, 72), (T, 156) or (T, 165)");
  if (!values || !reader.has_frames(*array)) return;
  pose_smpl(reader, *values, array->shape[0]);
  reader.keep_rest("the pose of the hands and face", *array, 3 * reader.content().poses->joints.size(),
                   Numbers::Array::Unit::radians);
}

}  // namespace animaudit::tensor
