#include "tests/rules/cases.hpp"
#include "tests/support/gesture_scene.hpp"

// The gesture and wire families.
namespace animaudit::test {
namespace {

constexpr const char* schema_file = "out/chick/gesture_schema_v3.json";
constexpr const char* specs_file = "out/chick/auto_gesture_specs.json";
constexpr const char* jump = "/gestures/celebrating/root.y/magnitude";

Audit with_field(const Project& project, const char* file, const char* pointer, const Json& value) {
  write_bundle(project);
  set_field(project, file, pointer, value);
  return project.audit();
}

Audit with_scaled(const Project& project, const char* file, const char* pointer, double factor) {
  write_bundle(project);
  set_field(project, file, pointer, factor * field(project, file, pointer));
  return project.audit();
}

template <class Change>
Audit with_export(const Project& project, Change change) {
  write_bundle(project);
  change_riv(project, wired_chick, change);
  return project.audit();
}

Audit with_property(const Project& project, Type type, std::size_t n, const rive::Property& property) {
  return with_export(project, [&](rive::File& file) { nth(file, type, n).set(property); });
}

Audit twins(const Project& project, bool fails) {
  write_inputs(project);
  project.write("video/look_at_letter.json", project.read("video/ask_child.json"));
  if (!fails)
    set_field(project, "config/gesture_disambiguation.json", "/pairs/0/at_least/ask_child/head.rotation", 17.6);
  derive_bundles(project);
  return project.audit();
}

Audit overshoot(const Project& project, bool fails) {
  write_inputs(project);
  set_field(project, defaults_file, "/pose_limits/head.rotation", {-12, 12});
  derive_bundles(project);
  change_riv(project, wired_chick,
             [&](rive::File& file) { fixtures::ease_past_keys(file, "thinking", "Head", fails ? 1.2 : 0.9); });
  return project.audit();
}

Audit untouched(const Project& project, bool fails) {
  write_bundle(project);
  project.write("characters/chick/chick.riv", project.read(fails ? wired_chick : "out/chick/starter_copy.riv"));
  return project.audit();
}

Audit independence(const Project& project, bool fails) {
  return with_export(project, [&](rive::File& file) {
    const rive::Object* group =
        fixtures::keyframes_of(file, "idle", "Head", Key::TransformComponent_rotation).front() - 2;
    rive::Object* blink = fixtures::keyframes_of(file, "blink", "Eyes", Key::TransformComponent_scaleY).front();
    blink[-2] = *group;
    if (fails) blink[-1] = group[1];
  });
}

Audit played_magnitude(const Project& project, bool fails) {
  return with_export(project, [&](rive::File& file) {
    for (rive::Object* keyframe : fixtures::keyframes_of(file, "celebrating", "Root", Key::Node_y))
      keyframe->set({Key::KeyFrameDouble_value,
                     700 + (keyframe->number(Key::KeyFrameDouble_value) - 700) * (fails ? 0.97 : 0.99)});
  });
}

Audit played_backwards(const Project& project, bool fails) {
  return with_export(project, [&](rive::File& file) {
    for (rive::Object& object : file.objects)
      if (object.is(Type::LinearAnimation) && object.name() == (fails ? "ask_child" : "look_at_letter"))
        object.set({Key::LinearAnimation_speed, -1});
  });
}

Audit idle_jump(const Project& project, bool fails) {
  return with_export(project, [&](rive::File& file) {
    rive::Object* last = fixtures::keyframes_of(file, "idle", "Root", Key::Node_y).back();
    last->set({Key::KeyFrameDouble_value, last->number(Key::KeyFrameDouble_value) + (fails ? 1.1 : 0.9)});
  });
}

Audit unused_source(const Project& project, bool fails) {
  write_bundle(project);
  project.write(fails ? "video/helping.mp4" : "video/.gitkeep", "x");
  return project.audit();
}

Audit moved_pivot(const Project& project, bool fails) {
  return with_field(project, chick_manifest, "/parts_metadata/head/pivot/0", fails ? 401.5 : 400.5);
}

}  // namespace

RuleCases gesture_cases() {
  using P = const Project&;
  return {
      {"gesture.syntax",
       [](P p, bool fails) {
         return with_field(p, schema_file, fails ? jump : "/gestures/celebrating/root.y/source", nullptr);
       }},
      {"gesture.coverage",
       [](P p, bool fails) { return with_field(p, schema_file, fails ? "/gestures/thinking" : "/version", nullptr); }},
      {"gesture.scaler",
       [](P p, bool fails) { return with_scaled(p, chick_manifest, "/body_width", fails ? 1.02 : 1.005); }},
      {"gesture.caps",
       [](P p, bool fails) {
         return with_field(p, schema_file, "/gestures/waiting/root.x/magnitude", fails ? 128 : 125);
       }},
      {"gesture.video-floor", [](P p, bool fails) { return with_scaled(p, schema_file, jump, fails ? 0.97 : 0.99); }},
      {"gesture.mocap-override",
       [](P p, bool fails) { return with_scaled(p, schema_file, jump, fails ? 1.03 : 1.01); }},
      {"gesture.mocap-ceiling",
       [](P p, bool fails) {
         return with_scaled(p, schema_file, "/gestures/idle/root.y/magnitude", fails ? 1.03 : 1.01);
       }},
      {"gesture.disambiguation", twins},
      {"gesture.curves",
       [](P p, bool fails) {
         return with_scaled(p, "out/chick/motion_curves.json", "/gestures/idle/root.y/cycle_period",
                            fails ? 0.88 : 0.92);
       }},
      {"gesture.fps-scaling",
       [](P p, bool fails) { return with_field(p, specs_file, "/gestures/ask_child/0/dur", fails ? 92 : 91); }},
      {"gesture.spec",
       [](P p, bool fails) { return with_scaled(p, specs_file, "/gestures/idle/0/mag", fails ? 1.03 : 1.01); }},
      {"gesture.pose-limits",
       [](P p, bool fails) {
         return with_field(p, defaults_file, "/pose_limits/head.rotation", fails ? Json{-13, 25} : Json{-25, 13});
       }},
      {"wire.original-untouched", untouched},
      {"wire.art-preserved",
       [](P p, bool fails) { return with_property(p, Type::Shape, 0, {Key::Node_x, fails ? 1.5 : 0.5}); }},
      {"wire.groups",
       [](P p, bool fails) {
         return with_export(p,
                            [&](rive::File& file) { fixtures::rename(file, fails ? "ArmL" : "ArmL (art)", "Wing"); });
       }},
      {"wire.view-model",
       [](P p, bool fails) {
         return with_field(p, defaults_file, "/view_model/properties/viseme", fails ? Json("string") : Json());
       }},
      {"wire.inputs",
       [](P p, bool fails) {
         return with_property(p, fails ? Type::StateMachineBool : Type::StateMachineLayer, 1,
                              {Key::StateMachineComponent_name, "x"});
       }},
      {"wire.animations",
       [](P p, bool fails) {
         return with_field(p, defaults_file, "/visemes", fails ? Json{"rest", "u"} : Json{"rest", "a"});
       }},
      {"wire.layers",
       [](P p, bool fails) { return with_field(p, defaults_file, "/state_machine/layers", fails ? 4 : 3); }},
      {"wire.layer-independence", independence},
      {"wire.reachable",
       [](P p, bool fails) {
         return with_property(p, Type::StateTransition, 1, {Key::StateTransition_flags, fails ? 1 : 4});
       }},
      {"wire.pose-limits", overshoot},
      {"wire.magnitude", played_magnitude},
      {"wire.duration",
       [](P p, bool fails) {
         return with_property(p, Type::AnimationState, 0, {Key::AdvanceableState_speed, fails ? 1.02 : 1.003});
       }},
      {"gesture.unused-source", unused_source},
      {"wire.fidelity", played_backwards},
      {"wire.idle-loop", idle_jump},
      {"wire.pivot", moved_pivot}};
}

}  // namespace animaudit::test
