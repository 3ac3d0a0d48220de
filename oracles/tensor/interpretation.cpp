#include "oracles/tensor/interpretation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "oracles/asset/numbers.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/text.hpp"
#include "oracles/motion/families.hpp"
#include "oracles/motion/statistics.hpp"
#include "oracles/motion/words.hpp"
#include "oracles/tensor/content.hpp"
#include "oracles/tensor/layouts.hpp"

namespace animaudit::tensor {
namespace {

using motion::Joint;
using motion::Poses;
using motion::Quat;
using motion::Vec3;
using Values = std::vector<double>;

constexpr std::size_t any = SIZE_MAX;
constexpr std::size_t cmu_columns = 132;

Vec3 vec3_at(const Values& values, std::size_t first) { return {values[first], values[first + 1], values[first + 2]}; }

/// With its first two axes exchanged.
Values swapped(const Values& values, std::size_t rows, std::size_t columns) {
  const std::size_t width = values.size() / std::max<std::size_t>(1, rows * columns);
  Values result(values.size());
  for (std::size_t i = 0; i < values.size(); ++i)
    result[(i / width % columns * rows + i / width / columns) * width + i % width] = values[i];
  return result;
}

/// Whether most of the fours in the first `used` columns have unit length.
bool holds_quaternions(const Values& values, std::size_t columns, std::size_t used) {
  std::size_t unit = 0;
  for (std::size_t i = 0; i + 3 < values.size(); i += 4)
    unit +=
        i % columns < used && std::abs(length(Quat{values[i], values[i + 1], values[i + 2], values[i + 3]}) - 1) < 0.01
            ? 1U
            : 0U;
  return !values.empty() && 8 * unit > values.size() / columns * used;
}

bool is_animation_data(const Values& values) {
  bool has_flags = std::find(values.begin(), values.end(), 1.0) != values.end();
  for (std::size_t i = 0; i < values.size(); ++i)
    has_flags &= i % cmu_columns < cmu_columns - 4 || values[i] == 0 || values[i] == 1;
  const bool is_all_flags =
      std::all_of(values.begin(), values.end(), [](double value) { return value == 0 || value == 1; });
  const bool has_diverged = std::all_of(values.begin(), values.end(), [](double value) { return std::isnan(value); });
  return has_diverged || (has_flags && !is_all_flags) || holds_quaternions(values, cmu_columns, cmu_columns - 8);
}

std::vector<Vec3> points_in(const Values& values) {
  std::vector<Vec3> points;
  for (std::size_t i = 0; i + 2 < values.size(); i += 3) points.push_back(vec3_at(values, i));
  return points;
}

class Interpreter {
 public:
  Interpreter(const Arrays& arrays, const Hints& hints, const io::Limits& limits)
      : arrays_(arrays), hints_(hints), limits_(limits) {}

  Content run() && {
    content_.arrays = &arrays_;
    content_.is_declared = hints_.form != "auto";
    content_.form = hints_.form == "auto" ? recognise() : hints_.form == "none" ? "" : hints_.form;
    const std::string& form = content_.form;
    if (form.empty() && !content_.is_declared) find_lone_motion();
    if (content_.is_declared && is_layout_form(form)) read_declared_layout();
    if (form == "rotations") read_rotations();
    if (form == "animation-data") read_animation_data();
    if (form == "positions" && !is_laid_out_) read_positions();
    if (form == "amass") read_amass();
    if (form == "contacts") read_contacts(main("contacts"), any);
    if (form == "normalization") read_normalization();
    if (!content_.shape_faults.empty()) content_.poses.reset();
    if (!content_.shape_faults.empty()) content_.batch.clear();
    return std::move(content_);
  }

 private:
  const Array* get(const std::string& name) const {
    return find_array(arrays_, hints_.keys.contains(name) ? hints_.keys.at(name) : name);
  }

  const Array* first_of(std::initializer_list<const char*> names) const {
    for (const char* name : names)
      if (get(name) != nullptr) return get(name);
    return nullptr;
  }

