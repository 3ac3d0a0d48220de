#include <fmt/core.h>
#include <gmock/gmock.h>

#include "fixtures/character_files.hpp"
#include "fixtures/figure.hpp"
#include "fixtures/greeting.hpp"
#include "oracles/asset/format.hpp"
#include "oracles/formats.hpp"
#include "oracles/io/memory_source.hpp"
#include "oracles/io/npy.hpp"
#include "tests/support/motion_data.hpp"
#include "tests/support/repository.hpp"

// What the machine may do to a run, and what a file may claim.
namespace animaudit::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Mishap : public testing::Test, protected Repository {
 protected:
  /// Has goldens, a baseline and a report, all of which a new run would change.
  void store_everything() const {
    const auto write_clips = [&](double degrees) {
      for (int i = 0; i < 12; ++i) write(fmt::format("clips/{}.bvh", i), popping(degrees + i));
    };
    write_clips(50);
    bless();
    shell(rewrite);
    write_clips(70);
  }

  std::map<std::string, std::string> stored() const {
    std::map<std::string, std::string> files{{"baseline", read("out/known.jsonl")},
                                             {"report", read("out/report.json")}};
    for (const std::string& name : files_under("golden")) files[name] = read("golden/" + name);
    return files;
  }

  /// Each way of writing must fail with `cause` after `setup`, and leave all as it was.
  void expect_nothing_lost(const std::string& setup, const std::string& cause) const {
    const auto before = stored();
    for (const char* command :
         {"bless", "check --write-baseline out/known.jsonl", "check --report json=out/report.json"}) {
      const Finished done =
          attempt(fmt::format("set -o pipefail; ({} animaudit {} 2>&1 >/dev/null) | cat", setup, command));
      EXPECT_EQ(done.status, 2) << command;
      EXPECT_THAT(done.out, testing::AllOf(HasSubstr("cannot write"), HasSubstr(cause))) << command;
    }
    EXPECT_TRUE(stored() == before);
    EXPECT_THAT(files_under("out"), ElementsAre("known.jsonl", "report.json"));
  }

  const std::string rewrite =
      "animaudit check --ignore golden --write-baseline out/known.jsonl --report json=out/report.json";
};

TEST_F(Mishap, AWriteThatRunsOutOfRoomLosesNothing) {
  store_everything();
  expect_nothing_lost("ulimit -f 1;", "File too large");
  EXPECT_THAT(attempt("animaudit check >/dev/full").err, HasSubstr("No space left on device"));
}

TEST_F(Mishap, AReadOnlyFolderLosesNothing) {
  store_everything();
  shell("chmod a-w out golden/clips");
  // Root may write anywhere until it gives that up.
  expect_nothing_lost("$([ $EUID != 0 ] || echo setpriv --bounding-set=-dac_override)", "Permission denied");
  shell("chmod u+w out golden/clips");
}

TEST_F(Mishap, AKillAtAnyWriteLeavesEachFileOldOrNew) {
  store_everything();
  for (const char* call : {"write", "fsync", "rename"}) {
    for (const int nth : {1, 2}) {
      const std::string killed = fmt::format(
          "ASAN_OPTIONS=detect_leaks=0 strace -f -o /dev/null -e inject={}:signal=KILL:when={} ", call, nth);
      shell("rm -rf .git/copy && mkdir .git/copy && cp -r clips golden out animaudit.toml .git/copy");
      EXPECT_EQ(attempt("cd .git/copy; " + killed + "animaudit bless --jobs 1; exit").status, 137) << call;
      attempt("cd .git/copy; " + killed + rewrite);
      const Finished after = attempt(
          "cd .git/copy; animaudit merge out/report.json; animaudit check --baseline out/known.jsonl --format tsv");
      EXPECT_EQ(after.err, "");
      EXPECT_THAT(after.out, testing::AllOf(HasSubstr("golden.pose"), testing::Not(HasSubstr("golden.structure")),
                                            testing::Not(HasSubstr("golden.new"))));
    }
  }
}

