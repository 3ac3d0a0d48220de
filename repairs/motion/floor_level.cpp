// Corrects the root's height, so that the feet keep to the floor.

#include <algorithm>

#include "oracles/model/motion/contacts.hpp"
#include "oracles/model/motion/statistics.hpp"
#include "repairs/motion/limbs.hpp"
#include "repairs/motion/planting.hpp"
#include "repairs/registry.hpp"

namespace animaudit::repairs {
namespace {

/// The line through the heights at which the feet are planted, by the median of the slopes between distant samples. A
/// step or a jump does not sway it.
std::vector<double> straight_level(const std::vector<std::size_t>& planted, const std::vector<double>& soles) {
  std::vector<double> slopes{0};
  const std::size_t half = planted.size() / 2;
  for (std::size_t i = 0; half > 0 && i + half < planted.size(); ++i)
    slopes.push_back((soles[planted[i + half]] - soles[planted[i]]) /
                     static_cast<double>(planted[i + half] - planted[i]));
  const double slope = motion::median(slopes);
  std::vector<double> starts(planted.size());
  std::ranges::transform(planted, starts.begin(),
                         [&](std::size_t frame) { return soles[frame] - slope * static_cast<double>(frame); });
  const double start = motion::median(starts);
  std::vector<double> level(soles.size());
  for (std::size_t frame = 0; frame < level.size(); ++frame) level[frame] = start + slope * static_cast<double>(frame);
  return level;
}

/// For a floor that wanders: the line, and what the planted feet depart from it by, blurred.
std::vector<double> wandering_level(const std::vector<std::size_t>& planted, const std::vector<double>& soles,
                                    int blur) {
  std::vector<double> level = straight_level(planted, soles);
  std::vector<double> departures(soles.size());
  for (std::size_t frame = 0; frame < soles.size(); ++frame) {
    const std::size_t nearest = *std::min(std::ranges::lower_bound(planted, frame), planted.end() - 1);
    departures[frame] = soles[nearest] - level[nearest];
  }
  departures = gaussian(departures, blur, motion::Edges::repeat);
  for (std::size_t frame = 0; frame < level.size(); ++frame) level[frame] += departures[frame];
  return level;
}

bool is_sinking(const Target* target) { return target->finding->message.find(" sinks ") != std::string::npos; }

/// By frame, how far the whole clip must rise to stand on a level floor.
std::vector<double> levelling(const Mending& mending, const Ground& ground, const std::vector<double>& soles,
                              const Target& first, bool wanders) {
  constexpr double blur_seconds = 0.3;
  std::vector<std::size_t> planted;
  for (const motion::Contact& contact : find_contacts(*mending.clip, ground.footing))
    for (std::size_t frame = contact.frames.first; frame <= contact.frames.last; ++frame)
      if (planted.empty() || frame > planted.back()) planted.push_back(frame);
  if (planted.empty()) throw Refusal("no foot is ever planted, so the clip does not say where its floor is");
  std::vector<double> rises = wanders
                                  ? wandering_level(planted, soles, static_cast<int>(mending.frames_in(blur_seconds)))
                                  : straight_level(planted, soles);
  // A clip that only drifts keeps the height that it starts at, which need not be 0.
  const bool starts_well =
      first.finding->message.find("than the first step") != std::string::npos ||
      std::abs(rises.front() - ground.floor) < first.finding->limit.value_or(0) * mending.clip->size() / 2;
  const double goal = starts_well ? rises.front() : ground.floor;
  for (double& rise : rises) rise = goal - rise;
  return rises;
}

void level_floor(const Mending& mending, std::span<Target* const> targets) {
  constexpr double lift_seconds = 0.15;
  constexpr double visible_slide = 0.1;  // S a second
  constexpr double least_travel = 0.25;  // S
  const Ground ground(mending, *targets.front()->finding);
  const int attempt = (*std::ranges::max_element(targets, {}, &Target::attempt))->attempt;
  std::vector<double> soles(mending.motion().frame_count());
  for (std::size_t frame = 0; frame < soles.size(); ++frame)
    soles[frame] = lowest_foot(*mending.clip, ground.footing, frame);

  std::size_t faulty_frames = 0;
  for (const Target* target : targets) faulty_frames += target->finding->frames.value().count();
  const bool is_whole = !std::ranges::all_of(targets, is_sinking) || 4 * faulty_frames > soles.size();
  const std::vector<double> rises =
      is_whole ? levelling(mending, ground, soles, *targets.front(), attempt > 1) : std::vector<double>(soles.size());

  // What still sinks is lifted where it does, to half of the limit.
  const std::size_t reach = mending.frames_in(lift_seconds);
  std::vector<double> depths(soles.size());
  for (Target* target : targets) {
    const FrameRange frames = target->finding->frames.value();
    const double allowed = target->finding->limit.value_or(0) * mending.clip->size() / 2;
    for (std::size_t frame = frames.first; is_sinking(target) && frame <= frames.last; ++frame)
      depths[frame] = std::max(0.0, ground.floor - allowed - soles[frame] - rises[frame]);
    target->stretch = is_whole ? whole_clip : mending.widened(frames, 2 * reach);
  }
  const std::vector<double> lifts = smooth_cover(depths, reach);
  for (std::size_t frame = 0; frame < soles.size(); ++frame)
    shift(mending.motion(), ground.root, frame, ground.upwards(rises[frame] + lifts[frame]));

  // Feet that come out of the floor show their slide, so they are pinned too if that does no harm.
  const auto& slide = ground.footing.slide;
  if (attempt > 0 || !is_sinking(targets.front()) || !slide || slide->speed < visible_slide ||
      slide->hip_travel < least_travel)
    return;
  plant_feet(mending, ground, mending.motion().all_frames(), Planting::legs_if_they_can);
  for (Target* target : targets) target->stretch = whole_clip;
}

}  // namespace

const Repair floor_level{.done = "the root's height is corrected",
                         .shows = true,
                         .attempts = 3,
                         .applies = is_on_frames,
                         .make = by_clip<level_floor>};

}  // namespace animaudit::repairs
