#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "oracles/formats/bvh/reader.hpp"
#include "oracles/formats/bvh/writer.hpp"
#include "oracles/model/motion/clip.hpp"
#include "tests/bench/corpus.hpp"
#include "tests/support/project.hpp"

// How often the default rules are wrong on real motion. It is seeded, so every machine gives the same figures.
namespace animaudit::test {
namespace {

/// The corpus's clips from optical stages, inertial suits and Mixamo, less those that it holds for a defect in the
/// motion.
constexpr auto studio_clips = std::to_array<std::string_view>({"assimp-boxing-toes",
                                                               "axis-neuron",
                                                               "bandai-namco-bow",
                                                               "blender-mixamo-walk",
                                                               "blender-smpl-6ch",
                                                               "bvhtoolbox-walk",
                                                               "cmu-12-01-walk",
                                                               "cmu-3dsmax-jumping-jacks",
                                                               "cmu-daz-pirouette",
                                                               "fair-dab",
                                                               "mixamo-colon-names",
                                                               "mocapbank",
                                                               "mocopi-jump",
                                                               "momask-template",
                                                               "pybvh-fingers-mixed-orders",
                                                               "pybvh-mixed-orders",
                                                               "pymo-walk",
                                                               "rokoko-dance",
                                                               "sfu-walking",
                                                               "sword-attack",
                                                               "xia-angry",
                                                               "xsens-sit"});

/// Rows of channel values, as an exporter or a faulty tool sees them.
struct Take {
  bvh::Header header;
  std::vector<double> values;
  std::vector<std::size_t> body_turns;  ///< columns
  double size = 1;

  std::size_t frames() const { return values.size() / header.row_width(); }
  std::size_t frames_in(double seconds) const {
    return static_cast<std::size_t>(std::lround(seconds / header.frame_time));
  }
  double& at(std::size_t frame, std::size_t column) { return values[frame * header.row_width() + column]; }

  Take cut(std::size_t first, std::size_t count, std::size_t stride = 1) const {
    Take part{header, {}, body_turns, size};
    part.header.frame_time *= static_cast<double>(stride);
    for (std::size_t frame = first; frame < frames() && part.frames() < count; frame += stride)
      std::copy_n(&values[frame * header.row_width()], header.row_width(), std::back_inserter(part.values));
    part.header.declared_frames = part.frames();
    return part;
  }
  Take near_30_fps() const { return cut(0, frames(), std::max<std::size_t>(1, frames_in(1.0 / 30))); }

