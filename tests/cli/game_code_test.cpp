#include <gmock/gmock.h>

#include "fixtures/character_files.hpp"
#include "fixtures/figure.hpp"
#include "tests/support/project.hpp"

// Code in three.js and Bevy, which takes its clips straight from a model.
namespace animaudit::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class ModelCode : public testing::Test, protected Project {
 protected:
  ModelCode() { write("assets/hero.glb", fixtures::to_gltf(fixtures::mannequin()).glb()); }

  Audit with_three(const std::string& code) const {
    write("package.json", R"({"dependencies": {"three": "0.170.0"}})");
    write("main.jsx", "const file = '/assets/hero.glb'\nmixer.clipAction(clip)\n" + code);
    return audit();
  }
  Audit with_bevy(const std::string& code) const {
    write("Cargo.toml", "[dependencies]\nbevy = \"0.15\"\n");
    write("src/main.rs", "const HERO: &str = \"hero.glb\";\n" + code);
    return audit();
  }
};

TEST_F(ModelCode, ThreeLooksAClipUpByItsName) {
  for (const std::string code :
       {"THREE.AnimationClip.findByName(gltf.animations, 'NAME')", "const name = 'NAME'; mixer.clipAction(name)",
        "gltf.animations.find((each) => each.name === 'NAME')",
        "const { actions } = useAnimations(animations); actions.NAME.play()",
        "const { actions } = useAnimations(animations); actions[fast ? 'NAME' : 'Wave']?.play()"}) {
    EXPECT_THAT(with_three(replaced(code, "NAME", "Walk")).rules(), IsEmpty()) << code;
    EXPECT_THAT(with_three(replaced(code, "NAME", "walk")).messages("engine.reference"),
                ElementsAre(HasSubstr("the clip 'walk', which assets/hero.glb lacks; did you mean 'Walk'?")))
        << code;
  }
  EXPECT_THAT(with_three("gltf.animations[2]").messages("engine.reference"), ElementsAre(HasSubstr("it has 2 clips")));
  EXPECT_THAT(with_three("AnimationClip.findByName(clips, state.next)").messages("engine.unchecked"),
              ElementsAre(HasSubstr("'state.next'")));
  EXPECT_THAT(with_three("clip.name = 'Own'; mixer.clipAction('Own')").messages("engine.unchecked"),
              ElementsAre(HasSubstr("rename clips")));
}

TEST_F(ModelCode, BevyTakesAClipByItsPosition) {
  for (const std::string code :
       {"server.load(\"hero.glb#AnimationN\")", "GltfAssetLabel::Animation(N)\n  .from_asset(HERO)"}) {
    EXPECT_THAT(with_bevy(replaced(code, "N", "1")).rules(), IsEmpty()) << code;
    EXPECT_THAT(with_bevy(replaced(code, "N", "2")).messages("engine.reference"),
                ElementsAre(HasSubstr("takes clip 2")))
        << code;
  }
  EXPECT_THAT(with_bevy("gltf.named_animations[\"Run\"]").messages("engine.reference"),
              ElementsAre(HasSubstr("'Run'")));
  EXPECT_THAT(with_bevy("// gltf.named_animations[\"Run\"]").rules(), IsEmpty());
  EXPECT_THAT(with_bevy("GltfAssetLabel::Animation(i).from_asset(HERO)").of("engine.unchecked"), testing::SizeIs(1));
}

TEST_F(ModelCode, ANameThatWasNotFollowedIsStillMissedOnceItIsLost) {
  with_three("const moves = { greet: 'Wave' }; play(moves.greet)");
  bless();
  skin::Character hero = fixtures::mannequin();
  hero.animations[1].name = "Hello";
  write("assets/hero.glb", fixtures::to_gltf(hero).glb());
  EXPECT_THAT(audit().messages("engine.lost-name"),
              ElementsAre(HasSubstr("has lost the clip 'Wave' since its golden")));
}

}  // namespace
}  // namespace animaudit::test
