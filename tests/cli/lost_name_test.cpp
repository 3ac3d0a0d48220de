#include <gmock/gmock.h>

#include "tests/support/lottie.hpp"
#include "tests/support/marked_lines.hpp"
#include "tests/support/repository.hpp"

// The backstop for names that an asset has lost, and what a report says of its coverage.
namespace animaudit::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class LostName : public testing::Test, protected Repository {
 protected:
  LostName() {
    write("package.json", R"({"dependencies": {"@rive-app/canvas": "2"}, "devDependencies": {"vitest": "3"}})");
    write("public/pet.riv", to_riv(pet()));
  }
  void lose_blink() const { write("public/pet.riv", pet_renaming("blink", "wink")); }
  Names places(const Names& arguments = {"check"}) const {
    Names all;
    for (const Found& found : audit(arguments).of("app.lost-name"))
      all.push_back(found.path + ":" + std::to_string(found.line));
    std::sort(all.begin(), all.end());
    return all;
  }
};

TEST_F(LostName, IsFoundInAnyLanguageThatShips) {
  write("src/cues.yaml", "cues:\r\n  - happy\r\n  - blink\r\n");
  write("src/cues.json", R"({"cue": "blink", "label": "blink twice"})");
  write("src/Cue.cs", "// \"blink\"\nCue(\"blink\");");
  write("src/Cue.swift", "enum Cue: String {\n  case happy, blink\n}");
  write("src/strings.xml", "<!-- >blink< -->\n<string name=\"cue\">blink</string>");
  write("src/page.html", "<b class=\"blink\">blink</b>\n<i data-cue=blink></i>");
  write("src/cue.ts",
        "/* 'blink' */ console.log('blink')\nconst a = <i className='blink' />\nsend({ cue: tagged`blink` })");
  write("src/cue.test.ts", "send('blink')");
  write("test/cue.ts", "send('blink')");
  write("README.md", "Send `blink`.");
  write("src/guide.md", "Say \"blink\" or `<Pet cue='blink'>`.\n```\n<Pet cue='blink'>\n```\n<Pet cue=\"blink\" />");
  bless();
  EXPECT_THAT(places(), IsEmpty());
  lose_blink();
  EXPECT_THAT(places(), ElementsAre("src/Cue.cs:2", "src/Cue.swift:2", "src/cue.ts:3", "src/cues.json:1",
                                    "src/cues.yaml:3", "src/guide.md:5", "src/page.html:2", "src/strings.xml:2"));
}

TEST_F(LostName, BlessRefusesItUntilItIsWaived) {
  write("src/cue.js", "send('blink')");
  bless();
  lose_blink();
  for (const Names& command : {Names{"bless"}, Names{"bless", "public/pet.riv"}}) {
    const Finished refused = run(command);
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.out, HasSubstr("src/cue.js:1: app.lost-name: 'blink' is still here"));
  }
  EXPECT_THAT(places(), ElementsAre("src/cue.js:1"));
  configure("[golden]\n[[waiver]]\nrule = 'app.lost-name'\npath = 'src/cue.js'\nsubject = 'blink'\nreason = 'a lamp'");
  EXPECT_EQ(run({"bless"}).status, 0);
  EXPECT_EQ(audit().status, 0);
}

TEST_F(LostName, ARemovedFileHasLostItsOwnName) {
  write("public/menu.riv", menu_riv());
  write("src/art.json", "[\"/menu.riv?v=2\",\n\"menu\",\n\"/main-menu.riv\", \"https://example.org/menu.riv\"]");
  bless();
  shell("mkdir public/new && mv public/menu.riv public/new");
  EXPECT_THAT(places(), IsEmpty());
  shell("rm -r public/new");
  EXPECT_THAT(places(), ElementsAre("src/art.json:1", "src/art.json:2"));
  EXPECT_EQ(run({"bless"}).status, 1);
  EXPECT_THAT(audit().rules(), testing::Contains("golden.missing"));
}

TEST_F(LostName, ANewExportUnderANewNameIsHeldToTheOld) {
  write("src/cue.js", "send('blink')");
  bless();
  shell("rm public/pet.riv");
  write("public/pet-v2.riv", pet_renaming("blink", "wink"));
  EXPECT_THAT(run({"bless"}).out, HasSubstr("0 added, 0 updated, 0 unchanged, 0 removed, 2 refused"));
  EXPECT_THAT(audit().only("app.lost-name").message,
              HasSubstr("public/pet-v2.riv, which replaces public/pet.riv, lacks"));
}

