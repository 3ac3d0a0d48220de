#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <cmath>

#include "fixtures/gesture_project.hpp"
#include "oracles/io/json.hpp"
#include "tests/support/process.hpp"

namespace animaudit::test {
namespace {

/// Ten animals and nine gestures, five of them filmed for ten seconds with 133 landmarks.
void check_ten_animals(benchmark::State& state) {
  const Scratch scratch;
  const io::Files project = fixtures::gesture_project();
  double pace = 20;
  for (const auto& [name, bytes] : project) {
    const auto act = [&](double time) {
      return fixtures::Stance{.arm_left = 2 * pace * std::sin(pace * time),
                              .head = 9 * std::sin(pace * time),
                              .y = 80 * std::sin(pace * time)};
    };
    if (name.starts_with("video/")) {
      scratch.write(name, fixtures::film(act, 300, "wholebody133").dump());
      pace += 4;
    } else if (!name.ends_with("manifest.json")) {
      scratch.write(name, bytes);
    }
  }
  scratch.remove("config/gesture_disambiguation.json");
  for (int i = 0; i < 10; ++i) {
    const std::string kind = std::array{"chick", "fox", "elephant"}[static_cast<std::size_t>(i % 3)];
    Json manifest = Json::parse(project.at("characters/" + kind + "/manifest.json"));
    manifest["name"] = kind + std::to_string(i);
    manifest["art"] = fmt::format("../{0}/{0}.riv", kind);
    scratch.write("characters/" + std::to_string(i) + "/manifest.json", manifest.dump());
  }
  run_animaudit({"derive", ".", "--out", "out"}, scratch.root());
  while (state.KeepRunning()) {
    const Finished done = run_animaudit({"check", "--jobs", "1", "out"}, scratch.root());
    if (done.status != 0) return state.SkipWithError((done.out + done.err).c_str());
    state.SetIterationTime(done.cpu_seconds);
    state.counters["peak_MiB"] = done.peak_mebibytes;
  }
}

BENCHMARK(check_ten_animals)->UseManualTime()->Iterations(5)->Unit(benchmark::kMillisecond);

/// Wall time, since most of the work is the browser's.
void render_demo_animals(benchmark::State& state) {
  const Scratch scratch;
  run_process({"cp", "-r", in_checkout("fixtures/demo/gestures"), "gestures"}, scratch.root());
  const std::vector<std::string> command{"check", "--render", "--cache", ".cache", "gestures"};
  while (state.KeepRunning()) {
    scratch.remove(".cache");
    const Finished done = run_animaudit(command, scratch.root());
    if (done.status != 0) return state.SkipWithError((done.out + done.err).c_str());
    state.SetIterationTime(done.wall_seconds);
    state.counters["cached_s"] = run_animaudit(command, scratch.root()).wall_seconds;
  }
}

BENCHMARK(render_demo_animals)->UseManualTime()->Iterations(2)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace animaudit::test
