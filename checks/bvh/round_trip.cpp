// The rule that a rewritten BVH file is equivalent to its input.

#include <fmt/core.h>

#include "checks/motion/differences.hpp"
#include "checks/rules.hpp"
#include "oracles/formats/bvh/reader.hpp"
#include "oracles/formats/bvh/writer.hpp"
#include "oracles/model/motion/views.hpp"

namespace animaudit::checks {
namespace {

void check_pair(const motion::Clip& before, const motion::Clip& after, Context& context) {
  report_structure_changes(before, after, context);
  report_pose_change(before, after, context);
}

void check_own_writer(const bvh::FileView& view, Context& context) {
  if (view.clip == nullptr) return context.skip("the motion is not sound");
  const bvh::Document& document = view.file->document;
  if (!document.values) return context.skip("the file's exact values were not kept");
  const bvh::File copy = bvh::read(bvh::write(document.header, *document.values), {.limits = view.limits});
  const auto objection = copy.syntax.empty() ? motion::Clip::objection(*copy.motion) : copy.syntax.all.front().message;
  if (objection) return context.report({.message = fmt::format("a written copy cannot be read back: {}", *objection)});
  check_pair(*view.clip, motion::Clip(*copy.motion), context);
}

}  // namespace

const Rule bvh_round_trip{
    .id = "bvh.round-trip",
    .summary = "A copy of a clip is not equivalent to its original.",
    .why =
        "A converter that relabels channels, reorders joints or drops a frame gives a file that loads and plays "
        "wrongly.",
    .fix = "Find the step that changed the joint or frame named; a changed Euler order needs its angles converted.",
    .details =
        "Joint names, order, parents and offsets, the frame count, the frame time and every pose must agree. "
        "Formatting, Euler order and End Sites of zero length may differ. The rule runs in `diff --contract "
        "round-trip`, and on a `[[pair]]` with that contract. The `release` profile also compares each file with a "
        "copy made by animaudit's own writer.",
    .options = {&turn_tolerance, &move_tolerance},
    .checks = {on_pair<check_pair>("round-trip"), on<check_own_writer>(Profile::release)}};

}  // namespace animaudit::checks
