#include "oracles/formats/tensor/interpretation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "oracles/asset/numbers.hpp"
#include "oracles/formats/tensor/amass.hpp"
#include "oracles/formats/tensor/array_reader.hpp"
#include "oracles/formats/tensor/hinges.hpp"
#include "oracles/formats/tensor/layouts.hpp"
#include "oracles/formats/tensor/recognition.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/families.hpp"
#include "oracles/model/motion/statistics.hpp"

namespace animaudit::tensor {
namespace {

using motion::Joint;
using motion::Poses;
using motion::Quat;
using motion::Vec3;
using Values = std::vector<double>;

class Interpreter : ArrayReader {
 public:
  using ArrayReader::ArrayReader;

  Content run() && {
    content_.is_declared = hints_.form != "auto";
    content_.form = hints_.form == "auto" ? recognise(*this) : hints_.form == "none" ? "" : hints_.form;
    const std::string& form = content_.form;
    if (form.empty() && !content_.is_declared) find_lone_motion();
    if (content_.is_declared && is_layout_form(form)) read_declared_layout();
    if (form == "rotations") read_rotations();
    if (form == "animation-data") read_animation_data();
    if ((form == "positions" && !is_laid_out_) || form == "points") read_positions();
    if (form == "hinges") read_hinges(*this);
    if (form == "amass") read_amass(*this);
    if (form == "contacts") read_contacts(main("contacts"), any_extent);
    if (form == "normalization") read_normalization();
    if (!content_.shape_faults.empty()) content_.poses.reset();
    if (!content_.shape_faults.empty()) content_.batch.clear();
    if (content_.poses) content_.poses->world = world();
    for (Poses& poses : content_.batch) poses.world = world();
    return std::move(content_);
  }

 private:
  /// HumanML3D's features are made from clips that were put on the floor.
  motion::World world() const {
    const bool is_silent = hints_.world.floor == motion::World::Floor::unsaid;
    return is_silent && content_.form == "features" ? motion::World{motion::World::Floor::at_zero, 1} : hints_.world;
  }

  /// The file's only array, or the one that goes by a name that research code gives its motion.
  const Array* lone_motion() const {
    return group_.lone() != nullptr
               ? group_.lone()
               : first_of({"data", "positions", "motion", "joints", "joints3d", "keypoints3d", "poses", "rotations"});
  }

  static bool is_layout_form(const std::string& form) {
    return form == "positions" || form == "axis-angles" || form == "6d" || form == "matrices" || form == "features" ||
           form.starts_with("style-");
  }

  void find_lone_motion() {
    const Array* array = lone_motion();
    if (array == nullptr || array->kind != 'f' || array->size() > 4 * limits_.joint_poses) return;
    // A generator's samples are positions however bad they are.
    const bool are_samples = get("lengths") != nullptr && array->shape.size() == 4 && array->shape[2] == 3;
    if (const auto layout = find_layout(*array, are_samples ? "positions" : "")) read_layout(*layout, *array);
  }

  void read_declared_layout() {
    const bool is_positions = content_.form == "positions";
    const Array* array = is_positions && get("positions") != nullptr ? get("positions") : lone_motion();
    if (is_positions && (array == nullptr || (array->shape.size() == 3 && array->shape[2] == 3))) return;
    if (array == nullptr) return content_.shape_faults.push_back({"data", "is missing; name the array under `keys`"});
    if (const auto layout = find_layout(*array, content_.form)) return read_layout(*layout, *array);
    if (!is_positions)
      content_.shape_faults.push_back(
          {array->name, fmt::format("is {}, which cannot hold the form {}", text::shape(array->shape), content_.form)});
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
                      text::shape(array.shape), layout.form, count, layout.doubt, layout.doubt));
    for (std::size_t clip = 0; const std::size_t frames : lengths_of(stack)) {
      std::vector<Vec3> positions = layout.holds_positions() ? layout.positions(clip) : std::vector<Vec3>{};
      positions.resize(std::min(positions.size(), frames * count));
      Poses& poses = content_.batch.emplace_back(layout.holds_positions()
                                                     ? poses_through(positions, count, layout.form == "features")
                                                     : poses_of_turns(layout, clip));
      poses.rotations.resize(frames * poses.joints.size());
      poses.translations.resize(poses.rotations.size());
      ++clip;
    }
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

  /// A batch is padded to its longest clip, and may say how long each really is.
  std::vector<std::size_t> lengths_of(const Stack& stack) {
    std::vector<std::size_t> lengths(stack.clips, stack.frames);
    const Values stored = get("lengths") != nullptr ? get("lengths")->values() : Values{};
    for (std::size_t clip = 0; stored.size() == stack.clips && clip < stack.clips; ++clip)
      if (stored[clip] >= 1 && stored[clip] < static_cast<double>(stack.frames))
        lengths[clip] = static_cast<std::size_t>(stored[clip]);
    return lengths;
  }

