#include "checks/engine.hpp"
#include "oracles/formats/bvh/writer.hpp"
#include "oracles/model/motion/views.hpp"
#include "tests/rules/cases.hpp"
#include "tests/support/no_references.hpp"

// The bvh, skeleton and motion families.
namespace animaudit::test {
namespace {

using fixtures::to_bvh;
using fixtures::walk;
using fixtures::wave;
using motion::Motion;

template <class Content>
Audit audit_of(const Project& project, const Content& content, const std::string& toml = "") {
  project.configure(toml);
  project.write("a.bvh", content);
  return project.audit({"check", "a.bvh"});
}

Audit edited(const Project& project, std::string_view from, std::string_view to) {
  return audit_of(project, replaced(to_bvh(walk(8)), from, to));
}

Audit syntax(const Project& project, bool fails) { return edited(project, "OFFSET", fails ? "OFSET" : "offset"); }

Audit frame_count(const Project& project, bool fails) {
  return edited(project, "Frames: 8", fails ? "Frames: 9" : "Frames:\t8");
}

Audit channel_count(const Project& project, bool fails) {
  std::string text = to_bvh(walk(8));
  return audit_of(project, text.insert(text.size() - 1, fails ? " 0" : " \t"));
}

Audit duplicate_name(const Project& project, bool fails) {
  return edited(project, "RightHand", fails ? "LeftHand" : "lefthand");
}

Audit frame_time(const Project& project, bool fails) { return audit_of(project, walk(8, fails ? 0.9 : 1)); }

Audit portability(const Project& project, bool fails) {
  return audit_of(project, to_bvh(walk(8)) + (fails ? "exported by a tool\n" : "\n\n"));
}

Audit round_trip(const Project& project, bool fails) {
  project.write("a.bvh", walk());
  project.write("b.bvh", fails ? replaced_everywhere(to_bvh(walk()), "Zrotation Xrotation", "Xrotation Zrotation")
                               : bvh::write(walk(), {0, 2, 1}, 3));
  return project.audit({"diff", "--contract", "round-trip", "a.bvh", "b.bvh"});
}

/// BVH nesting cannot put a child first, so this motion never touches a file.
Audit parent_order(const Project& /*project*/, bool fails) {
  NoReferences references;
  const Motion chain({{.name = "a"}, {.name = "b", .parent = fails ? 2 : 0}, {.name = "c", .parent = 0}}, 0.1, 1);
  const checks::Policy policy;
  const checks::Outcome outcome = checks::Engine(policy, references).audit("a", motion::MotionViews(chain).views());
  Audit audit;
  for (const checks::Finding& finding : outcome.findings)
    audit.findings.push_back({finding.rule, std::string(name_of(*finding.severity))});
  for (const std::string_view rule : *outcome.passed) audit.passed.emplace(rule);
  return audit;
}

Audit topology(const Project& project, bool fails) {
  project.write("rig.bvh", wave(1));
  auto joints = fixtures::humanoid();
  joints[4].rest.translation.y += 5;
  if (fails) joints[4].name = "Skull";
  return audit_of(project, Motion(joints, 0.1, 1), "rules.skeleton.topology.reference = 'rig.bvh'");
}

Audit finite(const Project& project, bool fails) {
  std::string text = to_bvh(walk(8));
  return audit_of(project, text.replace(text.rfind(' '), std::string::npos, fails ? " nan\n" : " 1e-320\n"));
}

Audit frame_rate(const Project& project, bool fails) {
  return audit_of(project, walk(8, fails ? 29 : 1 / 0.0333), "rules.motion.frame-rate.fps = 30");
}

Audit turned(const Project& project, std::size_t frame, double degrees, const std::string& toml = "") {
  Motion clip = wave();
  fixtures::turn(clip, "Neck", {frame, frame}, degrees);
  return audit_of(project, clip, toml);
}

Audit calibration_frame(const Project& project, bool fails) { return turned(project, 0, fails ? 47 : 43); }

Audit pop(const Project& project, bool fails) {
  return turned(project, 20, fails ? 47 : 43, "rules.motion.pop.max_turn = 45");
}

Audit pose_limits(const Project& project, bool fails) {
  return turned(project, 20, fails ? 21 : 20, "rules.motion.pose-limits.joints.Neck.x = [-20, 20]");
}

Audit jitter(const Project& project, bool fails) {
  Motion clip = wave();
  fixtures::buzz(clip, "Neck", {10, 30}, fails ? 0.85 : 0.65);
  return audit_of(project, clip);
}

Audit frozen(const Project& project, bool fails) {
  Motion clip = wave();
  fixtures::freeze(clip, {10, fails ? 18U : 17U});
  return audit_of(project, clip);
}

Audit bone_length(const Project& project, bool fails) {
  auto joints = fixtures::humanoid();
  joints[4].translates = true;
  Motion clip = walk(20, 30, joints);
  clip.set_translation(4, 10, joints[4].rest.translation + motion::Vec3{0, fails ? 6.0 : 3.5, 0});
  return audit_of(project, clip);
}

Audit foot_slide(const Project& project, bool fails) {
  Motion clip = walk();
  fixtures::shift(clip, clip.all_frames(), {}, {0, 0, fails ? 0.65 : 0.45});
  return audit_of(project, clip);
}

Audit sinks(const Project& project, bool fails) {
  Motion clip = wave();
  fixtures::shift(clip, {20, 30}, {0, fails ? -7.5 : -5.5, 0});
  return audit_of(project, clip);
}

Audit upside_down(const Project& project, bool fails) {
  Motion clip = wave();
  for (std::size_t frame = 0; frame < clip.frame_count(); ++frame)
    clip.set_rotation(0, frame, motion::about_axis(0, fails ? 170 : 20));
  fixtures::shift(clip, clip.all_frames(), {0, 0, 500});
  return audit_of(project, clip);
}

Audit head_turned(const Project& project, bool fails) {
  Motion clip = wave();
  fixtures::turn(clip, "Neck", clip.all_frames(), fails ? 122 : 118);
  return audit_of(project, clip);
}

Audit legs_crossed(const Project& project, bool fails) {
  Motion clip = wave();
  for (std::size_t frame = 0; frame < clip.frame_count(); ++frame)
    clip.set_rotation(fixtures::joint_named(clip, "LeftUpLeg"), frame, motion::about_axis(2, fails ? -12 : -9));
  return audit_of(project, clip);
}

Audit sides_exchanged(const Project& project, bool fails) {
  const std::string text = replaced_everywhere(to_bvh(walk()), "Left", "L_");
  return audit_of(project, fails ? replaced_everywhere(replaced_everywhere(text, "Right", "Left"), "L_", "R_") : text);
}

}  // namespace

RuleCases motion_cases() {
  return {{"bvh.syntax", syntax},
          {"bvh.frame-count", frame_count},
          {"bvh.channel-count", channel_count},
          {"bvh.duplicate-name", duplicate_name},
          {"bvh.frame-time", frame_time},
          {"bvh.portability", portability},
          {"bvh.round-trip", round_trip},
          {"skeleton.parent-order", parent_order},
          {"skeleton.topology", topology},
          {"motion.finite", finite},
          {"motion.frame-rate", frame_rate},
          {"motion.calibration-frame", calibration_frame},
          {"motion.pop", pop},
          {"motion.jitter", jitter},
          {"motion.frozen", frozen},
          {"motion.bone-length", bone_length},
          {"motion.foot-slide", foot_slide},
          {"motion.floor", sinks},
          {"motion.placement", upside_down},
          {"motion.anatomy", head_turned},
          {"motion.penetration", legs_crossed},
          {"skeleton.mirrored", sides_exchanged},
          {"motion.pose-limits", pose_limits}};
}

}  // namespace animaudit::test
