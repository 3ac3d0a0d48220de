#include <gmock/gmock.h>

#include "fixtures/fbx_file.hpp"
#include "fixtures/figure.hpp"
#include "oracles/io/text.hpp"
#include "tests/support/game_project.hpp"

// What only a Unity project has: prefabs, controllers, legacy Animations and each file's `.meta`.
namespace animaudit::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// ASCII as UTF-16 or UTF-32 has it, the low byte first.
std::string widened(std::string_view text, std::size_t width) {
  std::string wide;
  for (const char c : text) wide += c + std::string(width - 1, '\0');
  return wide;
}

TEST_F(Games, UnitysFilesMayEndTheirLinesWithCarriageReturns) {
  set_up(unity_game());
  edit("Assets/Chest.cs", "\"Unlocked\"", "\"Unlatched\"");
  const std::string plain = audit().only("engine.reference").message;
  for (const auto& [name, bytes] : unity_game()) write(name, replaced_everywhere(read(name), "\n", "\r"));
  EXPECT_THAT(audit().rules(), ElementsAre("engine.reference"));
  EXPECT_THAT(broken(), ElementsAre(plain));
}

TEST_F(Games, UnitysFilesMayBeInUtf16OrBeginWithABlankLine) {
  set_up(unity_game());
  edit("Assets/Chest.cs", "\"Unlocked\"", "\"Unlatched\"");
  const std::string plain = audit().only("engine.reference").message;
  for (const auto& [name, bytes] : unity_game()) {
    if (name.ends_with(".meta")) write(name, "\xFF\xFE" + widened(bytes, 2));
    if (name.ends_with(".controller")) write(name, "\n" + bytes);
  }
  EXPECT_THAT(broken(), ElementsAre(plain));
}

TEST_F(Games, AScriptInAnEncodingThatIsNotReadIsAnError) {
  set_up(unity_game());
  const std::string script = read("Assets/Chest.cs");
  for (const auto& [bytes, cause] : {std::pair{widened(script, 2), "without a byte-order mark"},
                                     {"\xFF" + widened("\xFE", 3) + widened(script, 4), "is in UTF-32"}}) {
    write("Assets/Chest.cs", bytes);
    const Audit result = audit();
    EXPECT_EQ(result.only("file.unreadable").path, "Assets/Chest.cs");
    EXPECT_THAT(result.only("file.unreadable").message, HasSubstr(cause));
    EXPECT_EQ(result.number("/summary/not_checked"), 1);
  }
  configure("exclude = ['Assets/Chest.cs']");
  EXPECT_THAT(audit().messages("file.unreadable"), IsEmpty());
}

TEST_F(Games, WhatCannotBeFollowedIsCounted) {
  set_up(unity_game());
  edit("Assets/Chest.cs", "\"Unlocked\"", "name + \"ed\"");
  write("Assets/Chest.prefab", "binary");
  EXPECT_THAT(audit().rules(), IsEmpty());
  EXPECT_THAT(audit().messages("engine.unchecked"),
              testing::IsSupersetOf({HasSubstr("not known before the game runs"), HasSubstr("is not saved as text")}));
  EXPECT_THAT(audit({"check", "--profile", "release"}).rules(), Contains("engine.unchecked"));
}

TEST_F(Games, ARunOnOneFolderFollowsTheWholeProjectAndReportsThatFolder) {
  set_up(unity_game());
  write("Assets/Moves/Door.controller", read("Assets/Door.controller"));
  edit("Assets/Chest.cs", "Unlocked", "Locked");
  EXPECT_THAT(audit({"check", "Assets"}).rules(), ElementsAre("engine.reference"));
  EXPECT_THAT(audit({"check", "Assets/Moves"}).rules(), IsEmpty());
}

