#include <benchmark/benchmark.h>

#include <algorithm>

#include "tests/support/process.hpp"
#include "tests/support/project.hpp"

namespace animaudit::test {
namespace {

constexpr const char* write_both = R"(
import numpy as np, pickle
time = np.arange(100_000)[:, None] / 30
clip = {"poses": 0.2 * np.sin(time + np.arange(156)), "trans": time * [0, 0, 0] + [0, 1.15, 0], "mocap_framerate": 30}
np.savez("a.npz", **clip)
pickle.dump(clip, open("a.pkl", "wb"), 4)
)";

/// The same 127 MB of SMPL parameters, as a pickle and as an .npz.
void check_pickle(benchmark::State& state) {
  const Scratch scratch;
  const Finished written = run_process({"/usr/bin/python3", "-c", write_both}, scratch.root());
  if (written.status != 0) return state.SkipWithError(written.err.c_str());
  double npz_seconds = 1e9;
  double pickle_seconds = 1e9;
  while (state.KeepRunning()) {
    const Finished npz = run_animaudit({"check", "--jobs", "1", "a.npz"}, scratch.root());
    const Finished pickle = run_animaudit({"check", "--jobs", "1", "a.pkl"}, scratch.root());
    if (pickle.status > 1) return state.SkipWithError(pickle.err.c_str());
    state.SetIterationTime(pickle.cpu_seconds);
    npz_seconds = std::min(npz_seconds, npz.cpu_seconds);
    pickle_seconds = std::min(pickle_seconds, pickle.cpu_seconds);
    state.counters["peak_MiB"] = pickle.peak_mebibytes;
    state.counters["times_npz_memory"] = pickle.peak_mebibytes / npz.peak_mebibytes;
  }
  state.counters["times_npz"] = pickle_seconds / npz_seconds;
}
BENCHMARK(check_pickle)->UseManualTime()->Iterations(3)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace animaudit::test
