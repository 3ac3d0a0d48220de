#include "oracles/formats/tensor/markers.hpp"

#include <fmt/core.h>

#include "oracles/io/text.hpp"

namespace animaudit::tensor {
namespace {

/// Returns the number of frames that it had to fill.
std::size_t bridge_gaps(std::vector<motion::Vec3>& track, const std::vector<FrameRange>& gaps) {
  std::size_t filled = 0;
  for (const FrameRange& gap : gaps) {
    filled += gap.count();
    if (gap.count() == track.size()) break;
    const motion::Vec3 from = track[gap.first > 0 ? gap.first - 1 : gap.last + 1];
    const motion::Vec3 to = gap.last + 1 < track.size() ? track[gap.last + 1] : from;
    for (std::size_t i = 0; i < gap.count(); ++i)
      track[gap.first + i] = from + (to - from) * (static_cast<double>(i + 1) / static_cast<double>(gap.count() + 1));
  }
  return filled;
}

}  // namespace

Arrays to_arrays(Markers markers, Hints& hints, std::vector<std::string>& remarks, MarkerTracks& found) {
  found.outputs = std::move(markers.outputs);
  const std::size_t count = markers.names.size();
  const std::size_t frames = count > 0 ? markers.points.size() / count : 0;
  std::vector<std::vector<motion::Vec3>> tracks;
  std::vector<std::string> names;
  std::vector<std::string> with_gaps;
  std::vector<std::string> unseen;
  std::size_t filled = 0;
  for (std::size_t marker = 0; marker < count; ++marker) {
    std::vector<motion::Vec3> track(frames);
    // Some writers put a lost marker at the origin.
    for (std::size_t frame = 0; frame < frames; ++frame) {
      const motion::Vec3 point = markers.points[frame * count + marker];
      track[frame] = point == motion::Vec3{} ? motion::Vec3{NAN, NAN, NAN} : point;
    }
    const auto gaps = runs_where(0, frames, [&](std::size_t frame) { return !is_finite(track[frame]); });
    const auto holds = runs_where(1, frames, [&](std::size_t frame) { return track[frame] == track[frame - 1]; });
    const std::size_t missing = bridge_gaps(track, gaps);
    if (missing > 0) (missing == frames ? unseen : with_gaps).push_back(markers.names[marker]);
    if (missing == frames) continue;
    filled += missing;
    for (const FrameRange& gap : gaps) found.gaps.push_back({names.size(), gap});
    for (const FrameRange& hold : holds)
      if (hold.count() + 1 < frames) found.holds.push_back({names.size(), {hold.first - 1, hold.last}});
    names.push_back(markers.names[marker]);
    tracks.push_back(std::move(track));
  }
  if (!with_gaps.empty())
    remarks.push_back(fmt::format("{} of {} had no value, filled in by straight lines",
                                  text::count_of(filled, "sample"), text::listing(with_gaps, 3)));
  if (!unseen.empty()) remarks.push_back(fmt::format("never seen, and left out: {}", text::listing(unseen, 3)));
  // A recording of forces alone is sound, and holds no motion.
  hints = {.form = tracks.empty() ? "auto" : "positions", .fps = hints.fps};
  if (tracks.empty()) return {};
  std::vector<double> values;
  for (std::size_t frame = 0; frame < frames; ++frame)
    for (const auto& track : tracks) values.insert(values.end(), {track[frame].x, track[frame].y, track[frame].z});
  for (const std::string& name : names)
    hints.skeleton.push_back({.name = name, .parent = hints.skeleton.empty() ? motion::no_parent : 0, .is_free = true});
  return {Array::of("positions", {frames, names.size(), 3}, values), Array::of("fps", {}, {markers.fps})};
}

}  // namespace animaudit::tensor
