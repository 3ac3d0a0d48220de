#include "oracles/model/motion/body_kernels.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "tests/support/generators.hpp"

// Each kernel against plain geometry in doubles.
namespace animaudit::test {
namespace {

using motion::Quat;
using motion::Series;
using motion::Tracks;
using motion::Vec3;

constexpr double degree_slack = 0.01;

/// More than one vector's worth, and often not a whole number of them.
std::size_t any_frame_count() { return 1 + below(20); }

Tracks any_points(std::size_t points, std::size_t frames, double reach) {
  Tracks tracks(3 * points, frames);
  for (std::size_t point = 0; point < points; ++point)
    for (std::size_t frame = 0; frame < frames; ++frame) tracks.set_vec3(3 * point, frame, any_vector(reach));
  return tracks;
}

Tracks as_tracks(const std::vector<Quat>& turns) {
  Tracks tracks(4, turns.size());
  for (std::size_t frame = 0; frame < turns.size(); ++frame) {
    tracks.row(0)[frame] = static_cast<float>(turns[frame].w);
    tracks.set_vec3(1, frame, turns[frame].vector());
  }
  return tracks;
}

double distance_to_segment(Vec3 point, Vec3 from, Vec3 to) {
  const double share = std::clamp(dot(point - from, to - from) / dot(to - from, to - from), 0.0, 1.0);
  return length(from + (to - from) * share - point);
}

RC_GTEST_PROP(BodyKernels, OverlapIsThatOfTheNearestPointsInAnyUnit, ()) {
  const double unit = *rc::gen::element(0.01, 1.0, 1e4);
  const std::size_t frames = any_frame_count();
  const Tracks points = any_points(4, frames, unit);
  Series depths(frames);
  motion::kernels::overlaps({points.in<3>(0), points.in<3>(3)}, {points.in<3>(6), points.in<3>(9)}, 1, unit, depths);
  for (std::size_t frame = 0; frame < frames; ++frame) {
    const auto at = [&](std::size_t point) { return points.vec3(3 * point, frame); };
    double nearest = HUGE_VAL;
    for (int step = 0; step <= 200; ++step)
      nearest = std::min(nearest, distance_to_segment(at(0) + (at(1) - at(0)) * (step / 200.0), at(2), at(3)));
    RC_ASSERT(std::abs(depths[frame] - std::max(0.0, 1 - nearest / unit)) < 0.01);
  }
}

RC_GTEST_PROP(BodyKernels, ATurnIsThatOfItsWholeChain, ()) {
  std::vector<Quat> turns(any_frame_count());
  for (Quat& turn : turns) turn = any_rotation(4);
  const Tracks link = as_tracks(turns);
  const motion::kernels::TurnChain chain{any_rotation(4), {link.in<4>(0), link.in<4>(0)}, any_rotation(4)};
  Series angles(turns.size());
  motion::kernels::turn_angles(chain, angles);
  for (std::size_t frame = 0; frame < turns.size(); ++frame)
    RC_ASSERT(std::abs(angles[frame] - angle_of(chain.before * turns[frame] * turns[frame] * chain.after)) <
              degree_slack);
}

RC_GTEST_PROP(BodyKernels, TwistsAddUpTheShortWayRoundWhateverTheSwing, ()) {
  const double first = within(179);
  const double second = within(179);
  const Tracks elbow = as_tracks({motion::about_axis(1, within(120)) * motion::about_axis(0, first)});
  const Tracks wrist = as_tracks({motion::about_axis(2, within(120)) * motion::about_axis(0, second + 360)});
  Series twist(1);
  motion::kernels::twists({.links = {elbow.in<4>(0)}}, {.links = {wrist.in<4>(0)}}, {1, 0, 0}, twist);
  const double due = std::max({std::abs(first), std::abs(second), std::abs(std::remainder(first + second, 360))});
  RC_ASSERT(std::abs(twist[0] - due) < degree_slack);
}

RC_GTEST_PROP(BodyKernels, AKneeBendsBehindHoweverTheBodyAndTheThighAreTurned, ()) {
  const Quat body = any_rotation(4);
  const Quat hip = motion::about_axis(0, within(90));
  const double bend = *rc::gen::element(1, -1) * (80 + within(70));
  // Left is +X and ahead is +Z, so a turn about +X swings what hangs down to the back.
  const Vec3 knee = rotate(hip, {0, -40, 0});
  const std::array<Vec3, 5> places{Vec3{}, Vec3{-20, 0, 0}, Vec3{0, 50, 0}, knee,
                                   knee + rotate(hip * motion::about_axis(0, bend), {0, -40, 0})};
  Tracks points(3 * places.size(), 1);
  for (std::size_t i = 0; i < places.size(); ++i) points.set_vec3(3 * i, 0, rotate(body, places[i]));
  const auto bone = [&](std::size_t from, std::size_t to) {
    return motion::kernels::Bone{points.in<3>(3 * from), points.in<3>(3 * to)};
  };
  Series angle(1);
  Series behind(1);
  motion::kernels::knee_bends({bone(1, 0), bone(2, 0), bone(0, 3), bone(3, 4)}, angle, behind);
  RC_ASSERT(std::abs(angle[0] - std::abs(bend)) < degree_slack);
  RC_ASSERT(std::abs(behind[0] - (bend > 0 ? 1 : -1)) < 1e-3);
}

}  // namespace
}  // namespace animaudit::test
