#include <gmock/gmock.h>

#include "oracles/io/npy.hpp"
#include "oracles/io/text.hpp"
#include "tests/support/project.hpp"
#include "tests/support/takes.hpp"

namespace animaudit::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Landmarks : public testing::Test, protected Project {
 protected:
  Landmarks() { configure("[rules.landmarks]\nwidth = 1920\nheight = 1440\n"); }

  /// That it is found, is clean, and has the left wrist where the lift ends: 563 px from (1140, 520), 70° from hanging.
  void expect_the_lift(const std::string& path, double fps) const {
    SCOPED_TRACE(path);
    const Audit found = audit();
    EXPECT_THAT(found.paths(), testing::Contains(path));
    EXPECT_THAT(found.rules(), IsEmpty());
    const Answer described = ask({"inspect", path, "--json"});
    EXPECT_EQ(described.at("/kind"), "landmarks");
    EXPECT_EQ(described.number("/frames"), 40);
    EXPECT_EQ(described.number("/fps"), fps);
    const Answer sampled = ask({"sample", path, "--frames", "39"});
    const Names names = sampled.each("/nodes", "/name");
    const std::string wrist =
        fmt::format("/nodes/{}/points/0/", std::find(names.begin(), names.end(), "left wrist") - names.begin());
    EXPECT_NEAR(sampled.number(wrist + "0"), 1669.05, 0.02);
    EXPECT_NEAR(sampled.number(wrist + "1"), 712.56, 0.02);
  }

  Json coco = lifting_take();
  Json mediapipe = lifting_take("mediapipe33");
};

TEST_F(Landmarks, EachKindOfFileIsRead) {
  Json named{{"fps", 12}};
  for (const Json& frame : coco["frames"]) {
    Json person;
    for (std::size_t part = 0; part < frame.size(); ++part)
      person[replaced_everywhere(std::string(name_of(static_cast<landmarks::Part>(part))), " ", "_")] = {
          {"x", frame[part][0]}, {"y", frame[part][1]}, {"score", frame[part][2]}};
    named["frames"].push_back({{"persons", Json::array({person})}});
  }
  for (const auto& [path, bytes, fps] : std::vector<std::tuple<std::string, std::string, double>>{
           {"ours.json", coco.dump(), 30},
           {"mmpose.json", as_mmpose(coco).dump(), 30},
           {"demo.json",
            Json{{"meta_info", {{"num_keypoints", 133}}}, {"instance_info", as_mmpose(lifting_take("wholebody133"))}}
                .dump(),
            30},
           {"alphapose.json", as_alphapose(coco).dump(), 30},
           {"named.json", named.dump(), 12},
           {"wide.csv", as_wide_csv(mediapipe), 30},
           {"lettered.csv", as_wide_csv(mediapipe, "L{1}_{0}"), 30},
           {"pandas.txt", as_wide_csv(mediapipe, "{2}"), 30},
           {"long.csv", as_long_csv(mediapipe), 25},
           {"a_Sports2D_px_person00.trc", as_trc(coco), 10},
           {"stack.npy", as_npy(coco), 30},
           {"rtmlib.npz", as_rtmlib_npz(coco), 24}}) {
    write(path, bytes);
    expect_the_lift(path, fps);
    remove(path);
  }
}

TEST_F(Landmarks, EachKindOfFolderIsOneAsset) {
  for (std::size_t frame = 0; frame < 40; ++frame) {
    std::vector<double> halpe = flat(coco["frames"][frame]);
    halpe.resize(78);
    const Json person{{"person_id", {-1}}, {"pose_keypoints_2d", halpe}, {"face_keypoints_2d", Json::array()}};
    write(fmt::format("a_json/a_{:06}.json", frame),
          replaced(Json{{"version", 1.3}, {"people", Json::array({person})}}.dump(), "0.0,0.0,0.0", "NaN,NaN,NaN"));
    if (frame != 20)
      write(fmt::format("labels/a_{}.txt", frame + 1),
            as_yolo_line(coco["frames"][frame]) + as_yolo_line(coco["frames"][frame]));
  }
  EXPECT_THAT(audit().paths(), ElementsAre("a_json", "labels"));
  expect_the_lift("a_json", 30);
  expect_the_lift("labels", 30);
  EXPECT_EQ(ask({"inspect", "labels/a_3.txt", "--json"}).number("/metrics/empty_frames"), 1);
}

TEST_F(Landmarks, ATableReadsAlikeAsASpreadsheetSavesIt) {
  const std::string plain = as_wide_csv(mediapipe);
  write("plain.csv", plain);
  write("saved.csv",
        "\xEF\xBB\xBFTake 3\r\n\r\n" +
            replaced_everywhere(replaced_everywhere(replaced_everywhere(plain, ",", ";"), ".", ","), "\n", "\r\n") +
            ";;;\r\n");
  EXPECT_THAT(audit({"diff", "plain.csv", "saved.csv"}).rules(), IsEmpty());
  write("saved.csv", replaced(plain, "\n7,", "\n7,oops"));
  EXPECT_EQ(audit({"check", "saved.csv"}).only("landmarks.syntax").line, 9);
}

