#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "tests/support/process.hpp"

namespace animaudit::test {
namespace {

constexpr const char* python_parser = R"(
import json, os, time
start = time.process_time()
for name in sorted(os.listdir('.')):
    with open(name) as file:
        json.load(file)
print(time.process_time() - start))";

std::string keypoints(int count, std::int64_t frame) {
  std::string out;
  for (int i = 0; i < count; ++i)
    out +=
        fmt::format("{}{:.3f},{:.3f},{:.6f}", i > 0 ? "," : "",
                    400 + i + 30 * std::sin(static_cast<double>(frame) / 20), 100.25 + 17 * i, 0.8 + 0.1 * std::sin(i));
  return out;
}

/// One person with hands, against Python's json module only parsing the same files.
void check_openpose_frames(benchmark::State& state) {
  const Scratch scratch;
  for (std::int64_t frame = 0; frame < state.range(); ++frame)
    std::ofstream(scratch.path(fmt::format("video_{:012}_keypoints.json", frame))) << fmt::format(
        R"({{"version":1.3,"people":[{{"person_id":[-1],"pose_keypoints_2d":[{0}],"face_keypoints_2d":[],"hand_left_keypoints_2d":[{1}],"hand_right_keypoints_2d":[{1}],)"
        R"("pose_keypoints_3d":[],"face_keypoints_3d":[],"hand_left_keypoints_3d":[],"hand_right_keypoints_3d":[]}}]}})",
        keypoints(25, frame), keypoints(21, frame));
  double peer = 1e9;
  double best = 1e9;
  while (state.KeepRunning()) {
    peer = std::min(peer, std::stod(run_process({"python3", "-c", python_parser}, scratch.root()).out));
    const Finished done = run_animaudit({"check", "--jobs", "1"}, scratch.root());
    if (done.status != 0) return state.SkipWithError((done.out + done.err).c_str());
    state.SetIterationTime(done.cpu_seconds);
    best = std::min(best, done.cpu_seconds);
    state.counters["peak_MiB"] = done.peak_mebibytes;
  }
  state.counters["us_a_frame"] = 1e6 * best / static_cast<double>(state.range());
  state.counters["times_python"] = best / peer;
}

BENCHMARK(check_openpose_frames)
    ->Arg(20'000)
    ->Arg(200'000)
    ->UseManualTime()
    ->Iterations(3)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace animaudit::test