TEST_F(Mishap, AClosedPipeEndsQuietlyWithTheVerdictAndTheReports) {
  for (int i = 0; i < 900; ++i) write(fmt::format("{}.bvh", i), "");
  const Finished done = attempt("set -o pipefail; animaudit check --format json --report tsv=a.tsv | head -c 1");
  EXPECT_EQ(done.status, 1);
  EXPECT_EQ(done.err, "");
  EXPECT_THAT(read("a.tsv"), HasSubstr("899.bvh"));
}

TEST_F(Mishap, InputPastALimitIsRefusedInLittleMemory) {
  const std::string nest = std::string(100'000, '[') + std::string(100'000, ']');
  const fixtures::Gltf figure = fixtures::to_gltf(fixtures::mannequin());
  const std::string trace = fixtures::Greeting().text();
  write("figure.bin", figure.buffer);
  write("nested.gltf", nest);
  write("nested.trace.jsonl", trace.substr(0, trace.find('\n') + 1) + R"({"t":)" + nest + "}");
  write_frames(*this);
  write(frame_file(2), R"({"people":)" + nest + "}");
  Json unbacked = Json::parse(figure.json);
  unbacked["accessors"][unbacked["skins"][0]["inverseBindMatrices"].get<std::size_t>()] = {
      {"componentType", 5126}, {"type", "MAT4"}, {"count", 15'000'000}};
  write("counted.gltf", unbacked.dump());
  shell(
      "truncate -s 3G huge.bvh huge.riv huge.npy huge.glb; mkdir -p .git/z/assets; cd .git/z; truncate -s 40M "
      "assets/a.riv; zip -qr ../../bomb.apk assets");
  const Audit result = audit();
  EXPECT_EQ(result.of("file.limit").size(), 9U) << result.at("/findings");
#if !defined(ANIMAUDIT_SANITIZED)
  EXPECT_EQ(attempt("ulimit -v 300000; animaudit check --jobs 1 --format json").out, result.json);
#endif
}

TEST_F(Mishap, TheFramesOfAClipFollowItsKeysAndNotItsLength) {
  const auto lasting = [&](double seconds) {
    Json motion = Json::parse(fixtures::gf5_elbow_bend(40));
    motion["duration_sec"] = seconds;
    motion["keyframes"][1]["time_sec"] = seconds;
    write("bend.motion.json", motion.dump());
  };
  lasting(600);
  EXPECT_EQ(ask({"inspect", "bend.motion.json", "--json"}).number("/animations/0/key_rate"), 30);
  lasting(60'200);
  EXPECT_EQ(ask({"inspect", "bend.motion.json", "--json"}).number("/animations/0/key_rate"), 0.3);
  lasting(1e9);
  EXPECT_THAT(audit().rules(), ElementsAre("file.limit"));
}

/// Has the size that the file had a moment ago.
class ShrunkSource final : public io::Source {
 public:
  explicit ShrunkSource(const io::Files& files) : now_(files) {}
  io::Entry stat(const std::string& path) const override {
    io::Entry entry = now_.stat(path);
    entry.size *= 2;
    return entry;
  }
  std::vector<io::Entry> list(const std::string& folder) const override { return now_.list(folder); }
  std::unique_ptr<io::Stream> open(const std::string& path) const override { return now_.open(path); }

 private:
  io::MemorySource now_;
};

TEST(ShrinkingFile, IsReadAsOneThatWasCutShort) {
  io::Files files{{"a.glb", fixtures::to_gltf(fixtures::mannequin()).glb()},
                  {"a.npy", npy::write_npy(walk_contacts())},
                  {"a.npz", fixtures::smpl_npz()},
                  {"a.trace.jsonl", fixtures::Greeting().text()},
                  {"a.bvh", fixtures::to_bvh(fixtures::walk())}};
  for (auto& [name, bytes] : files) {
    bytes.resize(bytes.size() / 2);
    EXPECT_TRUE(is_damaged(LoadedFile(ShrunkSource(files), name, *format_by_extension(name), {}).views())) << name;
  }
}

}  // namespace
}  // namespace animaudit::test
