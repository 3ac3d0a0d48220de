#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "oracles/bvh/reader.hpp"
#include "oracles/bvh/writer.hpp"
#include "oracles/motion/anatomy.hpp"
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

  std::size_t frames() const { return values.size() / header.row_width(); }
  std::size_t frames_in(double seconds) const {
    return static_cast<std::size_t>(std::lround(seconds / header.frame_time));
  }
  double& at(std::size_t frame, std::size_t column) { return values[frame * header.row_width() + column]; }

  Take cut(std::size_t first, std::size_t count, std::size_t stride = 1) const {
    Take part{header, {}, body_turns};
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

/// Without frame 0, which is a calibration pose in four of them, and rightly a warning.
Take take_of(std::string_view name) {
  bvh::File file = bvh::read(read_bytes(in_corpus(fmt::format("bvh/{}.bvh", name))), {.keep_values = true});
  Take take{file.document.header, *file.document.values};
  const motion::Anatomy anatomy = motion::find_anatomy(*file.motion);
  std::size_t column = 0;
  for (std::size_t joint = 0; joint < take.header.joints.size(); ++joint) {
    for (const bvh::Channel& channel : take.header.channels[joint]) {
      if (channel.quantity == bvh::Quantity::rotation && !anatomy.is_detail[joint]) take.body_turns.push_back(column);
      ++column;
    }
  }
  return take.cut(1, take.frames());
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

struct Plant {
  const char* rule;
  std::size_t frames;
  void (*apply)(Take& take, std::size_t frame, std::size_t first, std::size_t column);
};

constexpr auto plants = std::to_array<Plant>(
    {{"motion.pop", 1,
      [](Take& take, std::size_t frame, std::size_t, std::size_t column) { take.at(frame, column) += 70; }},
     {"motion.jitter", 20,
      [](Take& take, std::size_t frame, std::size_t, std::size_t column) {
        take.at(frame, column) += frame % 2 == 0 ? 4 : -4;
      }},
     {"motion.frozen", 20,
      [](Take& take, std::size_t frame, std::size_t first, std::size_t) {
        for (std::size_t column = 0; column < take.header.row_width(); ++column)
          take.at(frame, column) = take.at(first, column);
      }},
     {"motion.finite", 1,
      [](Take& take, std::size_t frame, std::size_t, std::size_t column) { take.at(frame, column) = std::nan(""); }}});

/// A fault is found if its rule warns of frames that overlap it and reach no more than three frames past it.
void planted_faults(benchmark::State& state) {
  if (!std::filesystem::exists(in_corpus("bvh"))) return state.SkipWithError("set BENCH_CORPUS to the corpus");
  constexpr std::size_t slack = 3;
  const Project project;
  std::mt19937 random(20261225);
  std::map<std::string, std::pair<const Plant*, std::size_t>> planted;
  for (const std::string_view name : studio_clips) {
    const Take whole = take_of(name).near_30_fps();
    for (std::size_t i = 0; i < 20 * plants.size() && whole.frames() >= 25; ++i) {
      const Plant& plant = plants[i % plants.size()];
      Take take = whole.cut(random() % (whole.frames() - std::min<std::size_t>(whole.frames(), 90) + 1), 90);
      const std::size_t first = 2 + random() % (take.frames() - plant.frames - 3);
      const std::size_t column = take.body_turns[random() % take.body_turns.size()];
      for (std::size_t frame = first; frame < first + plant.frames; ++frame) plant.apply(take, frame, first, column);
      write_take(project, planted.emplace(fmt::format("{}-{}.bvh", name, i), std::pair(&plant, first)).first->first,
                 take);
    }
  }
  state.counters["planted"] = static_cast<double>(planted.size());
  while (state.KeepRunning()) {
    for (const Found& found : project.audit().findings) {
      if (!planted.contains(found.path) || found.severity == "note") continue;
      const auto [plant, first] = planted.at(found.path);
      const auto from = static_cast<std::size_t>(found.first_frame);
      const auto to = static_cast<std::size_t>(found.last_frame);
      if (found.rule != plant->rule || to < first || from >= first + plant->frames || from + slack < first ||
          to >= first + plant->frames + slack)
        continue;
      state.counters[found.rule] += 1;
      planted.erase(found.path);
    }
  }
  for (const auto& [path, fault] : planted)
    fmt::print("{}: {} from frame {} was missed\n", path, fault.first->rule, fault.second);
}
BENCHMARK(planted_faults)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace animaudit::test