  /// The file's only array, or the one that goes by a name that research code gives its motion.
  const Array* lone_motion() const {
    return arrays_.size() == 1
               ? &arrays_.front()
               : first_of({"data", "positions", "motion", "joints", "joints3d", "keypoints3d", "poses", "rotations"});
  }

  static bool is_layout_form(const std::string& form) {
    return form == "positions" || form == "axis-angles" || form == "6d" || form == "matrices" || form == "features" ||
           form.starts_with("style-");
  }

  void find_lone_motion() {
    const Array* array = lone_motion();
    if (array == nullptr || array->kind != 'f' || array->size() > 4 * limits_.joint_poses) return;
    if (const auto layout = find_layout(*array)) read_layout(*layout, *array);
  }

  void read_declared_layout() {
    const bool is_positions = content_.form == "positions";
    const Array* array = is_positions && get("positions") != nullptr ? get("positions") : lone_motion();
    if (is_positions && (array == nullptr || (array->shape.size() == 3 && array->shape[2] == 3))) return;
    if (array == nullptr) return content_.shape_faults.push_back({"data", "is missing; name the array under `keys`"});
    if (const auto layout = find_layout(*array, content_.form)) return read_layout(*layout, *array);
    if (!is_positions)
      content_.shape_faults.push_back(
          {array->name, fmt::format("is {}, which cannot hold the form {}", shape_text(array->shape), content_.form)});
  }

  void read_layout(const Layout& layout, const Array& array) {
    is_laid_out_ = true;
    content_.form = layout.form;
    if (layout.form == "normalised-features") return;
    const Stack& stack = layout.stack;
    const std::size_t count = layout.joint_count();
    require_room(stack.clips * stack.frames, count);
    content_.motion_arrays.insert(array.name);
    if (!layout.doubt.empty())
      content_.remarks.push_back(
          fmt::format("{} was read as the {} of {} joints; if it holds {}, set `form = \"{}\"` on tensor.shape",
                      shape_text(array.shape), layout.form, count, layout.doubt, layout.doubt));
    for (std::size_t clip = 0; clip < stack.clips; ++clip)
      content_.batch.push_back(layout.holds_positions()
                                   ? poses_through(layout.positions(clip), count, layout.form == "features")
                                   : poses_of_turns(layout, clip));
    if (stack.clips > 1) return;
    content_.poses = std::move(content_.batch.front());
    content_.batch.clear();
    if (layout.form == "positions") read_contacts(get("contacts"), stack.frames);
    // Its rotations, velocities and contacts, and the turns of the hands and the face, are no part of the poses.
    const std::size_t used =
        layout.form == "features" ? 3 * count + 1 : stack.width / count * content_.poses->joints.size();
    if (!stack.is_time_last && array.shape[0] == stack.frames && !layout.form.starts_with("style-"))
      keep_rest("the other columns", array, used, Numbers::Array::Unit::own);
  }

  Poses poses_of_turns(const Layout& layout, std::size_t clip) {
    constexpr std::size_t smpl_body = 22;
    const std::size_t count =
        layout.joint_count() == 52 || layout.joint_count() == 55 ? smpl_body : layout.joint_count();
    bool has_bones = false;
    Poses poses = Poses::at_rest(skeleton(count, has_bones), frame_time(30), layout.stack.frames);
    poses.rotations = layout.rotations(clip, count);
    poses.bones_are_assumed = layout.form != "style-content";
    if (poses.bones_are_assumed) return poses;
    const std::vector<Vec3> roots = layout.positions(clip);
    for (std::size_t frame = 0; frame < roots.size(); ++frame) poses.translations[poses.at(frame, 0)] = roots[frame];
    return poses;
  }

  /// The count of joints alone may suggest the wrong skeleton, and then they are loose points.
  Poses poses_through(const std::vector<Vec3>& positions, std::size_t count, bool is_features) {
    constexpr double humanml_fps = 20;
    constexpr double kit_fps = 12.5;
    bool has_bones = false;
    std::vector<Joint> joints = skeleton(count, has_bones);
    const auto fits = [&](const std::vector<Joint>& body) {
      return body.size() == count && (keeps_its_bones(body, positions) || has_proportions_of(body, positions));
    };
    if (declared_joints() == any && (is_features ? count != 22 : !fits(joints))) {
      if (std::vector<Joint> kit = motion::known_skeleton("kit-21"); is_features || fits(kit))
        return Poses::from_positions(std::move(kit), frame_time(kit_fps), positions);
      for (std::size_t j = 0; j < count; ++j)
        joints[j] = {.name = fmt::format("joint{}", j), .parent = j == 0 ? motion::no_parent : 0, .is_free = true};
    }
    return Poses::from_positions(std::move(joints), frame_time(count == 22 ? humanml_fps : 30), positions);
  }

