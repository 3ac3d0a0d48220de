// What a diff and a golden say of the parts that are no motion.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "fixtures/character_files.hpp"
#include "fixtures/fbx_file.hpp"
#include "fixtures/figure.hpp"
#include "fixtures/greeting.hpp"
#include "oracles/io/archive.hpp"
#include "tests/support/arrays.hpp"
#include "tests/support/flag.hpp"
#include "tests/support/lottie.hpp"
#include "tests/support/repository.hpp"
#include "tests/support/takes.hpp"

namespace animaudit::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Unseen : public testing::Test, protected Project {
 protected:
  /// The errors of a diff, which the golden must give too.
  Names changes(const std::string& name, const std::string& before, const std::string& after) const {
    const auto errors_in = [](const Audit& result) {
      Names messages;
      for (const Found& found : result.findings)
        if (found.severity == "error") messages.push_back(found.message);
      return messages;
    };
    const Project blessed;
    blessed.write(name, before);
    blessed.configure("[golden]");
    EXPECT_EQ(blessed.run({"bless", "--force"}).status, 0);
    blessed.write(name, after);
    write("old/" + name, before);
    write("new/" + name, after);
    Names of_diff = errors_in(audit({"diff", "old/" + name, "new/" + name}));
    EXPECT_EQ(errors_in(blessed.audit({"check", "--select", "golden,rive.breaking,lottie.breaking"})), of_diff);
    return of_diff;
  }

  Names flag_changes(const Json& after) const { return changes("a.gltf", Flag{}.json().dump(), after.dump()); }
};

TEST_F(Unseen, AMaterialNamesItsField) {
  Json metal = Flag{}.json();
  metal["materials"][0]["pbrMetallicRoughness"]["metallicFactor"] = 1;
  EXPECT_THAT(flag_changes(metal), ElementsAre("material 'Skin': metallicFactor went from 0.25 to 1"));
}

TEST_F(Unseen, ASeeThroughMeshThatIsDrawnTwice) {
  for (const std::string mode : {"BLEND", "OPAQUE"}) {
    Json once = Flag{}.json();
    once["materials"][0]["alphaMode"] = mode;
    Json twice = once;
    twice["meshes"][0]["primitives"].push_back(once["meshes"][0]["primitives"][0]);
    EXPECT_EQ(
        changes("a.gltf", once.dump(), twice.dump()),
        mode == "BLEND" ? Names{"mesh 'flag': its see-through faces are drawn more often, one upon another"} : Names{});
  }
}

TEST_F(Unseen, WhatVerticesHold) {
  EXPECT_THAT(flag_changes(Flag{.colours = {0, 0, 1, 0, 0, 1, 0, 0, 1}}.json()),
              ElementsAre("mesh 'flag': its vertex colours changed"));
  EXPECT_THAT(flag_changes(Flag{.uvs = {0, 0, 0.5, 0, 0, 1}}.json()), ElementsAre("mesh 'flag': its UVs changed"));
  EXPECT_THAT(flag_changes(Flag{.normals = {0, 0, 1, 0, 1, 0, 0, 0, 1}}.json()),
              ElementsAre("mesh 'flag': its normals changed"));
}

TEST_F(Unseen, AnImageIsComparedByItsPixels) {
  const auto showing = [](const std::string& png) {
    return Flag{.image = "data:image/png;base64," + io::base64(png)}.json();
  };
  EXPECT_THAT(flag_changes(showing(png_of(0, 255))), Contains("material 'Skin': baseColorTexture.image changed"));
  EXPECT_THAT(flag_changes(showing(png_of(255, 0) + "a comment")), IsEmpty());
}

TEST_F(Unseen, AFileThatAnAssetDrawsIsPartOfIt) {
  const Repository project;
  project.write("flag.gltf", Flag{.image = "cloth.png"}.json().dump());
  project.write("star.json", star_with_image());
  for (const char* image : {"cloth.png", "images/img_0.png"}) project.write(image, png_of(255, 0));
  project.bless();
  project.commit();
  for (const char* image : {"cloth.png", "images/img_0.png"}) project.write(image, png_of(0, 255));
  for (const Names& command : {Names{"check"}, Names{"check", "--since", "main"}, Names{"diff", "--against", "main"}})
    EXPECT_THAT(project.audit(command).messages("golden.structure"),
                testing::IsSupersetOf(
                    {"material 'Skin': baseColorTexture.image changed", "the image 'img_0.png' beside it changed"}));
}

