#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <utility>

#include "fixtures/character_files.hpp"
#include "fixtures/fbx_file.hpp"
#include "fixtures/figure.hpp"
#include "fixtures/star.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/npy.hpp"
#include "oracles/model/picture/pictures.hpp"
#include "tests/support/arrays.hpp"
#include "tests/support/motion_data.hpp"
#include "tests/support/repository.hpp"
#include "tests/support/takes.hpp"

namespace animaudit::test {
namespace {

/// The best of `runs`, each figure by itself.
Finished best_run(const Project& project, const Names& arguments, int runs) {
  Finished best{.cpu_seconds = 1e9, .wall_seconds = 1e9, .peak_mebibytes = 1e9};
  for (int run = 0; run < runs; ++run) {
    const Finished done = project.run(arguments);
    if (done.status > 1 || done.out.find("file.limit") != std::string::npos)
      throw std::runtime_error(done.out + done.err);
    best.cpu_seconds = std::min(best.cpu_seconds, done.cpu_seconds);
    best.wall_seconds = std::min(best.wall_seconds, done.wall_seconds);
    best.peak_mebibytes = std::min(best.peak_mebibytes, done.peak_mebibytes);
    for (const char* written : {"mended", "blessed"}) project.remove(written);
  }
  return best;
}

Finished best_check(const Project& project, const std::string& jobs, int runs) {
  return best_run(project, {"check", "--jobs", jobs}, runs);
}

void write_small_clips(const Project& project, std::size_t count) {
  const std::string clip = fixtures::to_bvh(fixtures::walk(200));
  for (std::size_t i = 0; i < count; ++i) project.write(fmt::format("{}/{}.bvh", i / 100, i), clip);
}

void two_cores_on_3000_clips(benchmark::State& state) {
  const Project project;
  write_small_clips(project, 3000);
  double one = 1e9;
  double two = 1e9;
  while (state.KeepRunning()) {
    one = std::min(one, best_check(project, "1", 1).wall_seconds);
    const Finished both = best_check(project, "2", 1);
    two = std::min(two, both.wall_seconds);
    state.SetIterationTime(both.wall_seconds);
    state.counters["peak_MiB"] = both.peak_mebibytes;
  }
  state.counters["one_core_ms"] = 1000 * one;
  state.counters["speed_up"] = one / two;
}
BENCHMARK(two_cores_on_3000_clips)->UseManualTime()->Iterations(10)->Unit(benchmark::kMillisecond);

void fifty_thousand_small_clips(benchmark::State& state) {
  const Project project;
  const std::string clip = fixtures::to_bvh(fixtures::walk(20));
  for (std::size_t i = 0; i < 50'000; ++i) project.write(fmt::format("{}/{}.bvh", i / 100, i), clip);
  while (state.KeepRunning()) {
    const Finished done = best_check(project, "2", 2);
    state.SetIterationTime(done.wall_seconds);
    state.counters["peak_MiB"] = done.peak_mebibytes;
  }
}
BENCHMARK(fifty_thousand_small_clips)->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond);

using Maker = void (*)(const Project& project, std::size_t times);

/// How much more CPU and memory the last project takes than the second, less the start-up that the first shows. A short
/// run can catch a quiet moment of the machine that a long one cannot, so the short ones lie round the long one, and
/// their mean is taken.
std::array<double, 2> growth_of(const std::array<Project, 3>& projects, const Names& command) {
  constexpr int short_runs = 4;
  Finished extra;
  Finished idle;
  Finished large;
  for (int run = 0; run < short_runs; ++run) {
    if (run == short_runs / 2) {
      // A virtual machine hands idle memory back to its host, and taking it again is slow. The short runs find theirs
      // ready from the run before, so the long one is given a run before it too.
      best_run(projects[2], command, 1);
      large = best_run(projects[2], command, 1);
    }
    const Finished start = best_run(projects[0], command, 1);
    const Finished usual = best_run(projects[1], command, 1);
    idle.cpu_seconds += start.cpu_seconds / short_runs;
    idle.peak_mebibytes += start.peak_mebibytes / short_runs;
    extra.cpu_seconds += (usual.cpu_seconds - start.cpu_seconds) / short_runs;
    extra.peak_mebibytes += (usual.peak_mebibytes - start.peak_mebibytes) / short_runs;
  }
  return {(large.cpu_seconds - idle.cpu_seconds) / extra.cpu_seconds,
          (large.peak_mebibytes - idle.peak_mebibytes) / extra.peak_mebibytes};
}

/// Each figure is the median of three.
void ten_times(benchmark::State& state, Maker make) {
  std::array<Project, 3> projects;
  projects[0].write("a.bvh", fixtures::walk(2));
  make(projects[1], 1);
  make(projects[2], 10);
  for (const Project& project : projects) project.write("blessing.toml", "[golden]\ndir = 'blessed'");
  const std::vector<Names> commands{{"check"},
                                    {"diff", ".", "."},
                                    {"bless", "--force", "--config", "blessing.toml"},
                                    {"fix", "--change-motion", "--out", "mended"}};
  while (state.KeepRunning()) {
    for (Names command : commands) {
      command.insert(command.end(), {"--jobs", "1"});
      std::array rounds{growth_of(projects, command), growth_of(projects, command), growth_of(projects, command)};
      std::ranges::sort(rounds);
      state.counters[command[0]] = rounds[1][0];
      state.counters[command[0] + "_memory"] = rounds[1][1];
    }
  }
}

void bvh_frames(const Project& project, std::size_t times) { project.write("a.bvh", fixtures::walk(20'000 * times)); }

void bvh_joints(const Project& project, std::size_t times) {
  std::vector<motion::Joint> joints = fixtures::humanoid();
  while (joints.size() < 900 * times)
    joints.push_back(
        {.name = fmt::format("strand{}", joints.size()), .parent = 18, .rest = {{0, 0, 1}}, .end_sites = {{0, 0, 1}}});
  project.write("a.bvh", fixtures::walk(200, 30, joints));
}

void bvh_findings(const Project& project, std::size_t times) {
  motion::Motion clip = fixtures::wave(9000);
  for (std::size_t frame = 5; frame < 9000; frame += 10) fixtures::turn(clip, "Head", {frame, frame}, 70);
  for (std::size_t i = 0; i < 5 * times; ++i) project.write(fmt::format("{}.bvh", i), clip);
}

void bvh_files(const Project& project, std::size_t times) { write_small_clips(project, 300 * times); }

void rive_shapes(const Project& project, std::size_t times) {
  project.write(
      "a.riv", pet_with([&](rive::File& file) {
        std::vector<rive::Object> tracks;
        std::vector<rive::Object> shapes;
        for (std::size_t i = 0; i < 10'000 * times; ++i) {
          shapes.push_back(
              {Type::Shape, {{Key::Component_name, fmt::format("shape{}", i)}, {Key::Component_parentId, 0}}});
          tracks.insert(tracks.end(),
                        {{Type::KeyedObject, {{Key::KeyedObject_objectId, 6 + i}}},
                         {Type::KeyedProperty, {{Key::KeyedProperty_propertyKey, static_cast<int>(Key::Node_x)}}},
                         {Type::KeyFrameDouble, {{Key::KeyFrameDouble_value, 1}}}});
        }
        insert_before(file, nth(file, Type::KeyedObject), tracks);
        add_components(file, shapes);
      }));
}

void gltf_frames(const Project& project, std::size_t times) {
  skin::Character character = fixtures::mannequin();
  fixtures::add_clip(character, "Long", fixtures::walk(5000 * times));
  project.write("a.glb", fixtures::to_gltf(character).glb());
}

void gltf_clips(const Project& project, std::size_t times) {
  skin::Character character = fixtures::mannequin();
  for (std::size_t i = 0; i < 20 * times; ++i)
    fixtures::add_clip(character, fmt::format("Take{}", i), fixtures::walk());
  project.write("a.glb", fixtures::to_gltf(character).glb());
}

void tensor_frames(const Project& project, std::size_t times) {
  bvh_frames(project, times);
  project.ask({"convert", "a.bvh", "a.npz", "--to", "rotations"});
  project.remove("a.bvh");
}

void golden_parts(const Project& project, std::size_t times) {
  Json figure = Json::parse(fixtures::gf5_blocks());
  const Json parts = std::exchange(figure["rigid_parts"], Json::array());
  for (std::size_t i = 0; i < 300 * times; ++i)
    figure["rigid_parts"].emplace_back(parts[i % parts.size()])["name"] = fmt::format("part{}", i);
  project.write("a.asset.json", figure.dump());
  project.bless();
}

void modules_sharing_a_constant(const Project& project, std::size_t times) {
  project.write("settings.gradle.kts", "");
  project.write("core/src/main/kotlin/Names.kt", R"(object Names { const val MACHINE = "Brain" })");
  std::string filler;
  for (int line = 0; line < 300; ++line) filler += fmt::format("fun next{}(x: Int) = x + 1\n", line);
  for (std::size_t i = 0; i < 30 * times; ++i) {
    project.write(fmt::format("m{}/src/main/res/raw/pet.riv", i), to_riv(pet()));
    project.write(fmt::format("m{}/src/main/kotlin/Screen.kt", i),
                  filler + "fun show(view: RiveAnimationView) { view.play(Names.MACHINE, isStateMachine = true) }");
  }
}

/// Half are moved as they are, and half are also saved again.
void baselined_moves(const Project& project, std::size_t times) {
  const auto clip = [](std::size_t i) {
    motion::Motion flawed = fixtures::wave(30);
    fixtures::turn(flawed, "Head", {20, 20}, 60.005 + 0.01 * static_cast<double>(i));
    return fixtures::to_bvh(flawed);
  };
  for (std::size_t i = 0; i < 500 * times; ++i) project.write(fmt::format("old/{}.bvh", i), clip(i));
  project.configure("baseline = 'known.jsonl'");
  project.audit({"check", "--write-baseline", "known.jsonl"});
  for (std::size_t i = 0; i < 500 * times; ++i) {
    project.remove(fmt::format("old/{}.bvh", i));
    project.write(fmt::format("new/{}.bvh", i), clip(i) + std::string(i % 2, '\n'));
  }
}

void byte_array(const Project& project, std::size_t times) {
  const std::size_t size = 20 * io::mebibyte * times;
  project.write(
      "a.npz", npy::write_npz(
                   {{.name = "masks", .shape = {size}, .kind = 'u', .item_size = 1, .data = std::string(size, '\1')}}));
}

void fbx_frames(const Project& project, std::size_t times) {
  skin::Character character = fixtures::mannequin();
  fixtures::add_clip(character, "Long", fixtures::walk(1000 * times));
  project.write("a.fbx", fixtures::to_fbx(character).binary());
}

void lottie_layers(const Project& project, std::size_t times) {
  Json star = Json::parse(fixtures::star_lottie());
  const Json layer = star["layers"].back();
  for (std::size_t i = 0; i < 1000 * times; ++i) star["layers"].emplace_back(layer)["ind"] = 100 + i;
  project.write("a.json", star.dump());
}

Json long_take(std::size_t times) {
  return take_of(static_cast<int>(2000 * times),
                 [](int frame) { return fixtures::Stance{.arm_left = -30 + 30 * std::cos(frame / 10.0)}; });
}

void landmark_json(const Project& project, std::size_t times) {
  project.write("a.json", as_mmpose(long_take(times)).dump());
}

void landmark_csv(const Project& project, std::size_t times) { project.write("a.csv", as_long_csv(long_take(times))); }

void marker_frames(const Project& project, std::size_t times) {
  const std::size_t frames = 20'000 * times;
  std::string text = fmt::format(
      "PathFileType\t4\t(X/Y/"
      "Z)\ta.trc\nDataRate\tNumFrames\tNumMarkers\tUnits\n100\t{}\t2\tmm\nFrame#"
      "\tTime\tHip\t\t\tToe\n\t\tX1\tY1\tZ1\tX2\tY2\tZ2\n",
      frames);
  for (std::size_t i = 0; i < frames; ++i)
    text += fmt::format("{0}\t{1}\t{0}\t900\t5\t{0}\t20\t80\n", i + 1, static_cast<double>(i) / 100);
  project.write("a.trc", text);
}

/// No two are alike, so the search for duplicates cannot stop early.
void dataset_clips(const Project& project, std::size_t times) {
  for (std::size_t i = 0; i < 200 * times; ++i) project.write(fmt::format("{}.bvh", i), dance(static_cast<int>(i)));
}

void flutter_screens(const Project& project, std::size_t times) {
  project.write("pubspec.yaml", "name: demo\ndependencies:\n  lottie: any\nflutter:\n  assets: [assets/]\n");
  for (std::size_t i = 0; i < 200 * times; ++i) {
    project.write(fmt::format("assets/{}.json", i), fixtures::star_lottie());
    project.write(
        fmt::format("lib/screen{}.dart", i),
        fmt::format("import 'package:lottie/lottie.dart';\nWidget show{0}() => Lottie.asset('assets/{0}.json');\n", i));
  }
}

void npz_arrays(const Project& project, std::size_t times) {
  std::vector<npy::Array> arrays(2000 * times);
  for (std::size_t i = 0; i < arrays.size(); ++i) arrays[i] = npy::Array::of(fmt::format("a{}", i), {2}, {1, 2});
  project.write("a.npz", npy::write_npz(arrays));
}

void lottie_image_sequence(const Project& project, std::size_t times) {
  Json star = Json::parse(fixtures::star_lottie());
  const std::string png = picture::to_png(picture::Image(4, 4));
  Json layer = star["layers"].back();
  layer.erase("shapes");
  for (std::size_t i = 0; i < 500 * times; ++i) {
    const std::string id = fmt::format("image_{}", i);
    project.write("images/" + id + ".png", png);
    star["assets"].push_back({{"id", id}, {"w", 4}, {"h", 4}, {"u", "images/"}, {"p", id + ".png"}});
    layer.update({{"ty", 2}, {"refId", id}, {"nm", id}, {"ind", 100 + i}, {"ip", i}, {"op", i + 1}});
    star["layers"].push_back(layer);
  }
  star["op"] = 500 * times;
  project.write("a.json", star.dump());
}

void once(benchmark::internal::Benchmark* each) { each->Iterations(1)->Unit(benchmark::kSecond); }

BENCHMARK_CAPTURE(ten_times, bvh_frames, bvh_frames)->Apply(once);
BENCHMARK_CAPTURE(ten_times, bvh_joints, bvh_joints)->Apply(once);
BENCHMARK_CAPTURE(ten_times, bvh_findings, bvh_findings)->Apply(once);
BENCHMARK_CAPTURE(ten_times, bvh_files, bvh_files)->Apply(once);
BENCHMARK_CAPTURE(ten_times, rive_shapes, rive_shapes)->Apply(once);
BENCHMARK_CAPTURE(ten_times, gltf_frames, gltf_frames)->Apply(once);
BENCHMARK_CAPTURE(ten_times, gltf_clips, gltf_clips)->Apply(once);
BENCHMARK_CAPTURE(ten_times, tensor_frames, tensor_frames)->Apply(once);
BENCHMARK_CAPTURE(ten_times, golden_parts, golden_parts)->Apply(once);
BENCHMARK_CAPTURE(ten_times, modules_sharing_a_constant, modules_sharing_a_constant)->Apply(once);
BENCHMARK_CAPTURE(ten_times, baselined_moves, baselined_moves)->Apply(once);
BENCHMARK_CAPTURE(ten_times, byte_array, byte_array)->Apply(once);
BENCHMARK_CAPTURE(ten_times, fbx_frames, fbx_frames)->Apply(once);
BENCHMARK_CAPTURE(ten_times, lottie_layers, lottie_layers)->Apply(once);
BENCHMARK_CAPTURE(ten_times, lottie_image_sequence, lottie_image_sequence)->Apply(once);
BENCHMARK_CAPTURE(ten_times, npz_arrays, npz_arrays)->Apply(once);
BENCHMARK_CAPTURE(ten_times, landmark_json, landmark_json)->Apply(once);
BENCHMARK_CAPTURE(ten_times, landmark_csv, landmark_csv)->Apply(once);
BENCHMARK_CAPTURE(ten_times, marker_frames, marker_frames)->Apply(once);
BENCHMARK_CAPTURE(ten_times, dataset_clips, dataset_clips)->Apply(once);
BENCHMARK_CAPTURE(ten_times, flutter_screens, flutter_screens)->Apply(once);

}  // namespace
}  // namespace animaudit::test
