#include <gmock/gmock.h>

#include "tests/support/repository.hpp"

namespace animaudit::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class FirstRun : public testing::Test, protected Repository {
 protected:
  static constexpr const char* job = ".github/workflows/animaudit.yml";

  /// Whether the schema takes a configuration, as an editor would read it.
  bool schema_takes(const std::string& toml) const {
    write("candidate.toml", toml);
    write("schema.json", run({"rules", "--format", "schema"}).out);
    return shell(R"sh(/usr/bin/python3 -c 'import json, jsonschema, tomllib
schema = json.load(open("schema.json"))
print(jsonschema.Draft7Validator(schema).is_valid(tomllib.load(open("candidate.toml", "rb"))))')sh") == "True\n";
  }
};

TEST_F(FirstRun, InitNamesAnAppAndGatesItWhole) {
  shell(R"(cp -r "$FIXTURES/demo/android/." .)");
  const std::string said = run({"init"}).out;
  EXPECT_THAT(said, HasSubstr("an app: Android in app, with 1 Rive file"));
  EXPECT_THAT(said, HasSubstr(" check --profile release --format github"));
  EXPECT_THAT(read("animaudit.toml"), Not(HasSubstr("motion.pop")));
  EXPECT_FALSE(has(job));
}

TEST_F(FirstRun, AReactNativeAppIsOneAppWhoseJobInstallsItsPackages) {
  shell(R"(cp -r "$FIXTURES/demo/android" .)");
  write("package.json", R"({"dependencies": {"react-native": "0.74.0", "rive-react-native": "8.0.0"}})");
  write("App.tsx", "import Rive from 'rive-react-native';\nexport const App = () => <Rive resourceName='pet' />;\n");
  const std::string said = run({"init"}).out;
  EXPECT_THAT(said, HasSubstr("an app: React Native in this folder, with 1 Rive file"));
  EXPECT_THAT(said, Not(HasSubstr("an app: Android")));
  EXPECT_THAT(said, HasSubstr("- run: npm install"));
  write("yarn.lock", "");
  EXPECT_THAT(run({"init", "--force"}).out, HasSubstr("yarn install"));
}

TEST_F(FirstRun, InitCountsClipsAndGatesTheirChanges) {
  shell(R"(cp -r "$FIXTURES/demo/clips" .)");
  EXPECT_THAT(run({"init", "--ci"}).out, HasSubstr("clips and other assets: 2 bvh"));
  EXPECT_THAT(read(job), HasSubstr("check --since \"origin/"));
  EXPECT_THAT(read("animaudit.toml"), HasSubstr("--write-baseline"));
}

TEST_F(FirstRun, EverySettingThatInitOffersCanBeTurnedOn) {
  copy_demo();
  EXPECT_THAT(run({"init"}).out, HasSubstr("a gesture project"));
  shell("sed -i -E 's/^# (.* = )/\\1/' animaudit.toml");
  EXPECT_THAT(read("animaudit.toml"), HasSubstr("\nlandmarks = "));
  EXPECT_TRUE(schema_takes(read("animaudit.toml")));
  EXPECT_EQ(run({"inspect", "clips/walk.bvh"}).status, 0);
}

TEST_F(FirstRun, InitKeepsWhatIsThereUnlessForced) {
  configure("# mine");
  EXPECT_THAT(run({"init", "--ci"}).out, HasSubstr("Found no animation assets"));
  EXPECT_THAT(refusal({"init", "--ci"}), HasSubstr("animaudit.yml exists"));
  EXPECT_EQ(run({"init", "--ci", "--force"}).status, 0);
  EXPECT_EQ(read("animaudit.toml"), "# mine");
  configure("not = [toml");
  EXPECT_EQ(run({"init", "--force"}).status, 0);
}

TEST_F(FirstRun, TheSchemaAgreesWithTheProgram) {
  write("a.bvh", fixtures::walk());
  for (const auto& [toml, is_valid] : {std::pair("[rules]\nmotion.pop.max_turn = 30", true),
                                       {"[rules]\n'motion.pop' = 'off'\nmotion = {up = 'z'}", true},
                                       {"[rules]\nmotion.pop.max_trun = 30", false},
                                       {"[rules]\nmotion.pop.max_turn = -1", false},
                                       {"[rules]\nmotion.up = 'north'", false},
                                       {"[rules]\n'motion.pop' = 'fatal'", false},
                                       {"[[override]]\nrules = {}", false},
                                       {"profile = 'strict'", false}}) {
    configure(toml);
    EXPECT_EQ(schema_takes(toml), is_valid) << toml;
    EXPECT_EQ(run({"check"}).status != 2, is_valid) << toml;
  }
  EXPECT_TRUE(schema_takes(read_bytes(in_checkout("tests/stored/0.1/animaudit.toml"))));
  EXPECT_EQ(read("schema.json"), read_bytes(in_checkout("schemas/animaudit.schema.json"))) << "Run ./dev generate.";
}

TEST_F(FirstRun, BashCompletesCommandsFlagsAndValues) {
  const auto offers = [&](const std::string& words) {
    return shell("source <(animaudit completions bash); COMP_WORDS=(animaudit " + words +
                 R"(); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _animaudit; echo "${COMPREPLY[*]}")");
  };
  EXPECT_EQ(offers("ins"), "inspect\n");
  EXPECT_EQ(offers("check --write"), "--write-baseline\n");
  EXPECT_EQ(offers("check --format j"), "json junit\n");
  EXPECT_EQ(offers("rules --format s"), "schema\n");
  EXPECT_EQ(offers("explain motion.j"), "motion.jitter\n");
}

TEST_F(FirstRun, FishCompletesThem) {
  EXPECT_EQ(
      shell(R"(fish -c 'animaudit completions fish | source; complete -C "animaudit check --profile rel"' | cut -f 1)"),
      "release\n");
}

TEST_F(FirstRun, ZshCompletesThem) {
  // Completion needs a terminal, which zpty gives.
  write("type.zsh", R"(zmodload zsh/zpty
zpty inner zsh -f
zpty -w inner 'fpath=($PWD $fpath); autoload compinit; compinit -u -D; animaudit() { print -r -- "$@" >typed; exit }'
zpty -w inner $'animaudit ch\t--prof\trel\t'
while zpty -r inner line; do :; done
)");
  shell("animaudit completions zsh >_animaudit && zsh -f type.zsh");
  EXPECT_EQ(read("typed"), "check --profile release\n");
}

}  // namespace
}  // namespace animaudit::test