TEST_F(Games, AKeysSpriteMustBeInItsSheet) {
  set_up(unity_game());
  const std::string guid(32, '7');
  edit("Assets/Chest.prefab", "--- !u!4 &6",
       "--- !u!212 &7\nSpriteRenderer:\n  m_GameObject: {fileID: 5}\n  m_Sprite: {fileID: 0}\n--- !u!4 &6");
  edit("Assets/Lift.anim", "  m_Events",
       "  m_PPtrCurves:\n  - path: Lid\n    attribute: m_Sprite\n    classID: 212\n    curve:\n"
       "    - {time: 0, value: {fileID: 21300002, guid: " +
           guid + ", type: 3}}\n  m_Events");
  const auto with_importer = [&](const std::string& importer) {
    write("Assets/lid.png.meta", "guid: " + guid + "\n" + importer);
    return audit().each("/findings", "/message");
  };
  write("Assets/lid.png", "pixels");
  const std::string sheet =
      "TextureImporter:\n  spriteMode: 2\n  fileIDToRecycleName: {21300000: shut, 21300002: open}\n  spriteSheet:\n"
      "    sprites:\n    - name: shut\n";
  const auto is_gone = ElementsAre("a key shows a sprite that is gone: lid.png no longer has one with the id 21300002");
  EXPECT_THAT(with_importer(sheet), is_gone);
  EXPECT_THAT(with_importer("TextureImporter:\n  spriteMode: 1\n"), is_gone);
  EXPECT_THAT(with_importer("TextureImporter:\n  spriteMode: 0\n"), is_gone);
  EXPECT_THAT(with_importer("ScriptedImporter: {}\n"), ElementsAre(HasSubstr("the parts of lid.png are not known")));
  EXPECT_THAT(with_importer(sheet + "    - {name: ajar, internalID: 21300002}\n"), IsEmpty());
  EXPECT_THAT(with_importer(sheet + "    - name: open\n"), IsEmpty());
  EXPECT_THAT(with_importer(sheet + "  textureType: 0\n"), ElementsAre(HasSubstr("are not known")));
  remove("Assets/lid.png");
  EXPECT_THAT(with_importer(sheet + "    - name: open\n"), ElementsAre(HasSubstr("only the .meta of lid.png is here")));
  write("Assets/lid.png", "pixels");
  edit("Assets/Lift.anim", "attribute: m_Sprite", "attribute: m_Picture");
  EXPECT_THAT(audit().messages("engine.unchecked"), ElementsAre(HasSubstr("'m_Picture'")));
}

TEST_F(Games, AStatesModelMustImportItsAnimation) {
  set_up(unity_game());
  edit("Assets/Chest.controller", std::string(32, 'a'), std::string(32, 'f'));
  const auto with = [&](const std::string& setting) {
    write("Assets/Hero.fbx.meta", "guid: " + std::string(32, 'f') + "\nModelImporter:\n  " + setting + "\n");
    return broken();
  };
  EXPECT_THAT(with("animationType: 2"), IsEmpty());
  EXPECT_THAT(with("importAnimation: 0"), ElementsAre(HasSubstr("Hero.fbx, which is imported without animation")));
  EXPECT_THAT(with("animationType: 0"), ElementsAre(HasSubstr("imported without animation")));
  EXPECT_THAT(with("animationType: 1"), ElementsAre(HasSubstr("legacy")));
}

TEST_F(Games, AScriptOfUnitysOwnTakesNoEventOfTheGames) {
  set_up(unity_game());
  write("Assets/Chest.prefab", read("Assets/Chest.prefab") +
                                   "--- !u!114 &9\nMonoBehaviour:\n  m_GameObject: {fileID: 1}\n"
                                   "  m_Script: {fileID: 11500000, guid: " +
                                   std::string(32, '3') + "}\n");
  write("Assets/Foe.cs", "class Foe : MonoBehaviour { void Thud() {} }");
  edit("Assets/Chest.cs", "Thud", "Bang");
  EXPECT_THAT(broken(), ElementsAre(HasSubstr("'Thud', which no script on 'Chest'")));
}

TEST_F(Games, CodeThatIsNeverCompiledNamesNothing) {
  set_up(unity_game());
  edit("Assets/Chest.cs", "animator.Play(lifting);",
       "\n#if false\nanimator.Play(\"Old\");\n#else\nanimator.Play(\"New\");\n#endif\n");
  EXPECT_THAT(broken(), ElementsAre(HasSubstr("'New'")));
  edit("Assets/Chest.cs", "#if false", "#if false || BETA");
  EXPECT_THAT(broken(), testing::UnorderedElementsAre(HasSubstr("'Old'"), HasSubstr("'New'")));
}

