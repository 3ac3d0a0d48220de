#include "oracles/formats/tensor/array_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "oracles/io/errors.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/families.hpp"

namespace animaudit::tensor {

using motion::Joint;
using motion::Poses;
using motion::Vec3;

Vec3 vec3_at(const std::vector<double>& values, std::size_t first) {
  return {values[first], values[first + 1], values[first + 2]};
}

std::vector<Vec3> points_in(const std::vector<double>& values) {
  std::vector<Vec3> points;
  for (std::size_t i = 0; i + 2 < values.size(); i += 3) points.push_back(vec3_at(values, i));
  return points;
}

std::vector<double> swapped(const std::vector<double>& values, std::size_t rows, std::size_t columns) {
  const std::size_t width = values.size() / std::max<std::size_t>(1, rows * columns);
  std::vector<double> result(values.size());
  for (std::size_t i = 0; i < values.size(); ++i)
    result[(i / width % columns * rows + i / width / columns) * width + i % width] = values[i];
  return result;
}

ArrayIndex index_of(const Arrays& arrays) {
  ArrayIndex index;
  for (const Array& array : arrays) index.emplace(array.name, &array);
  return index;
}

const Array* Group::find(const std::string& key) const {
  const auto found = index.find(path + key);
  return found != index.end() ? found->second : nullptr;
}

const Array* ArrayReader::get(const std::string& name) const {
  return group_.find(hints_.keys.contains(name) ? hints_.keys.at(name) : name);
}

const Array* ArrayReader::first_of(std::initializer_list<const char*> names) const {
  for (const char* name : names)
    if (get(name) != nullptr) return get(name);
  return nullptr;
}

const Array* ArrayReader::main(const std::string& name) {
  const Array* array = get(name) != nullptr ? get(name) : group_.lone();
  if (array == nullptr) content_.shape_faults.push_back({name, "is missing"});
  return array;
}

std::optional<std::vector<double>> ArrayReader::take(const Array* array, const Shape& due, std::string_view letters) {
  if (array == nullptr) return std::nullopt;
  const auto fits = [&](const Shape& shape) {
    return std::equal(shape.begin(), shape.end(), due.begin(), due.end(),
                      [](std::size_t a, std::size_t b) { return b == any_extent || a == b; });
  };
  content_.motion_arrays.insert(array->name);
  if (array->is_numeric() && fits(array->shape)) return array->values();
  Shape other = array->shape;
  std::sort(other.begin(), other.end());
  bool is_transposed = false;
  do {
    is_transposed |= fits(other);
  } while (other.size() <= 4 && std::next_permutation(other.begin(), other.end()));
  const bool is_known = std::find(due.begin(), due.end(), any_extent) == due.end();
  content_.shape_faults.push_back(
      {array->name,
       !array->is_numeric()
           ? fmt::format("holds {}, and must hold numbers", array->kind == 'O' ? "a pickle" : array->dtype())
           : fmt::format("{} {}, and must be {}{}", is_transposed ? "is transposed: it is" : "is",
                         text::shape(array->shape), letters, is_known ? " = " + text::shape(due) : "")});
  return std::nullopt;
}

bool ArrayReader::has_frames(const Array& array) {
  if (array.size() == 0) content_.shape_faults.push_back({array.name, "is empty: it is " + text::shape(array.shape)});
  return array.size() > 0;
}

double ArrayReader::frame_time(double usual_fps, bool is_the_forms_own) {
  if (hints_.fps) return 1 / *hints_.fps;
  for (const char* key :
       {"frame_time", "mocap_framerate", "mocap_frame_rate", "fps", "frame_rate", "framerate", "mocap_fps"}) {
    const Array* array = get(key);
    if (array == nullptr) continue;
    const double value = array->values().size() == 1 ? array->stored(0) : 0;
    const double rate = std::abs(value - std::round(value)) < 0.01 ? std::round(value) : value;
    const double seconds = key == std::string_view("frame_time") ? value : 1 / rate;
    if (!motion::is_valid_frame_time(seconds))
      content_.shape_faults.push_back({array->name, "must be one number, for a rate of 1 fps or more"});
    content_.motion_arrays.insert(array->name);
    content_.rate_array = array->name;
    return seconds;
  }
  if (hints_.layout_fps) return 1 / *hints_.layout_fps;
  const std::string remark =
      fmt::format("it stores no rate, so {} fps was assumed; set `fps` on tensor.shape", text::figure(usual_fps));
  if (!is_the_forms_own && std::ranges::count(content_.remarks, remark) == 0) content_.remarks.push_back(remark);
  return 1 / usual_fps;
}

motion::Quat ArrayReader::quaternion_at(const std::vector<double>& values, std::size_t first) const {
  const double* v = &values[first];
  return hints_.is_scalar_last ? motion::Quat{v[3], v[0], v[1], v[2]} : motion::Quat{v[0], v[1], v[2], v[3]};
}

void ArrayReader::require_room(std::size_t frames, std::size_t joints) const {
  if (joints > limits_.joints || static_cast<double>(frames) * static_cast<double>(std::max<std::size_t>(joints, 1)) >
                                     static_cast<double>(limits_.joint_poses))
    throw io::ReadError(io::Fault::limit, fmt::format("has {} frames of {} joints (limits {} joints, {} poses)", frames,
                                                      joints, limits_.joints, limits_.joint_poses));
}

std::vector<Joint> ArrayReader::skeleton(std::size_t count, bool& has_bones) {
  const std::vector<Joint> known = hints_.form == "points" ? std::vector<Joint>{} : motion::known_skeleton(count);
  std::vector<Joint> joints = hints_.skeleton.size() == count ? hints_.skeleton : known;
  const bool is_loose = joints.empty() && get("parents") == nullptr;
  if (joints.empty())
    for (std::size_t j = 0; j < count; ++j)
      joints.push_back(
          {.name = fmt::format("joint{}", j), .parent = j == 0 ? motion::no_parent : 0, .is_free = is_loose});
  if (const auto parents = take(get("parents"), {count}, "(J,)")) {
    bool is_as_known = true;
    for (std::size_t j = 0; j < count; ++j) {
      const double stored = (*parents)[j];
      const int parent = stored == -1 || stored == 4294967295.0 ? motion::no_parent
                         : stored >= 0 && stored < 1e9          ? static_cast<int>(stored)
                                                                : INT32_MAX;
      is_as_known &= std::exchange(joints[j].parent, parent) == parent;
    }
    for (std::size_t j = 0; j < count && !is_as_known; ++j) joints[j].name = fmt::format("joint{}", j);
  }
  const auto offsets = take(get("offsets"), {count, 3}, "(J, 3)");
  const auto tips = take(get("end_sites"), {count, 3}, "(J, 3)");
  const std::vector<std::string> names = get("names") != nullptr ? get("names")->texts() : std::vector<std::string>{};
  if (!names.empty()) content_.motion_arrays.insert(get("names")->name);
  if (!names.empty() && names.size() != count)
    content_.shape_faults.push_back(
        {get("names")->name, fmt::format("has {} names for {} joints", names.size(), count)});
  for (std::size_t j = 0; j < count; ++j) {
    joints[j].translates = joints[j].is_root();
    if (offsets) joints[j].rest.translation = vec3_at(*offsets, 3 * j);
    if (tips && length(vec3_at(*tips, 3 * j)) > 0) joints[j].end_sites = {vec3_at(*tips, 3 * j)};
    if (names.size() == count && !names[j].empty()) joints[j].name = names[j];
  }
  has_bones = offsets || std::any_of(hints_.skeleton.begin(), hints_.skeleton.end(),
                                     [](const Joint& joint) { return length(joint.rest.translation) > 0; });
  return joints;
}

std::size_t ArrayReader::declared_joints() const {
  return get("parents") != nullptr && get("parents")->shape.size() == 1 ? get("parents")->shape[0]
         : hints_.skeleton.empty()                                      ? any_extent
                                                                        : hints_.skeleton.size();
}

void ArrayReader::place_root(const std::vector<double>& values, std::size_t stride, std::size_t column) {
  Poses& poses = *content_.poses;
  const auto root =
      std::find_if(poses.joints.begin(), poses.joints.end(), [](const Joint& joint) { return joint.is_root(); });
  for (std::size_t frame = 0; root != poses.joints.end() && frame < poses.frame_count(); ++frame)
    poses.translations[poses.at(frame, static_cast<std::size_t>(root - poses.joints.begin()))] =
        vec3_at(values, frame * stride + column);
}

void ArrayReader::keep_rest(std::string name, const Array& array, std::size_t first, Numbers::Array::Unit unit) {
  const std::size_t columns = array.size() / array.shape[0];
  if (first >= columns) return;
  const auto make_values = [&array, first, columns] {
    std::vector<float> values = array.floats();
    std::size_t kept = 0;
    for (std::size_t i = 0; i < values.size(); ++i)
      if (i % columns >= first) values[kept++] = values[i];
    values.resize(kept);
    return values;
  };
  const auto place_of = [first, width = columns - first](std::size_t position) {
    return fmt::format("frame {}, column {}", position / width, first + position % width);
  };
  content_.rests.push_back({.name = std::move(name),
                            .shape = {array.shape[0], columns - first},
                            .make_values = make_values,
                            .unit = unit,
                            .is_rest = true,
                            .place_of = place_of});
}

}  // namespace animaudit::tensor
