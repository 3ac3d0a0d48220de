#include "checks/motion/differences.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/text.hpp"
#include "oracles/model/motion/compare.hpp"

namespace animaudit::checks {

void report_structure_changes(const motion::Clip& before, const motion::Clip& after, Context& context) {
  const double tolerance = context.number(move_tolerance);
  const double unit = motion::unit_between(before, after);
  if (unit != 1) context.report(unit_finding(unit));
  for (const auto& changes :
       {motion::topology_changes(before, after), motion::offset_changes(before, after, tolerance, unit),
        motion::timing_changes(before, after)}) {
    for (const motion::StructureChange& change : changes) {
      Finding finding{.message = change.description,
                      .subject = change.subject,
                      .line = change.line,
                      .weight = change.size ? *change.size / tolerance : change.rank};
      if (change.size) {
        finding.measured = change.size;
        finding.limit = tolerance;
        finding.unit = "S";
      }
      context.report(std::move(finding));
    }
  }
}

bool report_pose_change(const motion::Clip& before, const motion::Clip& after, Context& context) {
  const motion::PoseTolerance tolerance{context.number(turn_tolerance), context.number(move_tolerance)};
  const auto comparison = motion::compare_by_time(before, after, tolerance);
  if (!comparison || comparison->changed.empty()) return comparison.has_value();
  const auto& [turn, move, turned_joints, changed] = *comparison;

  // Name the cause: a turned joint, unless something moved further than all the turns could carry it.
  const bool is_turn =
      turned_joints > 0 &&
      move.size <= static_cast<double>(turned_joints) * turn.size * motion::radians_per_degree + tolerance.move;
  const motion::PoseError& worst = is_turn ? turn : move;
  const auto name = [&](const motion::PoseError& error) { return after.joints()[error.joint].name; };
  std::string message = is_turn ? fmt::format("{} is turned by {}° at frame {} (limit {}°)", name(turn),
                                              text::figure(turn.size), turn.frame, tolerance.turn)
                                : fmt::format("{} is moved by {} S at frame {} (limit {} S)", name(move),
                                              text::figure(move.size), move.frame, tolerance.move);
  if (is_turn && move.size > tolerance.move)
    message += fmt::format("; {} moves furthest, by {} S", name(move), text::figure(move.size));
  std::size_t frames = 0;
  for (const FrameRange& run : changed) frames += run.count();
  message += fmt::format("; {} of {} changed", frames, text::count_of(after.frame_count(), "frame"));
  if (turned_joints > 1) message += fmt::format(", {} joints turned", turned_joints);

  const std::vector<double> series =
      context.wants_evidence() ? differences_of(before, after, worst.joint, is_turn) : std::vector<double>{};
  context.report({.message = std::move(message),
                  .subject = name(worst),
                  .line = after.motion().line_of(worst.frame),
                  .frames = FrameRange{changed.front().first, changed.back().last},
                  .worst_frame = worst.frame,
                  .measured = worst.size,
                  .limit = is_turn ? tolerance.turn : tolerance.move,
                  .unit = is_turn ? "°" : "S",
                  .weight = std::max(turn.size / tolerance.turn, move.size / tolerance.move)},
                 name(worst) + (is_turn ? ": turn from old to new" : ": distance from old to new"), series.size(),
                 [&](std::size_t frame) { return series[frame]; });
  return true;
}

Finding unit_finding(double ratio) {
  return {.message = fmt::format("every length is {} times what it was; the poses are compared in the old unit",
                                 text::figure(ratio, 4)),
          .subject = "unit",
          .weight = std::numeric_limits<double>::infinity()};
}

}  // namespace animaudit::checks
