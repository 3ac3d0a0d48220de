#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <functional>
#include <set>

#include "fixtures/character_files.hpp"
#include "fixtures/figure.hpp"
#include "oracles/io/path.hpp"
#include "tests/support/gesture_scene.hpp"
#include "tests/support/motion_data.hpp"
#include "tests/support/repository.hpp"
#include "tests/support/rive_project.hpp"

namespace animaudit::test {
namespace {

constexpr const char* gate_config = R"(
fail_on = 'warning'
baseline = 'known.jsonl'
[golden]
[[pair]]
contract = 'corrective'
old = 'traces/*.off.trace.jsonl'
new = 'traces/*.on.trace.jsonl'
[[override]]
paths = ['moves/*.gltf']
rules.clip.sync = {group = 'locomotion', max_phase = 0.5}
)";

void write_walker(const Project& project, const std::string& name, double fps) {
  skin::Character character = fixtures::mannequin();
  character.animations.clear();
  fixtures::add_clip(character, name, fixtures::walk(31, fps));
  const fixtures::Gltf gltf = fixtures::to_gltf(character);
  project.write("moves/" + name + ".bin", gltf.buffer);
  if (!project.has("moves/" + name + ".gltf"))
    project.write("moves/" + name + ".gltf", replaced(gltf.json, "figure.bin", name + ".bin"));
}

/// Every kind of asset and of survey, with goldens and a baseline, committed and passing.
void write_passing_project(const Repository& project) {
  project.shell(R"(cp -r "$FIXTURES"/demo/{android,clips,traces} .)");
  write_bundle(project);
  write_frames(project);
  write_walker(project, "stroll", 30);
  write_walker(project, "trot", 30);
  write_package(project, "app.aab", {{"base/res/raw/pet.riv", project.read("android/app/src/main/res/raw/pet.riv")}});
  project.write("clips/known.bvh", popping(70.37));
  project.write("cleanup/raw.bvh", fixtures::walk());
  project.write("cleanup/fixed.bvh", fixtures::walk());
  project.write("bend.motion.json", fixtures::gf5_elbow_bend(40));
  project.write(".store/linked.bvh", fixtures::wave());
  project.link("clips/linked.bvh", "../.store/linked.bvh");
  project.ask({"convert", "clips/walk.bvh", "walk.npz", "--to", "rotations"});
  project.write(".gitignore", ".cache\n.shards\n");
  project.shell("git add .store");
  project.configure(gate_config);
  project.shell("animaudit check --write-baseline known.jsonl --ignore golden; animaudit bless");
  project.commit();
  project.shell("animaudit check --cache .cache");
}

/// `file` and `other` are files of the project.
using Edit = std::function<void(const Repository&, const std::string& file, const std::string& other)>;

std::string beside(const std::string& file, const std::string& prefix) {
  return path::join(path::parent(file), prefix + std::string(path::file_name(file)));
}

const std::map<std::string, Edit>& edits() {
  using Name = const std::string&;
  static const std::map<std::string, Edit> all{
      {"remove", [](const Repository& r, Name file, Name) { r.remove(file); }},
      {"empty", [](const Repository& r, Name file, Name) { r.write(file, ""); }},
      {"halve",
       [](const Repository& r, Name file, Name) { r.write(file, r.read(file).substr(0, r.read(file).size() / 2)); }},
      {"make a pointer", [](const Repository& r, Name file, Name) { r.write(file, lfs_pointer_text()); }},
      {"overwrite", [](const Repository& r, Name file, Name other) { r.write(file, r.read(other)); }},
      {"copy", [](const Repository& r, Name file, Name) { r.write(beside(file, "Copy "), r.read(file)); }},
      {"rename",
       [](const Repository& r, Name file, Name) {
         r.write(beside(file, "new_"), r.read(file));
         r.remove(file);
       }},
      {"make a dead link",
       [](const Repository& r, Name file, Name) {
         r.remove(file);
         r.link(file, "nowhere");
       }},
      {"retime a buffer", [](const Repository& r, Name, Name) { write_walker(r, "stroll", 15); }},
      {"shrink the package",
       [](const Repository& r, Name, Name) { write_package(r, "app.aab", {{"base/other", "x"}}); }},
      {"name a missing input",
       [](const Repository& r, Name, Name) {
         r.write("android/app/src/main/kotlin/Extra.kt",
                 R"(fun poke(view: RiveAnimationView) { view.fireState("Brain", "nothing") })");
       }},
      {"save a known clip again, twice",
       [](const Repository& r, Name, Name) {
         r.shell("rm -f clips/known.bvh");
         r.write("clips/first.bvh", fixtures::to_bvh(popping(70.37)) + "\n");
         r.write("clips/second.bvh", fixtures::to_bvh(popping(70.37)) + "\n\n");
       }},
  };
  return all;
}

Names lines_in(const std::string& text) {
  Names lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

/// The errors and warnings of a run, or its refusal.
std::set<std::string> faults_of(const Repository& project, Names arguments) {
  arguments.insert(arguments.end(), {"--format", "tsv"});
  const Finished done = project.run(arguments);
  std::set<std::string> faults;
  if (done.status == 2) faults.insert(done.err);
  for (const std::string& line : lines_in(done.out))
    if (line.starts_with("error") || line.starts_with("warning")) faults.insert(line);
  return faults;
}

TEST(PartialRuns, FindAllThatAChangeMakesTheFullRunFind) {
  const Repository project;
  write_passing_project(project);
  // Picking a folder first keeps the many goldens and frames from crowding out the rest.
  std::map<std::string, Names> files_by_folder;
  for (const std::string& file : lines_in(project.shell("git ls-files")))
    if (file != ".gitignore") files_by_folder[file.substr(0, file.find('/'))].push_back(file);

  // Each case starts six processes.
  constexpr int share_of_usual_cases = 5;
  rc::detail::TestParams parameters = rc::detail::configuration().testParams;
  parameters.maxSuccess /= share_of_usual_cases;
  const auto property = [&] {
    project.shell("git reset -q --hard && git clean -qfd");
    const auto any_file = [&] { return *rc::gen::elementOf((*rc::gen::elementOf(files_by_folder)).second); };
    const auto is_readable = [&](const std::string& file) { return std::filesystem::exists(project.path(file)); };
    for (int left = *rc::gen::element(1, 1, 2, 3); left > 0; --left) {
      auto edit = edits().begin();
      std::advance(edit, *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, edits().size())));
      const std::string file = any_file();
      const std::string other = any_file();
      RC_LOG() << edit->first << ": " << file << ", " << other << '\n';
      if (is_readable(file) && is_readable(other)) edit->second(project, file, other);
    }

    const std::set<std::string> whole = faults_of(project, {"check"});
    RC_ASSERT(faults_of(project, {"check", "--since", "HEAD"}) == whole);
    Names changed =
        lines_in(project.shell("git diff --name-only --no-renames HEAD; git ls-files -o --exclude-standard"));
    changed.insert(changed.begin(), {"check", "--changed"});
    RC_ASSERT(faults_of(project, changed) == whole);
    RC_ASSERT(faults_of(project, {"check", "--cache", ".cache"}) == whole);
    if (project.run({"check", "--shard", "1/2", "--report", "json=.shards/1.json"}).status == 2) return;
    project.run({"check", "--shard", "2/2", "--report", "json=.shards/2.json"});
    RC_ASSERT(faults_of(project, {"merge", ".shards/1.json", ".shards/2.json"}) == whole);
  };
  const rc::detail::TestResult result = rc::detail::checkProperty(rc::detail::toProperty(property), {}, parameters);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << result;
}

}  // namespace
}  // namespace animaudit::test
