#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <algorithm>
#include <map>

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

void check_team_repository(benchmark::State& state) {
  const Repository& repository = team_repository();
  const std::map<std::string, Names> ways{
      {"whole", {"check"}}, {"cached", {"check", "--cache", ".cache"}}, {"since", {"check", "--since", "HEAD"}}};
  std::map<std::string, double> best;
  while (state.KeepRunning()) {
    for (const auto& [name, arguments] : ways) {
      const Finished done = repository.run(arguments);
      if (done.status != 0) return state.SkipWithError((done.out + done.err).c_str());
      double& least = best.try_emplace(name, done.wall_seconds).first->second;
      least = std::min(least, done.wall_seconds);
    }
  }
  for (const auto& [name, seconds] : best) state.counters[name + "_ms"] = 1000 * seconds;
  state.counters["since_share"] = best["since"] / best["whole"];
  state.counters["clip_KB"] = static_cast<double>(repository.read("clips/0/2.bvh").size()) / 1000;
}
BENCHMARK(check_team_repository)->Iterations(7)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace animaudit::test