  /// With the travel of the root, and of the hips under a dummy root, taken out.
  Take in_place() const {
    Take still = *this;
    std::size_t column = 0;
    for (std::size_t joint = 0; joint < 2; ++joint) {
      for (const bvh::Channel& channel : header.channels[joint]) {
        for (std::size_t frame = 1;
             channel.quantity == bvh::Quantity::position && channel.axis != 1 && frame < frames(); ++frame)
          still.at(frame, column) = values[column];
        ++column;
      }
    }
    return still;
  }
};

/// Without the calibration pose that four of them start with, which is rightly a warning.
Take take_of(std::string_view name) {
  bvh::File file = bvh::read(read_bytes(in_corpus(fmt::format("bvh/{}.bvh", name))), {.keep_values = true});
  Take take{file.document.header, *file.document.values};
  const motion::Anatomy anatomy = motion::find_anatomy(*file.motion);
  take.size = anatomy.size;
  std::size_t column = 0;
  for (std::size_t joint = 0; joint < take.header.joints.size(); ++joint) {
    for (const bvh::Channel& channel : take.header.channels[joint]) {
      if (channel.quantity == bvh::Quantity::rotation && !anatomy.is_detail[joint]) take.body_turns.push_back(column);
      ++column;
    }
  }
  return take.cut(std::max<std::size_t>(1, motion::Clip(*file.motion).lead_in()), take.frames());
}

void write_take(const Project& project, const std::string& name, const Take& take) {
  project.write(name, bvh::write(take.header, take.values));
}

void false_alarms(benchmark::State& state) {
  if (!std::filesystem::exists(in_corpus("bvh"))) return state.SkipWithError("set BENCH_CORPUS to the corpus");
  const Project project;
  for (const std::string_view name : studio_clips) {
    const Take whole = take_of(name);
    write_take(project, fmt::format("whole/{}.bvh", name), whole);
    const Take slow = whole.near_30_fps();
    const std::size_t length = std::min(slow.frames_in(1.5), slow.frames());
    for (std::size_t first = 0; first + length <= slow.frames(); first += length) {
      write_take(project, fmt::format("short/{}-{}.bvh", name, first), slow.cut(first, length));
      write_take(project, fmt::format("in_place/{}-{}.bvh", name, first), slow.cut(first, length).in_place());
    }
  }
  while (state.KeepRunning()) {
    for (const std::string set : {"whole", "short", "in_place"}) {
      const Audit audit = project.audit({"check", set});
      std::set<std::string> flagged;
      for (const Found& found : audit.findings)
        if (found.severity != "note" && flagged.insert(found.path).second)
          fmt::print("{}: {}: {}\n", found.path, found.rule, found.message);
      state.counters[set] = static_cast<double>(audit.paths().size());
      state.counters[set + "_flagged"] = static_cast<double>(flagged.size());
    }
  }
}
BENCHMARK(false_alarms)->Iterations(1)->Unit(benchmark::kMillisecond);

/// Where a fault goes: from a frame on, and for most of them into one rotation channel.
struct Spot {
  std::size_t first;
  std::size_t column;
};

struct Plant {
  const char* name;
  const char* rule;
  std::array<double, 4> sizes;
  /// Returns how many frames it spans.
  std::size_t (*apply)(Take& take, Spot spot, double size);
};

std::size_t plant_snap(Take& take, Spot spot, double degrees) {
  for (std::size_t frame = spot.first; frame < take.frames(); ++frame) take.at(frame, spot.column) += degrees;
  return 1;
}

template <int Hertz>
std::size_t plant_shake(Take& take, Spot spot, double degrees) {
  const std::size_t frames = take.frames_in(0.7);
  for (std::size_t frame = 0; frame < frames; ++frame)
    take.at(spot.first + frame, spot.column) +=
        degrees * std::cos(2 * std::numbers::pi * Hertz * static_cast<double>(frame) * take.header.frame_time);
  return frames;
}

std::size_t plant_freeze(Take& take, Spot spot, double seconds) {
  for (std::size_t frame = 0; frame <= take.frames_in(seconds); ++frame)
    for (std::size_t column = 0; column < take.header.row_width(); ++column)
      take.at(spot.first + frame, column) = take.at(spot.first, column);
  return take.frames_in(seconds) + 1;
}

/// The root's first channel is its X position in every clip.
std::size_t plant_skate(Take& take, Spot /*spot*/, double speed) {
  for (std::size_t frame = 0; frame < take.frames(); ++frame)
    take.at(frame, 0) += speed * take.size * static_cast<double>(frame) * take.header.frame_time;
  return take.frames();
}

constexpr auto plants =
    std::to_array<Plant>({{"a snap, in degrees", "motion.pop", {20, 35, 50, 90}, plant_snap},
                          {"a 15 Hz shake, in degrees each way", "motion.jitter", {0.5, 1, 2, 4}, plant_shake<15>},
                          {"a 12 Hz shake", "motion.jitter", {0.5, 1, 2, 4}, plant_shake<12>},
                          {"a freeze, in seconds", "motion.frozen", {0.2, 0.3, 0.5, 0.7}, plant_freeze},
                          {"a skate, in S a second", "motion.foot-slide", {0.05, 0.1, 0.2, 0.4}, plant_skate}});

/// The share of the faults, in percent, for which the rule warns of frames within 0.1 s of them.
double share_found(const std::vector<Take>& takes, const Plant& plant, double size) {
  constexpr std::size_t plants_in_a_take = 8;
  const Project project;
  std::mt19937 random(20261225);
  std::map<std::string, std::pair<int, int>> planted;
  for (const Take& whole : takes) {
    for (std::size_t i = 0; i < plants_in_a_take; ++i) {
      const std::size_t length = std::min(whole.frames(), whole.frames_in(3));
      Take take = whole.cut(random() % (whole.frames() - length + 1), length);
      const std::size_t margin = take.frames_in(0.2);
      const Spot spot{margin + random() % (length - take.frames_in(0.7) - 2 * margin),
                      take.body_turns[random() % take.body_turns.size()]};
      const std::size_t frames = plant.apply(take, spot, size);
      const std::size_t first = frames == length ? 0 : spot.first - take.frames_in(0.1);
      write_take(
          project,
          planted.try_emplace(fmt::format("{}.bvh", planted.size()), first, spot.first + frames + take.frames_in(0.1))
              .first->first,
          take);
    }
  }
  std::set<std::string> found;
  for (const Found& each : project.audit({"check", "--select", plant.rule}).findings)
    if (each.severity != "note" && each.last_frame >= planted.at(each.path).first &&
        each.first_frame <= planted.at(each.path).second)
      found.insert(each.path);
  return 100.0 * static_cast<double>(found.size()) / static_cast<double>(planted.size());
}

/// The same clips at each rate, so only those that were captured at 120 fps can be used.
void planted_faults(benchmark::State& state) {
  if (!std::filesystem::exists(in_corpus("bvh"))) return state.SkipWithError("set BENCH_CORPUS to the corpus");
  std::map<int, std::vector<Take>> by_rate;
  for (const std::string_view name : studio_clips) {
    const Take take = take_of(name);
    if (take.frames_in(1) != 120 || take.frames() < take.frames_in(1.5)) continue;
    for (const int fps : {30, 60, 120})
      by_rate[fps].push_back(take.cut(0, take.frames(), static_cast<std::size_t>(120 / fps)));
  }
  state.counters["clips"] = static_cast<double>(by_rate[30].size());
  while (state.KeepRunning()) {
    for (const Plant& plant : plants) {
      for (const double size : plant.sizes) {
        fmt::print("{}: {}:", plant.name, size);
        for (const auto& [fps, takes] : by_rate) fmt::print(" {:.0f}% at {} fps", share_found(takes, plant, size), fps);
        fmt::print("\n");
      }
    }
  }
}
BENCHMARK(planted_faults)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace animaudit::test
