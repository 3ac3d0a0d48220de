#include <fmt/core.h>
#include <gmock/gmock.h>

#include "reports/writers.hpp"
#include "tests/support/repository.hpp"

// The cache and shards, neither of which may change a report.
namespace animaudit::test {
namespace {

using testing::HasSubstr;

class MixedProject : public testing::Test, protected Repository {
 protected:
  MixedProject() {
    copy_demo();
    shell(R"(cp -r "$FIXTURES/flawed" . && rm -r gestures/out/fox gestures/out/elephant characters)");
    write("odd/\xff\x1b name.bvh", popping(70));
    write("odd/rig.usdc", "x");
    write("odd/renamed.bvh", popping(80));
    write("odd/mended.bvh", popping(90));
    configure(R"(baseline = 'known.jsonl'
      pair = [{contract = 'corrective', old = 'traces/*.off.trace.jsonl', new = 'traces/*.on.trace.jsonl'}]
      override = [{clips = ['walk', 'skate'], rules.clip.sync.group = 'gait'}, {paths = ['nowhere'], rules.motion = 'off'}]
      waiver = [{rule = 'motion.jitter', path = 'twitch.bvh', reason = 'used'},
                {rule = 'motion.pop', path = 'walk.bvh', reason = 'unused'},
                {rule = 'motion.pop', path = 'twitch.bvh', reason = 'expired', expires = 2020-01-01}]
      [golden])");
    run({"bless", "clips", "flawed"});
    ask({"check", "odd/renamed.bvh", "odd/mended.bvh", "--write-baseline", "known.jsonl"});
    shell("mv odd/renamed.bvh odd/z.bvh && cp clips/wave.bvh odd/mended.bvh && rm clips/wave.bvh");
    write("android/app/src/main/res/raw/pet.riv", pet_renaming("happy", "jolly"));
  }

