#include "checks/golden/comparisons.hpp"

#include "checks/blend/displacement_rules.hpp"
#include "checks/gesture/decision_changes.hpp"
#include "checks/landmarks/take_changes.hpp"
#include "checks/motion/differences.hpp"
#include "checks/rive/change_rules.hpp"
#include "checks/skin/skin_changes.hpp"
#include "checks/tensor/array_changes.hpp"

namespace animaudit::checks {
namespace {

void check_pose(const motion::Clip& before, const motion::Clip& after, Context& context) {
  if (!report_pose_change(before, after, context)) context.skip("the joints or the frame counts differ");
}

template <auto... Reports>
std::vector<Check> by() {
  return {on_pair<Reports>("same")...};
}

std::vector<Comparison> comparisons() {
  return {
      {by<report_structure_changes>(), by<check_pose>()},
      {by<report_rive_structure>(), by<report_rive_movements>()},
      {by<report_decision_structure>(), by<report_decision_changes>()},
      {by<report_shape_changes>(), by<report_value_changes>()},
      {by<report_clip_list_changes, report_mesh_changes>(), by<report_skin_changes>()},
      {.values = by<report_gameplay_changes>()},
      {by<report_take_structure>(), by<report_take_movements>()},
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
