#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "tests/support/process.hpp"

namespace animaudit::test {
namespace {

/// A whole audit of the folder in $BENCH_RIVE, against the official runtime only loading it.
void check_rive_folder(benchmark::State& state) {
  const char* named = std::getenv("BENCH_RIVE");
  if (named == nullptr) return state.SkipWithError("set BENCH_RIVE to a folder of .riv files");
  const std::string folder = std::filesystem::absolute(named).string();
  const Scratch scratch;
  double peer = 1e9;
  double best = 1e9;
  while (state.KeepRunning()) {
    const Finished loaded = run_process({"node", in_checkout("tests/runtime/time-loading.js"), folder}, scratch.root());
    const Finished done = run_animaudit({"check", "--jobs", "1", folder}, scratch.root());
    if (loaded.status != 0 || done.status > 1) return state.SkipWithError((loaded.err + done.err).c_str());
    state.SetIterationTime(done.cpu_seconds);
    peer = std::min(peer, std::stod(loaded.out));
    best = std::min(best, done.cpu_seconds);
    state.counters["peak_MiB"] = done.peak_mebibytes;
  }
  state.counters["runtime_ms"] = 1000 * peer;
  state.counters["times_runtime"] = best / peer;
}

BENCHMARK(check_rive_folder)->UseManualTime()->Iterations(5)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace animaudit::test
