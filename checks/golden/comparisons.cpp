#include "checks/golden/comparisons.hpp"

#include "checks/blend/displacement_rules.hpp"
#include "checks/gesture/decision_changes.hpp"
#include "checks/landmarks/take_changes.hpp"
#include "checks/lottie/change_rules.hpp"
#include "checks/motion/differences.hpp"
#include "checks/residue_changes.hpp"
#include "checks/rive/change_rules.hpp"
#include "checks/skin/clip_changes.hpp"
#include "checks/skin/node_changes.hpp"
#include "checks/skin/skin_changes.hpp"
#include "checks/tensor/array_changes.hpp"
#include "oracles/asset/file_residue.hpp"

namespace animaudit::checks {
namespace {

/// Keys on both sides say more than the frames sampled from them, and are compared in their place.
bool are_both_keyed(const Context& context) {
  return context.beside<skin::KeyedClip>() != nullptr && context.beside_old<skin::KeyedClip>() != nullptr;
}

void check_frame_structure(const motion::Clip& before, const motion::Clip& after, Context& context) {
  if (!are_both_keyed(context)) report_structure_changes(before, after, context);
}

void check_frame_poses(const motion::Clip& before, const motion::Clip& after, Context& context) {
  if (!are_both_keyed(context) && !report_pose_change(before, after, context))
    context.skip("the two have no joint or no frame in common");
}

void check_residue(const FileResidue& before, const FileResidue& after, Context& context) {
  report_residue_changes(before.parts, after.parts, context);
  report_series_changes(before.series, after.series, context);
}

void check_series(const FileResidue& before, const FileResidue& after, Context& context) {
  report_value_changes(before.series, after.series, context);
}

template <auto... Reports>
std::vector<Check> by() {
  return {on_pair<Reports>("same")...};
}

std::vector<Comparison> comparisons() {
  return {
      {by<check_frame_structure>(), by<check_frame_poses>()},
      {by<report_rive_structure>(), by<report_rive_movements>()},
      {by<report_lottie_structure>(), by<report_lottie_values>()},
      {by<report_decision_structure>(), by<report_decision_changes>()},
      {by<report_shape_changes>(), by<report_value_changes>()},
      {by<report_clip_list_changes, report_node_changes, report_mesh_changes, report_look_changes,
          report_clip_structure>(),
       by<report_rest_pose, report_clip_poses, report_skin_changes>()},
      {.values = by<report_gameplay_changes>()},
      {by<report_take_structure>(), by<report_take_movements>()},
      {by<check_residue>(), by<check_series>()},
  };
}

}  // namespace

std::vector<Check> with_comparisons(std::vector<Check> checks, std::vector<Check> Comparison::* part) {
  for (const Comparison& comparison : comparisons()) {
    const std::vector<Check>& more = comparison.*part;
    checks.insert(checks.end(), more.begin(), more.end());
  }
  return checks;
}

}  // namespace animaudit::checks
