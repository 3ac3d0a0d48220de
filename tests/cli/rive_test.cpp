#include <gmock/gmock.h>

#include "oracles/io/digest.hpp"
#include "tests/support/rive_project.hpp"

namespace animaudit::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Rive : public testing::Test, protected Project {
 protected:
  Audit diff_from_pet(const std::string& bytes, const std::string& old_bytes = to_riv(pet())) const {
    write("old.riv", old_bytes);
    write("new.riv", bytes);
    return audit({"diff", "old.riv", "new.riv"});
  }
};

std::string pet_in_a_stage() {
  return pet_with([](rive::File& file) {
    file.objects.insert(
        file.objects.end(),
        {{Type::Artboard, {{Key::Component_name, "Stage"}}},
         {Type::NestedArtboard, {{Key::Component_name, "star"}, {Key::NestedArtboard_artboardId, 0}}},
         {Type::NestedStateMachine, {{Key::Component_parentId, 1}, {Key::NestedAnimation_animationId, 0}}},
         {Type::NestedBool, {{Key::Component_parentId, 2}, {Key::NestedInput_inputId, 0}}},
         {Type::Event, {{Key::Component_name, "bow"}}}});
  });
}

TEST_F(Rive, InspectListsWhatCodeCanAddress) {
  write("a.riv", pet_in_a_stage());
  const Answer answer = ask({"inspect", "a.riv", "--json"});
  EXPECT_THAT(answer.each("/artboards/0/state_machines/0/inputs", "/type"),
              ElementsAre("boolean", "number", "trigger"));
  EXPECT_THAT(answer.each("/artboards/0/state_machines/0/layers", "/name"), ElementsAre("Body", "Mouth", "Eyes"));
  EXPECT_EQ(answer.at("/artboards/1/nested_inputs"), R"([{"name":"happy","path":"star","type":"boolean"}])");
  EXPECT_EQ(answer.at("/artboards/1/events/0/name"), "bow");
  EXPECT_EQ(answer.at("/view_models/0/instances/0"), "Default");
  EXPECT_THAT(run({"inspect", "a.riv"}).out, HasSubstr("nested input 'happy'  boolean at 'star'"));
}

TEST_F(Rive, SampleEasesAndSaysWhatItLeavesOut) {
  write("a.riv", pet_with([](rive::File& file) {
          add_components(file, {{Type::RotationConstraint, {{Key::Component_parentId, 1}}}});
        }));
  const Answer answer = ask({"sample", "a.riv", "--animation", "idle", "--frames", "15"});
  EXPECT_NEAR(answer.number("/nodes/0/x/0"), 62.916, 1e-3);
  EXPECT_EQ(answer.at("/nodes/1/partial"), R"(["constraint"])");
  EXPECT_THAT(refusal({"sample", "a.riv", "--animation", "idel"}), HasSubstr("there is no animation 'idel'"));
  EXPECT_THAT(refusal({"sample", "a.riv", "--artboard", "#1"}), HasSubstr("there are 'Main'"));
}

TEST_F(Rive, ARefusalGivesItsCauseAndOffset) {
  write("a.riv", to_riv(pet()) + "\r\n");
  write("b.riv", "<!DOCTYPE html><title>404</title>");
  const Audit found = audit();
  EXPECT_THAT(found.messages("rive.load"), ElementsAre(HasSubstr("white space"), HasSubstr("web page")));
  EXPECT_EQ(found.at("/findings/0/offset"), std::to_string(to_riv(pet()).size()));
}

TEST_F(Rive, WhatOnlyAndroidRefusesIsARuntimeError) {
  write("a.riv", pet_with([](rive::File& file) { nth(file, Type::AnyState).type = Type::ExitState; }));
  EXPECT_THAT(audit().rules(), ElementsAre("rive.runtime"));
}

