#pragma once

#include <array>
#include <optional>

#include "oracles/io/json_fwd.hpp"
#include "oracles/model/motion/motion.hpp"

// The skeletons that deep-motion-editing and its relatives know by name.
namespace animaudit::motion {

/// "cmu-31", "cmu-21", "kit-21" or "smpl-24", with rest offsets where the table has them.
std::vector<Joint> known_skeleton(std::string_view name);
/// The one with that many joints; SMPL also stands for its first 22.
std::vector<Joint> known_skeleton(std::size_t joints);

/// Without any prefix up to a colon.
std::string_view plain_name(const Joint& joint);

struct Family {
  std::size_t index = 0;
  std::string name;
  std::string marker;
  std::vector<std::string> joints;
  std::vector<std::string> end_effectors;  ///< left foot, right foot, head, left hand, right hand
};

/// What the retargeter makes of a skeleton.
struct FamilyFit {
  const Family* family = nullptr;  ///< null if it knows none
  const Family* nearest = nullptr;
  std::vector<std::string> missing;  ///< of `family`, or else of `nearest`
  std::vector<std::string> dropped;
  std::vector<std::string> orphaned;  ///< kept, under a parent that is dropped
};

FamilyFit fit_family(const std::vector<Joint>& joints);
void describe_family(const std::vector<Joint>& joints, Json& out);
/// Two lines for `inspect`.
std::string outline_family(const std::vector<Joint>& joints);

/// The left ankle and toe, then the right ones. A foot without a toe stands for both.
std::optional<std::array<std::size_t, 4>> contact_joints(const std::vector<Joint>& joints,
                                                         const std::vector<std::size_t>& feet);
/// Where the style order's channels lie in the retargeter's.
inline constexpr std::array<std::size_t, 4> retarget_contact_order{2, 1, 3, 0};

}  // namespace animaudit::motion