TEST_F(Landmarks, ARowOfUnitsIsNoFrame) {
  const std::string plain = as_wide_csv(mediapipe);
  std::string units = "-";
  for (std::size_t column = 1; column < text::split(plain.substr(0, plain.find('\n')), ',').size(); ++column)
    units += ",px";
  write("plain.csv", plain);
  write("units.csv", replaced(plain, "\n0,", "\n" + units + "\n0,"));
  EXPECT_THAT(audit({"diff", "plain.csv", "units.csv"}).rules(), IsEmpty());
}

TEST_F(Landmarks, APointWithAScoreAndNoPositionIsLostAndNotParked) {
  Json frames = as_mmpose(coco);
  Json& nose = frames[5]["instances"][0]["keypoints"][0];
  nose = {nullptr, nullptr};
  write("take.json", frames.dump());
  EXPECT_THAT(audit().of("landmarks.parked"), IsEmpty());
  nose = {0, 0};
  write("take.json", frames.dump());
  EXPECT_THAT(audit().only("landmarks.parked").message, HasSubstr("nose"));
}

TEST_F(Landmarks, OtherFilesAreLeftAlone) {
  write("take.json", coco.dump());
  write("prices.csv", "id,x,y,price\n1,2,3,4\n2,3,4,5\n");
  write("settings.json", R"({"keypoints": true, "landmarks": ["tower", "bridge"]})");
  write("markers.trc", replaced_everywhere(as_trc(coco), "\t0.0", "\t1.5"));
  Json labelled = coco["frames"][0];
  for (Json& point : labelled) point[2] = 2;
  for (int picture = 0; picture < 5; ++picture)
    write(fmt::format("train/picture_{}.txt", picture), as_yolo_line(labelled));
  // Human3.6M has 17 points too, and begins with the pelvis, a hip and a knee.
  for (Json& frame : coco["frames"]) frame[2] = {900, 1400, 0.9};
  write("h36m.npy", as_npy(coco));
  const Audit found = audit();
  EXPECT_THAT(found.each("/assets", "/kind"), ElementsAre("tensor", "markers", "landmarks"));
}

TEST_F(Landmarks, PicklesAnd3dPointsAreRefusedWithAdvice) {
  npy::Array pickle{"keypoints", {40}, 'O'};
  write("ragged.npz", npy::write_npz({pickle, npy::Array::of("scores", {1}, {1})}));
  Json lifted = as_mmpose(coco);
  for (Json& point : lifted[0]["instances"][0]["keypoints"]) point.push_back(-0.2);
  write("lifted.json", lifted.dump());
  EXPECT_THAT(audit().messages("file.unsupported"),
              ElementsAre(HasSubstr("its points are 3D"), HasSubstr("without dtype=object")));
}

TEST_F(Landmarks, WhatWasAssumedIsSaid) {
  configure("");
  write("a.csv", as_wide_csv(mediapipe));
  EXPECT_THAT(audit().only("landmarks.rate").message, HasSubstr("30 fps was assumed"));
  EXPECT_THAT(run({"inspect", "a.csv"}).out, HasSubstr("1000 x 1000 (assumed)"));
  configure("[[override]]\npaths = ['a.csv']\nrules.landmarks = { fps = 15, width = 1280, height = 720 }");
  EXPECT_THAT(audit().findings, IsEmpty());
  EXPECT_THAT(run({"inspect", "a.csv"}).out, HasSubstr("40 at 15 fps (from the settings)"));
}

TEST_F(Landmarks, ADiffSeesAMovedPointAcrossLayouts) {
  write("old.json", coco.dump());
  write("new.npy", as_npy(coco));
  EXPECT_THAT(audit({"diff", "old.json", "new.npy"}).rules(), IsEmpty());
  coco["frames"][12][landmarks::right_wrist][1] = coco["frames"][12][landmarks::right_wrist][1].get<double>() + 56.3;
  coco["frames"][20][landmarks::nose][2] = 0.1;
  write("new.npy", as_npy(coco));
  EXPECT_THAT(audit({"diff", "old.json", "new.npy"}).messages("golden.pose"),
              ElementsAre("the right wrist moved 0.1 arm lengths at frame 12 (limit 0.002)",
                          "the take lost 1 detected point, such as the nose at frame 20"));
}

TEST_F(Landmarks, AGoldenHoldsATakeEvenIfItWasBlessedAsATensor) {
  write("a.npz", as_rtmlib_npz(coco));
  write("b.json", coco.dump());
  // Declaring a form makes it a tensor, as every array was in the first release.
  configure("[golden]\n[rules.tensor.shape]\nform = 'none'");
  bless();
  ASSERT_THAT(read("golden/a.npz.json"), HasSubstr("tensor"));
  configure("[golden]");
  EXPECT_THAT(audit().rules(), IsEmpty());
  for (Json& frame : coco["frames"])
    frame[landmarks::left_elbow][0] = frame[landmarks::left_elbow][0].get<double>() + 9;
  write("a.npz", as_rtmlib_npz(coco));
  write("b.json", coco.dump());
  EXPECT_THAT(audit().rules(), ElementsAre("golden.pose", "golden.pose"));
}

}  // namespace
}  // namespace animaudit::test