TEST_F(Rive, TheRuntimeVersionComesFromEachGradleDialect) {
  write(raw_pet, to_riv(pet()));
  write("settings.gradle", "include ':app'");
  write("buildSrc/src/main/kotlin/Versions.kt", "object Versions { const val RIVE = \"9.1.0\" }");
  write("gradle.properties", "riveProperty = 9.1.0\n");
  write("build.gradle", "ext { versions = [rive: '9.1.0'] }");
  write("gradle/libs.versions.toml",
        "[versions]\nr = '9.1.0'\n[libraries]\nx = { group = 'app.rive', name = 'rive-android', version.ref = 'r' }");
  for (const char* script :
       {"// implementation 'app.rive:rive-android:11.9.0'\nimplementation libs.x",
        "implementation 'app.rive:rive-android:9.1.0@aar'",
        "debugApi 'app.rive:rive-android:11.9.0'\napi 'app.rive:rive-android:9.1.0'",
        "api('app.rive:rive-android') { version { strictly '9.1.0' } }",
        "api \"app.rive:rive-android:${Versions.RIVE}\"", "implementation \"app.rive:rive-android:$riveProperty\"",
        "implementation \"app.rive:rive-android:${versions.rive}\"",
        "def v = '9.1.0'\nimplementation 'app.rive:rive-android:' + v",
        "implementation group: 'app.rive', name: 'rive-android', version: '9.1.0'"}) {
    write("app/build.gradle", script);
    EXPECT_THAT(audit().messages("rive.runtime"),
                Contains(testing::ContainsRegex("rive-android 9.1.0 .* does not support data binding")))
        << script;
  }
  write("app/build.gradle", "implementation \"app.rive:rive-android:$nowhere\"");
  EXPECT_THAT(audit().only("rive.runtime").message, HasSubstr("cannot be worked out"));
  configure("rules.rive.runtime.version = '11.9.2'");
  EXPECT_THAT(audit().rules(), IsEmpty());
}

TEST_F(Rive, ALibrarysFileIsHeldToTheVersionInTheAppsOwnVariable) {
  write("pets/src/main/res/raw/pet.riv", to_riv(pet()));
  write("settings.gradle", "include ':app', ':pets'");
  write("app/build.gradle", "def v = '9.1.0'\nimplementation \"app.rive:rive-android:$v\"");
  EXPECT_THAT(audit().messages("rive.runtime"), Contains(HasSubstr("rive-android 9.1.0 (app/build.gradle)")));
}

TEST_F(Rive, OnlyTheModulesThatTheSettingsIncludeTellTheVersion) {
  write("pets/src/main/res/raw/pet.riv", to_riv(pet()));
  write("abandoned/build.gradle", "api 'app.rive:rive-android:11.9.0'");
  write("core/ui/build.gradle", "api 'app.rive:rive-android:9.1.0'");
  for (const char* settings : {"include ':pets',\n  ':core:ui'", "include(\":pets\")\ninclude(\n\"core:ui\",\n)"}) {
    write("settings.gradle", settings);
    EXPECT_THAT(audit().messages("rive.runtime"), Contains(HasSubstr("9.1.0 (core/ui/build.gradle)"))) << settings;
  }
  write("settings.gradle", "include ':pets'\nnames.each { include \":$it\" }");
  EXPECT_TRUE(audit().passed.contains("rive.runtime"));
}

TEST_F(Rive, InitWritesAContractThatOtherFilesAreHeldTo) {
  configure("# mine\nfail_on = 'warning'");
  write("pet_cat.riv", pet_renaming("idle", "it's \"idle\""));
  ASSERT_EQ(run({"init", "--contract", "pet_cat.riv", "--for", "pet_*.riv"}).status, 0);
  EXPECT_TRUE(read("animaudit.toml").starts_with("# mine"));
  EXPECT_TRUE(audit().passed.contains("rive.contract"));
  write("pet_dog.riv", pet_with([](rive::File& file) {
          fixtures::rename(file, "idle", "it's \"idle\"");
          fixtures::rename(file, "Main", "Dog");
          fixtures::rename(file, "happy", "happy ");
          nth(file, Type::ViewModelPropertyNumber).type = Type::ViewModelPropertyString;
          file.objects.resize(file.objects.size() - 8);
        }));
  EXPECT_THAT(audit().messages("rive.contract"),
              ElementsAre(HasSubstr("has 2 layers"), HasSubstr("did you mean 'happy ' (they differ by a space"),
                          HasSubstr("must be a number")));
}

TEST_F(Rive, GlyphsAreCheckedForEachRun) {
  write("a.riv", pet_saying("犬"));
  configure("rules.rive.glyphs.runs = { label = '猫', lable = 'x' }");
  EXPECT_THAT(audit().messages("rive.glyphs"),
              ElementsAre(HasSubstr("U+732B"), HasSubstr("no text run 'lable'"), HasSubstr("own text: it lacks '犬'")));
}

TEST_F(Rive, TheImageBudgetCountsDecodedBytes) {
  const std::string png("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x10\0\0\0\x04\0\x08\x06\0\0\0", 29);
  write("a.riv", pet_with([&](rive::File& file) { add_asset(file, Type::ImageAsset, "sky", png); }));
  configure("rules.rive.budget = { max_image_memory = 15, max_file_size = 1 }");
  EXPECT_EQ(audit().only("rive.budget").measured, 16);
}

TEST_F(Rive, TheReleaseProfileIsStricterAndRecordsDigests) {
  write("a.riv", pet_with([](rive::File& file) { add_asset(file, Type::FontAsset, "Inter"); }));
  EXPECT_EQ(audit().status, 0);
  const Audit release = audit({"check", "--profile", "release"});
  EXPECT_EQ(release.only("rive.asset").severity, "error");
  EXPECT_EQ(release.at("/assets/0/sha256"), io::sha256(read("a.riv")));
}

