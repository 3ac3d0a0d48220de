#include <benchmark/benchmark.h>
#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <filesystem>

#include "fixtures/humanoid.hpp"
#include "oracles/formats/bvh/reader.hpp"
#include "oracles/formats/bvh/writer.hpp"
#include "tests/bench/corpus.hpp"

namespace animaudit::test {
namespace {

constexpr std::size_t wanted_bytes = 60'000'000;

/// A walk in which every channel moves a little, as in a capture.
std::string own_clip() {
  motion::Motion clip = fixtures::walk(3960, 120);
  for (std::size_t j = 0; j < clip.joints().size(); ++j) {
    for (std::size_t frame = 0; frame < clip.frame_count(); ++frame) {
      const double drift = static_cast<double>(frame) / 50 + static_cast<double>(j);
      clip.set_rotation(j, frame,
                        clip.rotation(j, frame) *
                            motion::from_euler({std::sin(drift), std::cos(drift), std::sin(2 * drift)}, motion::zxy));
    }
  }
  return bvh::write(clip, motion::zxy, 4);
}

std::size_t first_row(const std::string& text) { return text.find('\n', text.find("Frame Time")) + 1; }

/// Played forwards and backwards until it fills 60 MB.
std::string long_clip(const std::string& seed) {
  std::vector<std::string_view> rows;
  for (std::size_t at = first_row(seed), end = 0; (end = seed.find('\n', at)) != std::string::npos; at = end + 1)
    rows.push_back(std::string_view(seed).substr(at, end + 1 - at));
  rows.erase(rows.begin());  // often a calibration pose
  std::string body;
  std::size_t frames = 0;
  for (; body.size() < wanted_bytes; std::reverse(rows.begin(), rows.end()), frames += rows.size())
    for (const std::string_view row : rows) body += row;
  const std::size_t rate = seed.find("Frame Time");
  return seed.substr(0, seed.find("Frames:")) + "Frames: " + std::to_string(frames) + "\n" +
         seed.substr(rate, first_row(seed) - rate) + body;
}

/// The floor: every number of text that is already in memory, parsed and dropped.
double seconds_to_parse(const std::string& text) {
  const std::clock_t start = std::clock();
  const char* end = text.data() + text.size();
  for (const char* at = text.data() + first_row(text); at < end; ++at) {
    if (*at <= ' ') continue;
    double value = 0;
    at = fast_float::from_chars(at, end, value).ptr;
    benchmark::DoNotOptimize(value);
  }
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// A clip of the corpus or, without a name, our own.
void check_60_megabytes(benchmark::State& state, const char* name) {
  const std::string path = in_corpus(fmt::format("bvh/{}.bvh", name != nullptr ? name : ""));
  if (name != nullptr && !std::filesystem::exists(path)) return state.SkipWithError("set BENCH_CORPUS to the corpus");
  const Scratch scratch;
  scratch.write("long.bvh", long_clip(name != nullptr ? read_bytes(path) : own_clip()));
  double floor = 1e9;
  double best = 1e9;
  std::vector<double> ratios;
  while (state.KeepRunning()) {
    const double parsing = seconds_to_parse(scratch.read("long.bvh"));
    floor = std::min(floor, parsing);
    const Finished done = run_animaudit({"check", "--jobs", "1", "long.bvh"}, scratch.root());
    if (done.status != 0) return state.SkipWithError((done.out + done.err).c_str());
    state.SetIterationTime(done.cpu_seconds);
    best = std::min(best, done.cpu_seconds);
    ratios.push_back(done.cpu_seconds / parsing);
    state.counters["peak_MiB"] = done.peak_mebibytes;
  }
  // On a shared machine one side may catch a quiet moment that the other never does. Neighbouring runs are alike.
  std::ranges::sort(ratios);
  state.counters["median_of_pairs"] = ratios[ratios.size() / 2];
  state.counters["floor_ms"] = 1000 * floor;
  state.counters["times_floor"] = best / floor;
  const Finished peer = run_process({"assimp", "info", "long.bvh", "--raw"}, scratch.root());
  if (peer.status == 0) state.counters["times_assimp"] = best / peer.cpu_seconds;
}

/// The same clip with a spike in every thousandth row.
void fix_60_megabytes(benchmark::State& state) {
  constexpr std::size_t rows_apart = 1000;
  std::string text = long_clip(own_clip());
  for (std::size_t at = first_row(text), row = 1; at < text.size(); at = text.find('\n', at) + 1, ++row) {
    if (row % rows_apart != 0) continue;
    std::size_t value = at;
    for (int skipped = 0; skipped < 6; ++skipped) value = text.find(' ', value) + 1;  // the root's channels
    text.replace(value, text.find(' ', value) - value, "70");
  }
  const Scratch scratch;
  scratch.write("long.bvh", text);
  double audit = 1e9;
  double best = 1e9;
  while (state.KeepRunning()) {
    audit = std::min(audit, run_animaudit({"check", "--jobs", "1", "long.bvh"}, scratch.root()).cpu_seconds);
    const Finished done =
        run_animaudit({"fix", "--jobs", "1", "--change-motion", "--out", "out", "long.bvh"}, scratch.root());
    if (!scratch.has("out/long.bvh")) return state.SkipWithError((done.out + done.err).c_str());
    scratch.remove("out");
    state.SetIterationTime(done.cpu_seconds);
    best = std::min(best, done.cpu_seconds);
    state.counters["peak_MiB"] = done.peak_mebibytes;
  }
  state.counters["times_audit"] = best / audit;
}

void ten_runs(benchmark::internal::Benchmark* each) {
  each->UseManualTime()->Iterations(10)->Unit(benchmark::kMillisecond);
}

BENCHMARK(fix_60_megabytes)->Apply(ten_runs);
BENCHMARK_CAPTURE(check_60_megabytes, generated, nullptr)->Apply(ten_runs);
BENCHMARK_CAPTURE(check_60_megabytes, cmu, "cmu-12-01-walk")->Apply(ten_runs);
BENCHMARK_CAPTURE(check_60_megabytes, bandai_namco, "bandai-namco-bow")->Apply(ten_runs);
BENCHMARK_CAPTURE(check_60_megabytes, rokoko, "rokoko-dance")->Apply(ten_runs);
BENCHMARK_CAPTURE(check_60_megabytes, xsens, "xsens-sit")->Apply(ten_runs);

}  // namespace
}  // namespace animaudit::test
