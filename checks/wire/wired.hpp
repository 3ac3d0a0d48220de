#pragma once

// What the rules on wired Rive files have in common.

#include "checks/gesture/bundle_findings.hpp"

namespace animaudit::checks {

/// Runs `Check` on a bundle that has been wired, if the export has its artboard.
template <void (*Check)(const gesture::Bundle&, const gesture::Rig&, Context&)>
void when_wired(const gesture::Bundle& bundle, Context& context) {
  if (!bundle.wired) return context.skip("the bundle has not been wired yet");
  if (!bundle.rig) return context.skip("the export lacks the manifest's artboard");
  Check(bundle, *bundle.rig, context);
}

inline void report_in_export(const gesture::Bundle& bundle, Context& context, std::string subject, std::string message,
                             std::optional<Severity> severity = std::nullopt) {
  context.report({.message = std::move(message),
                  .subject = std::move(subject),
                  .severity = severity,
                  .path = bundle.paths.at("wired")});
}

/// The animations that a layer's states play.
inline std::vector<const rive::Animation*> animations_of(const rive::Artboard& artboard, const rive::Layer& layer) {
  std::vector<const rive::Animation*> all;
  for (const rive::State& state : layer.states) {
    if (state.object->is(rive::Type::AnimationState))
      all.push_back(rive::at(artboard.animations, state.object->whole(rive::Key::AnimationState_animationId)));
    for (const rive::Object* blend : state.blends)
      all.push_back(rive::at(artboard.animations, blend->whole(rive::Key::BlendAnimation_animationId)));
  }
  std::erase(all, nullptr);
  return all;
}

/// Whether it is one that the export has kept from the art, and so plays nothing of the pipeline's.
inline bool is_layer_of_art(const gesture::Bundle& bundle, const gesture::Rig& rig, const rive::Layer& layer) {
  const rive::Artboard* art = find_named(bundle.starter->scene.artboards, bundle.inputs.manifest.artboard);
  if (art == nullptr) return false;
  const std::vector<const rive::Animation*> played = animations_of(rig.artboard, layer);
  const auto is_ours = [&](const rive::Animation* each) {
    return each->name() == gesture::blink_animation || each->name().starts_with(gesture::viseme_animation("")) ||
           std::ranges::count(bundle.inputs.defaults.gestures, each->name()) > 0;
  };
  const rive::Machine* own = art->default_machine();
  const bool is_known =
      own != nullptr ? find_named(own->layers, layer.name()) != nullptr : !art->animations.empty() && !played.empty();
  return is_known && std::ranges::none_of(played, is_ours);
}

}  // namespace animaudit::checks