TEST_F(Rive, ARenameIsOneBreakingChange) {
  for (const char* name : {"Main", "idle", "Brain", "happy", "Pet", "size"}) {
    const Audit found = diff_from_pet(pet_renaming(name, "other"));
    EXPECT_THAT(found.messages("rive.breaking"), ElementsAre(HasSubstr("it seems to be 'other' now"))) << name;
  }
  EXPECT_THAT(diff_from_pet(pet_renaming("happy", "glad")).rules(), ElementsAre("rive.breaking"));
}

TEST_F(Rive, ARetypeAndAChangedDefaultBreak) {
  EXPECT_THAT(diff_from_pet(pet_with([](rive::File& file) {
                nth(file, Type::StateMachineBool).type = Type::StateMachineTrigger;
              }))
                  .only("rive.breaking")
                  .message,
              HasSubstr("is now a trigger"));
  const Audit found = diff_from_pet(pet_with([](rive::File& file) {
    insert_before(file, nth(file, Type::Artboard), {{Type::Artboard, {{Key::Component_name, "Draft"}}}});
  }));
  EXPECT_THAT(found.messages("rive.breaking"),
              ElementsAre("the default artboard went from 'Main' to 'Draft'", "the artboard 'Draft' is new"));
}

TEST_F(Rive, IdleAdditionsAreNotesEvenWhenEveryIdShifts) {
  const std::string nameless = pet_renaming("body", "");
  const Audit found =
      diff_from_pet(pet_with([](rive::File& file) {
                      fixtures::rename(file, "body", "");
                      for (rive::Object& object : file.objects)
                        for (const Key key : {Key::Component_parentId, Key::KeyedObject_objectId,
                                              Key::InterpolatingKeyFrame_interpolatorId})
                          if (object.find(key) != nullptr && object.whole(key) > 0)
                            object.set({key, object.whole(key) + 1});
                      insert_before(file, nth(file, Type::Shape), {{Type::Shape}});
                      insert_before(file, nth(file, Type::StateMachineLayer),
                                    {{Type::StateMachineBool, {{Key::StateMachineComponent_name, "sad"}}}});
                    }),
                    nameless);
  EXPECT_THAT(found.rules(), IsEmpty());
  EXPECT_EQ(found.findings.size(), 2U);
}

TEST_F(Rive, ChangedMotionIsRankedBySizeAfterEasing) {
  for (const char* name : {"eased", "far", "same"}) write(std::string("v1/") + name + ".riv", to_riv(pet()));
  write("v2/eased.riv", pet_with([](rive::File& file) {
          nth(file, Type::CubicEaseInterpolator).set({Key::CubicInterpolator_y1, 0.2});
        }));
  write("v2/far.riv",
        pet_with([](rive::File& file) { nth(file, Type::KeyFrameDouble, 1).set({Key::KeyFrameDouble_value, 190}); }));
  write("v2/same.riv",
        pet_with([](rive::File& file) { nth(file, Type::KeyFrameDouble, 1).set({Key::KeyFrameDouble_value, 150.2}); }));
  const Audit found = audit({"diff", "v1", "v2"});
  EXPECT_THAT(found.paths(), ElementsAre("v2/far.riv", "v2/eased.riv", "v2/same.riv"));
  EXPECT_THAT(
      found.messages("golden.pose"),
      ElementsAre(HasSubstr("the x of Shape 'body' went from 150 px to 190 px at frame 60"), HasSubstr("'idle'")));
}

TEST_F(Rive, AGoldenGuardsBehaviourAndMediaWithoutStoringIt) {
  write("a.riv", pet_saying("hello"));
  bless();
  for (const std::string& name : files_under("golden")) EXPECT_LT(read("golden/" + name).size(), 3000U);
  EXPECT_THAT(audit().findings, IsEmpty());
  write("a.riv", replaced(pet_saying("hullo"), "DejaVu Sans", "DejaVu Sens"));
  EXPECT_THAT(audit().only("golden.structure").message, HasSubstr("the font 'DejaVu' has other content"));
  EXPECT_THAT(audit().only("golden.pose").message, HasSubstr("from 'hello' to 'hullo'"));
  const Audit found = diff_from_pet(pet_with([](rive::File& file) {
    nth(file, Type::TransitionNumberCondition).set({Key::TransitionNumberCondition_value, 3});
  }));
  EXPECT_THAT(found.messages("golden.structure").at(0), HasSubstr("no longer has the transition from 'idle' to Exit"));
}

}  // namespace
}  // namespace animaudit::test
