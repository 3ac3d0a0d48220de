#include <gmock/gmock.h>

#include "oracles/io/text.hpp"
#include "tests/support/game_project.hpp"

// Unity and Godot projects: their references, and what counts as a change.
namespace animaudit::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// One edit to a game, and a part of the message that it must bring; none for an edit that means nothing.
struct GameEdit {
  const char* name;
  std::string file;
  const char* from;
  const char* to;
  std::string message;
};

class EditedGame : public Games, public testing::WithParamInterface<GameEdit> {
 protected:
  EditedGame() { set_up(GetParam().file.starts_with("Assets") ? unity_game() : godot_game()); }
  void apply() const { edit(GetParam().file, GetParam().from, GetParam().to); }
};

std::string name_of_edit(const testing::TestParamInfo<GameEdit>& info) { return info.param.name; }

using BrokenGame = EditedGame;
TEST_P(BrokenGame, NamesWhatIsMissing) {
  apply();
  EXPECT_THAT(broken(), Contains(HasSubstr(GetParam().message)));
}

INSTANTIATE_TEST_SUITE_P(
    Games, BrokenGame,
    testing::ValuesIn(std::vector<GameEdit>{
        {"AnotherControllersParameter", "Assets/Chest.cs", "Unlocked", "Ajar",
         "'Ajar', which is not in Chest.controller"},
        {"ParameterOfAnotherType", "Assets/Chest.cs", "SetBool", "SetInteger", "'Unlocked', which is a bool"},
        {"StateBehindAHash", "Assets/Chest.controller", "Lifting", "Rising", "Play names the state 'Lifting'"},
        {"TransitionsParameter", "Assets/Chest.controller", "Event: Unlocked", "Event: Open",
         "a transition tests the parameter 'Open'"},
        {"ConditionOfAnotherType", "Assets/Chest.controller", "m_Type: 4", "m_Type: 1", "as a bool, and it is a float"},
        {"NewGuid", "Assets/Lift.anim.meta", "guid: a", "guid: f", "state 'Lifting' plays a clip that is gone"},
        {"LostObject", "Assets/Chest.controller", "&22", "&99", "leads to the object 22, which the file lacks"},
        {"RenamedChild", "Assets/Chest.prefab", "Lid", "Top", "'Lid', which is not under 'Chest'"},
        {"RenamedMethod", "Assets/Chest.cs", "Thud", "Bang", "an event calls 'Thud'"},
        {"EventWithoutAName", "Assets/Lift.anim", "Thud", "", "has no function name"},
        {"PlayedClip", "chest.gd", "\"lift\"", "\"lit\"",
         "the clip 'lit', which 'Player' in chest.tscn lacks; did you mean 'lift'?"},
        {"TreesClip", "chest.tscn", "animation = &\"lift\"", "animation = &\"label\"", "a tree plays the clip 'label'"},
        {"TravelsState", "chest.gd", "\"Lifting\"", "\"Shut\"", "the state 'Shut'"},
        {"TreesNode", "chest.gd", "parameters/", "parameters/Inner/", "the tree node 'Inner'"},
        {"LastPartOfAParameter", "chest.gd", "$Sound.play(0.5)", "$Tree[\"parameters/scale\"] = 2",
         "no parameter of an"},
        {"RenamedPlayer", "chest.gd", "$Player", "$Animations", "player leads to no node from 'Chest'"},
        {"TracksNode", "chest.tscn", "name=\"Lid\"", "name=\"Top\"", "a track animates 'Lid'"},
        {"TracksProperty", "chest.tscn", "Lid:position", "Lid:translation",
         "'translation', which is no property of the Node2D 'Lid'"},
        {"ComparedClip", "chest.gd", "$Sound.play(0.5)", "if player.current_animation == \"shut\": pass",
         "the clip 'shut'"},
        {"ComparedState", "chest.gd", "$Sound.play(0.5)", "if states.get_current_node() != \"Shut\": pass",
         "the state 'Shut'"},
        {"DeferredCall", "chest.gd", "$Sound.play(0.5)", "player.call_deferred(\"play\", \"shut\")", "the clip 'shut'"},
        {"DeferredCallable", "chest.gd", "$Sound.play(0.5)", "player.play.call_deferred(\"shut\")", "the clip 'shut'"},
        {"GodotWrapper", "chest.gd", "$Sound.play(0.5)", "move(\"shut\")\nfunc move(clip):\n\tplayer.play(clip)",
         "the clip 'shut'"},
        {"UnityWrapper", "Assets/Chest.cs", "void Thud() {}",
         "void Thud() { Set(\"Shut\"); }\n void Set(string flag) { animator.SetBool(flag, true); }",
         "the parameter 'Shut'"},
        {"Tag", "Assets/Chest.cs", "animator.Play(lifting)", "animator.GetCurrentAnimatorStateInfo(0).IsTag(\"Busy\")",
         "the tag 'Busy', which is not in Chest.controller"},
        {"Layer", "Assets/Chest.cs", "animator.Play(lifting)", "animator.GetLayerIndex(\"Arms\")", "the layer 'Arms'"},
        {"StatesLayer", "Assets/Chest.cs", "Play(lifting)", "Play(\"Top.Lifting\")", "the state 'Top.Lifting'"},
        {"NoController", "Assets/Chest.prefab", "{fileID: 9100000, guid: bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb, type: 2}",
         "{fileID: 0}", "'Unlocked', and its Animator has no controller"},
        {"LegacyClipInAController", "Assets/Lift.anim", "  m_Events", "  m_Legacy: 1\n  m_Events",
         "which is legacy, so no controller can play it"},
        {"WrapperWithUnitysName", "Assets/Chest.cs", "void Thud() {}",
         "Chest other; void Thud() { other.SetTrigger(\"Shut\"); }\n void SetTrigger(string a) { "
         "animator.SetTrigger(a); }",
         "the parameter 'Shut'"},
        {"NodesNewClass", "chest.tscn", R"("Lid" type="Node2D" parent="."])",
         "\"Lid\" type=\"Node\" parent=\".\"]\nposition = Vector2(1, 1)", "no property of the Node 'Lid'"},
        {"LayersNumber", "Assets/Chest.cs", "animator.Play(lifting)",
         "const int arms = 1; animator.Play(lifting, arms)",
         "Play names the layer '1', which is not in Chest.controller"},
        {"LayersWeight", "Assets/Chest.cs", "animator.Play(lifting)", "animator.SetLayerWeight(2, 1f)",
         "the layer '2'"},
        {"LegacyClip", "Assets/Chest.prefab", "--- !u!1 &5",
         "--- !u!111 &9\nAnimation:\n  m_Animations:\n  - {fileID: 1, guid: 12121212121212121212121212121212}\n"
         "--- !u!1 &5",
         "a legacy Animation has a clip that is gone"},
        {"NextClip", "chest.gd", "$Sound.play(0.5)", "player.animation_set_next(\"lift\", \"shut\")",
         "the clip 'shut'"},
        {"BlendsSecondClip", "chest.gd", "$Sound.play(0.5)", "player.set_blend_time(\"lift\", \"shut\", 1)",
         "the clip 'shut'"},
        {"CurvesComponent", "Assets/Lift.anim", "  m_Events",
         "  m_FloatCurves:\n  - {path: Lid, attribute: m_Color.a, classID: 212}\n  m_Events",
         "'m_Color.a' of a component that 'Lid'"},
        {"CurvesField", "Assets/Lift.anim", "  m_Events",
         "  m_FloatCurves:\n  - {path: '', attribute: shine, classID: 114, script: {fileID: 1, guid: "
         "cccccccccccccccccccccccccccccccc}}\n  m_Events",
         "'shine', which is no field of Chest.cs"},
        {"TracksArguments", "chest.gd", "thud()", "thud(force, side = 1)", "calls 'thud' with 0 arguments"},
        {"EventsParameters", "Assets/Chest.cs", "Thud()", "Thud(int a, int b)", "more than one parameter"},
        {"SetProperty", "chest.gd", "$Sound.play(0.5)", "player.set(\"current_animation\", \"shut\")",
         "the clip 'shut'"},
        {"LostScript", "chest.tscn", "res://chest.gd", "res://box.gd", "the Script res://box.gd is gone"},
        {"RootMotion", "chest.tscn", "anim_player =", "root_motion_track = NodePath(\"Rig:hips\")\nanim_player =",
         "root motion is taken from 'Rig:hips'"},
        {"SoundOnAnotherNode", "chest.tscn", "0/type = \"value\"", "0/type = \"audio\"",
         "plays sound on the Node2D 'Lid'"},
        {"MergeConflict", "Assets/Chest.prefab", "  m_Children: []", "<<<<<<< HEAD\n  m_Children: []",
         "merge conflict"},
        {"PrivateField", "Assets/Lift.anim", "  m_Events",
         "  m_FloatCurves:\n  - {path: '', attribute: animator, classID: 114, script: {fileID: 1, guid: "
         "cccccccccccccccccccccccccccccccc}}\n  m_Events",
         "'animator', which is no serialized field of Chest.cs"},
        {"TracksMethod", "chest.gd", "func thud", "func bang", "a track calls 'thud'"}}),
    name_of_edit);

