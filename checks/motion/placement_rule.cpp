// Whether a body stands where the rules on feet can judge it.

#include <fmt/core.h>

#include "checks/motion/events.hpp"
#include "checks/motion/footing.hpp"
#include "checks/rules.hpp"

namespace animaudit::checks {
namespace {

void check_placement(const motion::Clip& clip, Context& context) {
  using Floor = motion::World::Floor;
  const auto report = [&](std::string message, const char* subject, bool is_note) {
    context.report({.message = std::move(message),
                    .subject = subject,
                    .frames = clip.motion().all_frames(),
                    .severity = is_note ? std::optional(Severity::note) : std::nullopt});
  };
  const Floor floor = clip.motion().world.floor;
  if (floor == Floor::none)
    return report("it is in a camera's coordinates, which have no floor, so its feet are not judged", "camera", true);
  const motion::FootingResult& found = clip.footing();
  if (found.is_upside_down)
    return report("the body is upside down throughout, as in a camera's coordinates, so its feet are not judged",
                  "upside down", clip.motion().keys.has_value());
  // SMPL's parameters may be for a Y-up world or a Z-up one.
  if (found.is_lying && clip.motion().bones_are_typical)
    return report("the body lies on the floor or is upside down, so its feet are not judged", "lying", true);
  if (!found.footing) return context.skip(found.why_not);
  // Where the floor is known, `motion.floor` judges the height. An engine places a keyed clip as it likes.
  if (floor != Floor::unsaid || clip.motion().keys ||
      find_setting(context.values_of(motion_floor), floor_height) != nullptr)
    return;
  constexpr double least_offset = 0.08;
  const double under = -found.footing->stance_height / clip.size();
  const double over = found.footing->rest_height / clip.size();
  if (std::max(under, over) > least_offset)
    report(fmt::format("the feet stand {} {} height 0; if the floor is there, set `height` on motion.floor",
                       length_in_words(clip, std::max(under, over)), under > over ? "under" : "over"),
           "height", true);
}

}  // namespace

const Rule motion_placement{
    .id = "motion.placement",
    .severity = Severity::warning,
    .summary = "A body is upside down, in a camera's coordinates, or far from height 0.",
    .why = "The rules on feet need a floor, and would otherwise pass over the clip without a word.",
    .fix =
        "Turn the motion into the world's axes. For arrays that are meant to be in a camera's, set `floor = "
        "\"camera\"` "
        "on `tensor.shape`.",
    .details =
        "A body is upside down if its hips are under its feet in nine frames of ten; in a keyed clip that is a note. "
        "It "
        "is a note too if the file's layout is a camera's, or if the feet stand over 0.08 S from height 0 in a file "
        "that does not say where its floor is.",
    .checks = {on<check_placement>()}};

}  // namespace animaudit::checks
