#include <benchmark/benchmark.h>

#include <filesystem>
#include <fstream>

#include "fixtures/greeting.hpp"
#include "tests/support/process.hpp"

namespace animaudit::test {
namespace {

/// The greeting, played forwards and backwards for so many minutes, with more joints trailing its left hand.
void write_long_trace(const std::string& path, std::int64_t minutes) {
  fixtures::Greeting game;
  const std::size_t own = game.header.joints.size();
  for (std::size_t j = own; j < 60; ++j) {
    game.header.joints.push_back("finger" + std::to_string(j));
    game.header.parents.push_back(j == own ? 7 : static_cast<int>(j) - 1);
    for (animaudit_trace::Frame& frame : game.frames)
      frame.pose.emplace_back(frame.pose[7])[1] -= 0.003 * static_cast<double>(j - own + 1);
  }
  std::ofstream out(path);
  animaudit_trace::Recorder recorder(out, game.header);
  double before = 0;
  for (std::int64_t i = 0; i < minutes * 3600; ++i) {
    animaudit_trace::Frame frame = game.frames[static_cast<std::size_t>(std::abs((i + 119) % 238 - 119))];
    frame.time = static_cast<double>(i) / 60;
    frame.displacement[0].delta[2] = frame.position[2] - std::exchange(before, frame.position[2]);
    recorder.record(frame);
  }
}

void check_long_trace(benchmark::State& state) {
  const Scratch scratch;
  write_long_trace(scratch.path("long.trace.jsonl"), state.range());
  const double mebibytes =
      static_cast<double>(std::filesystem::file_size(scratch.path("long.trace.jsonl"))) / (1U << 20U);
  while (state.KeepRunning()) {
    const Finished done = run_animaudit({"check", "--jobs", "1"}, scratch.root());
    if (done.status != 0) return state.SkipWithError((done.out + done.err).c_str());
    state.SetIterationTime(done.cpu_seconds);
    state.counters["peak_MiB"] = done.peak_mebibytes;
    state.counters["times_file"] = done.peak_mebibytes / mebibytes;
  }
}
BENCHMARK(check_long_trace)->Arg(6)->Arg(60)->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace animaudit::test