  /// The array of that name, or the file's only one.
  const Array* main(const std::string& name) {
    const Array* array = get(name) != nullptr ? get(name) : arrays_.size() == 1 ? &arrays_.front() : nullptr;
    if (array == nullptr) content_.shape_faults.push_back({name, "is missing"});
    return array;
  }

  std::string recognise() const {
    const auto rank = [&](const char* name) {
      return get(name) != nullptr && get(name)->is_numeric() ? get(name)->shape.size() : 0;
    };
    if (arrays_.size() > 1) {
      if (get("v_template") != nullptr) return "smpl";
      if (get("rotations") != nullptr && (get("root_positions") != nullptr || get("parents") != nullptr))
        return "rotations";
      // Camera matrices go by the same two names.
      if (rank("poses") >= 2 && get("trans") != nullptr &&
          std::max(get("poses")->shape[1], get("poses")->shape.back()) > 16)
        return "amass";
      if (first_of({"body_pose", "pose_body", "smpl_poses"}) != nullptr &&
          (get("smpl_poses") != nullptr || first_of({"global_orient", "root_orient"}) != nullptr))
        return "amass";
      if (rank("positions") == 3 && get("parents") != nullptr) return "positions";
      return get("mean") != nullptr && get("std") != nullptr ? "normalization" : "";
    }
    return arrays_.empty() || !arrays_.front().is_numeric() ? "" : recognise(arrays_.front());
  }

  std::string recognise(const Array& array) const {
    const Shape& shape = array.shape;
    const motion::Words words(array.name);
    if (words.has({"contact", "contacts"}) && !words.has({"force", "forces", "points", "normals", "pressure"}) &&
        shape.size() == 2 && std::min(shape[0], shape[1]) <= 4)
      return "contacts";
    if (words.has({"std", "stdpose"})) return "normalization";
    if (array.kind != 'f' || array.size() == 0 || array.size() > 4 * limits_.joint_poses) return "";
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

  static bool is_transposed_positions(const Array& array) {
    const Shape& shape = array.shape;
    return motion::known_skeleton(shape[1]).empty() && !motion::known_skeleton(shape[0]).empty() &&
           is_rigid(points_in(swapped(array.values(), shape[0], shape[1])), shape[0]);
  }

  /// Its values, if it is there and has the shape. `letters` is that shape as the manual writes it.
  std::optional<Values> take(const Array* array, const Shape& due, std::string_view letters) {
    if (array == nullptr) return std::nullopt;
    const auto fits = [&](const Shape& shape) {
      return std::equal(shape.begin(), shape.end(), due.begin(), due.end(),
                        [](std::size_t a, std::size_t b) { return b == any || a == b; });
    };
    content_.motion_arrays.insert(array->name);
    if (array->is_numeric() && fits(array->shape)) return array->values();
    Shape other = array->shape;
    std::sort(other.begin(), other.end());
    bool is_transposed = false;
    do {
      is_transposed |= fits(other);
    } while (other.size() <= 4 && std::next_permutation(other.begin(), other.end()));
    const bool is_known = std::find(due.begin(), due.end(), any) == due.end();
    content_.shape_faults.push_back(
        {array->name,
         !array->is_numeric()
             ? fmt::format("holds {}, and must hold numbers", array->kind == 'O' ? "a pickle" : array->dtype())
             : fmt::format("{} {}, and must be {}{}", is_transposed ? "is transposed: it is" : "is",
                           shape_text(array->shape), letters, is_known ? " = " + shape_text(due) : "")});
    return std::nullopt;
  }

  double frame_time(double usual_fps) {
    if (hints_.fps) return 1 / *hints_.fps;
    for (const char* key : {"frame_time", "mocap_framerate", "mocap_frame_rate", "fps"}) {
      const Array* array = get(key);
      if (array == nullptr) continue;
      const double value = array->values().size() == 1 ? array->stored(0) : 0;
      const double rate = std::abs(value - std::round(value)) < 0.01 ? std::round(value) : value;
      const double seconds = key == std::string_view("frame_time") ? value : 1 / rate;
      if (!motion::is_valid_frame_time(seconds))
        content_.shape_faults.push_back({array->name, "must be one number, for a rate of 1 fps or more"});
      content_.motion_arrays.insert(array->name);
      return seconds;
    }
    return 1 / usual_fps;
  }

  void require_room(std::size_t frames, std::size_t joints) const {
    if (joints > limits_.joints || static_cast<double>(frames) * static_cast<double>(std::max<std::size_t>(joints, 1)) >
                                       static_cast<double>(limits_.joint_poses))
      throw io::ReadError(io::Fault::limit, fmt::format("has {} frames of {} joints (limits {} joints, {} poses)",
                                                        frames, joints, limits_.joints, limits_.joint_poses));
  }

  /// From the configuration, the file, or a skeleton with that many joints; failing those, loose points.
  std::vector<Joint> skeleton(std::size_t count, bool& has_bones) {
    const std::vector<Joint> known = motion::known_skeleton(count);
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
      if (offsets) joints[j].offset = vec3_at(*offsets, 3 * j);
      if (tips && length(vec3_at(*tips, 3 * j)) > 0) joints[j].end_sites = {vec3_at(*tips, 3 * j)};
      if (names.size() == count && !names[j].empty()) joints[j].name = names[j];
    }
    has_bones = offsets || std::any_of(hints_.skeleton.begin(), hints_.skeleton.end(),
                                       [](const Joint& joint) { return length(joint.offset) > 0; });
    return joints;
  }

