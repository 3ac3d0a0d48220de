#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "tests/support/repository.hpp"

namespace animaudit::test {
namespace {

/// 5,000 clips of about 200 KB in Git LFS, no two alike. Every third is flawed, and known to the baseline.
const Repository& team_repository() {
  static const Repository repository;
  if (repository.has("animaudit.toml")) return repository;
  repository.use_lfs();
  motion::Motion flawed = fixtures::walk(550);
  fixtures::turn(flawed, "Head", {20, 20}, 70);
  const std::array clips{fixtures::to_bvh(flawed), fixtures::to_bvh(fixtures::walk(550))};
  for (std::size_t i = 0; i < 5000; ++i)
    repository.write(fmt::format("clips/{}/{}.bvh", i / 100, i),
                     replaced(clips[i % 3 == 0 ? 0 : 1], "LeftHand", fmt::format("LeftHand{}", i)));
  repository.configure("fail_on = 'warning'\nbaseline = 'animaudit.baseline.jsonl'");
  repository.shell("animaudit check --write-baseline animaudit.baseline.jsonl");
  repository.commit();
  repository.write("clips/0/1.bvh", fixtures::walk(551));
  return repository;
}

void check_team_repository(benchmark::State& state, const Names& arguments) {
  const Repository& repository = team_repository();
  repository.run(arguments);
  while (state.KeepRunning()) {
    const Finished done = repository.run(arguments);
    if (done.status != 0) return state.SkipWithError((done.out + done.err).c_str());
    state.SetIterationTime(done.wall_seconds);
  }
  state.counters["clip_KB"] = static_cast<double>(repository.read("clips/0/2.bvh").size()) / 1000;
}

void five_runs(benchmark::internal::Benchmark* each) {
  each->UseManualTime()->Iterations(5)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(check_team_repository, whole, Names{"check"})->Apply(five_runs);
BENCHMARK_CAPTURE(check_team_repository, cached, (Names{"check", "--cache", ".cache"}))->Apply(five_runs);
BENCHMARK_CAPTURE(check_team_repository, since, (Names{"check", "--since", "HEAD"}))->Apply(five_runs);

}  // namespace
}  // namespace animaudit::test
