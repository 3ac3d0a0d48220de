#include <gmock/gmock.h>

#include "oracles/formats/godot/packed_tracks.hpp"
#include "oracles/formats/godot/resource_file.hpp"
#include "oracles/io/text.hpp"
#include "oracles/project/godot/retargeting.hpp"

// What Godot 4's import makes of a model: compressed tracks, and a retargeted skeleton.
namespace animaudit::test {
namespace {

using Kind = engine::Curve::Kind;
using testing::DoubleNear;
using testing::IsEmpty;
using testing::Pointwise;

/// One track, with one packet of two keys. The first is (65535, 32768, 16384) at frame 0. The step to the second has
/// eight bits of frames, 60, and then eight of X and a sign, which take 256 off.
constexpr std::string_view page =
    "12, 0, 0, 0, 1, 0, 0, 0, 16, 0, 0, 0, 0, 0, 0, 16, 255, 255, 0, 128, 0, 64, 8, 112, 60, 255, 1";

godot::TrackKeys unpacked(std::string_view bytes, Kind kind, std::size_t track = 0, const std::string& version = "1") {
  const auto sections = godot::read_text_sections("[resource]\n_compression = {\"format_version\": " + version +
                                                  ", \"fps\": 120, \"bounds\": [AABB(1, 2, 3, 65535, 65535, 65535)], "
                                                  "\"pages\": [{\"time_offset\": 2.0, \"data\": PackedByteArray(" +
                                                  std::string(bytes) + ")}]}\n");
  return godot::PackedTracks(sections.at(0).properties["_compression"]).keys_of(track, kind, 3);
}

TEST(PackedTracks, APacketsStepsAddUpWithinTheTracksBox) {
  const godot::TrackKeys keys = unpacked(page, Kind::position);
  ASSERT_EQ(keys.size(), 2U);
  EXPECT_EQ(keys[0].time, 2);
  EXPECT_EQ(keys[1].time, 2.5);
  EXPECT_THAT(keys[0].value, Pointwise(DoubleNear(1e-6), {65536.0, 32770.0, 16387.0, 0.0}));
  EXPECT_THAT(keys[1].value, Pointwise(DoubleNear(1e-6), {65280.0, 32770.0, 16387.0, 0.0}));
  EXPECT_EQ(unpacked("\"DAAAAAEAAAAQAAAAAAAAEP//AIAAQAhwPP8B\"", Kind::position).at(1).value, keys[1].value);
}

TEST(PackedTracks, ARotationIsAnAxisAndAShareOfATurn) {
  EXPECT_THAT(unpacked(page, Kind::rotation).at(0).value, Pointwise(DoubleNear(1e-3), {0.7071, 0.0, 0.0, 0.7071}));
}

TEST(PackedTracks, WhatIsCutShortOrOfALaterVersionHasNoKeys) {
  EXPECT_THAT(unpacked(page.substr(0, page.rfind(',')), Kind::position), IsEmpty());
  EXPECT_THAT(unpacked("300", Kind::position), IsEmpty());
  EXPECT_THAT(unpacked(page, Kind::position, 1), IsEmpty());
  EXPECT_THAT(unpacked(page, Kind::position, 0, "2"), IsEmpty());
}

TEST(PackedTracks, NoByteOfAPageLeadsOutOfItOrOutOfTheTracksBox) {
  const std::vector<std::string_view> bytes = text::split(page, ',');
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    for (const std::string_view other : {"0", "17", "128", "255"}) {
      std::vector<std::string> changed(bytes.begin(), bytes.end());
      changed[at] = other;
      for (const godot::TrackKey& key : unpacked(text::join(changed, ","), Kind::position))
        EXPECT_THAT(key.value[0], testing::AllOf(testing::Ge(1), testing::Le(65536)));
    }
  }
}

class Retargeting : public testing::Test {
 protected:
  /// Of a model in centimetres whose left arm hangs at 45°.
  static engine::Skeleton retargeted(const std::string& settings, const std::string& hips = "Hips") {
    const engine::Model model{.nodes = {{"Armature", motion::no_parent, {.scale = {0.01, 0.01, 0.01}}},
                                        {"rig:hips", 0, {.translation = {0, 90, 0}}},
                                        {"upper", 1, {.translation = {20, 50, 0}}},
                                        {"lower", 2, {.translation = {30, -30, 0}}},
                                        {"cuff", 3, {.translation = {1, 0, 0}}}}};
    return godot::retargeted(
        model, {{hips, "rig_hips"}, {"LeftUpperArm", "upper"}, {"LeftLowerArm", "lower"}},
        "[params]\n_subresources={\"nodes\": {\"PATH:Rig\": {\"retarget/bone_map\": 1" + settings + "}}}\n");
  }

  static std::vector<double> offset_of(const engine::Bone& bone) {
    return {bone.rest.translation.x, bone.rest.translation.y, bone.rest.translation.z};
  }
};

TEST_F(Retargeting, ABoneKeepsItsPlaceAndTakesTheProfilesNameAndAxes) {
  const engine::Skeleton bones = retargeted("");
  ASSERT_EQ(bones.size(), 5U);
  EXPECT_EQ(bones[3].address, "LeftLowerArm");
  EXPECT_EQ(bones[4].address, "cuff");
  EXPECT_NEAR(bones[1].motion_scale, 0.9, 1e-9);
  // The profile's upper arm has Y along the arm, which is the world's X, and Z down.
  EXPECT_THAT(offset_of(bones[3]), Pointwise(DoubleNear(1e-6), {0.0, 0.3, 0.3}));
}

TEST_F(Retargeting, FixSilhouetteLiftsAnArmIntoTheTPoseUnlessItIsSpared) {
  const std::string fix = ", \"retarget/rest_fixer/fix_silhouette/enable\": true";
  EXPECT_THAT(offset_of(retargeted(fix).at(3)), Pointwise(DoubleNear(1e-4), {0.0, 0.42426, 0.0}));
  const std::string also = fix + R"(, "retarget/rest_fixer/fix_silhouette/)";
  for (const char* spares : {R"(filter": [&"LeftUpperArm"])", R"(threshold": 50.0)"})
    EXPECT_EQ(offset_of(retargeted(also + spares).at(3)), offset_of(retargeted("").at(3)));
}

TEST_F(Retargeting, AnotherProfileOrMethodGivesNoSkeleton) {
  EXPECT_THAT(retargeted("", "Pelvis"), IsEmpty());
  EXPECT_THAT(retargeted(", \"retarget/rest_fixer/retarget_method\": 2"), IsEmpty());
}

}  // namespace
}  // namespace animaudit::test
