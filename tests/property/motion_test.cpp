#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <Eigen/Geometry>
#include <random>

#include "checks/engine.hpp"
#include "fixtures/humanoid.hpp"
#include "oracles/formats/bvh/reader.hpp"
#include "oracles/formats/bvh/writer.hpp"
#include "oracles/io/json.hpp"
#include "oracles/model/motion/kinematics.hpp"
#include "oracles/model/motion/motion_json.hpp"
#include "oracles/model/motion/views.hpp"
#include "tests/support/generators.hpp"
#include "tests/support/no_references.hpp"

namespace animaudit::test {
namespace {

using motion::Motion;

motion::EulerOrder any_order() { return motion::euler_orders[below(6)]; }

struct Sheet {
  bvh::Header header;
  std::vector<double> values;
};

/// Any tree, with any of each joint's channels in any order.
Sheet any_sheet() {
  Sheet sheet;
  bvh::Header& header = sheet.header;
  std::mt19937 bulk(static_cast<unsigned>(below(1'000'000)));
  for (std::size_t j = 0, count = 1 + below(12); j < count; ++j) {
    int parent = static_cast<int>(j) - 1;
    while (parent > 0 && below(3) == 0) parent = header.joints[static_cast<std::size_t>(parent)].parent;
    header.joints.push_back({.name = "j" + std::to_string(j), .parent = parent, .rest = {any_vector(50)}});
    std::vector<bvh::Channel>& channels = header.channels.emplace_back();
    for (const auto quantity : {bvh::Quantity::position, bvh::Quantity::rotation})
      for (const std::size_t axis : any_order())
        if (j == 0 || (quantity == bvh::Quantity::rotation ? below(8) > 0 : below(8) == 0))
          channels.push_back({quantity, axis});
  }
  header.frame_time = 1 / static_cast<double>(1 + below(240));
  header.declared_frames = 1 + below(40);
  sheet.values.resize(header.declared_frames * header.row_width());
  for (double& value : sheet.values) value = std::uniform_real_distribution(-400.0, 400.0)(bulk);
  return sheet;
}

Eigen::Matrix3d axis_matrix(std::size_t axis, double degrees) {
  return Eigen::AngleAxisd(degrees * motion::radians_per_degree, Eigen::Vector3d::Unit(static_cast<int>(axis)))
      .matrix();
}

std::vector<std::string> golden_findings(const Motion& blessed, const Motion& now) {
  const motion::MotionViews before(blessed);
  Json summary;
  const std::string poses = motion::write_snapshot(*before.clip(), before.metrics(), summary);
  const auto golden = motion::read_snapshot(io::parse_json(io::to_text(summary)), poses);

  NoReferences references;
  const checks::Policy policy;
  std::vector<std::string> found;
  for (const checks::Finding& f : checks::Engine(policy, references)
                                      .compare("same", "a", golden->views(), motion::MotionViews(now).views())
                                      .findings)
    found.push_back(f.rule + " " + f.subject + " " + std::to_string(f.worst_frame.value_or(0)));
  return found;
}

RC_GTEST_PROP(BvhProperty, WriteThenReadGivesEveryValueBack, ()) {
  const auto [header, values] = any_sheet();
  const bvh::File file = bvh::read(bvh::write(header, values), {.keep_values = true});
  RC_ASSERT(file.syntax.empty());
  RC_ASSERT(*file.document.values == values);
  const bvh::Header& copy = file.document.header;
  RC_ASSERT(copy.frame_time == header.frame_time);
  RC_ASSERT(copy.declared_frames == header.declared_frames);
  RC_ASSERT(copy.joints.size() == header.joints.size());
  for (std::size_t j = 0; j < header.joints.size(); ++j) {
    RC_ASSERT(copy.joints[j].name == header.joints[j].name);
    RC_ASSERT(copy.joints[j].parent == header.joints[j].parent);
    RC_ASSERT((copy.joints[j].rest.translation == header.joints[j].rest.translation &&
               copy.channels[j] == header.channels[j]));
  }
}

RC_GTEST_PROP(EulerProperty, AQuaternionIsTheProductOfTheAxisMatrices, ()) {
  const motion::EulerOrder order = any_order();
  const motion::EulerAngles angles{within(720), within(720), within(720)};
  const motion::Quat q = motion::from_euler(angles, order);
  const Eigen::Matrix3d plain =
      axis_matrix(order[0], angles[0]) * axis_matrix(order[1], angles[1]) * axis_matrix(order[2], angles[2]);
  RC_ASSERT((Eigen::Quaterniond(q.w, q.x, q.y, q.z).matrix() - plain).norm() < 1e-12);
}

RC_GTEST_PROP(EulerProperty, AnglesComeBackFromAQuaternion, ()) {
  const motion::EulerOrder order = any_order();
  const motion::EulerAngles angles{within(179), within(89), within(179)};
  const motion::EulerAngles back = motion::to_euler(motion::from_euler(angles, order), order);
  for (std::size_t i = 0; i < 3; ++i) RC_ASSERT(std::abs(back[i] - angles[i]) < 1e-7);
}

RC_GTEST_PROP(EulerProperty, ARotationSurvivesAnyOrderAtGimbalLock, ()) {
  const motion::EulerOrder order = any_order();
  const double middle = (below(2) == 0 ? 90 : -90) + within(std::pow(10, -static_cast<double>(below(16))));
  const motion::Quat q = motion::from_euler({within(180), middle, within(180)}, order);
  for (const motion::EulerOrder& other : motion::euler_orders)
    RC_ASSERT(motion::angle_between(q, motion::from_euler(motion::to_euler(q, other), other)) < 1e-5);
}

RC_GTEST_PROP(KinematicsProperty, AgreesWithPlainMatrices, ()) {
  const auto [header, values] = any_sheet();
  const motion::Tracks positions = motion::world_positions(*bvh::read(bvh::write(header, values)).motion);
  auto value = values.begin();
  for (std::size_t frame = 0; frame < header.declared_frames; ++frame) {
    std::vector<Eigen::Matrix4d> world;
    for (const motion::Joint& joint : header.joints) {
      const std::size_t j = world.size();
      Eigen::Matrix4d local = Eigen::Matrix4d::Identity();
      local.col(3) << joint.rest.translation.x, joint.rest.translation.y, joint.rest.translation.z, 1;
      for (const bvh::Channel& channel : header.channels[j]) {
        if (channel.quantity == bvh::Quantity::position) {
          local(static_cast<int>(channel.axis), 3) = *value++;
        } else {
          local.topLeftCorner<3, 3>() *= axis_matrix(channel.axis, *value++);
        }
      }
      world.push_back(joint.is_root() ? local : Eigen::Matrix4d(world[joint.parent_index()] * local));
      const motion::Vec3 due{world[j](0, 3), world[j](1, 3), world[j](2, 3)};
      RC_ASSERT(length(positions.vec3(3 * j, frame) - due) < 0.005);
    }
  }
}

RC_GTEST_PROP(GoldenProperty, RewrittenNumbersPass, ()) {
  const Motion original = fixtures::walk(5 + below(60));
  const bvh::File rewritten = bvh::read(bvh::write(original, any_order(), static_cast<int>(2 + below(5))));
  RC_ASSERT(golden_findings(original, *rewritten.motion) == std::vector<std::string>{});
}

RC_GTEST_PROP(GoldenProperty, ThreeDegreesAtAnyJointInAnyFrameFails, ()) {
  const Sheet sheet = any_sheet();
  const std::string text = bvh::write(sheet.header, sheet.values);
  const Motion original = *bvh::read(text).motion;
  Motion changed = *bvh::read(text).motion;
  const std::size_t joint = below(changed.joints().size());
  const std::size_t frame = below(changed.frame_count());
  const motion::Quat axes = motion::from_euler({within(180), within(180), within(180)}, motion::zxy);
  changed.set_rotation(joint, frame, changed.rotation(joint, frame) * axes * motion::about_axis(0, 3) * inverse(axes));

  const std::vector<std::string> found = golden_findings(original, changed);
  // A bone stretched to many times the skeleton's size moves its tip so far that the tip is named instead.
  const bool is_rigid = std::none_of(changed.joints().begin() + 1, changed.joints().end(),
                                     [](const motion::Joint& j) { return j.translates; });
  const std::string start = "golden.pose " + (is_rigid ? changed.joints()[joint].name + " " : "");
  RC_LOG() << rc::toString(found);
  RC_ASSERT(std::any_of(found.begin(), found.end(), [&](const std::string& finding) {
    return finding.starts_with(start) && finding.ends_with(" " + std::to_string(frame));
  }));
}

RC_GTEST_PROP(ActivityProperty, ASummaryAgreesWithEachFrame, ()) {
  Motion walk = fixtures::walk(5 + below(700));
  const std::size_t frames = walk.frame_count();
  const std::size_t joint = below(walk.joints().size());
  walk.set_rotation(joint, below(frames), motion::about_axis(0, within(90)));
  const motion::Clip clip(walk);
  const motion::ActivitySummary sum = clip.summary(joint);
  motion::Activity each(frames);
  clip.measure(joint, each);
  motion::ActivitySummary due;
  for (std::size_t frame = 1; frame < frames; ++frame) {
    due.peak_turn = std::max(due.peak_turn, each.turn(frame));
    due.peak_move = std::max(due.peak_move, each.move(frame));
    if (frame + 2 >= frames) continue;
    const auto place = [&](std::size_t later) { return clip.position(joint, frame - 1 + later); };
    due.mean_reversal += each.reversal(frame) / static_cast<double>(frames - 3);
    due.mean_jerk += length(place(3) - place(0) - (place(2) - place(1)) * 3) / static_cast<double>(frames - 3);
  }
  RC_ASSERT(sum.peak_turn == due.peak_turn);
  RC_ASSERT(sum.peak_move == due.peak_move);
  RC_ASSERT(sum.peak_reversal == each.peak_reversal());
  RC_ASSERT(std::abs(sum.mean_reversal - due.mean_reversal) <= 1e-4 * due.mean_reversal);
  RC_ASSERT(std::abs(sum.mean_jerk - due.mean_jerk) <= 1e-4 * (1 + due.mean_jerk));
}

RC_GTEST_PROP(ActivityProperty, TurnsAndRunsOfReversalsAreThoseOfEveryNthFrame, ()) {
  Motion walk = fixtures::walk(30 + below(300));
  for (std::size_t frame = 0; frame < walk.frame_count(); ++frame)
    walk.set_rotation(1, frame, motion::about_axis(0, within(10)));
  const std::size_t stride = 1 + below(5);
  motion::Activity each(walk.frame_count(), stride, below(stride));
  motion::Clip(walk).measure_turns(1, each);
  for (std::size_t frame = 1; frame < each.frame_count(); ++frame)
    RC_ASSERT(std::abs(each.turn(frame) - angle_between(walk.rotation(1, each.in_clip(frame - 1)),
                                                        walk.rotation(1, each.in_clip(frame)))) < 1e-2);
  const double limit = each.reversal(1 + below(each.frame_count() - 3));
  RC_ASSERT(each.reversals_over(limit) ==
            runs_where(1, each.frame_count() - 2, [&](std::size_t frame) { return each.reversal(frame) > limit; }));
}

}  // namespace
}  // namespace animaudit::test
