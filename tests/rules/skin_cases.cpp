#include "fixtures/character_files.hpp"
#include "fixtures/figure.hpp"
#include "fixtures/humanoid.hpp"
#include "tests/rules/cases.hpp"

// The gltf, gf5, skin, clip and morph families.
namespace animaudit::test {
namespace {

using skin::Channel;
using skin::Character;

template <void (*Change)(Character&, bool fails), Character (*Make)() = fixtures::mannequin>
Audit changed_figure(const Project& project, bool fails) {
  Character character = Make();
  Change(character, fails);
  project.write("a.glb", fixtures::to_gltf(character).glb());
  return project.audit();
}

Audit with_gltf_text(const Project& project, const char* from, const char* to) {
  const fixtures::Gltf gltf = fixtures::to_gltf(fixtures::mannequin());
  project.write("a.gltf", replaced(gltf.json, from, to));
  project.write("figure.bin", gltf.buffer);
  return project.audit();
}

Audit with_clip_contract(const Project& project, const std::string& rules) {
  project.configure("[[override]]\nclips = ['Walk']\n" + rules);
  project.write("a.glb", fixtures::to_gltf(fixtures::mannequin()).glb());
  return project.audit();
}

/// Its only clip turns the joints from rest, over two seconds.
void turn_only(Character& character, const std::vector<std::string>& joints, std::size_t axis, double degrees) {
  character.animations = {{.name = "Turn", .duration = 2}};
  const motion::Quat q = motion::about_axis(axis, degrees);
  for (const std::string& joint : joints)
    character.animations[0].channels.push_back({fixtures::joint_named(fixtures::wave(1), joint),
                                                Channel::Path::rotation,
                                                Channel::Interpolation::linear,
                                                {0, 2},
                                                {0, 0, 0, 1, static_cast<float>(q.x), static_cast<float>(q.y),
                                                 static_cast<float>(q.z), static_cast<float>(q.w)}});
}

void set_last_vertex(Character& character, std::array<float, 2> joints, std::array<float, 2> weights) {
  std::copy(joints.begin(), joints.end(), character.surfaces[0].joints.end() - 4);
  std::copy(weights.begin(), weights.end(), character.surfaces[0].weights.end() - 4);
}

void add_track(Character& character, Channel::Path path, std::vector<float> values) {
  turn_only(character, {"Head"}, 0, 10);
  character.animations[0].channels.push_back({1, path, Channel::Interpolation::linear, {0, 2}, std::move(values)});
}

// The last vertex is the tip of joint 18, the right toe.
void short_sum(Character& c, bool fails) { set_last_vertex(c, {18, 0}, {fails ? 0.99F : 0.9995F, 0}); }
void negative(Character& c, bool fails) { set_last_vertex(c, {18, 17}, {1, fails ? -0.1F : 0}); }
void out_of_range(Character& c, bool fails) { set_last_vertex(c, {fails ? 19.0F : 18, 0}, {1, 0}); }
void twice(Character& c, bool fails) { set_last_vertex(c, {18, 18}, {fails ? 0.5F : 1, fails ? 0.5F : 0}); }
void stray(Character& c, bool fails) { set_last_vertex(c, {18, fails ? 4.0F : 17}, {0.7F, 0.3F}); }
void flat_bind(Character& c, bool fails) { c.skins[0].inverse_binds[4].axes[0].x = fails ? 0 : 0.99; }
void hard_weights(Character& c, bool fails) {
  fixtures::bind_rigidly(c);
  // Without the faces that span two joints, the parts are separate.
  skin::Surface& surface = c.surfaces[0];
  const std::vector<std::uint32_t> all = std::exchange(surface.triangles, {});
  const auto joint = [&](std::size_t corner) { return surface.joints[std::size_t{4} * all[corner]]; };
  for (std::size_t i = 0; i < all.size(); i += 3)
    if (fails || (joint(i) == joint(i + 1) && joint(i) == joint(i + 2)))
      surface.triangles.insert(surface.triangles.end(), {all[i], all[i + 1], all[i + 2]});
}
void wrung(Character& c, bool fails) { turn_only(c, {"Spine", "Chest", "LeftLeg", "RightLeg"}, 1, fails ? 170 : 60); }
void pinched(Character& c, bool fails) { turn_only(c, {"LeftForeArm"}, 0, fails ? 178 : 150); }
void pulled(Character& c, bool fails) {
  add_track(c, Channel::Path::translation, {0, 0.12F, 0, 0, fails ? 0.6F : 0.2F, 0});
}
void still_track(Character& c, bool fails) {
  add_track(c, Channel::Path::translation, {0, 0.12F, 0, 0, fails ? 0.12F : 0.121F, 0});
}
void scaled(Character& c, bool fails) { add_track(c, Channel::Path::scale, {1, 1, 1, 1, fails ? 1.1F : 1, 1}); }
void late(Character& c, bool fails) {
  turn_only(c, {"Head"}, 0, 10);
  c.animations[0].channels[0].times[0] = fails ? 0.04F : 0;
}
void repeated_time(Character& c, bool fails) {
  std::vector<float>& times = c.animations[0].channels[0].times;
  times[5] = times[4] + (fails ? 0 : 0.001F);
}
void long_rotation(Character& c, bool fails) {
  for (float& value : c.animations[0].channels[0].values) value *= fails ? 1.01F : 1.005F;
}

void flipped_cubic(Character& c, bool fails) {
  turn_only(c, {"Head"}, 0, 10);
  Channel& channel = c.animations[0].channels[0];
  channel.interpolation = Channel::Interpolation::cubic;
  const std::vector<float> keys = std::exchange(channel.values, std::vector<float>(24));
  for (std::size_t i = 0; i < 4; ++i) {
    channel.values[4 + i] = keys[i];
    channel.values[16 + i] = fails ? -keys[4 + i] : keys[4 + i];
  }
}
void whole_turn(Character& c, bool fails) { turn_only(c, {"Head"}, 1, fails ? 360 : 359); }
void shifted(Character& c, bool fails) {
  std::vector<float>& travel = c.animations[0].channels.back().values;
  for (std::size_t i = 0; i < travel.size(); i += 3) travel[i] += fails ? 0.75F : 0.65F;
}
void same_clip_name(Character& c, bool fails) { c.animations[1].name = fails ? "Walk" : "walk"; }
void same_joint_name(Character& c, bool fails) { c.nodes[3].name = fails ? "Head" : "body"; }
void two_channels(Character& c, bool fails) {
  turn_only(c, {"Head", fails ? "Head" : "Neck"}, 0, 10);
  c.animations[0].channels[1].times[1] = 1;
}
void percentages(Character& c, bool fails) { c.animations[1].channels.back().values[2] = fails ? 2.1F : 2; }
void lost_shape(Character& c, bool fails) {
  c.surfaces[0].morphs[1].clear();
  if (!fails) c.animations[1].channels.back().values[3] = 0;
}

Audit crossed_legs(const Project& project, bool fails) {
  Character character = fixtures::mannequin();
  turn_only(character, {"LeftUpLeg"}, 2, fails ? -13 : 13);
  project.write("a.glb", fixtures::to_gltf(character).glb());
  project.configure("profile = 'release'\n[rules]\nskin.penetration.max_share = 2");
  return project.audit();
}

Audit borrowed_walk(const Project& project, bool fails) {
  std::vector<motion::Joint> joints = fixtures::humanoid();
  if (fails) joints[4].name = "Skull";
  project.write("walk.bvh", fixtures::walk(34, 30, joints));
  project.write("a.glb", fixtures::to_gltf(fixtures::mannequin()).glb());
  return project.audit({"check", "a.glb", "--motion", "walk.bvh"});
}

Audit blend_group(const Project& project, bool fails) {
  project.write("walk.bvh", fixtures::walk(34));
  project.write("walk_armed.bvh", fixtures::walk(fails ? 37 : 67, fails ? 30 : 60));
  project.configure("[[override]]\nclips = ['walk*']\nrules.clip.sync.group = 'legs'");
  return project.audit();
}

}  // namespace

RuleCases skin_cases() {
  return {
      {"gltf.syntax",
       [](const Project& p, bool fails) {
         return with_gltf_text(p, R"("skin":0)", fails ? R"("skin":1)" : R"("skin":0,"extras":1)");
       }},
      {"gltf.accessor",
       [](const Project& p, bool fails) {
         return with_gltf_text(p, R"("count":19)", fails ? R"("count":20)" : R"("count":19,"byteOffset":0)");
       }},
      {"gltf.hierarchy",
       [](const Project& p, bool fails) {
         return with_gltf_text(p, R"("name":"Head")", fails ? R"("children":[0])" : R"("children":[19])");
       }},
      {"gltf.key-times", changed_figure<repeated_time>},
      {"gltf.unit-rotation", changed_figure<long_rotation>},
      {"gf5.syntax",
       [](const Project& p, bool fails) {
         p.write("a.asset.json", replaced(fixtures::gf5_blocks(), "[0, 2, 1]", fails ? "[0, 2, 8]" : "[0, 2, 7]"));
         return p.audit();
       }},
      {"skin.weight-sum", changed_figure<short_sum>},
      {"skin.weight-negative", changed_figure<negative>},
      {"skin.joint-range", changed_figure<out_of_range>},
      {"skin.joint-duplicate", changed_figure<twice>},
      {"skin.bind-matrix", changed_figure<flat_bind>},
      {"skin.influences",
       [](const Project& p, bool fails) {
         return with_clip_contract(
             p, std::string("rules.clip.scale = 'off'\n[rules]\nskin.influences.max = ") + (fails ? "1" : "2"));
       }},
      {"skin.stray-weight", changed_figure<stray>},
      {"skin.one-hot", changed_figure<hard_weights>},
      {"skin.unmapped", borrowed_walk},
      {"skin.volume", changed_figure<wrung>},
      {"skin.stretch", changed_figure<pulled>},
      {"skin.collapse", changed_figure<pinched>},
      {"skin.penetration", crossed_legs},
      {"clip.loop",
       [](const Project& p, bool fails) {
         p.write("a.bvh", fixtures::walk(fails ? 28 : 33));
         p.configure("[rules]\nclip.loop.loops = true");
         return p.audit();
       }},
      {"clip.duration",
       [](const Project& p, bool fails) {
         return with_clip_contract(p, fails ? "rules.clip.duration.max = 1.09" : "rules.clip.duration.max = 1.1");
       }},
      {"clip.root-motion",
       [](const Project& p, bool fails) {
         return with_clip_contract(p, fails ? "rules.clip.root-motion.z = 'in-place'"
                                            : "rules.clip.root-motion = { x = 'in-place', z = 'travelling', yaw = "
                                              "'in-place', min_speed = 0.87, max_speed = 0.88 }");
       }},
      {"clip.joints",
       [](const Project& p, bool fails) {
         return with_clip_contract(p, fails ? "rules.clip.joints.moving = ['Head']"
                                            : "rules.clip.joints = { required = ['Head'], moving = ['*Leg'] }");
       }},
      {"clip.sync", blend_group},
      {"clip.constant-track", changed_figure<still_track>},
      {"clip.scale", changed_figure<scaled>},
      {"clip.late-start", changed_figure<late>},
      {"clip.spline", changed_figure<flipped_cubic>},
      {"clip.empty", changed_figure<whole_turn>},
      {"clip.offset", changed_figure<shifted>},
      {"clip.duplicate-name", changed_figure<same_clip_name>},
      {"clip.duplicate-channel", changed_figure<two_channels>},
      {"skeleton.duplicate-name", changed_figure<same_joint_name>},
      {"morph.range", changed_figure<percentages, fixtures::knight>},
      {"morph.empty", changed_figure<lost_shape, fixtures::knight>},
  };
}

}  // namespace animaudit::test