TEST_F(Unseen, AnEmptiedSceneOrARequiredExtension) {
  Json file = Flag{}.json();
  file["scenes"][0]["nodes"] = Json::array();
  file["extensionsRequired"] = {"ACME_cloth"};
  EXPECT_THAT(flag_changes(file),
              ElementsAre(R"(the file: a required extension is now "ACME_cloth"; also changed: what its scenes show)"));
}

TEST_F(Unseen, ShadingThatCannotBeReadIsComparedAsItStands) {
  Json file = Flag{}.json();
  // The bits of the first normal's Z are no index of a vertex.
  const Json view = file["accessors"][3]["bufferView"];
  file["accessors"][3]["sparse"] = {{"count", 1},
                                    {"indices", {{"bufferView", view}, {"byteOffset", 8}, {"componentType", 5125}}},
                                    {"values", {{"bufferView", view}}}};
  const std::string before = file.dump();
  EXPECT_THAT(changes("a.gltf", before, before), IsEmpty());
  file["materials"][0]["doubleSided"] = false;
  EXPECT_THAT(changes("a.gltf", before, file.dump()),
              Contains(HasSubstr("whose shading cannot be decoded: its JSON changed")));
}

TEST_F(Unseen, AControlCharacterInResidueSurvivesAGolden) {
  Json file = Flag{}.json();
  file["wrist\x15"] = "one\x15 \\x15";
  EXPECT_THAT(changes("a.gltf", file.dump(), file.dump()), IsEmpty());
}

TEST_F(Unseen, ALottieVersionThatPlayersReadOtherwise) {
  EXPECT_THAT(changes("a.json", fixtures::star_lottie(), star_with("5.7.0", "5.12.1")), IsEmpty());
  EXPECT_THAT(changes("a.json", fixtures::star_lottie(), star_with("5.7.0", "4.0.0")),
              ElementsAre(HasSubstr("the version went from")));
}

TEST_F(Unseen, TheNameOfAnEffectsParameter) {
  const auto named = [](const std::string& name) {
    return halo_with(R"("ef":[{"ty":25,"ef":[{"ty":0,"v":{"k":4},"nm":")" + name + R"("}]}])");
  };
  EXPECT_THAT(changes("a.json", named("Distance"), named("Abstand")),
              ElementsAre(HasSubstr("from 'Distance' to 'Abstand'")));
}

TEST_F(Unseen, DefaultsAndOrderAreNoChange) {
  Json again = Flag{}.json();
  again["samplers"][0]["wrapT"] = 10497;
  again["materials"][0]["extensions"]["KHR_materials_ior"] = {{"ior", 1.5}};
  again["cameras"][0]["perspective"]["znear"] = static_cast<double>(0.3F);
  again["asset"]["generator"] = "another";
  EXPECT_THAT(changes("a.gltf", Flag{}.json().dump(), nlohmann::json::parse(again.dump()).dump(2)), IsEmpty());
}

TEST_F(Unseen, TheOrderOfClips) {
  skin::Character character = fixtures::knight();
  const std::string before = fixtures::to_gltf(character).glb();
  std::swap(character.animations[0], character.animations[1]);
  EXPECT_THAT(changes("a.glb", before, fixtures::to_gltf(character).glb()),
              ElementsAre(HasSubstr("the clips are in another order")));
  character = fixtures::knight();
  character.animations.insert(character.animations.begin(), character.animations.back())->name = "Attack";
  EXPECT_THAT(changes("a.glb", before, fixtures::to_gltf(character).glb()),
              ElementsAre(testing::EndsWith("to 'Attack'")));
}

TEST_F(Unseen, AnFbxMeshThatIsHiddenOrBlinks) {
  const fixtures::Fbx shown = fixtures::to_fbx(fixtures::mannequin());
  fixtures::Fbx hidden = shown;
  hidden.object("Model", "body").properties["Visibility"] = {0};
  EXPECT_THAT(changes("a.fbx", shown.binary(), hidden.binary()), ElementsAre("node 'body': Visibility is now 0"));
  const auto blinking_at = [&](double time) {
    fixtures::Fbx file = shown;
    file.add_keys(file.add_take("blink", 0, 1), file.id_of("Model", "body"), "Visibility", {0, time}, {{1, 0}},
                  fixtures::Fbx::Span::constant);
    return file.binary();
  };
  EXPECT_THAT(changes("a.fbx", blinking_at(0.2), blinking_at(0.8)),
              ElementsAre(HasSubstr("clip 'blink': Visibility of 'body' went from 0 to 1")));
}

