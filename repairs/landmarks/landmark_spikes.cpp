// Puts a landmark that leaps away and back on the way between its neighbours.

#include <cmath>

#include "oracles/formats/landmarks/take.hpp"
#include "oracles/formats/landmarks/tracking.hpp"
#include "repairs/registry.hpp"
#include "repairs/writing/landmark_file.hpp"

namespace animaudit::repairs {
namespace {

Edit flatten_spikes(const Job& job, std::span<Target> /*targets*/) {
  const landmarks::Take& take = *find_view<landmarks::Take>(job.views);
  LandmarkFile file(job, take.frames, take.image_size);
  const std::span<const landmarks::Pose> poses = take.kept_poses();
  for (std::size_t index = 0; index < landmarks::part_count; ++index) {
    const auto part = static_cast<landmarks::Part>(index);
    const auto is_seen = [&](std::size_t frame) { return landmarks::is_seen(poses[frame][part]); };
    for (const landmarks::Spike& spike : spikes_of(poses, part, take.size, take.fps)) {
      const std::size_t before = spike.frames.first - 1;
      const std::size_t after = spike.frames.last + 1;
      if (spike.frames.first == 0 || after >= poses.size() || !is_seen(before) || !is_seen(after)) continue;
      for (std::size_t frame = spike.frames.first; frame < after; ++frame) {
        const double share = static_cast<double>(frame - before) / static_cast<double>(after - before);
        const motion::Vec3 place = poses[before][part] + (poses[after][part] - poses[before][part]) * share;
        if (is_seen(frame))
          file.move(take.kept().first + frame, take.point_of(part).value(),
                    {static_cast<float>(place.x), static_cast<float>(place.y)});
      }
    }
  }
  return file.finish();
}

}  // namespace

const Repair landmark_spikes{
    .done = "the points are put between their neighbours",
    .shows = true,
    .applies = [](const checks::Finding& finding,
                  std::string_view kind) { return kind == "landmarks" && finding.subject.ends_with("spikes"); },
    .make = flatten_spikes};

}  // namespace animaudit::repairs
