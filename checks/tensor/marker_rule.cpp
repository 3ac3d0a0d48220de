// Whether each optical marker was tracked throughout.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "checks/motion/events.hpp"
#include "checks/rules.hpp"
#include "oracles/formats/tensor/content.hpp"

namespace animaudit::checks {
namespace {

constexpr Option max_gap{
    .key = "max_gap", .unit = "s", .fallback = 0.5, .doc = "Longest time that a marker may be lost, or stay behind."};

/// A system numbers the points that nobody has labelled, and they come and go.
bool is_labelled(const motion::Joint& marker) { return !marker.name.starts_with('*'); }

std::vector<Event> long_gaps(const tensor::MarkerTracks& tracks, double limit) {
  const motion::Clip& clip = *tracks.clip;
  std::vector<std::size_t> lost(clip.frame_count());
  for (const tensor::Gap& gap : tracks.gaps)
    for (std::size_t frame = gap.frames.first; frame <= gap.frames.last; ++frame)
      lost[frame] += is_labelled(clip.joints()[gap.marker]) ? 1U : 0U;
  const auto markers = static_cast<std::size_t>(std::count_if(clip.joints().begin(), clip.joints().end(), is_labelled));
  std::vector<Event> events;
  for (const auto& [marker, frames] : tracks.gaps) {
    // A trial often runs from before the subject comes into view until after they leave it.
    const bool is_at_an_end =
        (frames.first == 0 || frames.last + 1 == clip.frame_count()) && 2 * frames.count() < clip.frame_count();
    double seconds = 0;
    for (std::size_t frame = frames.first; frame <= frames.last; ++frame)
      if (!is_at_an_end || 2 * lost[frame] <= markers) seconds += 1 / clip.fps();
    if (seconds > limit && is_labelled(clip.joints()[marker]))
      events.push_back({marker, frames, frames.first, seconds, limit, "s"});
  }
  return events;
}

/// The markers that are lost for most of the trial, though never for long.
std::vector<Event> flickering(const tensor::MarkerTracks& tracks, const std::vector<Event>& told, double limit) {
  const motion::Clip& clip = *tracks.clip;
  std::map<std::size_t, std::size_t> lost;
  for (const auto& [marker, frames] : tracks.gaps)
    if (static_cast<double>(frames.count()) / clip.fps() <= limit) lost[marker] += frames.count();
  for (const Event& event : told) lost.erase(event.joint);
  std::vector<Event> events;
  for (const auto& [marker, frames] : lost)
    if (const double seconds = static_cast<double>(frames) / clip.fps();
        2 * frames > clip.frame_count() && seconds > limit && is_labelled(clip.joints()[marker]))
      events.push_back({marker, clip.motion().all_frames(), 0, seconds, limit, "s"});
  return events;
}

/// A planted foot is still too, but it keeps its distance from some marker beside it.
bool is_left_behind(const motion::Clip& clip, std::size_t marker, FrameRange frames, bool among_moving) {
  constexpr std::size_t neighbours = 3;
  // Markers that are stuck together keep their distances, and those that move may be a joint away.
  const double least_change = among_moving ? 0.1 : 0.02;
  const auto counts = [&](std::size_t other) {
    const bool moves =
        length(clip.position(other, frames.last) - clip.position(other, frames.first)) > 1e-4 * clip.size();
    return other != marker && is_labelled(clip.joints()[other]) && (moves || !among_moving);
  };
  const auto distance = [&](std::size_t other, std::size_t frame) {
    return length(clip.position(other, frame) - clip.position(marker, frame)) / clip.size();
  };
  std::vector<std::pair<double, std::size_t>> others;
  for (std::size_t j = 0; j < clip.joints().size(); ++j)
    if (counts(j)) others.emplace_back(distance(j, frames.first), j);
  std::sort(others.begin(), others.end());
  others.resize(std::min(others.size(), neighbours));
  const auto draws_away = [&](const auto& other) {
    for (std::size_t frame = frames.first; frame <= frames.last; ++frame)
      if (std::abs(distance(other.second, frame) - other.first) > least_change) return true;
    return false;
  };
  return !others.empty() && std::all_of(others.begin(), others.end(), draws_away);
}

std::vector<Event> stuck_markers(const tensor::MarkerTracks& tracks, double limit) {
  const motion::Clip& clip = *tracks.clip;
  std::vector<Event> events;
  for (const auto& [marker, frames] : tracks.holds)
    if (const double seconds = static_cast<double>(frames.count() - 1) / clip.fps();
        seconds > limit && is_labelled(clip.joints()[marker]) &&
        (is_left_behind(clip, marker, frames, false) || is_left_behind(clip, marker, frames, true)))
      events.push_back({marker, frames, frames.first, seconds, limit, "s"});
  return events;
}

void check_markers(const tensor::MarkerTracks& tracks, Context& context) {
  const std::vector<Event> gaps = long_gaps(tracks, context.number(max_gap));
  for (const Event& event : merge(gaps)) context.report(finding_of(*tracks.clip, event, "is lost for {}"));
  for (const Event& event : merge(flickering(tracks, gaps, context.number(max_gap))))
    context.report(finding_of(*tracks.clip, event, "is lost for {} in all, which is most of the trial"));
  for (const Event& event : merge(stuck_markers(tracks, context.number(max_gap))))
    context.report(finding_of(*tracks.clip, event, "is stuck in one place for {} while the body moves on"));
}

}  // namespace

const Rule tensor_markers{
    .id = "tensor.markers",
    .severity = Severity::warning,
    .summary = "A marker of a TRC or C3D is lost for long, or is stuck while the body moves on.",
    .why = "A straight line or a last value stands in for it, and a model that is fitted to it follows that.",
    .fix = "Label the marker again over the frames named, fill it from the markers of its segment, or trim the trial.",
    .details =
        "A marker is stuck if it repeats exactly the same value, and its distance from each of the three nearest "
        "markers changes. One that never moves is a fixed point of the room. Time at the start or the end in which "
        "most "
        "markers are out of view is no gap, unless it is half the trial. Unlabelled points are not judged.",
    .options = {&max_gap},
    .checks = {on<check_markers>()}};

}  // namespace animaudit::checks
