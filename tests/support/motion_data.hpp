#pragma once

#include <fmt/core.h>

#include "oracles/formats/bvh/poses.hpp"
#include "oracles/formats/bvh/reader.hpp"
#include "oracles/formats/tensor/content.hpp"
#include "oracles/io/json.hpp"
#include "oracles/model/motion/families.hpp"
#include "tests/support/project.hpp"

namespace animaudit::test {

/// A BODY_25 person with hands and a torso of 100 px, drifting a little.
inline Json person_at(int frame, double x = 200) {
  std::vector<double> body;
  for (int part = 0; part < 25; ++part) {
    const bool is_left = (part >= 5 && part <= 7) || (part >= 12 && part <= 14);
    body.insert(body.end(), {x + frame +
                                 (is_left                  ? 30
                                  : part == 1 || part == 8 ? 0
                                                           : -30),
                             part < 8 ? 100.0 + 10 * (part - 1) : 200 + 20 * (part % 3), 0.9});
  }
  return {{"pose_keypoints_2d", body},
          {"hand_left_keypoints_2d", std::vector(63, 0.7)},
          {"hand_right_keypoints_2d", std::vector(63, 0.7)}};
}

inline std::string frame_file(int frame, const std::string& folder = "clip") {
  return fmt::format("{}/take2_{:012}_keypoints.json", folder, frame);
}
inline std::string frame_with(const std::vector<Json>& people) {
  return Json{{"version", 1.3}, {"people", people}}.dump();
}

inline void write_frames(const Project& project, int count = 8) {
  for (int frame = 0; frame < count; ++frame) project.write(frame_file(frame), frame_with({person_at(frame)}));
}

inline motion::Poses walk_poses() {
  return bvh::poses_of(bvh::read(fixtures::to_bvh(fixtures::walk()), {.keep_values = true}).document);
}

/// The walk's own contacts, by the speed of its feet.
inline npy::Array walk_contacts(const std::array<const char*, 4>& joints = {"LeftFoot", "LeftToe", "RightFoot",
                                                                            "RightToe"}) {
  const motion::Poses poses = walk_poses();
  const std::vector<motion::Vec3> positions = poses.world_positions();
  const motion::Motion motion = poses.to_motion();
  std::vector<double> flags;
  for (std::size_t frame = 0; frame < poses.frame_count(); ++frame)
    for (const char* name : joints) {
      const std::size_t at = poses.at(std::max<std::size_t>(frame, 1), fixtures::joint_named(motion, name));
      flags.push_back(length(positions[at] - positions[at - poses.joints.size()]) < 0.1 ? 1 : 0);
    }
  return npy::Array::of("contacts", {poses.frame_count(), 4}, flags);
}

/// A still skeleton of the retargeter's family `cmu`.
inline motion::Motion cmu_clip(std::size_t frames, double fps, std::string_view without = {}) {
  std::vector<motion::Joint> joints = motion::known_skeleton("cmu-31");
  for (motion::Joint& joint : joints)
    if (joint.name == without) joint.name = "Other";
  return {joints, 1 / fps, frames};
}

}  // namespace animaudit::test