using ChangedGame = EditedGame;
TEST_P(ChangedGame, DiffersOnlyByWhatPlays) {
  bless();
  apply();
  if (GetParam().message.empty()) {
    EXPECT_THAT(audit().rules(), IsEmpty());
  } else {
    EXPECT_THAT(audit().each("/findings", "/message"), ElementsAre(HasSubstr(GetParam().message)));
  }
}

INSTANTIATE_TEST_SUITE_P(
    Games, ChangedGame,
    testing::ValuesIn(std::vector<GameEdit>{
        {"UnityKey", "Assets/Lift.anim", "0.25", "0.5", "a position went from 0.25 to 0.5 at 1 s in 'Lid'"},
        {"UnityLoop", "Assets/Lift.anim", "m_LoopTime: 0", "m_LoopTime: 1", "m_LoopTime went from 0 to 1"},
        {"UnityUnknownField", "Assets/Lift.anim", "  m_Events", "  m_New: 2\n  m_Events", "m_New is now 2"},
        {"UnityFade", "Assets/Chest.controller", "0.1", "0.4", "m_TransitionDuration went from 0.1 to 0.4"},
        {"UnityRespeltFloat", "Assets/Chest.controller", "0.1", "0.100000001", ""},
        {"UnityGraph", "Assets/Chest.controller", "x: 250", "x: 10", ""},
        {"UnityLeftover", "Assets/Chest.controller", "Forgotten", "Other", ""},
        {"UnityEditorCurve", "Assets/Lift.anim", "value: 7", "value: 8", ""},
        {"GodotKey", "chest.tscn", "-40", "-50", "Lid:position went from -40 to -50 at 2 s"},
        {"GodotKeyOnTheWay", "chest.tscn",
         "(0, 2),\n\"transitions\": PackedFloat32Array(1, 1),\n\"update\": 0,\n\"values\": [Vector2(0, 0), ",
         "(0, 1, 2),\n\"transitions\": PackedFloat32Array(1, 1, 1),\n\"update\": 0,\n\"values\": [Vector2(0, 0), "
         "Vector2(0, -20), ",
         ""},
        {"GodotLength", "chest.tscn", "2.0", "3.0", "clip 'lift' of 'Player': length went from 2 to 3"},
        {"GodotGraph", "chest.tscn", "300, 100", "0, 0", ""},
        {"GodotLabel", "chest.tscn", "\"label\"", "\"other\"", ""}}),
    name_of_edit);