TEST_F(Games, ALegacyAnimationIsHeldToItsOwnClips) {
  set_up(unity_game());
  write("Assets/Creak.anim", replaced(read("Assets/Lift.anim"), "m_Name: Lift", "m_Name: Creak\n  m_Legacy: 1"));
  write("Assets/Creak.anim.meta", "guid: " + std::string(32, '9') + "\n");
  write("Assets/Chest.prefab", read("Assets/Chest.prefab") +
                                   "--- !u!111 &9\nAnimation:\n  m_GameObject: {fileID: 1}\n  m_Animations:\n"
                                   "  - {fileID: 7400000, guid: " +
                                   std::string(32, '9') + ", type: 2}\n");
  edit("Assets/Chest.cs", "void Thud() {}",
       "void Thud() { var old = GetComponent<Animation>(); old.Play(\"Creak\"); old.Play(PlayMode.StopAll); }");
  EXPECT_THAT(audit().rules(), IsEmpty());

  edit("Assets/Chest.cs", "old.Play(\"Creak\")", "old[\"Creek\"].speed = 2");
  EXPECT_THAT(broken(), ElementsAre(HasSubstr("the clip 'Creek', which it lacks; did you mean 'Creak'?")));
  edit("Assets/Chest.cs", "var old = GetComponent<Animation>()", "Animation old = Find()");
  EXPECT_THAT(broken(), ElementsAre(HasSubstr("no legacy clip has that name")));
  edit("Assets/Chest.cs", "old.Play(PlayMode.StopAll)", "old.AddClip(spare, \"Creek\")");
  EXPECT_THAT(broken(), IsEmpty());
  edit("Assets/Creak.anim", "    path: Lid", "    path: Cover");
  EXPECT_THAT(broken(), ElementsAre(HasSubstr("a curve animates 'Cover'")));
  edit("Assets/Creak.anim", "m_Legacy: 1", "m_Legacy: 0");
  EXPECT_THAT(broken(), testing::Contains(HasSubstr("Creak.anim, which is not marked as legacy")));
}

TEST_F(Games, APlayerIsReachedThroughAnObjectThatTheInspectorSets) {
  set_up(unity_game());
  edit("Assets/Chest.prefab", "  m_Script:", "  other: {fileID: 1}\n  m_Script:");
  edit("Assets/Chest.cs", "void Thud() {}",
       "public GameObject other; void Thud() { other.GetComponent<Animator>().SetBool(\"Ajar\", true); }");
  EXPECT_THAT(broken(), ElementsAre(HasSubstr("'Ajar', which is not in Chest.controller")));
  edit("Assets/Chest.cs", "void Thud() {", "void Thud() { other = Find();");
  EXPECT_THAT(broken(), IsEmpty());
}

TEST_F(Games, AControllerWithoutAMetaMayHaveAnyName) {
  set_up(unity_game());
  write("Assets/Loose.cs", "class Loose { Animator any; void Go() { any.SetBool(\"Spun\", true); } }");
  EXPECT_THAT(broken(), ElementsAre(HasSubstr("in no controller")));
  write("Assets/Wheel.controller", replaced(read("Assets/Chest.controller"), "Forgotten", "Spun"));
  EXPECT_THAT(broken(), IsEmpty());
}

TEST_F(Games, AnInstanceOfAPrefabIsExpandedWithItsChanges) {
  set_up(unity_game());
  // The lid becomes a prefab of its own, which the chest has under another name.
  const std::string chest = read("Assets/Chest.prefab");
  const std::string head = chest.substr(0, chest.find("--- "));
  const std::string guid(32, '9');
  write("Assets/Plank.prefab", head + replaced(replaced(chest.substr(chest.find("--- !u!1 &5")), "Lid", "Plank"),
                                               "m_Father: {fileID: 2}", "m_Father: {fileID: 0}"));
  write("Assets/Plank.prefab.meta", "guid: " + guid);
  write("Assets/Chest.prefab", chest.substr(0, chest.find("--- !u!1 &5")) + R"(--- !u!1001 &70
PrefabInstance:
  m_Modification:
    m_TransformParent: {fileID: 2}
    m_Modifications:
    - {target: {fileID: 5}, propertyPath: m_Name, value: Lid}
  m_SourcePrefab: {fileID: 100100000, guid: )" +
                                   guid + "}\n");
  EXPECT_THAT(audit().findings, IsEmpty());
  edit("Assets/Chest.prefab", "value: Lid", "value: Top");
  EXPECT_THAT(broken(), ElementsAre(HasSubstr("'Lid', which is not under 'Chest'")));

  // A scene gives an instance of the chest the door's controller.
  write("Assets/Hall.unity", head + R"(--- !u!1001 &8
PrefabInstance:
  m_Modification:
    m_TransformParent: {fileID: 0}
    m_Modifications:
    - target: {fileID: 3}
      propertyPath: m_Controller
      objectReference: {fileID: 9100000, guid: eeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee}
  m_SourcePrefab: {fileID: 100100000, guid: dddddddddddddddddddddddddddddddd}
)");
  EXPECT_THAT(broken(), Contains(HasSubstr("'Unlocked', which is not in Door.controller")));
}