  /// The number of joints that the rest of the file, or the configuration, gives.
  std::size_t declared_joints() const {
    return get("parents") != nullptr && get("parents")->shape.size() == 1 ? get("parents")->shape[0]
           : hints_.skeleton.empty()                                      ? any
                                                                          : hints_.skeleton.size();
  }

  void add_quaternions(const Values& values, std::size_t stride) {
    Poses& poses = *content_.poses;
    for (std::size_t i = 0; i < poses.rotations.size(); ++i) {
      const double* v = &values[i / poses.joints.size() * stride + 4 * (i % poses.joints.size())];
      const Quat q = content_.quaternions.emplace_back(hints_.is_scalar_last ? Quat{v[3], v[0], v[1], v[2]}
                                                                             : Quat{v[0], v[1], v[2], v[3]});
      poses.rotations[i] = {q.w / length(q), q.x / length(q), q.y / length(q), q.z / length(q)};
    }
  }

  void place_root(const Values& values, std::size_t stride, std::size_t column) {
    Poses& poses = *content_.poses;
    const auto root =
        std::find_if(poses.joints.begin(), poses.joints.end(), [](const Joint& joint) { return joint.is_root(); });
    for (std::size_t frame = 0; root != poses.joints.end() && frame < poses.frame_count(); ++frame)
      poses.translations[poses.at(frame, static_cast<std::size_t>(root - poses.joints.begin()))] =
          vec3_at(values, frame * stride + column);
  }

  void read_rotations() {
    const Array* array = main("rotations");
    const Array* roots = get("root_positions");
    const std::size_t frames_due =
        roots != nullptr && roots->shape.size() == 2 && roots->shape[1] == 3 ? roots->shape[0] : any;
    const auto values = take(array, {frames_due, declared_joints(), 4}, "(T, J, 4)");
    if (!values || !has_frames(*array)) return;
    const std::size_t frames = array->shape[0];
    require_room(frames, array->shape[1]);
    bool has_bones = false;
    content_.poses = Poses::at_rest(skeleton(array->shape[1], has_bones), frame_time(30), frames);
    add_quaternions(*values, 4 * array->shape[1]);
    if (const auto positions = take(roots, {frames, 3}, "(T, 3)")) place_root(*positions, 3, 0);
    content_.poses->bones_are_assumed = !has_bones || roots == nullptr;
    read_contacts(get("contacts"), frames);
  }