TEST_F(Games, SoundOnesHaveNoFindingHoweverTheyAreSaved) {
  for (const auto& [folder, game] : {std::pair("unity/", unity_game()), std::pair("godot/", godot_game())})
    for (const auto& [name, bytes] : game)
      write(folder + name, "\xEF\xBB\xBF" + replaced_everywhere(bytes, "\n", "\r\n"));
  const Audit all = audit();
  EXPECT_THAT(all.findings, IsEmpty()) << all.json;
  EXPECT_EQ(all.paths().size(), 4U);
}

TEST_F(Games, AKeyNeedsItsFrameAndItsFile) {
  set_up(godot_game());
  edit("chest.tscn", R"("Lid" type="Node2D" parent="."])", "\"Lid\" type=\"Sprite2D\" parent=\".\"]\nhframes = 4");
  edit("chest.tscn", "Lid:position", "Lid:frame");
  edit("chest.tscn", "Vector2(0, 0), Vector2(0, -40)", "0, 3");
  EXPECT_THAT(broken(), IsEmpty());
  edit("chest.tscn", "hframes = 4", "hframes = 3");
  EXPECT_THAT(broken(), ElementsAre("a track shows frame 3, and the sheet of 'Lid' has 3"));
  edit("chest.tscn", "Lid:frame", "Lid:texture");
  edit("chest.tscn", "[0, 3]", "[null, ExtResource(\"2\")]");
  edit("chest.tscn", "[ext_resource",
       "[ext_resource type=\"Texture2D\" path=\"res://lid.png\" id=\"2\"]\n[ext_resource");
  EXPECT_THAT(broken(), ElementsAre("the Texture2D res://lid.png is gone"));
  write("lid.png", "pixels");
  EXPECT_THAT(broken(), IsEmpty());
}

