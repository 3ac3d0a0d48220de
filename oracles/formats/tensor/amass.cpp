#include "oracles/formats/tensor/amass.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "oracles/formats/tensor/layouts.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/families.hpp"

namespace animaudit::tensor {
namespace {

using motion::Poses;

constexpr std::size_t smplx_columns = 165;

/// The body turns about its rest pelvis, and the translation is added to that. These are the models' with zero betas.
motion::Vec3 rest_pelvis(const ArrayReader& reader, bool looks_like_smplx) {
  const std::string& model = reader.hints().translation;
  if (model == "pelvis") return {};
  if (model.empty() ? looks_like_smplx : model == "smplx") return {0.0031, -0.3514, 0.0120};
  const std::string gender = reader.get("gender") != nullptr ? text::join(reader.get("gender")->texts(), "") : "";
  if (gender == "male") return {-0.0022, -0.2408, 0.0286};
  if (gender == "female") return {-0.0009, -0.2114, 0.0278};
  return {-0.0018, -0.2233, 0.0282};
}

bool holds_matrices(const Array& array) {
  const std::size_t rank = array.shape.size();
  return rank >= 3 && array.shape[rank - 1] == 3 && array.shape[rank - 2] == 3;
}

/// Three numbers a joint, whether the array has those or matrices.
std::vector<double> axis_angles(const Array& array) {
  constexpr std::size_t matrix_size = 9;
  std::vector<double> values = array.values();
  if (!holds_matrices(array)) return values;
  std::vector<double> angles;
  for (std::size_t first = 0; first < values.size(); first += matrix_size) {
    const motion::Quat turn = turn_of_matrix(std::span(values).subspan(first, matrix_size));
    const motion::Vec3 angle =
        std::isnan(turn.w) ? motion::Vec3{NAN, NAN, NAN} : rotation_vector(turn) * motion::radians_per_degree;
    angles.insert(angles.end(), {angle.x, angle.y, angle.z});
  }
  return angles;
}

std::optional<std::vector<double>> travel_of(ArrayReader& reader, const std::vector<double>& values,
                                             std::size_t frames) {
  constexpr std::size_t motion_x_travel = 309;
  if (values.size() == frames * motion_x_columns) {
    std::vector<double> travel;
    travel.reserve(3 * frames);
    for (std::size_t i = 0; i < 3 * frames; ++i)
      travel.push_back(values[i / 3 * motion_x_columns + motion_x_travel + i % 3]);
    return travel;
  }
  const Array* array = reader.first_of({"trans", "transl", "smpl_trans"});
  const bool has_spare_axis = array != nullptr && array->size() == 3 * frames && array->shape.size() == 3;
  auto travel = reader.take(array, has_spare_axis ? Shape{any_extent, any_extent, 3} : Shape{frames, 3}, "(T, 3)");
  // AIST++ scales the body to its camera's units, and the travel with it.
  if (const Array* scale = reader.get("smpl_scaling");
      travel && scale != nullptr && scale->values().size() == 1 && scale->stored(0) > 0)
    for (double& value : *travel) value /= scale->stored(0);
  return travel;
}

void pose_smpl(ArrayReader& reader, const std::vector<double>& values, std::size_t frames, bool looks_like_smplx) {
  const std::size_t columns = values.size() / frames;
  const std::size_t count = columns == 72 ? 24 : 22;
  reader.require_room(frames, count);
  const bool is_own_body = reader.hints().skeleton.size() == count;
  Poses& poses = reader.content().poses.emplace(
      Poses::at_rest(is_own_body ? reader.hints().skeleton : motion::known_skeleton(count),
                     reader.frame_time(30, columns == motion_x_columns), frames));
  poses.joints.front().translates = true;
  for (std::size_t i = 0; i < poses.rotations.size(); ++i)
    poses.rotations[i] = motion::from_rotation_vector(vec3_at(values, i / count * columns + 3 * (i % count)));
  auto travel = travel_of(reader, values, frames);
  poses.bones_are_assumed = !travel;
  poses.bones_are_typical = !is_own_body;
  poses.metres_per_unit = 1;
  if (!travel) return;
  const motion::Vec3 own_pelvis = poses.joints.front().rest.translation;
  const motion::Vec3 pelvis = reader.content().rest_pelvis =
      length(own_pelvis) > 0 && reader.hints().translation.empty() ? own_pelvis : rest_pelvis(reader, looks_like_smplx);
  for (std::size_t i = 0; i < travel->size(); ++i) (*travel)[i] += pelvis[i % 3];
  reader.place_root(*travel, 3, 0);
}

/// WHAM leaves out the frames in which it lost the person, and lists those that it kept.
void remark_on_missing_frames(ArrayReader& reader) {
  const Array* array = reader.get("frame_ids");
  if (array == nullptr) return;
  const std::vector<double> ids = array->values();
  std::vector<std::string> places;
  for (std::size_t frame = 1; frame < ids.size(); ++frame)
    if (ids[frame] - ids[frame - 1] > 1) places.push_back(std::to_string(frame));
  if (!places.empty())
    reader.content().remarks.push_back(
        fmt::format("{} skips frames of the video before frame {}, so the motion may jump there", array->name,
                    text::listing(places, 3)));
}

/// SMPL-X's own keys, which hold the root apart from the body. Other arrays are compared as they are.
void read_smplx(ArrayReader& reader, const Array& root, const Array& body) {
  constexpr std::size_t body_joints = 21;
  const std::vector<double> roots = axis_angles(root);
  const std::vector<double> others = axis_angles(body);
  const std::size_t frames = roots.size() / 3;
  const std::size_t width = frames > 0 ? others.size() / frames : 0;
  if (frames == 0 || roots.size() % 3 != 0 || others.size() % frames != 0 ||
      (width != 3 * body_joints && width != 3 * body_joints + 6))
    return reader.content().shape_faults.push_back(
        {body.name, fmt::format("is {} and {} is {}; they must be (T, 63) or (T, 69), and (T, 3), or matrices",
                                text::shape(body.shape), root.name, text::shape(root.shape))});
  reader.content().motion_arrays.insert({root.name, body.name});
  std::vector<double> all;
  for (std::size_t frame = 0; frame < frames; ++frame)
    for (std::size_t i = 0; i < 3 + width; ++i)
      all.push_back(i < 3 ? roots[3 * frame + i] : others[frame * width + i - 3]);
  pose_smpl(reader, all, frames, width == 3 * body_joints);
}

/// `poses` is (N, T, W), and its translation (N, T, 3).
void read_smpl_batch(ArrayReader& reader, const Array& array) {
  const auto values = reader.take(&array, array.shape, "(N, T, 72)");
  if (!values || !reader.has_frames(array)) return;
  const std::size_t frames = array.shape[1];
  pose_smpl(reader, *values, array.shape[0] * frames, array.shape[2] >= smplx_columns);
  Content& content = reader.content();
  Poses all = *std::exchange(content.poses, std::nullopt);
  const std::vector<motion::Quat> rotations = std::exchange(all.rotations, {});
  const std::vector<motion::Vec3> translations = std::exchange(all.translations, {});
  const auto size = static_cast<std::ptrdiff_t>(frames * all.joints.size());
  for (std::ptrdiff_t first = 0; first < std::ssize(rotations); first += size) {
    Poses& clip = content.batch.emplace_back(all);
    clip.rotations.assign(rotations.begin() + first, rotations.begin() + first + size);
    clip.translations.assign(translations.begin() + first, translations.begin() + first + size);
  }
  content.compares_values = true;
}

}  // namespace

void read_amass(ArrayReader& reader) {
  const Array* root = reader.first_of({"global_orient", "root_orient"});
  const Array* body = reader.first_of({"body_pose", "pose_body"});
  const Array* array = reader.first_of({"poses", "smpl_poses"});
  if (array == nullptr && root != nullptr && body != nullptr) return read_smplx(reader, *root, *body);
  if (array == nullptr) array = reader.main("poses");
  if (array == nullptr) return;
  const auto is_width = [](std::size_t width) {
    return width == 66 || width == 72 || width == 156 || width == smplx_columns || width == motion_x_columns;
  };
  const Shape& shape = array->shape;
  const auto width = std::find_if(shape.rbegin(), shape.rend(), is_width);
  Shape due{any_extent, width != shape.rend() ? *width : 156};
  if (shape.size() > 2 && is_width(3 * shape[1]))
    due = shape.size() == 3 ? Shape{any_extent, shape[1], 3} : Shape{any_extent, shape[1], 3, 3};
  const Array* travel = reader.first_of({"trans", "transl"});
  if (shape.size() == 3 && is_width(shape[2]) && travel != nullptr && travel->shape == Shape{shape[0], shape[1], 3})
    return read_smpl_batch(reader, *array);
  auto values = reader.take(array, due, "(T, 72), (T, 156) or (T, 165)");
  if (!values || !reader.has_frames(*array)) return;
  if (holds_matrices(*array)) values = axis_angles(*array);
  pose_smpl(reader, *values, shape[0], values->size() / shape[0] >= smplx_columns);
  remark_on_missing_frames(reader);
  reader.keep_rest("the pose of the hands and face", *array,
                   (holds_matrices(*array) ? 9 : 3) * reader.content().poses->joints.size(),
                   Numbers::Array::Unit::radians);
}

}  // namespace animaudit::tensor