  /// Keeps each row's columns from `first` on for comparing.
  void keep_rest(std::string name, const Array& array, std::size_t first, Numbers::Array::Unit unit) {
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

  bool has_frames(const Array& array) {
    if (array.size() == 0) content_.shape_faults.push_back({array.name, "is empty: it is " + shape_text(array.shape)});
    return array.size() > 0;
  }

  void read_animation_data() {
    const Array* array = main("data");
    const std::size_t columns = hints_.skeleton.empty() ? cmu_columns : 4 * hints_.skeleton.size() + 8;
    const auto values = take(array, {any, columns}, fmt::format("(T, {})", columns));
    if (!values || !has_frames(*array)) return;
    require_room(array->shape[0], columns / 4 - 2);
    bool has_bones = false;
    Poses& poses =
        content_.poses.emplace(Poses::at_rest(skeleton(columns / 4 - 2, has_bones), frame_time(30), array->shape[0]));
    add_quaternions(*values, columns);
    place_root(*values, columns, columns - 8);
    keep_rest("the foot contacts", *array, columns - 4, Numbers::Array::Unit::ratio);
    content_.contacts.emplace();
    for (std::size_t frame = 0; frame < poses.frame_count(); ++frame) {
      const double* tail = &(*values)[(frame + 1) * columns - 5];
      poses.rotations[poses.at(frame, 0)] =
          motion::from_rotation_vector({0, tail[0], 0}) * poses.rotations[poses.at(frame, 0)];
      content_.contacts->push_back({tail[1], tail[2], tail[3], tail[4]});
    }
  }

  void read_positions() {
    const Array* array = main("positions");
    if (array == nullptr) return;
    const bool is_turned =
        array->shape.size() == 3 && array->shape[2] == 3 && declared_joints() == any && is_transposed_positions(*array);
    const auto values = take(array, {any, is_turned ? array->shape[0] : declared_joints(), 3}, "(T, J, 3)");
    if (!values || !has_frames(*array)) return;
    const std::size_t count = array->shape[1];
    require_room(array->shape[0], count);
    content_.poses = poses_through(points_in(*values), count, false);
    read_contacts(get("contacts"), array->shape[0]);
  }

  static bool keeps_its_bones(const std::vector<Joint>& joints, const std::vector<Vec3>& positions) {
    std::size_t stretching = 0;
    for (std::size_t j = 1; j < joints.size(); ++j) {
      Values lengths{};
      for (std::size_t first = 0; first < positions.size(); first += joints.size())
        if (const double bone = length(positions[first + j] - positions[first + joints[j].parent_index()]);
            std::isfinite(bone))
          lengths.push_back(bone);
      stretching +=
          !lengths.empty() && motion::percentile(lengths, 85) > 1.05 * motion::percentile(lengths, 15) + 1e-9 ? 1U : 0U;
    }
    return stretching <= 2;
  }

  /// SMPL-X's own keys, which hold the root apart from the body. Other arrays are compared as they are.
  void read_smplx(const Array& root, const Array& body) {
    constexpr std::size_t body_joints = 21;
    const std::size_t frames = root.size() / 3;
    const std::size_t width = frames > 0 ? body.size() / frames : 0;
    if (!root.is_numeric() || !body.is_numeric() || frames == 0 || root.size() % 3 != 0 || body.size() % frames != 0 ||
        (width != 3 * body_joints && width != 3 * body_joints + 6))
      return content_.shape_faults.push_back(
          {body.name, fmt::format("is {} and {} is {}; they must be (T, 63) or (T, 69), and (T, 3)",
                                  shape_text(body.shape), root.name, shape_text(root.shape))});
    content_.motion_arrays.insert({root.name, body.name});
    const Values roots = root.values();
    const Values others = body.values();
    Values all;
    for (std::size_t frame = 0; frame < frames; ++frame)
      for (std::size_t i = 0; i < 3 + width; ++i)
        all.push_back(i < 3 ? roots[3 * frame + i] : others[frame * width + i - 3]);
    pose_smpl(all, frames);
  }

  void pose_smpl(const Values& values, std::size_t frames) {
    constexpr double aist_fps = 60;
    const std::size_t columns = values.size() / frames;
    const std::size_t count = columns == 72 ? 24 : 22;
    require_room(frames, count);
    const bool is_own_body = hints_.skeleton.size() == count;
    Poses& poses =
        content_.poses.emplace(Poses::at_rest(is_own_body ? hints_.skeleton : motion::known_skeleton(count),
                                              frame_time(get("smpl_poses") != nullptr ? aist_fps : 30), frames));
    poses.joints.front().translates = true;
    for (std::size_t i = 0; i < poses.rotations.size(); ++i)
      poses.rotations[i] = motion::from_rotation_vector(vec3_at(values, i / count * columns + 3 * (i % count)));
    auto travel = take(first_of({"trans", "transl", "smpl_trans"}), {frames, 3}, "(T, 3)");
    poses.bones_are_assumed = !travel;
    poses.bones_are_typical = !is_own_body;
    poses.metres_per_unit = 1;
    if (!travel) return;
    // AIST++ scales the body to its camera's units, and the travel with it.
    if (const Array* scale = get("smpl_scaling");
        scale != nullptr && scale->values().size() == 1 && scale->stored(0) > 0)
      for (double& value : *travel) value /= scale->stored(0);
    place_root(*travel, 3, 0);
  }

  void read_amass() {
    const Array* root = first_of({"global_orient", "root_orient"});
    const Array* body = first_of({"body_pose", "pose_body"});
    const Array* array = first_of({"poses", "smpl_poses"});
    if (array == nullptr && root != nullptr && body != nullptr) return read_smplx(*root, *body);
    if (array == nullptr) array = main("poses");
    if (array == nullptr) return;
    const auto is_width = [](std::size_t width) { return width == 66 || width == 72 || width == 156 || width == 165; };
    const bool has_axes = array->shape.size() == 3 && is_width(3 * array->shape[1]);
    const auto width = std::find_if(array->shape.rbegin(), array->shape.rend(), is_width);
    const auto values =
        take(array, has_axes ? Shape{any, array->shape[1], 3} : Shape{any, width != array->shape.rend() ? *width : 156},
             "(T, 72), (T, 156) or (T, 165)");
    if (!values || !has_frames(*array)) return;
    pose_smpl(*values, array->shape[0]);
    keep_rest("the pose of the hands and face", *array, 3 * content_.poses->joints.size(),
              Numbers::Array::Unit::radians);
  }

  void read_contacts(const Array* array, std::size_t frames) {
    if (array == nullptr) return;
    if (frames == any) content_.contacts = contacts_in(*array);
    if (!content_.contacts && take(array, {frames, 4}, "(T, 4)")) content_.contacts = contacts_in(*array);
    content_.motion_arrays.erase(array->name);
  }

  void read_normalization() {
    const Array* deviation = main("std");
    if (deviation == nullptr) return;
    content_.deviation = take(deviation, deviation->shape, "numbers");
    if (arrays_.size() > 1) content_.mean = take(get("mean"), deviation->shape, "the shape of the deviations");
    content_.motion_arrays.clear();
  }

  const Arrays& arrays_;
  const Hints& hints_;
  const io::Limits& limits_;
  Content content_;
  bool is_laid_out_ = false;
};

}  // namespace

std::optional<Contacts> contacts_in(const Array& array) {
  if (!array.is_numeric() || array.shape.size() != 2 || (array.shape[0] != 4 && array.shape[1] != 4))
    return std::nullopt;
  const Values values = array.shape[1] == 4 ? array.values() : swapped(array.values(), 4, array.shape[1]);
  Contacts contacts(values.size() / 4);
  for (std::size_t i = 0; i < values.size(); ++i) contacts[i / 4][i % 4] = values[i];
  return contacts;
}

Content interpret(const Arrays& arrays, const Hints& hints, const io::Limits& limits) {
  return Interpreter(arrays, hints, limits).run();
}

}  // namespace animaudit::tensor