TEST_F(Games, ALayerALegacyClipAndAnInnerClassAreCounted) {
  set_up(unity_game());
  edit("Assets/Chest.cs", "void Thud() {}",
       "Animation old; public int layer;\n"
       "void Thud() { old.Play(\"Rattle\"); old[\"Creak\"].speed = 2; animator.SetLayerWeight(layer, 1); }");
  set_up(godot_game());
  write("chest.gd", read("chest.gd") + "class Helper:\n\tvar player\n\tfunc go():\n\t\tplayer.play(\"shut\")\n");
  const std::string counted = text::join(audit().messages("engine.unchecked"), "\n");
  for (const char* name : {"'Creak' and 1 more", "'layer'", "'shut'"}) EXPECT_THAT(counted, HasSubstr(name));
  EXPECT_THAT(broken(), IsEmpty());
}

TEST_F(Games, ANameThatIsJoinedOfConstantsIsFollowed) {
  set_up(unity_game());
  edit("Assets/Chest.cs", "void Thud() {}",
       R"(const string Not = "Un"; void Thud() { animator.SetBool(Not + "latched", true); })");
  set_up(godot_game());
  write("chest.gd", read("chest.gd") + "const SHUT := \"sh\" + \"ot\"\nfunc go():\n\t$Player.play(SHUT)\n");
  EXPECT_THAT(broken(), testing::UnorderedElementsAre(HasSubstr("'Unlatched'"), HasSubstr("the clip 'shot'")));
}

TEST_F(Games, ANameThatIsOnlyComparedIsCounted) {
  set_up(godot_game());
  set_up(unity_game());
  write("chest.gd", read("chest.gd") + "func done(anim_name):\n\tif anim_name == \"shut\": pass\n");
  edit("Assets/Chest.cs", "void Thud() {}", "void Thud() { if (state.shortNameHash == lifting) {} }");
  const Names counted = audit().messages("engine.unchecked");
  EXPECT_THAT(counted, Contains(HasSubstr("'anim_name' was not followed")));
  EXPECT_THAT(counted, Contains(HasSubstr("shortNameHash == lifting")));
}

TEST_F(Games, ADamagedFileCostsOneFinding) {
  set_up(unity_game());
  set_up(godot_game());
  write("Assets/Lift.anim", read("Assets/Lift.anim").substr(0, read("Assets/Lift.anim").find("  m_Events")));
  edit("chest.tscn", "length = 2.0", "<<<<<<< HEAD");
  write("run.tres", R"([gd_resource type="Animation" format=3])");
  EXPECT_THAT(audit().messages("file.unreadable"),
              ElementsAre(HasSubstr("cut short"), HasSubstr("'<<<<<<< HEAD'"), HasSubstr("no main resource")));
}

TEST_F(Games, ABaseSceneIsJudgedThroughItsHeirs) {
  set_up(godot_game());
  edit("chest.tscn", R"([node name="Lid" type="Node2D" parent="."])", "");
  EXPECT_THAT(broken(), ElementsAre(HasSubstr("'Lid'")));
  write("oak.tscn", R"([gd_scene format=3]
[ext_resource type="PackedScene" path="res://chest.tscn" id="1"]
[node name="Oak" instance=ExtResource("1")]
[node name="Lid" type="Node2D" parent="."]
)");
  EXPECT_THAT(broken(), IsEmpty());
}

