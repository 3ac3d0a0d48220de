#include "checks/landmarks/steps.hpp"

#include <fmt/core.h>

#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

/// Reports each run of steps in which `measure(before, after)`, in L, passes the limit.
template <class Measure, class Describe>
void report_steps(const Footage& footage, Context& context, double limit, const char* subject, Measure measure,
                  Describe describe) {
  const auto step = [&](std::size_t frame) {
    return footage.follows(frame) ? measure(footage.points(frame - 1), footage.points(frame)) / footage.size : 0;
  };
  for (const FrameRange& run : runs_where(footage.frames.first + 1, footage.frames.last + 1,
                                          [&](std::size_t frame) { return step(frame) > limit; })) {
    double worst = 0;
    for (std::size_t frame = run.first; frame <= run.last; ++frame) worst = std::max(worst, step(frame));
    Finding finding = footage.finding_on(
        run, describe(fmt::format("{} {} (limit {})", text::figure(worst, 2), footage.size_name, limit)), subject);
    finding.measured = worst;
    finding.limit = limit;
    finding.unit = "L";
    context.report(std::move(finding), fmt::format("{}: step", subject), footage.frames.last + 1,
                   [&](std::size_t frame) { return frame > footage.frames.first ? step(frame) : NAN; });
  }
}

}  // namespace

void report_jumps(const Footage& footage, Context& context, const char* subject, std::string_view who) {
  report_steps(footage, context, context.number(max_jump), subject, landmarks::centroid_jump,
               [&](const std::string& size) { return fmt::format("{} jumps {}, so it is someone else", who, size); });
}

void report_swaps(const Footage& footage, Context& context, const char* limbs, const landmarks::LimbPair& points) {
  const auto swapped = [&](landmarks::Points before, landmarks::Points after) {
    const bool is_someone_else = landmarks::centroid_jump(before, after) > *max_jump.fallback * footage.size;
    return is_someone_else ? 0 : landmarks::swapped_movement(before, after, points);
  };
  report_steps(footage, context, context.number(min_swap), limbs, swapped, [&](const std::string& size) {
    return fmt::format("the left and right {} trade places, by {}", limbs, size);
  });
}

}  // namespace animaudit::checks