  /// How many assets came from the cache; the report must be that of a run without it.
  std::size_t reused() const {
    const Finished cached = run({"check", "--cache", ".cache", "--verbose", "--format", "json"});
    EXPECT_EQ(cached.out, audit().json);
    return std::stoul(cached.err.substr(cached.err.find("had ") + 4));
  }
};

TEST_F(MixedProject, MergedShardsEqualOneRunInEveryFormat) {
  const auto reports_of = [&](Names command) {
    for (const std::string& format : reports::format_names())
      if (format != "html") command.push_back(fmt::format("--report={0}=.git/{0}", format));
    EXPECT_EQ(run(command).status, 1);
    std::map<std::string, std::string> written;
    for (const std::string& format : reports::format_names())
      if (format != "html") written[format] = read(".git/" + format);
    return written;
  };
  const auto whole = reports_of({"check"});
  for (const char* rule : {"baseline.stale", "waiver.unused", "waiver.expired", "clip.sync", "golden.missing",
                           "config.pattern", "android.reference"})
    EXPECT_THAT(whole.at("tsv"), HasSubstr(rule));
  for (const int count : {3, 20}) {
    Names merge{"merge"};
    for (int shard = count; shard >= 1; --shard)
      ask({"check", "--shard", fmt::format("{}/{}", shard, count), "--report",
           "json=" + merge.emplace_back(fmt::format(".git/{}.json", shard))});
    for (const auto& [format, text] : reports_of(merge)) EXPECT_EQ(text, whole.at(format)) << format;
  }
}

TEST_F(MixedProject, TheCacheFollowsAllThatAnAuditRead) {
  commit();
  EXPECT_EQ(reused(), 0U);
  const std::size_t all = reused();
  EXPECT_EQ(all, audit().paths().size());
  write("android/gradle/libs.versions.toml", "");
  EXPECT_EQ(reused(), all - 1);
  write("gestures/video/idle.json", read("gestures/video/thinking.json"));
  EXPECT_EQ(reused(), all - 1) << "a source that was looked for has appeared";
  // That take is one more asset from here on.
  remove("golden/clips/walk.bvh.json");
  EXPECT_EQ(reused(), all);
  shell("git update-index --assume-unchanged flawed/skate.bvh && sed -i s/Head/Nose/ flawed/skate.bvh");
  EXPECT_EQ(reused(), all);
  configure(read("animaudit.toml") + "\n[rules]\nmotion.pop = 'error'");
  EXPECT_EQ(reused(), 0U);
  EXPECT_THAT(shell("git status --porcelain"), testing::Not(HasSubstr(".cache")));
}

TEST(Cache, SurvivesRivalsKillsAndDamage) {
  const Repository project;
  for (int i = 0; i < 40; ++i) project.write(fmt::format("{}.bvh", i), popping(50 + i));
  const std::string plain = project.audit().json;
  const Names cached{"check", "--cache", ".cache"};
  project.shell(
      R"(for delay in 0.01 0.02 0.04; do timeout -s KILL $delay animaudit check --cache .cache >/dev/null & done
                   for i in 1 2 3; do animaudit check --cache .cache --format json >.git/$i & done; wait)");
  for (const char* rival : {".git/1", ".git/2", ".git/3"}) EXPECT_EQ(project.read(rival), plain);
  std::size_t serial = 0;
  for (const std::string& name : project.files_under(".cache")) {
    std::string record = project.read(".cache/" + name);
    if (record.find("Head") != std::string::npos)
      record = ++serial % 2 == 0 ? record.substr(0, serial) : replaced(record, "Head", "Nose");
    project.write(".cache/" + name, record);
  }
  EXPECT_GE(serial, 40U);
  EXPECT_EQ(project.audit(cached).json, plain);
  const Finished blocked = project.run({"check", "--cache", "0.bvh/cache", "--format", "json"});
  EXPECT_EQ(blocked.out, plain);
  EXPECT_THAT(blocked.err, HasSubstr("the cache is not updated"));
}

TEST(Shards, AreEvenAndStable) {
  const Project project;
  const auto homes = [&] {
    std::map<std::string, int> home;
    for (int shard = 1; shard <= 4; ++shard) {
      const Names paths = project.audit({"check", "--shard", fmt::format("{}/4", shard)}).paths();
      EXPECT_THAT(paths.size(), testing::AnyOf(50U, 51U));
      for (const std::string& path : paths) EXPECT_TRUE(home.emplace(path, shard).second);
    }
    return home;
  };
  for (int i = 0; i < 202; ++i) project.write(fmt::format("{}.bvh", i), "");
  const auto before = homes();
  EXPECT_EQ(before.size(), 202U);
  project.write("!first.bvh", "");
  const auto after = homes();
  EXPECT_LT(std::count_if(before.begin(), before.end(),
                          [&](const auto& item) { return after.at(item.first) != item.second; }),
            8);
}

TEST(Shards, MergeRefusesAnythingButEachOnce) {
  const Project project;
  for (const char* name : {"old/a.bvh", "old/b.bvh", "old/c.bvh", "new/a.bvh"}) project.write(name, fixtures::wave());
  project.write("new/b.bvh", popping(30));
  for (const std::string shard : {"1", "2"})
    project.ask({"diff", "old", "new", "--shard", shard + "/2", "--report", "json=" + shard + ".json"});
  EXPECT_EQ(project.audit({"merge", "2.json", "1.json"}).json, project.audit({"diff", "old", "new"}).json);
  EXPECT_THAT(project.refusal({"merge", "1.json"}), HasSubstr("shard 2/2 is missing"));
  EXPECT_THAT(project.refusal({"merge", "1.json", "2.json", "1.json"}), HasSubstr("shard 1/2 is repeated"));
  EXPECT_THAT(project.refusal({"merge", "1.json", "2.json", "--report", "json=1.json"}),
              HasSubstr("never written over"));
  project.ask({"diff", "old", "new", "--shard", "2/2", "--ignore", "golden.pose", "--report", "json=2.json"});
  EXPECT_THAT(project.refusal({"merge", "1.json", "2.json"}), HasSubstr("different runs"));
  project.write("2.json", project.read("1.json").substr(0, 200));
  EXPECT_THAT(project.refusal({"merge", "1.json", "2.json"}), HasSubstr("2.json cannot be read"));
  EXPECT_THAT(project.refusal({"check", "--shard", "0/2"}), HasSubstr("from 1 to N"));
}

TEST(CiFormats, StayInsideTheirLimitsAndSayWhatTheyCut) {
  const Project project;
  for (int i = 0; i < 5010; ++i) project.write(fmt::format("{}.bvh", i), "");
  project.write("!a,b|<c>%@d.bvh", "");
  project.ask({"check", "--report=sarif=s", "--report=github=g", "--report=markdown=m", "--report=gitlab=l"});
  const Answer sarif{.json = project.read("s")};
  EXPECT_EQ(sarif.each("/runs/0/results", "/locations/0/physicalLocation/artifactLocation/uri").size(), 5000U);
  EXPECT_THAT(sarif.json, HasSubstr("%21a%2Cb%7C%3Cc%3E%25%40d.bvh"));
  EXPECT_THAT(sarif.json, HasSubstr("11 findings"));
  const std::string github = project.read("g");
  EXPECT_EQ(std::count(github.begin(), github.end(), '\n'), 12);
  EXPECT_THAT(github, testing::StartsWith("::error file=!a%2Cb|<c>%25@d.bvh,line=1,title=file.empty::"));
  EXPECT_THAT(github, HasSubstr("5001 findings"));
  EXPECT_LT(project.read("m").size(), 65'536U);
  EXPECT_THAT(project.read("m"), testing::AllOf(HasSubstr("Left out"), HasSubstr("!a,b&#124;&#60;c&#62;%&#64;")));
  const Names fingerprints = Answer{.json = project.read("l")}.each("", "/fingerprint");
  EXPECT_EQ(std::set(fingerprints.begin(), fingerprints.end()).size(), 5011U);
}

}  // namespace
}  // namespace animaudit::test
