#include <gtest/gtest.h>

#include "fixtures/figure.hpp"
#include "fixtures/humanoid.hpp"
#include "oracles/model/skin/body.hpp"
#include "oracles/model/skin/borrowing.hpp"
#include "oracles/model/skin/crossings.hpp"
#include "oracles/model/skin/deformed.hpp"
#include "tests/support/generators.hpp"

namespace animaudit::test {
namespace {

const skin::Character& plain_figure() {
  static const skin::Character character = fixtures::figure(fixtures::humanoid(), 0.01);
  return character;
}

skin::Pose any_pose() {
  skin::Character posed = plain_figure();
  for (skin::Node& node : posed.nodes) node.rest.rotation = any_rotation(0.8);
  return pose_at(posed, nullptr, 0);
}

RC_GTEST_PROP(Skinning, OneHotWeightsMoveEachPartRigidlyAndEqualOneHotBinding, ()) {
  skin::Character rigid = plain_figure();
  fixtures::bind_rigidly(rigid);
  const std::vector poses{any_pose()};
  const skin::Surface& surface = rigid.surfaces[0];
  const std::vector<skin::Vec3> points = skinned(rigid, surface, poses[0]);
  const skin::Body smooth(plain_figure());
  const skin::Deformed derived(smooth, poses, skin::Binding::one_hot);
  double worst = 0;
  for (std::size_t v = 1; v < points.size(); ++v)
    if (surface.joints[4 * v] == surface.joints[4 * v - 4])
      worst = std::max(
          worst, std::abs(length(points[v] - points[v - 1]) - length(surface.position(v) - surface.position(v - 1))));
  for (std::size_t v = 0; v < smooth.vertices.size(); ++v)
    worst = std::max(worst, length(derived.position(v, 0) - points[smooth.origins[v].second]));
  RC_ASSERT(worst < 1e-5);
}

RC_GTEST_PROP(Skinning, TheBindPoseGivesTheRestMesh, ()) {
  skin::Character character = plain_figure();
  for (skin::Node& node : character.nodes) node.rest = {any_vector(1), any_rotation(3)};
  const std::vector poses{pose_at(character, nullptr, 0)};
  for (std::size_t j = 0; j < character.nodes.size(); ++j)
    character.skins[0].inverse_binds[j] = poses[0].world[j].inverse();
  const skin::Body body(character);
  const skin::Deformed deformed(body, poses, skin::Binding::lbs);
  double worst = 0;
  for (std::size_t v = 0; v < body.vertices.size(); ++v)
    worst = std::max(worst, length(deformed.position(v, 0) - character.surfaces[0].position(body.origins[v].second)));
  RC_ASSERT(worst < 1e-5);
}

RC_GTEST_PROP(Skinning, ARigidMotionChangesNoMetric, ()) {
  std::vector poses(2, any_pose());
  const skin::Affine motion = skin::Affine::of({any_vector(5), any_rotation(3)});
  for (skin::Affine& world : poses[1].world) world = motion * world;
  const skin::Body body(plain_figure());
  const auto figures = skin::Deformed(body, poses, skin::Binding::lbs).measure(body.whole);
  for (const auto figure : {&skin::Figures::volume, &skin::Figures::stretch_p99, &skin::Figures::collapse})
    RC_ASSERT(std::abs(figures[0].*figure - figures[1].*figure) < 1e-3);
}

RC_GTEST_PROP(Skinning, TheWorstCollapseIsThatOfTheWorstVertex, ()) {
  const std::vector poses{any_pose(), any_pose()};
  const skin::Body body(plain_figure());
  const auto by_vertex = skin::Deformed(body, poses, skin::Binding::lbs).measure(body.whole);
  const auto as_one = skin::Deformed(body, poses, skin::Binding::lbs, 0.9).measure(body.whole);
  for (const std::size_t lane : {0U, 1U})
    RC_ASSERT(std::abs(as_one[lane].collapse - std::min(0.9, by_vertex[lane].collapse)) < 1e-3);
}

skin::Character crossing_its_legs() {
  motion::Motion crossing = fixtures::walk(40);
  fixtures::turn(crossing, "LeftUpLeg", {5, 30}, -35);
  skin::Character played = plain_figure();
  play(played, {"", std::move(crossing)});
  return played;
}

RC_GTEST_PROP(Crossings, AreTheSameAtAnyScale, ()) {
  static const skin::Character character = crossing_its_legs();
  const auto percent_at = [](double scale) {
    skin::Character scaled = character;
    skin::Animation& animation = scaled.animations.at(0);
    std::erase_if(animation.channels, [](const skin::Channel& each) { return each.node == 0; });
    const auto factor = static_cast<float>(scale);
    animation.channels.push_back(
        {0, skin::Channel::Path::scale, skin::Channel::Interpolation::linear, {0}, {factor, factor, factor}});
    animation.channels.push_back(
        {0, skin::Channel::Path::translation, skin::Channel::Interpolation::linear, {0}, {0, 0, 0}});
    const skin::Body body(scaled);
    return skin::CrossingSearch(body).in(animation, std::array{animation.duration / 2}).at(0).percent;
  };
  static const double plain = percent_at(1);
  RC_ASSERT(plain > 0);
  RC_ASSERT(percent_at(std::ldexp(1.0, *rc::gen::inRange(-14, 15))) == plain);
}

RC_GTEST_PROP(Crossings, AreTheSameForATimeWhateverOthersAreSearchedWithIt, ()) {
  static const skin::Character character = crossing_its_legs();
  const skin::Animation& animation = character.animations.at(0);
  const skin::Body body(character);
  const skin::CrossingSearch search(body);
  std::vector<double> times;
  for (const int step : *rc::gen::container<std::vector<int>>(20, rc::gen::inRange(0, 4)))
    times.push_back(animation.duration * step / 4);
  const std::vector<skin::Crossing> together = search.in(animation, times);
  RC_ASSERT(together.size() == times.size());
  RC_ASSERT(search.in(animation, std::array{animation.duration / 2}).at(0).percent > 0);
  for (std::size_t at = 0; at < times.size(); ++at)
    RC_ASSERT(together[at].percent == search.in(animation, std::span(&times[at], 1)).at(0).percent);
}

}  // namespace
}  // namespace animaudit::test
