#include "oracles/formats/tensor/recognition.hpp"

#include <algorithm>
#include <cmath>

#include "oracles/formats/tensor/amass.hpp"
#include "oracles/formats/tensor/layouts.hpp"
#include "oracles/model/motion/families.hpp"
#include "oracles/model/motion/humanoid_names.hpp"

namespace animaudit::tensor {
namespace {

using motion::Quat;

/// Whether most of the fours in the first `used` columns have unit length.
bool holds_quaternions(const std::vector<double>& values, std::size_t columns, std::size_t used) {
  std::size_t unit = 0;
  for (std::size_t i = 0; i + 3 < values.size(); i += 4)
    unit +=
        i % columns < used && std::abs(length(Quat{values[i], values[i + 1], values[i + 2], values[i + 3]}) - 1) < 0.01
            ? 1U
            : 0U;
  return !values.empty() && 8 * unit > values.size() / columns * used;
}

bool is_animation_data(const std::vector<double>& values) {
  bool has_flags = std::find(values.begin(), values.end(), 1.0) != values.end();
  for (std::size_t i = 0; i < values.size(); ++i)
    has_flags &= i % cmu_columns < cmu_columns - 4 || values[i] == 0 || values[i] == 1;
  const bool is_all_flags =
      std::all_of(values.begin(), values.end(), [](double value) { return value == 0 || value == 1; });
  const bool has_diverged = std::all_of(values.begin(), values.end(), [](double value) { return std::isnan(value); });
  return has_diverged || (has_flags && !is_all_flags) || holds_quaternions(values, cmu_columns, cmu_columns - 8);
}

/// Most of the body's angles are small, which standardised features are not.
bool is_motion_x(const std::vector<double>& values) {
  constexpr std::size_t body_columns = 66;
  constexpr double small_angle = 0.5;
  std::size_t small = 0;
  for (std::size_t i = 0; i < values.size(); ++i)
    small += i % motion_x_columns < body_columns && !(std::abs(values[i]) > small_angle) ? 1U : 0U;
  return 3 * small > 2 * values.size() / motion_x_columns * body_columns;
}

std::string form_of_lone(const Array& array, const io::Limits& limits) {
  const Shape& shape = array.shape;
  const motion::Words words(array.name);
  if (words.has({"contact", "contacts"}) && !words.has({"force", "forces", "points", "normals", "pressure"}) &&
      shape.size() == 2 && std::min(shape[0], shape[1]) <= 4)
    return "contacts";
  if (words.has({"std", "stdpose"})) return "normalization";
  if (array.kind != 'f' || array.size() == 0 || array.size() > 4 * limits.joint_poses) return "";
  if (shape.size() == 2 && shape[1] == motion_x_columns) return is_motion_x(array.values()) ? "amass" : "";
  // The 6D turns of 22 joints are as wide.
  if (shape.size() == 2 && shape[1] == cmu_columns)
    return is_animation_data(array.values()) && !find_layout(array) ? "animation-data" : "";
  if (shape.size() == 2 && shape[0] == cmu_columns && is_animation_data(swapped(array.values(), shape[0], shape[1])))
    return "animation-data";
  if (shape.size() != 3) return "";
  if (shape[2] == 4)
    return holds_quaternions(array.values(), 4, 4) || words.has({"rotations", "quaternions", "quats"}) ? "rotations"
                                                                                                       : "";
  return shape[2] == 3 && is_transposed_positions(array) ? "positions" : "";
}

}  // namespace

bool is_transposed_positions(const Array& array) {
  const Shape& shape = array.shape;
  return motion::known_skeleton(shape[1]).empty() && !motion::known_skeleton(shape[0]).empty() &&
         is_rigid(points_in(swapped(array.values(), shape[0], shape[1])), shape[0]);
}

std::string recognise(const ArrayReader& reader) {
  const auto rank = [&](const char* name) {
    return reader.get(name) != nullptr && reader.get(name)->is_numeric() ? reader.get(name)->shape.size() : 0;
  };
  const Array* lone = reader.group().lone();
  if (lone == nullptr) {
    if (reader.get("v_template") != nullptr) return "smpl";
    if (reader.get("rotations") != nullptr &&
        (reader.get("root_positions") != nullptr || reader.get("parents") != nullptr))
      return "rotations";
    // Camera matrices go by the same two names.
    if (rank("poses") >= 2 && reader.get("trans") != nullptr &&
        std::max(reader.get("poses")->shape[1], reader.get("poses")->shape.back()) > 16)
      return "amass";
    if (reader.first_of({"body_pose", "pose_body", "smpl_poses"}) != nullptr &&
        (reader.get("smpl_poses") != nullptr || reader.first_of({"global_orient", "root_orient"}) != nullptr))
      return "amass";
    if (rank("positions") == 3 && reader.get("parents") != nullptr) return "positions";
    return reader.get("mean") != nullptr && reader.get("std") != nullptr ? "normalization" : "";
  }
  return lone->is_numeric() ? form_of_lone(*lone, reader.limits()) : "";
}

}  // namespace animaudit::tensor
