#include <gmock/gmock.h>

#include <random>

#include "oracles/formats.hpp"
#include "oracles/io/process.hpp"
#include "oracles/io/unicode.hpp"
#include "oracles/model/motion/clip.hpp"
#include "oracles/model/motion/humanoid_names.hpp"
#include "oracles/model/motion/repeats.hpp"
#include "oracles/model/picture/flashes.hpp"
#include "oracles/model/skin/character.hpp"
#include "tests/support/project.hpp"

namespace animaudit::test {
namespace {

/// A second at 60 fps that changes colour every five frames.
picture::Flashing flashing_between(picture::Pixel one, picture::Pixel other) {
  picture::Film film{.artboard = {0, 0, 4, 4}};
  for (int frame = 0; frame < 60; ++frame) film.frames.emplace_back(4, 4, frame / 5 % 2 == 0 ? one : other);
  return picture::worst_flashing(film, 60);
}

TEST(Flashes, ARedFlashIsAChangeOfChromaticity) {
  // Each pair is within 0.1 in luminance, so none is a general flash.
  const picture::Flashing to_grey = flashing_between({255, 0, 0, 255}, {127, 127, 127, 255});
  EXPECT_TRUE(to_grey.is_red);
  EXPECT_EQ(to_grey.share, 1);
  EXPECT_EQ(flashing_between({255, 0, 0, 255}, {215, 0, 0, 255}).share, 0);
  EXPECT_EQ(flashing_between({0, 0, 255, 255}, {76, 76, 76, 255}).share, 0);
}

TEST(HumanoidNames, EverySpellingOfASideIsRead) {
  for (const char* name : {"LeftFoot", "mixamorig:LeftFoot", "foot.L", "L_Foot", "lfoot", "LEFTFOOT"}) {
    const motion::Words words(name);
    EXPECT_TRUE(words.is_foot() && words.is_on(motion::left) && !words.is_on(motion::right)) << name;
  }
  EXPECT_FALSE(motion::Words("LowerBack").is_on(motion::left));
  EXPECT_TRUE(motion::Words("armr").has_before_side({"arm"}));
  EXPECT_THAT(motion::common_names({"Hips", "LeftUpLeg", "Arm_R"}),
              testing::ElementsAre("pelvis", "lefthip", "rightshoulder"));
}

TEST(Places, NodesAndChannelsKnowWhereTheyLie) {
  const io::DiskSource disk;
  const std::string folder = in_checkout("tests/stored/0.2/");
  const LoadedFile gltf(disk, folder + "mannequin.glb", *format_named("gltf"), {});
  const skin::Character& character = *find_view<skin::Character>(gltf.views());
  EXPECT_EQ(character.nodes.at(3).place.pointer, "/nodes/3");
  EXPECT_EQ(character.animations.at(0).channels.at(1).place.pointer, "/animations/0/samplers/1");

  const LoadedFile fbx(disk, folder + "mannequin.fbx", *format_named("fbx"), {});
  const Place& place = find_view<skin::Character>(fbx.views())->nodes.at(3).place;
  EXPECT_EQ(read_bytes(folder + "mannequin.fbx").substr(place.offset.value(), 5), "Model");
  std::set<std::size_t> offsets;
  const std::vector<skin::Channel>& channels = find_view<skin::Character>(fbx.views())->animations.at(0).channels;
  for (const skin::Channel& channel : channels) offsets.insert(channel.place.offset.value());
  EXPECT_EQ(offsets.size(), channels.size());
  EXPECT_THAT(read_bytes(folder + "mannequin.fbx").substr(*offsets.rbegin()),
              testing::StartsWith("AnimationCurveNode"));
}

TEST(Unicode, Utf16ThatIsCutAnywhereStillDecodes) {
  using std::string_literals::operator""s;
  EXPECT_EQ(unicode::to_plain_utf8("\xFF\xFE"
                                   "a\0\x3D\xD8\x00\xDE"s),
            "a😀");
  EXPECT_EQ(unicode::to_plain_utf8("\xFE\xFF\0a\xD8\x3D"s), "a\uFFFD");
  EXPECT_EQ(unicode::to_plain_utf8("\xFF\xFE"
                                   "a\0b"s),
            "a\uFFFD");
}

TEST(Process, AChildGetsItsSettingsAndItsFiles) {
  process::Pipe pipe;
  process::Child child({.words = {"sh", "-c", "echo $PET >&3; exit 7"},
                        .settings = {"PET=cat"},
                        .files = {nullptr, nullptr, nullptr, pipe.write_end.get()}});
  EXPECT_EQ(child.wait(), 7);
  EXPECT_EQ(std::fgetc(pipe.read_end.get()), 'c');
  EXPECT_FALSE(process::Child({.words = {"no-such-program"}}).has_started());
}

TEST(Layout, FoldersThatIncludeEachOtherAreRefused) {
  const Project tree;
  for (const char* top : {"oracles", "checks", "repairs", "reports", "runner"})
    tree.write(std::string(top) + "/x.hpp", "");
  const auto lint = [&] { return run_process({in_checkout("tools/lint-includes.sh")}, tree.root()); };
  tree.write("checks/a/a.cpp", "#include \"checks/b/b.hpp\"\n");
  EXPECT_EQ(lint().status, 0);
  tree.write("checks/b/b.hpp", "#include \"checks/a/a.hpp\"\n");
  EXPECT_THAT(lint().err, testing::HasSubstr("include each other"));
}

TEST(Repeats, ALateCopyIsFoundAmongThousandsThatShareMostKeys) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  std::vector<motion::Signature> all(2000);
  for (std::size_t clip = 0; clip < all.size(); ++clip) {
    all[clip].digest = std::to_string(clip);
    float seconds = 0;
    for (int peak = 0; peak < 100; ++peak) {
      seconds += 0.2F + static_cast<float>(random() % 400) / 1000;
      all[clip].peaks[0].push_back({seconds, 0.5F + static_cast<float>(random() % 600) / 10'000});
    }
  }
  all.push_back(all[1900]);
  all.back().digest = "copy";
  all.back().peaks[0].erase(all.back().peaks[0].begin(), all.back().peaks[0].begin() + 60);
  const std::vector<motion::Repeat> found = motion::find_repeats(all, std::vector<std::size_t>(all.size()));
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].original, 1900U);
  EXPECT_EQ(found[0].copy, 2000U);
}

TEST(ActivitySummary, OfALongClipIsThatOfAllItsFrames) {
  for (const std::size_t jolt : {3U, 510U, 511U, 512U, 513U, 514U, 1023U}) {
    motion::Motion walk = fixtures::walk(1026);
    fixtures::turn(walk, "Head", {jolt, jolt}, 40);
    const motion::Clip clip(walk);
    for (std::size_t joint = 0; joint < clip.joints().size(); ++joint) {
      motion::Activity whole(clip.frame_count());
      clip.measure(joint, whole);
      motion::ActivitySummary due{.peak_reversal = whole.peak_reversal()};
      for (std::size_t frame = 1; frame < clip.frame_count(); ++frame) {
        due.peak_turn = std::max(due.peak_turn, whole.turn(frame));
        due.peak_move = std::max(due.peak_move, whole.move(frame));
        if (frame + 2 < clip.frame_count()) due.mean_reversal += whole.reversal(frame) / 1023;
      }
      const motion::ActivitySummary& summary = clip.summary(joint);
      EXPECT_EQ(std::tie(summary.peak_turn, summary.peak_move, summary.peak_reversal),
                std::tie(due.peak_turn, due.peak_move, due.peak_reversal));
      EXPECT_NEAR(summary.mean_reversal, due.mean_reversal, 1e-5);
    }
  }
}

}  // namespace
}  // namespace animaudit::test