TEST_F(LostName, AnEverydayWordIsOneFindingBesideTheLinesThatMatter) {
  for (const char letter : std::string("abcdefghi")) write(std::string("src/") + letter + ".js", "lamp('blink')");
  write("src/cue.js", "sendToRive('blink')");
  bless();
  lose_blink();
  EXPECT_THAT(places(), ElementsAre("public/pet.riv:-1", "src/cue.js:1"));
}

TEST_F(LostName, ACommitNeedsNoGolden) {
  write("src/cue.js", "send('blink')");
  commit();
  lose_blink();
  EXPECT_THAT(places(), IsEmpty());
  EXPECT_THAT(places({"check", "--since", "HEAD"}), ElementsAre("src/cue.js:1"));
  EXPECT_THAT(places({"diff", "--against", "HEAD"}), ElementsAre("src/cue.js:1"));
}

TEST_F(LostName, AStringThatIsFollowedIsLetOffOrReportedOnce) {
  write("public/twin.riv", to_riv(pet()));
  write("src/pets.js", R"js(import { useRive, useStateMachineInput } from '@rive-app/react-canvas'
useStateMachineInput(useRive({ src: '/twin.riv' }).rive, 'Brain', 'blink')
useStateMachineInput(useRive({ src: '/pet.riv' }).rive, 'Brain', 'blink')
useStateMachineInput(fromElsewhere(), 'Brain', 'blink'))js");
  bless();
  lose_blink();
  EXPECT_THAT(places(), ElementsAre("src/pets.js:4"));
  EXPECT_EQ(audit().only("app.reference").line, 3);
  EXPECT_THAT(places({"check", "--select", "app.lost-name"}), ElementsAre("src/pets.js:3", "src/pets.js:4"));
}

TEST_F(LostName, AStepOfAKeyPathCounts) {
  write("public/star.json", fixtures::star_lottie());
  write("src/Tint.m", "tint(@\"Halo.**.Color\");\nopen(@\"Halo.app.icon\");");
  bless();
  write("public/star.json", star_with("Halo", "Ring"));
  EXPECT_THAT(places(), ElementsAre("src/Tint.m:1"));
}

class Coverage : public LostName {};

TEST_F(Coverage, EachAssetListsItsCode) {
  write("src/pet.js", R"js(import { Rive } from '@rive-app/canvas'
const player = new Rive({ src: '/pet.riv',
  stateMachines: 'Brain' })
player.play(next()))js");
  const Audit result = audit();
  EXPECT_EQ(result.at("/assets/0/code"),
            R"({"loaded_at":["src/pet.js:2"],"names":[{"at":"src/pet.js:3","kind":"state machine","name":"Brain"}]})");
  EXPECT_THAT(run({"check"}).out, HasSubstr("; 2 names in code checked, 1 not."));
  EXPECT_THAT(run({"check", "--verbose"}).out, HasSubstr("checked  the state machine 'Brain' at src/pet.js:3"));
  for (const char* shard : {"1", "2"})
    run({"check", "--shard", std::string(shard) + "/2", "--report", std::string("json=.") + shard + ".json"});
  EXPECT_EQ(run({"merge", ".1.json", ".2.json", "--format", "json"}).out, run({"check", "--format", "json"}).out);
}

TEST_F(Coverage, AReleaseWarnsOfWhatNoContractCovers) {
  write("public/menu.riv", menu_riv());
  write("src/pet.js", R"js(import { Rive } from '@rive-app/canvas'
const player = new Rive({ src: '/pet.riv' })
player.play(next())
player.newCall('blink')
show('/menu.riv')
player.on('load', done))js");
  const auto warned = [&] {
    std::vector<int> lines;
    for (const Found& found : audit({"check", "--profile", "release"}).of("app.reference"))
      if (found.severity == "warning" && found.message.find("rive.contract") != std::string::npos)
        lines.push_back(found.line);
    return lines;
  };
  EXPECT_THAT(warned(), ElementsAre(3, 4, 5));
  configure("[rules.rive.contract.artboards.Main]\nanimations = ['idle']");
  EXPECT_THAT(warned(), IsEmpty());
}

}  // namespace
}  // namespace animaudit::test