TEST_F(Games, ANameThatTheInspectorSetsIsReportedInItsPrefab) {
  set_up(unity_game());
  edit("Assets/Chest.cs", "Animator animator;", "Animator animator;\n  public string flag;");
  edit("Assets/Chest.cs", "\"Unlocked\"", "flag");
  edit("Assets/Chest.prefab", "type: 3}\n", "type: 3}\n  flag: Unlocked\n");
  EXPECT_THAT(audit().findings, IsEmpty());
  edit("Assets/Chest.prefab", "flag: Unlocked", "flag: Open");
  EXPECT_EQ(audit().only("engine.reference").path, "Assets/Chest.prefab");
}

TEST_F(Games, ALostNameIsFoundWhereNoCallWasFollowed) {
  set_up(unity_game());
  write("Assets/Names.cs", "static class AnimatorNames { public const string Door = \"Ajar\"; }");
  write("Assets/Keys.cs", "class Keys { bool Down() => Input.GetButton(\"Ajar\"); }");
  bless();
  edit("Assets/Door.controller", "Ajar", "Open");
  EXPECT_EQ(audit().only("engine.lost-name").path, "Assets/Names.cs");
  EXPECT_THAT(run({"bless"}).out + run({"bless"}).err, HasSubstr("engine.lost-name"));
}

TEST_F(Games, TheTallySaysHowManyNamesInCodeWereChecked) {
  set_up(unity_game());
  edit("Assets/Chest.cs", "Play(lifting)", "Play(Next())");
  EXPECT_THAT(run({"check"}).out, HasSubstr("1 name in code checked, 1 not"));
}

TEST_F(Games, AClipThatAModelNoLongerCutsIsGone) {
  set_up(unity_game());
  write("Assets/Hero.fbx.meta", "guid: " + std::string(32, 'f') + R"(
ModelImporter:
  fileIDToRecycleName: {7400000: Step, 7400002: Hop}
  animations:
    clipAnimations:
    - {name: Step, takeName: Walk}
)");
  edit("Assets/Chest.controller", std::string(32, 'a'), std::string(32, 'f'));
  EXPECT_THAT(broken(), IsEmpty());
  edit("Assets/Hero.fbx.meta", "name: Step", "name: Hop");
  EXPECT_THAT(broken(), ElementsAre(HasSubstr("Hero.fbx no longer has one with the id 7400000")));
}

TEST_F(Games, ImportSettingsAreGatedAndHeldToTheirModel) {
  set_up(unity_game());
  write("Assets/Hero.fbx", fixtures::to_fbx(fixtures::mannequin()).binary());
  write("Assets/Hero.fbx.meta", "guid: " + std::string(32, 'f') + R"(
timeCreated: 100
ModelImporter:
  animations:
    clipAnimations:
    - {name: Step, takeName: Walk, lastFrame: 20}
)");
  bless();
  edit("Assets/Hero.fbx.meta", "100", "200");
  EXPECT_THAT(audit().rules(), IsEmpty());
  edit("Assets/Hero.fbx.meta", "takeName: Walk", "takeName: Stroll");
  EXPECT_THAT(audit().only("golden.structure").message, HasSubstr("'Step'.takeName"));
  EXPECT_THAT(broken(), ElementsAre(HasSubstr("cut from the take 'Stroll'")));
}

}  // namespace
}  // namespace animaudit::test