TEST_F(Unseen, ALottieParentAmongNamesakes) {
  const auto with_parent = [](int parent) {
    return star_with_layer(fmt::format(
        R"({{"ty":3,"ind":7,"ks":{{"r":{{"k":40}}}}}},{{"ty":3,"ind":8,"ks":{{}}}},{{"ty":1,"nm":"Card","parent":{},"ks":{{}}}})",
        parent));
  };
  EXPECT_THAT(changes("a.json", with_parent(7), with_parent(8)),
              ElementsAre("in the layer 'Card', the parent has changed"));
}

TEST_F(Unseen, ALottieHoldThatBecomesASlideOfOneFrame) {
  const auto holding = [](int hold) {
    return star_with_layer(fmt::format(
        R"({{"ty":1,"nm":"Card","ks":{{"o":{{"k":[{{"t":4,"s":[0],"h":{}}},{{"t":5,"s":[100]}}]}}}}}})", hold));
  };
  EXPECT_THAT(changes("a.json", holding(1), holding(0)),
              ElementsAre("in the layer 'Card', the opacity went from 0 to 50%"));
}

TEST_F(Unseen, ADotLottiesManifestAndThemes) {
  const auto packed = [](const std::string& initial, const std::string& theme) {
    return io::write_archive({{"manifest.json", R"({"version":"2","initial":{"animation":")" + initial +
                                                    R"("},"animations":[{"id":"a"},{"id":"b"}]})"},
                              {"a/a.json", fixtures::star_lottie()},
                              {"a/b.json", fixtures::star_lottie()},
                              {"t/dark.json", theme}});
  };
  EXPECT_THAT(changes("a.lottie", packed("a", R"({"value":1})"), packed("b", R"({"value":2})")),
              testing::UnorderedElementsAre(R"(the manifest: the default animation went from "a" to "b")",
                                            "t/dark.json: value went from 1 to 2"));
  write("broken.lottie", packed("a", "{"));
  EXPECT_THAT(audit({"check", "broken.lottie"}).only("lottie.syntax").message,
              HasSubstr("t/dark.json is not valid JSON"));
}

TEST_F(Unseen, RiveObjectsThatTheSchemaLacks) {
  const auto with_value = [](int value) {
    return pet_with([&](rive::File& file) { add_components(file, {{Type{60000}, {{Key::Node_x, value}}}}); });
  };
  EXPECT_THAT(changes("a.riv", with_value(1), with_value(2)), ElementsAre(HasSubstr("type 60000.x went from 1 to 2")));
}

TEST_F(Unseen, RiveArtThatIsAddedOrCarriedByAnother) {
  const std::string with_shape =
      pet_with([](rive::File& file) { add_components(file, {{Type::Shape, {{Key::Component_name, "hat"}}}}); });
  const std::string with_path = pet_with([](rive::File& file) {
    add_components(file, {{Type::Ellipse, {{Key::Component_name, "nose"}, {Key::Component_parentId, 1}}}});
  });
  EXPECT_THAT(changes("a.riv", to_riv(pet()), with_path), ElementsAre("the artboard 'Main' now has Ellipse 'nose'"));
  const std::string worn = pet_with([](rive::File& file) {
    add_components(
        file, {{Type::Shape,
                {{Key::Component_name, "hat"}, {Key::Component_parentId, 1}, {Key::Node_x, -50}, {Key::Node_y, -50}}}});
  });
  EXPECT_THAT(changes("a.riv", with_shape, worn),
              ElementsAre("in the artboard 'Main', something else now carries Shape 'hat'"));
}

TEST_F(Unseen, TheOrderInWhichRiveTriesTransitions) {
  const auto first_to = [](int first, int second) {
    return pet_with([&](rive::File& file) {
      for (const int state : {first, second})
        file.objects.push_back({Type::StateTransition, {{Key::StateTransition_stateToId, state}}});
    });
  };
  EXPECT_THAT(changes("a.riv", first_to(1, 3), first_to(3, 1)), ElementsAre(HasSubstr("are tried in another order")));
}