  Poses poses_of_turns(const Layout& layout, std::size_t clip) {
    constexpr std::size_t smpl_body = 22;
    const std::size_t count =
        layout.joint_count() == 52 || layout.joint_count() == 55 ? smpl_body : layout.joint_count();
    bool has_bones = false;
    Poses poses =
        Poses::at_rest(skeleton(count, has_bones), frame_time(30, layout.form == "style-content"), layout.stack.frames);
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
    const bool has_own_rate = is_features || content_.form == "style-3d";
    if (hints_.form != "points" && declared_joints() == any_extent && (is_features ? count != 22 : !fits(joints))) {
      if (std::vector<Joint> kit = motion::known_skeleton("kit-21"); is_features || fits(kit))
        return Poses::from_positions(std::move(kit), frame_time(kit_fps, has_own_rate), positions);
      for (std::size_t j = 0; j < count; ++j)
        joints[j] = {.name = fmt::format("joint{}", j), .parent = j == 0 ? motion::no_parent : 0, .is_free = true};
    }
    return Poses::from_positions(std::move(joints),
                                 frame_time(count == 22 && hints_.form != "points" ? humanml_fps : 30, has_own_rate),
                                 positions);
  }

  void add_quaternions(const Values& values, std::size_t stride) {
    Poses& poses = *content_.poses;
    content_.quaternion_lengths.reserve(poses.rotations.size());
    for (std::size_t i = 0; i < poses.rotations.size(); ++i) {
      const Quat q = quaternion_at(values, i / poses.joints.size() * stride + 4 * (i % poses.joints.size()));
      const double size = content_.quaternion_lengths.emplace_back(length(q));
      poses.rotations[i] = {q.w / size, q.x / size, q.y / size, q.z / size};
    }
  }

  /// poselib may store each joint's turn in the world.
  static void make_turns_local(Poses& poses) {
    const std::vector<Quat> in_world = poses.rotations;
    const std::size_t count = poses.joints.size();
    for (std::size_t i = 0; i < in_world.size(); ++i)
      if (const std::size_t parent = poses.joints[i % count].parent_index(); parent < count)
        poses.rotations[i] = inverse(in_world[poses.at(i / count, parent)]) * in_world[i];
  }

  void read_rotations() {
    const Array* array = main("rotations");
    const Array* roots = get("root_positions");
    const std::size_t frames_due =
        roots != nullptr && roots->shape.size() == 2 && roots->shape[1] == 3 ? roots->shape[0] : any_extent;
    const auto values = take(array, {frames_due, declared_joints(), 4}, "(T, J, 4)");
    if (!values || !has_frames(*array)) return;
    const std::size_t frames = array->shape[0];
    require_room(frames, array->shape[1]);
    bool has_bones = false;
    content_.poses = Poses::at_rest(skeleton(array->shape[1], has_bones), frame_time(30), frames);
    add_quaternions(*values, 4 * array->shape[1]);
    if (get("is_local") != nullptr && get("is_local")->values() == Values{0}) make_turns_local(*content_.poses);
    if (const auto positions = take(roots, {frames, 3}, "(T, 3)")) place_root(*positions, 3, 0);
    content_.poses->bones_are_assumed = !has_bones || roots == nullptr;
    read_contacts(get("contacts"), frames);
  }

  void read_animation_data() {
    const Array* array = main("data");
    const std::size_t columns = hints_.skeleton.empty() ? cmu_columns : 4 * hints_.skeleton.size() + 8;
    const auto values = take(array, {any_extent, columns}, fmt::format("(T, {})", columns));
    if (!values || !has_frames(*array)) return;
    require_room(array->shape[0], columns / 4 - 2);
    bool has_bones = false;
    Poses& poses = content_.poses.emplace(
        Poses::at_rest(skeleton(columns / 4 - 2, has_bones), frame_time(30, true), array->shape[0]));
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
    const bool is_turned = array->shape.size() == 3 && array->shape[2] == 3 && declared_joints() == any_extent &&
                           is_transposed_positions(*array);
    const auto values = take(array, {any_extent, is_turned ? array->shape[0] : declared_joints(), 3}, "(T, J, 3)");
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

  void read_contacts(const Array* array, std::size_t frames) {
    if (array == nullptr) return;
    if (frames == any_extent) content_.contacts = contacts_in(*array);
    if (!content_.contacts && take(array, {frames, 4}, "(T, 4)")) content_.contacts = contacts_in(*array);
    content_.motion_arrays.erase(array->name);
  }

  void read_normalization() {
    const Array* deviation = main("std");
    if (deviation == nullptr) return;
    content_.deviation = take(deviation, deviation->shape, "numbers");
    if (group_.lone() == nullptr) content_.mean = take(get("mean"), deviation->shape, "the shape of the deviations");
    content_.motion_arrays.clear();
  }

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

Content interpret(const Group& group, const Hints& hints, const io::Limits& limits) {
  return Interpreter(group, hints, limits).run();
}

}  // namespace animaudit::tensor