TEST_F(Games, ANameThatOnlySomeUsersOfAScriptLackIsAWarning) {
  set_up(unity_game());
  write("Assets/Door.prefab", replaced(read("Assets/Chest.prefab"), std::string(32, 'b'), std::string(32, 'e')));
  set_up(godot_game());
  write("crate.tscn", replaced_everywhere(read("chest.tscn"), "&\"lift\"", "&\"burst\""));
  const Audit all = audit();
  EXPECT_THAT(all.messages("engine.reference"),
              ElementsAre(HasSubstr("not in Door.controller"), HasSubstr("not in Door.controller"),
                          HasSubstr("in crate.tscn")));
  EXPECT_EQ(all.status, 0);
}

TEST_F(Games, AStateMustBeReachedAndLeft) {
  set_up(godot_game());
  const auto stuck_with = [&](const std::string& transitions) {
    write("chest.tscn", replaced(godot_game().at("chest.tscn"), "states/Lifting/position",
                                 "states/Rocking/node = SubResource(\"state\")\ntransitions = [" + transitions +
                                     "]\nstates/Lifting/position"));
    return audit().messages("engine.state");
  };
  EXPECT_THAT(stuck_with(R"("Lifting", "Rocking", null, "Rocking", "Lifting", null)"), IsEmpty());
  EXPECT_THAT(stuck_with(R"("Rocking", "Lifting", null, "Lifting", "End", null)"),
              ElementsAre(HasSubstr("no transition leads to the state 'Rocking'")));
  edit("chest.gd", "states.travel(\"Lifting\")", "pass");
  EXPECT_THAT(stuck_with(R"("Start", "Lifting", null, "Lifting", "Rocking", null)"),
              ElementsAre(HasSubstr("leads out of the state 'Rocking'")));
}

TEST_F(Games, InitNamesEachGame) {
  set_up(godot_game());
  for (const auto& [name, bytes] : unity_game()) write("port/" + name, bytes);
  EXPECT_THAT(run({"init"}).out,
              testing::AllOf(HasSubstr("a game: Godot in this folder"), HasSubstr("a game: Unity in port")));
  EXPECT_EQ(read("golden/.gdignore"), "");
  EXPECT_EQ(run({"bless"}).status, 0);
  EXPECT_THAT(audit().rules(), IsEmpty());
}

TEST_F(Games, AVariableThatChangesIsNotHeldToEachOfItsValues) {
  set_up(godot_game());
  edit("chest.gd", "player.play(\"lift\")", "var next = \"none\"\n\tnext = \"lift\"\n\tplayer.play(next)");
  EXPECT_THAT(broken(), IsEmpty());
  EXPECT_THAT(audit().messages("engine.unchecked"), ElementsAre(HasSubstr("'next'")));
}

TEST_F(Games, ABinaryLibraryReadsTheSameCompressedOrNot) {
  set_up(godot_game());
  edit("chest.tscn", "[sub_resource",
       "[ext_resource type=\"AnimationLibrary\" path=\"res://more.res\" id=\"2\"]\n[sub_resource");
  edit("chest.tscn", "&\"\": Sub", "&\"More\": ExtResource(\"2\"),\n&\"\": Sub");
  edit("chest.gd", "\"lift\"", "\"More/shut\"");
  write("more.res", binary_library("shut", 1.5, false));
  bless();
  write("more.res", binary_library("shut", 1.5, true));
  EXPECT_THAT(audit().rules(), IsEmpty());
  write("more.res", binary_library("shut", 0.5, true));
  EXPECT_THAT(audit().only("golden.structure").message, HasSubstr("clip 'shut': length went from 1.5 to 0.5"));
  write("more.res", binary_library("slam", 1.5, true));
  EXPECT_THAT(broken(), ElementsAre(HasSubstr("'More/shut'")));
}

}  // namespace
}  // namespace animaudit::test
