#include "oracles/formats/tensor/conversion.hpp"
#include "oracles/io/npy.hpp"
#include "tests/rules/cases.hpp"
#include "tests/support/arrays.hpp"
#include "tests/support/motion_data.hpp"

// The openpose, tensor and cleanup families, and the retargeter's rules.
namespace animaudit::test {
namespace {

Audit with_frame(const Project& project, const std::string& name, const std::string& bytes) {
  write_frames(project);
  project.write(name, bytes);
  return project.audit();
}

template <class Change>
Audit with_person(const Project& project, Change change) {
  Json person = person_at(3);
  change(person, person["pose_keypoints_2d"]);
  return with_frame(project, frame_file(3), frame_with({person}));
}

Audit with_arrays(const Project& project, const npy::Arrays& more) {
  npy::Arrays arrays = tensor::to_rotations(walk_poses());
  arrays.insert(arrays.end(), more.begin(), more.end());
  project.write("a.npz", npy::write_npz(arrays));
  return project.audit();
}

Audit with_rotations(const Project& project, double factor, bool is_transposed) {
  const npy::Array rotations = *npy::find_array(tensor::to_rotations(walk_poses()), "rotations");
  std::vector<double> values = rotations.values();
  for (double& value : values) value *= factor;
  return with_arrays(
      project, {npy::Array::of("rotations",
                               is_transposed ? npy::Shape{rotations.shape[1], rotations.shape[0], 4} : rotations.shape,
                               values)});
}

template <class Change>
Audit with_cleanup(const Project& project, Change change) {
  motion::Motion fixed = fixtures::walk();
  change(fixed);
  project.write("raw.bvh", fixtures::walk());
  project.write("fixed.bvh", fixed);
  return project.audit();
}

Audit family(const Project& project, bool fails) {
  project.write("a.bvh", cmu_clip(2, 30, fails ? "Neck1" : "LThumb"));
  return project.audit({"check", "--select", "skeleton.family"});
}

Audit retarget(const Project& project, bool fails) {
  project.write("in.bvh", cmu_clip(120, 120));
  project.write("out.bvh", cmu_clip(fails ? 120 : 28, 30));
  std::string text = project.read("out.bvh");
  for (const std::string name :
       {"LeftFingerBase", "LeftHandIndex1", "LThumb", "RightFingerBase", "RightHandIndex1", "RThumb"})
    text = replaced(text, name, std::string(name).append("_virtual"));
  project.write("out.bvh", text);
  return project.audit({"diff", "--contract", "retarget", "in.bvh", "out.bvh"});
}

}  // namespace

RuleCases data_cases() {
  using P = const Project&;
  using motion::Motion;
  return {
      {"openpose.syntax",
       [](P p, bool fails) {
         return with_frame(p, frame_file(3), (fails ? "{" : "\xEF\xBB\xBF") + frame_with({person_at(3)}));
       }},
      {"openpose.gap",
       [](P p, bool fails) { return with_frame(p, frame_file(fails ? 9 : 8), frame_with({person_at(8)})); }},
      {"openpose.duplicate",
       [](P p, bool fails) {
         return with_frame(p, fails ? "clip/take2_7_keypoints (1).json" : "clip/take2_8_keypoints (1).json",
                           frame_with({person_at(8)}));
       }},
      {"openpose.order",
       [](P p, bool fails) {
         return with_frame(p, fails ? "clip/8.json" : "clip/take2_8.json", frame_with({person_at(8)}));
       }},
      {"openpose.multiple-of-four",
       [](P p, bool fails) { return with_frame(p, frame_file(fails ? 8 : 7), frame_with({person_at(8)})); }},
      {"openpose.keys",
       [](P p, bool fails) {
         return with_person(p, [&](Json& person, Json&) {
           person[fails ? "hand_left_keypoints_2d" : "face_keypoints_2d"] = Json::array();
         });
       }},
      {"openpose.keypoints",
       [](P p, bool fails) {
         return with_frame(p, frame_file(3), replaced(frame_with({person_at(3)}), "0.9", fails ? "NaN" : "1"));
       }},
      {"openpose.empty",
       [](P p, bool fails) {
         return with_frame(p, frame_file(3),
                           frame_with(fails ? std::vector<Json>{} : std::vector{person_at(3), person_at(3, 900)}));
       }},
      {"openpose.confidence",
       [](P p, bool fails) { return with_frame(p, frame_file(3), frame_with({person_at(2, fails ? 200 : 200.5)})); }},
      {"openpose.identity",
       [](P p, bool fails) { return with_frame(p, frame_file(3), frame_with({person_at(3, fails ? 280 : 270)})); }},
      {"openpose.side-swap",
       [](P p, bool fails) {
         return with_person(p, [&](Json&, Json& body) {
           for (std::size_t i = 27; i < (fails ? 36U : 30U); ++i) std::swap(body[i], body[i + 9]);
         });
       }},
      {"openpose.stray-file",
       [](P p, bool fails) { return with_frame(p, fails ? "clip/.DS_Store" : ".DS_Store", "x"); }},
      {"tensor.syntax",
       [](P p, bool fails) {
         const std::string whole = npy::write_npy(walk_contacts());
         p.write("a.npy", fails ? whole.substr(0, whole.size() - 1) : whole + '\0');
         return p.audit();
       }},
      {"tensor.shape", [](P p, bool fails) { return with_rotations(p, 1, fails); }},
      {"tensor.quaternion", [](P p, bool fails) { return with_rotations(p, fails ? 1.003 : -1.001, false); }},
      {"tensor.contacts",
       [](P p, bool fails) {
         return with_arrays(
             p, {fails ? walk_contacts({"RightFoot", "RightToe", "LeftFoot", "LeftToe"}) : walk_contacts()});
       }},
      {"tensor.normalization",
       [](P p, bool fails) {
         p.write("a.npz", npy::write_npz({npy::Array::of("mean", {2}, {0, 1}),
                                          npy::Array::of("std", {2}, {1, fails ? 0 : 1e-9})}));
         return p.audit();
       }},
      {"tensor.reading",
       [](P p, bool fails) {
         p.write(fails ? "scores.npy" : "mean.npy", npy::write_npy(npy::Array::of("", {5}, {1, 2, 3, 4, 5})));
         return p.audit();
       }},
      {"tensor.degenerate",
       [](P p, bool fails) {
         std::vector<double> values(std::size_t{4} * 66, 0.0);
         for (std::size_t frame = 0; frame < (fails ? 3U : 4U); ++frame) values[66 * frame + 4] = 1;
         p.configure("rules.tensor.shape.form = 'positions'");
         p.write("a.npy", npy::write_npy(npy::Array::of("", {4, 22, 3}, values)));
         return p.audit();
       }},
      {"tensor.translation",
       [](P p, bool fails) {
         p.write("a.npz", smpl_parameters(fails ? 0.45 : 0.42));
         return p.audit();
       }},
      {"tensor.markers",
       [](P p, bool fails) {
         p.configure(fails ? "rules.tensor.markers.max_gap = 0.009" : "rules.tensor.markers.max_gap = 0.011");
         p.write("a.trc", two_markers_trc);
         return p.audit();
       }},
      {"dataset.duplicate",
       [](P p, bool fails) {
         p.configure(
             "[[override]]\npaths = ['a*']\nrules.dataset.duplicate.split = 'train'\n[[override]]\npaths = "
             "['b*']\nrules.dataset.duplicate.split = 'test'");
         p.write("a.bvh", dance());
         p.write("b.bvh", dance(fails ? 0 : 1, 90, 30, 0.5));
         return p.audit();
       }},
      {"dataset.outlier",
       [](P p, bool fails) {
         for (int take = 0; take < 5; ++take)
           p.write(fmt::format("{}.bvh", take), dance(take, 20, take > 0 ? 30 : fails ? 29 : 30.03));
         return p.audit();
       }},
      {"quality.regression",
       [](P p, bool fails) {
         p.write("old/a.bvh", dance());
         p.write("new/a.bvh", dance(fails ? 2 : -2));
         p.configure("rules.quality.regression.tolerance = 20");
         return p.audit({"diff", "old", "new", "--contract", "quality"});
       }},
      {"skeleton.family", family},
      {"skeleton.retarget", retarget},
      {"cleanup.structure",
       [](P p, bool fails) { return with_cleanup(p, [&](Motion& m) { m = fixtures::walk(fails ? 65 : 66); }); }},
      {"cleanup.foot-slide",
       [](P p, bool fails) {
         return with_cleanup(
             p, [&](Motion& m) { fixtures::shift(m, m.all_frames(), {0, 2, 0}, {fails ? 0.05 : 0, 0, 0}); });
       }},
      {"cleanup.drift",
       [](P p, bool fails) {
         return with_cleanup(p, [&](Motion& m) {
           fixtures::shift(m, m.all_frames(), fails ? motion::Vec3{20, 0, 0} : motion::Vec3{0, 20, 0});
         });
       }},
      {"cleanup.jitter",
       [](P p, bool fails) {
         return with_cleanup(p, [&](Motion& m) { fixtures::buzz(m, "LeftLeg", m.all_frames(), fails ? 1 : 0.2); });
       }},
      {"cleanup.pair", [](P p, bool fails) {
         return with_cleanup(p, [&](Motion& m) { fixtures::turn(m, "LeftLeg", {5, 5}, fails ? 0 : 1); });
       }}};
}

}  // namespace animaudit::test
