#include "oracles/model/motion/simplifying.hpp"

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <stdexcept>

#include "oracles/io/unicode.hpp"

namespace animaudit::motion {

std::optional<std::vector<std::size_t>> chosen_joints(const Conversion& conversion, std::size_t joint_count) try {
  if (conversion.skeleton.empty()) return std::nullopt;
  auto chosen = YAML::Load(unicode::decode_text(conversion.skeleton))["chosen_joints"].as<std::vector<std::size_t>>();
  if (chosen.empty() || *std::max_element(chosen.begin(), chosen.end()) >= joint_count)
    throw std::invalid_argument(fmt::format("the skeleton's chosen_joints must be from 0 to {}", joint_count - 1));
  return chosen;
} catch (const YAML::Exception&) {
  throw std::invalid_argument("the skeleton is no YAML with a list of numbers under chosen_joints");
}

Poses with_only(const Poses& poses, std::vector<std::size_t> kept) {
  std::sort(kept.begin(), kept.end());
  kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
  if (kept.front() != 0) throw std::invalid_argument("the root must be among the joints that are kept");
  const auto is_left_out = [&](std::size_t j) {
    return j < poses.joints.size() && !std::binary_search(kept.begin(), kept.end(), j);
  };
  std::vector<Joint> joints;
  for (const std::size_t j : kept) {
    Joint& joint = joints.emplace_back(poses.joints[j]);
    joint.translates = joint.is_root();
    for (; is_left_out(joint.parent_index()); joint.parent = poses.joints[joint.parent_index()].parent)
      joint.rest.translation = joint.rest.translation + poses.joints[joint.parent_index()].rest.translation;
    if (!joint.is_root())
      joint.parent = static_cast<int>(std::lower_bound(kept.begin(), kept.end(), joint.parent_index()) - kept.begin());
  }
  Poses result = Poses::at_rest(std::move(joints), poses.frame_time, poses.frame_count());
  for (std::size_t frame = 0; frame < poses.frame_count(); ++frame) {
    result.translations[result.at(frame, 0)] = poses.translations[poses.at(frame, 0)];
    for (std::size_t i = 0; i < kept.size(); ++i) {
      Quat& turn = result.rotations[result.at(frame, i)] = poses.rotations[poses.at(frame, kept[i])];
      for (std::size_t j = poses.joints[kept[i]].parent_index(); is_left_out(j); j = poses.joints[j].parent_index())
        turn = poses.rotations[poses.at(frame, j)] * turn;
    }
  }
  return result;
}

Poses resampled(const Poses& poses, double fps) {
  // A frame time that was written with few digits is that of a whole rate.
  const double own = 1 / poses.frame_time;
  const double pace = (std::abs(own - std::round(own)) < own / 500 ? std::round(own) : own) / fps;
  const std::size_t last = poses.frame_count() - 1;
  Poses result = Poses::at_rest(poses.joints, 1 / fps, static_cast<std::size_t>(static_cast<double>(last) / pace) + 1);
  for (std::size_t frame = 0; frame < result.frame_count(); ++frame) {
    const double moment = static_cast<double>(frame) * pace;
    const std::size_t before = std::min(static_cast<std::size_t>(moment), last);
    const double share = moment - static_cast<double>(before);
    for (std::size_t j = 0; j < poses.joints.size(); ++j) {
      const std::size_t from = poses.at(before, j);
      const std::size_t to = poses.at(std::min(before + 1, last), j);
      const Vec3 turn = rotation_vector(inverse(poses.rotations[from]) * poses.rotations[to]);
      result.rotations[result.at(frame, j)] =
          poses.rotations[from] * from_rotation_vector(turn * (share * radians_per_degree));
      result.translations[result.at(frame, j)] =
          poses.translations[from] * (1 - share) + poses.translations[to] * share;
    }
  }
  return result;
}

}  // namespace animaudit::motion
