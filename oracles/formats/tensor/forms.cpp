#include "oracles/formats/tensor/forms.hpp"

#include <fmt/core.h>

#include <cmath>
#include <stdexcept>

#include "oracles/formats/tensor/conversion.hpp"
#include "oracles/io/npy.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/conversion.hpp"
#include "oracles/model/motion/simplifying.hpp"

namespace animaudit::tensor {
namespace {

/// These forms place only the first joint, so the others' own movement cannot be kept.
void require_rigid_bones(const motion::Poses& poses, std::string_view form, const Conversion& conversion) {
  // Both are shares of the length of all the bones together.
  constexpr double most_loss = 0.02;
  constexpr double least_loss_to_tell = 1e-6;
  double size = 0;
  for (const motion::Joint& joint : poses.joints) size += joint.is_root() ? 0 : length(joint.rest.translation);
  double worst = 0;
  std::size_t worst_joint = 0;
  for (std::size_t i = 0; i < poses.translations.size(); ++i) {
    const std::size_t joint = i % poses.joints.size();
    const double distance = length(poses.translations[i] - poses.joints[joint].rest.translation);
    if (joint == 0 || !(distance > worst)) continue;
    worst = distance;
    worst_joint = joint;
  }
  const std::string loss = fmt::format("{} moves up to {} from its offset, which the form {} cannot hold",
                                       poses.joints[worst_joint].name, text::figure(worst), form);
  if (worst > most_loss * size) throw std::invalid_argument(loss);
  if (worst > least_loss_to_tell * size) conversion.tell(loss);
}

Converted with_contacts(Arrays arrays, std::size_t frames, const Conversion& conversion) {
  if (const Contacts* contacts = contacts_of(conversion.views)) {
    if (conversion.extension != ".npz") conversion.tell("the contacts are left out");
    std::vector<double> flags;
    for (std::size_t frame = 0; frame < frames; ++frame)
      for (const double flag : contacts->at(frame * conversion.every)) flags.push_back(flag);
    arrays.push_back(Array::of("contacts", {frames, contacts->front().size()}, flags));
  }
  return {npy::packed(arrays, conversion.extension), frames};
}

Converted write_positions(const Conversion& conversion) {
  const motion::Poses poses = motion::poses_to_convert(conversion);
  return with_contacts(to_positions(poses), poses.frame_count(), conversion);
}

Converted write_style_joints(const Conversion& conversion) {
  constexpr std::size_t cmu_joints = 31;
  const motion::Poses poses = motion::poses_to_convert(conversion);
  const auto chosen = motion::chosen_joints(conversion, poses.joints.size());
  if (!chosen && poses.joints.size() != cmu_joints)
    throw std::invalid_argument(fmt::format(
        "style-joints picks from the 31 joints of the CMU skeleton, and there are {}; --skeleton names others",
        poses.joints.size()));
  const std::vector<std::size_t> kept = chosen.value_or(
      std::vector<std::size_t>{0, 2, 3, 4, 5, 7, 8, 9, 10, 12, 13, 15, 16, 18, 19, 20, 22, 25, 26, 27, 29});
  const std::vector<motion::Vec3> positions = poses.world_positions();
  std::vector<double> values;
  for (std::size_t frame = 0; frame < poses.frame_count(); ++frame)
    for (const std::size_t joint : kept)
      for (std::size_t axis = 0; axis < 3; ++axis) values.push_back(positions[poses.at(frame, joint)][axis]);
  return {npy::packed({Array::of("positions", {poses.frame_count(), kept.size(), 3}, values)}, conversion.extension),
          poses.frame_count()};
}

Converted write_rotations(const Conversion& conversion) {
  const motion::Poses poses = motion::poses_to_convert(conversion);
  require_rigid_bones(poses, "rotations", conversion);
  return with_contacts(to_rotations(poses), poses.frame_count(), conversion);
}

Converted write_animation_data(const Conversion& conversion) {
  constexpr std::size_t joints_due = 31;
  constexpr double fps_due = 30;
  constexpr double fps_slack = 0.5;
  const motion::Poses poses = motion::poses_to_convert(conversion);
  if (contacts_of(conversion.views) != nullptr) conversion.tell("the contacts are worked out anew from the feet");
  require_rigid_bones(poses, "animation-data", conversion);
  if (poses.joints.size() != joints_due)
    throw std::invalid_argument(fmt::format("animation-data takes the {} joints of the CMU skeleton, and there are {}",
                                            joints_due, poses.joints.size()));
  if (std::abs(1 / poses.frame_time - fps_due) > fps_slack)
    conversion.tell(fmt::format("animation-data is read as 30 fps, and this has {}; see --every",
                                text::figure(1 / poses.frame_time)));
  return {npy::packed({to_animation_data(poses)}, conversion.extension), poses.frame_count()};
}

}  // namespace

std::vector<Form> forms() {
  return {{"rotations", {".npz"}, write_rotations},
          {"positions", {".npy", ".npz"}, write_positions},
          {"style-joints", {".npy", ".npz"}, write_style_joints},
          {"animation-data", {".npy", ".npz"}, write_animation_data}};
}

const Contacts* contacts_of(const Views& views) {
  const auto* content = find_view<Content>(views);
  return content != nullptr && content->contacts ? &*content->contacts : nullptr;
}

}  // namespace animaudit::tensor
