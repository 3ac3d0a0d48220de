#include <cmath>

#include "tests/rules/cases.hpp"
#include "tests/support/rive_project.hpp"

// The rive and android families.
namespace animaudit::test {
namespace {

Audit audit_riv(const Project& project, const std::string& bytes) {
  project.write("pet.riv", bytes);
  return project.audit();
}

Audit audit_setting(const Project& project, Type type, const rive::Property& property, std::size_t n = 0) {
  return audit_riv(project, pet_with([&](rive::File& file) { nth(file, type, n).set(property); }));
}

Audit rive_load(const Project& project, bool fails) {
  return audit_riv(project, to_riv(pet()) + (fails ? "\n" : std::string("\n\0", 2)));
}

Audit rive_version(const Project& project, bool fails) {
  return audit_riv(project, pet_with([&](rive::File& file) { (fails ? file.major : file.minor) = 8; }));
}

Audit rive_reference(const Project& project, bool fails) {
  return audit_setting(project, Type::TransitionBoolCondition, {Key::TransitionInputCondition_inputId, fails ? 1 : 0});
}

Audit rive_keyframes(const Project& project, bool fails) {
  return audit_setting(project, Type::KeyFrameDouble, {Key::KeyFrame_frame, fails ? 61 : 59});
}

Audit rive_name(const Project& project, bool fails) {
  return audit_riv(project, pet_renaming("blink", fails ? "blink " : "blink twice"));
}

Audit rive_duplicate_name(const Project& project, bool fails) {
  project.write("index.html", "<script>useStateMachineInput(rive, 'Brain', 'go')</script>");
  return audit_riv(project, pet_with([&](rive::File& file) {
                     for (const char* name : {"happy", "blink"}) fixtures::rename(file, name, fails ? "go" : "");
                   }));
}

Audit rive_state_cycle(const Project& project, bool fails) {
  return audit_riv(project, pet_with([&](rive::File& file) {
                     file.objects.insert(
                         file.objects.end(),
                         {{Type::StateTransition, {{Key::StateTransition_stateToId, 4}}},
                          {Type::AnimationState, {{Key::AnimationState_animationId, 0}}},
                          {Type::StateTransition,
                           {{Key::StateTransition_stateToId, 3}, {Key::StateTransition_duration, fails ? 0 : 1}}}});
                   }));
}

Audit rive_unreachable_state(const Project& project, bool fails) {
  return audit_setting(project, Type::StateTransition, {Key::StateTransition_flags, 1}, fails ? 0 : 1);
}

Audit rive_unused_input(const Project& project, bool fails) {
  return audit_riv(project, pet_with([&](rive::File& file) {
                     file.objects.pop_back();
                     if (!fails)
                       file.objects.insert(
                           file.objects.end(),
                           {{Type::StateMachineListenerSingle, {{Key::StateMachineListener_targetId, 1}}},
                            {Type::ListenerTriggerChange, {{Key::ListenerInputChange_inputId, 2}}}});
                   }));
}

Audit rive_asset(const Project& project, bool fails) {
  project.write(fails ? "hat-8.png" : "hat-7.png", "picture");
  return audit_riv(project, pet_with([](rive::File& file) { add_asset(file, Type::ImageAsset, "hat.png"); }));
}

Audit rive_glyphs(const Project& project, bool fails) {
  project.configure(fails ? "rules.rive.glyphs.text = ['Ωmega 猫']" : "rules.rive.glyphs.text = ['Ωmega ü']");
  return audit_riv(project, pet_saying("hello\n"));
}

Audit rive_budget(const Project& project, bool fails) {
  project.configure(fails ? "rules.rive.budget.max_keyframes = 1" : "rules.rive.budget.max_keyframes = 2");
  return audit_riv(project, to_riv(pet()));
}

Audit rive_runtime(const Project& project, bool fails) {
  project.write("build.gradle", fails ? "implementation 'app.rive:rive-android:10.0.5'"
                                      : "implementation 'app.rive:rive-android:10.1.0'");
  return audit_riv(project, to_riv(pet()));
}

Audit rive_contract(const Project& project, bool fails) {
  project.configure("rules.rive.contract.artboards.Main.state_machines.Brain.inputs.happy = 'boolean'");
  return audit_riv(project, pet_renaming(fails ? "happy" : "blink", "happy "));
}

Audit rive_breaking(const Project& project, bool fails) {
  project.write("pet.riv", to_riv(pet()));
  project.bless();
  return audit_riv(project, pet_renaming(fails ? "happy" : "body", "glad"));
}

Audit android_reference(const Project& project, bool fails) {
  project.write(raw_pet, to_riv(pet()));
  project.write("app/src/main/java/A.kt", fails ? R"(fun f() = view.fireState("Brain", "happy"))"
                                                : R"(fun f() = view.fireState("Brain", "blink"))");
  return project.audit();
}

Audit android_resource_name(const Project& project, bool fails) {
  project.write(fails ? "app/src/main/res/raw/new.riv" : "app/src/main/res/raw/new_2.riv", to_riv(pet()));
  return project.audit();
}

Audit android_packaged(const Project& project, bool fails) {
  project.write(raw_pet, to_riv(pet()));
  write_package(project, "app.aab", {{"base/res/raw/pet.riv", fails ? pet_renaming("body", "torso") : to_riv(pet())}});
  return project.audit();
}

Audit audit_flutter(const Project& project, const std::string& entry, const std::string& artboard) {
  project.write("assets/rive/pet.riv", to_riv(pet()));
  project.write("pubspec.yaml", "flutter: {assets: [" + entry + "]}");
  project.write("lib/main.dart", "final a = RiveAnimation.asset('assets/rive/pet.riv', artboard: '" + artboard + "');");
  return project.audit();
}

Audit app_reference(const Project& project, bool fails) {
  return audit_flutter(project, "assets/rive/", fails ? "main" : "Main");
}

Audit app_lost_name(const Project& project, bool fails) {
  project.write("old/pet.riv", to_riv(pet()));
  project.write("new/pet.riv", pet_renaming("blink", "wink"));
  project.write("new/cues.lua", fails ? "cue('blink')" : "cue('blinker')");
  return project.audit({"diff", "old", "new"});
}

Audit app_dead_binding(const Project& project, bool fails) {
  project.write("pet.riv", pet_with([&](rive::File& file) {
                  nth(file, Type::DataBindContext)
                      .set({Key::DataBindContext_sourcePathIds, rive::pack_ids({fails ? 127U : 0U, 0})});
                }));
  project.write("index.html", "<script>new rive.Rive({src: 'pet.riv'}).viewModelInstance.number('size')</script>");
  return project.audit();
}

Audit app_bundled(const Project& project, bool fails) {
  return audit_flutter(project, fails ? "assets/" : "assets/rive/pet.riv", "Main");
}

}  // namespace

RuleCases rive_cases() {
  return {{"rive.load", rive_load},
          {"rive.version", rive_version},
          {"rive.reference", rive_reference},
          {"rive.keyframes", rive_keyframes},
          {"rive.duplicate-name", rive_duplicate_name},
          {"rive.state-cycle", rive_state_cycle},
          {"rive.unreachable-state", rive_unreachable_state},
          {"rive.unused-input", rive_unused_input},
          {"rive.asset", rive_asset},
          {"rive.glyphs", rive_glyphs},
          {"rive.budget", rive_budget},
          {"rive.runtime", rive_runtime},
          {"rive.contract", rive_contract},
          {"rive.breaking", rive_breaking},
          {"android.reference", android_reference},
          {"android.resource-name", android_resource_name},
          {"android.packaged", android_packaged},
          {"rive.name", rive_name},
          {"app.reference", app_reference},
          {"app.lost-name", app_lost_name},
          {"app.dead-binding", app_dead_binding},
          {"app.bundled", app_bundled}};
}

}  // namespace animaudit::test
