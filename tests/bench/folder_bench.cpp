#include <benchmark/benchmark.h>

#include <filesystem>

#include "tests/bench/corpus.hpp"

namespace animaudit::test {
namespace {

/// A whole audit of one folder of the corpus, against a peer's script that prints its own CPU seconds.
void check_folder(benchmark::State& state, const char* kind, const char* peer_script) {
  const std::string folder = in_corpus(kind);
  if (!std::filesystem::exists(folder)) return state.SkipWithError("set BENCH_CORPUS to a folder with rive/ and gltf/");
  const Scratch scratch;
  double peer = 1e9;
  double best = 1e9;
  while (state.KeepRunning()) {
    const Finished loaded = run_process({"node", in_checkout(peer_script), folder}, scratch.root());
    const Finished done = run_animaudit({"check", "--jobs", "1", folder}, scratch.root());
    if (loaded.status != 0 || done.status > 1) return state.SkipWithError((loaded.err + done.err).c_str());
    state.SetIterationTime(done.cpu_seconds);
    peer = std::min(peer, std::stod(loaded.out));
    best = std::min(best, done.cpu_seconds);
    state.counters["peak_MiB"] = done.peak_mebibytes;
  }
  state.counters["peer_ms"] = 1000 * peer;
  state.counters["times_peer"] = best / peer;
}
BENCHMARK_CAPTURE(check_folder, rive, "rive", "tests/runtime/time-loading.js")
    ->UseManualTime()
    ->Iterations(15)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(check_folder, gltf, "gltf", "tests/runtime/time-validator.js")
    ->UseManualTime()
    ->Iterations(3)
    ->Unit(benchmark::kMillisecond);

void release_profile_on_gltf(benchmark::State& state) {
  const std::string folder = in_corpus("gltf");
  if (!std::filesystem::exists(folder)) return state.SkipWithError("set BENCH_CORPUS to a folder with gltf/");
  const Scratch scratch;
  const auto seconds = [&](const char* profile) {
    return run_animaudit({"check", "--jobs", "1", "--profile", profile, folder}, scratch.root()).cpu_seconds;
  };
  double usual = 1e9;
  double strict = 1e9;
  while (state.KeepRunning()) {
    usual = std::min(usual, seconds("default"));
    strict = std::min(strict, seconds("release"));
    state.SetIterationTime(strict);
  }
  state.counters["times_default"] = strict / usual;
}
BENCHMARK(release_profile_on_gltf)->UseManualTime()->Iterations(5)->Unit(benchmark::kMillisecond);

/// The peer is `assimp info --raw`, once for each file. It only loads them, and refuses some.
void check_fbx_folder(benchmark::State& state) {
  const std::string folder = in_corpus("fbx");
  if (!std::filesystem::exists(folder)) return state.SkipWithError("set BENCH_CORPUS to a folder with fbx/");
  const Scratch scratch;
  double peer = 1e9;
  double best = 1e9;
  while (state.KeepRunning()) {
    double loading = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
      if (entry.path().extension() == ".fbx")
        loading += run_process({"assimp", "info", entry.path().string(), "--raw"}, scratch.root()).cpu_seconds;
    if (run_process({"assimp", "version"}, scratch.root()).status != 0) return state.SkipWithError("install assimp");
    const Finished done = run_animaudit({"check", "--jobs", "1", folder}, scratch.root());
    if (done.status > 1) return state.SkipWithError(done.err.c_str());
    state.SetIterationTime(done.cpu_seconds);
    peer = std::min(peer, loading);
    best = std::min(best, done.cpu_seconds);
    state.counters["peak_MiB"] = done.peak_mebibytes;
  }
  state.counters["peer_ms"] = 1000 * peer;
  state.counters["times_peer"] = best / peer;
}
BENCHMARK(check_fbx_folder)->UseManualTime()->Iterations(5)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace animaudit::test
