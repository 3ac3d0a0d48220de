#include "tests/rules/cases.hpp"
#include "tests/support/takes.hpp"

// The landmarks family.
namespace animaudit::test {
namespace {

Audit with_take_file(const Project& project, const std::string& name, const std::string& bytes) {
  project.write(name, bytes);
  return project.audit();
}

/// `change(points)` is applied to the frames from `first` up to `end`.
template <class Change>
Audit with_frames_changed(const Project& project, std::size_t first, std::size_t end, Change change) {
  Json take = lifting_take();
  for (std::size_t frame = first; frame < end; ++frame) change(take["frames"][frame]);
  return with_take_file(project, "a.json", take.dump());
}

void shift_across(Json& point, double pixels) { point[0] = point[0].get<double>() + pixels; }

Audit swapped_arms(const Project& project, bool fails) {
  return with_frames_changed(project, 30, 40, [&](Json& points) {
    for (const std::size_t left : {landmarks::left_shoulder, landmarks::left_elbow, landmarks::left_wrist})
      if (fails) std::swap(points[left], points[left + 1]);
  });
}

}  // namespace

RuleCases landmark_cases() {
  using P = const Project&;
  using landmarks::right_wrist;
  return {
      {"landmarks.syntax",
       [](P p, bool fails) {
         const std::string whole = as_wide_csv(lifting_take("mediapipe33"));
         return with_take_file(p, "a.csv", whole.substr(0, whole.size() - (fails ? 100 : 1)));
       }},
      {"landmarks.rate",
       [](P p, bool fails) {
         return fails ? with_take_file(p, "a.npy", as_npy(lifting_take()))
                      : with_take_file(p, "a.npz", as_rtmlib_npz(lifting_take()));
       }},
      {"landmarks.image-size",
       [](P p, bool fails) {
         return with_take_file(
             p, "a.csv", fails ? as_wide_csv(lifting_take("mediapipe33")) : as_long_csv(lifting_take("mediapipe33")));
       }},
      {"landmarks.unseen",
       [](P p, bool fails) {
         return with_frames_changed(p, 0, fails ? 21 : 20, [](Json& points) { points[right_wrist][2] = 0.29; });
       }},
      {"landmarks.parked",
       [](P p, bool fails) {
         return with_frames_changed(p, 9, 12, [&](Json& points) { points[right_wrist] = {0, 0, fails ? 0.4 : 0.2}; });
       }},
      {"landmarks.stall",
       [](P p, bool fails) {
         const Json held = lifting_take()["frames"][10];
         return with_frames_changed(p, 11, fails ? 20 : 19, [&](Json& points) { points = held; });
       }},
      {"landmarks.spike",
       [](P p, bool fails) {
         return with_frames_changed(p, 9, 11,
                                    [&](Json& points) { shift_across(points[right_wrist], fails ? 180 : 160); });
       }},
      {"landmarks.side-swap", swapped_arms},
      {"landmarks.identity",
       [](P p, bool fails) {
         return with_frames_changed(p, 30, 40, [&](Json& points) {
           for (Json& point : points) shift_across(point, fails ? 440 : 400);
         });
       }},
      {"landmarks.mirrored",
       [](P p, bool fails) {
         return with_frames_changed(p, 0, fails ? 40 : 10, [](Json& points) {
           for (Json& point : points) point[0] = 1920 - point[0].get<double>();
         });
       }},
      {"landmarks.rest", [](P p, bool fails) {
         const double start = fails ? -35 : -25;
         return with_take_file(p, "a.json",
                               take_of(40, [&](int frame) {
                                 return fixtures::Stance{.arm_left = start * (1 - eased((frame - 10) / 15.0))};
                               }).dump());
       }}};
}

}  // namespace animaudit::test