TEST_F(Unseen, WholeNumbersAndTimesOfDay) {
  const auto array = [](const std::vector<double>& values, char kind) {
    return npy::write_npy(npy::Array::of("", {values.size()}, values, kind));
  };
  EXPECT_THAT(changes("a.npy", array({0, 50000}, 'i'), array({0, 50001}, 'i')),
              ElementsAre("the array went from 50000 to 50001 at (1,)"));
  EXPECT_THAT(changes("a.npy", array({0, 1e12}, 'i'), array({0, 1e12 + 1}, 'i')), ElementsAre("the array changed"));
  EXPECT_THAT(changes("a.npy", array({1.7e9, 1.7e9 + 0.5}, 'f'), array({1.7e9, 1.7e9 + 0.75}, 'f')),
              ElementsAre(HasSubstr("from 1700000000.5 to 1700000000.75")));
}

TEST_F(Unseen, AnyPlaceOfAnArrayThatIsComparedInParts) {
  const npy::Array masks{
      .shape = {2, 20'000}, .kind = 'u', .item_size = 1, .is_fortran = true, .data = std::string(40'000, '\1')};
  // The first part ends at 16,383, and the file has the columns one after the other.
  for (const auto& [row, column] : {std::pair(0U, 16'383U), {0U, 16'384U}, {1U, 19'999U}}) {
    npy::Array edited = masks;
    edited.data[2 * column + row] = '\7';
    EXPECT_THAT(changes("a.npy", npy::write_npy(masks), npy::write_npy(edited)),
                ElementsAre(fmt::format("the array went from 1 to 7 at ({}, {})", row, column)));
  }
}

TEST_F(Unseen, TheDepthOfLandmarks) {
  const std::string table = as_wide_csv(lifting_take("mediapipe33"));
  EXPECT_THAT(changes("a.csv", table, replaced(table, ",-0.1,", ",-0.3,")),
              ElementsAre("the depth went from -0.1 to -0.3 at (0,)"));
}

std::string trc_in(const std::string& unit, const std::vector<int>& frames) {
  std::string text =
      "PathFileType\t4\nDataRate\tNumFrames\tUnits\n100\t5\t" + unit + "\nFrame#\tTime\tHip\t\t\tToe\t\t\n";
  for (const int frame : frames) text += fmt::format("{0}\t0\t{0}\t900\t5\t10\t20\t30\n", frame);
  return text;
}

TEST_F(Unseen, TheUnitAndTheLengthOfATrc) {
  EXPECT_THAT(changes("a.trc", trc_in("mm", {1, 2, 3, 4, 5}), trc_in("m", {1, 2, 3, 4, 5})),
              ElementsAre(R"(the unit went from "mm" to "m")"));
  EXPECT_THAT(
      changes("a.trc", trc_in("mm", {1, 2, 3, 4, 5}), replaced(trc_in("mm", {1, 2, 3, 4, 5}), "3\t900\t5\t", "\t\t\t")),
      ElementsAre("marker 'Hip': the list of frames without a value is now [2]"));
  const auto complaint = [&](const std::string& text) {
    write("b.trc", text);
    return audit({"check", "b.trc"}).only("tensor.syntax").message;
  };
  EXPECT_THAT(complaint(trc_in("mm", {1, 2})), HasSubstr("it has 2 of its 5 frames"));
  EXPECT_THAT(complaint(trc_in("mm", {1, 2, 3}) + "4\t0\t4\t9"), HasSubstr("in the middle of frame 4"));
  EXPECT_THAT(complaint(trc_in("mm", {1, 2, 3, 7, 8})), HasSubstr("Frame# goes from 3 to 7"));
}

TEST_F(Unseen, ATraceThatLosesItsPoses) {
  const std::string recorded = fixtures::Greeting().text();
  std::string without;
  for (const std::string_view line : text::split(text::trim(recorded), '\n')) {
    Json frame = Json::parse(line);
    frame.erase("pose");
    without += frame.dump() + '\n';
  }
  EXPECT_THAT(changes("a.trace.jsonl", recorded, without), ElementsAre(HasSubstr("no longer holds what it compares")));
}

}  // namespace
}  // namespace animaudit::test
