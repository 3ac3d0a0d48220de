#include "oracles/gesture/wiring.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "oracles/io/text.hpp"
#include "oracles/rive/writer.hpp"

namespace animaudit::gesture {
namespace {

using rive::Key;
using rive::Object;
using rive::Type;

constexpr double longest_animation = 1e6;
constexpr int blend_milliseconds = 150;
enum StateId : std::uint8_t { any_state, exit_state, entry_state, first_state };
enum Comparison : std::uint8_t { is_true = 0, is_equal = 0, is_false = 1 };

/// How wide and how tall the mouth is.
Point mouth_shape(const std::string& viseme, std::size_t position) {
  const std::map<std::string, Point> known{{"rest", {1, 1}},   {"a", {1.05, 1.7}},  {"e", {1.3, 1.15}},
                                           {"o", {0.7, 1.55}}, {"m", {0.95, 0.45}}, {"f", {1.12, 0.7}}};
  const auto found = known.find(text::to_lower(viseme));
  const auto angle = static_cast<double>(position);
  return found != known.end() ? found->second : Point{1 + 0.3 * std::sin(2 * angle), 1 + 0.5 * std::sin(angle)};
}

std::vector<Object> view_model_objects(const Defaults& defaults, std::size_t id) {
  const std::map<std::string, std::pair<Type, Type>> kinds{
      {"number", {Type::ViewModelPropertyNumber, Type::ViewModelInstanceNumber}},
      {"boolean", {Type::ViewModelPropertyBoolean, Type::ViewModelInstanceBoolean}},
      {"string", {Type::ViewModelPropertyString, Type::ViewModelInstanceString}},
      {"color", {Type::ViewModelPropertyColor, Type::ViewModelInstanceColor}},
      {"trigger", {Type::ViewModelPropertyTrigger, Type::ViewModelInstanceTrigger}},
      {"list", {Type::ViewModelPropertyList, Type::ViewModelInstanceList}}};
  std::vector<Object> model{{Type::ViewModel, {{Key::ViewModelComponent_name, defaults.view_model}}}};
  std::vector<Object> instance{
      {Type::ViewModelInstance, {{Key::Component_name, "Default"}, {Key::ViewModelInstance_viewModelId, id}}}};
  const auto add = [&](const std::string& name, const std::string& type) {
    if (!kinds.contains(type))
      throw WiringError(
          fmt::format("the property {} is a {}, which takes more than a type to make", text::quoted(name), type));
    instance.push_back({kinds.at(type).second, {{Key::ViewModelInstanceValue_viewModelPropertyId, model.size() - 1}}});
    model.push_back({kinds.at(type).first, {{Key::ViewModelComponent_name, name}}});
  };
  for (const std::string& gesture : defaults.gestures)
    if (!defaults.properties.contains(gesture)) add(gesture, "boolean");
  for (const auto& [name, type] : defaults.properties) add(name, type);
  model.insert(model.end(), instance.begin(), instance.end());
  return model;
}

/// Makes the objects that go at the end of the artboard.
class Wirer {
 public:
  Wirer(const Rig& rig, const Defaults& defaults, const ByChannel<Spec>& specs)
      : rig_(rig), defaults_(defaults), specs_(specs) {
    objects.emplace_back(Type::CubicEaseInterpolator);
    for (const auto& [gesture, tracks] : specs)
      for (const auto& [channel, spec] : tracks) body_channels_.insert(channel);
    body_states_ = defaults.gestures;
    std::erase(body_states_, idle_gesture);
    body_states_.insert(body_states_.begin(), idle_gesture);
    for (const std::string& gesture : body_states_) add_gesture(gesture);
    add_blink();
    for (std::size_t i = 0; i < defaults.visemes.size(); ++i) add_viseme(i);
    add_machine();
  }

  std::vector<Object> objects;
  std::map<std::string, std::size_t> animation_ids;

 private:
  void begin_animation(const std::string& name, double length, bool loops) {
    if (length > longest_animation) throw WiringError(fmt::format("{} would last {} frames", name, length));
    if (!animation_ids.emplace(name, rig_.artboard.animations.size() + animation_ids.size()).second)
      throw WiringError(fmt::format("two animations would be named {}", text::quoted(name)));
    objects.push_back({Type::LinearAnimation,
                       {{Key::Animation_name, name},
                        {Key::LinearAnimation_fps, defaults_.playback_fps},
                        {Key::LinearAnimation_duration, length},
                        {Key::LinearAnimation_loopValue, loops}}});
  }

  /// `owner` is the channel or the layer that keys the property; two must never share one.
  void add_track(const std::string& owner, std::uint32_t node, Key key, const std::vector<Point>& keys) {
    if (const std::string& first = owners_.emplace(std::pair(node, key), owner).first->second; first != owner)
      throw WiringError(fmt::format("{} and {} would both key {}; give their roles a node each", first, owner,
                                    rig_.describe(node, key)));
    objects.push_back({Type::KeyedObject, {{Key::KeyedObject_objectId, node}}});
    objects.push_back({Type::KeyedProperty, {{Key::KeyedProperty_propertyKey, static_cast<std::uint32_t>(key)}}});
    for (const auto& [frame, value] : keys)
      objects.push_back({Type::KeyFrameDouble,
                         {{Key::KeyFrame_frame, frame},
                          {Key::InterpolatingKeyFrame_interpolationType, 2},
                          {Key::InterpolatingKeyFrame_interpolatorId, rig_.artboard.slots.size()},
                          {Key::KeyFrameDouble_value, value}}});
  }

  double rest(std::uint32_t node, Key key) const { return rig_.artboard.components[node]->number(key); }

  void add_gesture(const std::string& gesture) {
    const std::map<std::string, Spec> tracks =
        specs_.contains(gesture) ? specs_.at(gesture) : std::map<std::string, Spec>{};
    double length = 1;
    std::set<Pattern> patterns;
    for (const auto& [channel, spec] : tracks) {
      length = std::max(length, std::round(spec.dur));
      patterns.insert(spec.pattern);
    }
    // A held pose would jump back to rest at each loop.
    begin_animation(
        gesture, length,
        !patterns.contains(Pattern::hold) && (patterns.contains(Pattern::oscillate) || gesture == idle_gesture));
    // The runtime leaves a property where the last animation put it, so each gesture keys them all.
    for (const std::string& channel : body_channels_) {
      const auto property = rig_.property_of(channel);
      if (!property)
        throw WiringError(fmt::format(
            "{} cannot be keyed, since the role's node is a child bone; map it to a group or a root bone", channel));
      std::vector<Point> keys = tracks.contains(channel)
                                    ? keys_of(tracks.at(channel), limit_of(defaults_.limits, channel), length)
                                    : std::vector<Point>{{0, 0}};
      for (Point& key : keys) key[1] = rest(property->first, property->second) + key[1] / units_per_stored(channel);
      add_track(channel, property->first, property->second, keys);
    }
  }

  void add_blink() {
    const double fps = std::max(defaults_.playback_fps, 10.0);
    begin_animation(blink_animation, 3 * fps, true);
    const auto eyes = rig_.node_of("eyes");
    if (!eyes) return;
    const double open = rest(*eyes, Key::TransformComponent_scaleY);
    add_track(
        "the blink", *eyes, Key::TransformComponent_scaleY,
        {{0, open}, {std::round(2.7 * fps), open}, {std::round(2.8 * fps), open / 10}, {std::round(2.9 * fps), open}});
  }

  void add_viseme(std::size_t position) {
    begin_animation(viseme_animation(defaults_.visemes[position]), 1, false);
    const auto mouth = rig_.node_of("mouth");
    if (!mouth) return;
    const Point shape = mouth_shape(defaults_.visemes[position], position);
    for (const auto& [key, factor] :
         {std::pair(Key::TransformComponent_scaleX, shape[0]), std::pair(Key::TransformComponent_scaleY, shape[1])})
      add_track("the visemes", *mouth, key, {{0, rest(*mouth, key) * factor}});
  }

  void add_transition(std::size_t state, int milliseconds) {
    objects.push_back(
        {Type::StateTransition,
         {{Key::StateTransition_stateToId, first_state + state}, {Key::StateTransition_duration, milliseconds}}});
  }

  void add_gesture_transition(std::size_t state, const std::string& gesture, Comparison comparison) {
    add_transition(state, blend_milliseconds);
    const auto input =
        std::find(defaults_.gestures.begin(), defaults_.gestures.end(), gesture) - defaults_.gestures.begin();
    objects.push_back({Type::TransitionBoolCondition,
                       {{Key::TransitionInputCondition_inputId, input},
                        {Key::TransitionValueCondition_opValue, static_cast<int>(comparison)}}});
  }

  void add_state(const std::string& animation) {
    objects.push_back({Type::AnimationState, {{Key::AnimationState_animationId, animation_ids.at(animation)}}});
  }

  void begin_layer(std::string_view name) {
    objects.insert(objects.end(),
                   {{Type::StateMachineLayer, {{Key::StateMachineComponent_name, name}}}, {Type::AnyState}});
  }

  void add_entry(bool has_states = true) {
    objects.insert(objects.end(), {{Type::ExitState}, {Type::EntryState}});
    if (has_states) add_transition(0, 0);
  }

  void add_machine() {
    objects.push_back({Type::StateMachine, {{Key::Animation_name, defaults_.machine}}});
    for (const std::string& gesture : defaults_.gestures)
      objects.push_back({Type::StateMachineBool, {{Key::StateMachineComponent_name, gesture}}});
    objects.push_back({Type::StateMachineNumber, {{Key::StateMachineComponent_name, defaults_.viseme_input}}});

    begin_layer("body");
    add_entry();
    add_state(idle_gesture);
    for (std::size_t state = 1; state < body_states_.size(); ++state)
      add_gesture_transition(state, body_states_[state], is_true);
    for (std::size_t state = 1; state < body_states_.size(); ++state) {
      add_state(body_states_[state]);
      add_gesture_transition(0, body_states_[state], is_false);
    }

    begin_layer("blink");
    add_entry();
    add_state(blink_animation);

    begin_layer("mouth");
    for (std::size_t i = 0; i < defaults_.visemes.size(); ++i) {
      add_transition(i, 0);
      objects.push_back({Type::TransitionNumberCondition,
                         {{Key::TransitionInputCondition_inputId, defaults_.gestures.size()},
                          {Key::TransitionValueCondition_opValue, static_cast<int>(is_equal)},
                          {Key::TransitionNumberCondition_value, i}}});
    }
    add_entry(!defaults_.visemes.empty());
    for (const std::string& viseme : defaults_.visemes) add_state(viseme_animation(viseme));
  }

  const Rig& rig_;
  const Defaults& defaults_;
  const ByChannel<Spec>& specs_;
  std::set<std::string> body_channels_;
  std::vector<std::string> body_states_;
  std::map<std::pair<std::uint32_t, Key>, std::string> owners_;
};

std::vector<std::string> turning_roles(const Rig& rig, const Manifest& manifest, const ByChannel<Spec>& specs) {
  for (const auto& [role, name] : manifest.groups)
    if (!rig.node_of(role))
      throw WiringError(fmt::format("the role {} is mapped to {}, which the artboard lacks{}", role, text::quoted(name),
                                    text::suggestion(name, rig.node_names())));
  std::set<std::string> roles;
  for (const auto& [gesture, tracks] : specs)
    for (const auto& [channel, spec] : tracks)
      if (!is_length(channel)) roles.insert(role_of(channel));
  return {roles.begin(), roles.end()};
}

}  // namespace

std::vector<Point> keys_of(const Spec& spec, Range limit, double length) {
  const double dur = std::max(4.0, std::round(spec.dur));
  const double out = limit.clamp(spec.direction * spec.mag);
  if (spec.pattern == Pattern::hold) return {{0, 0}, {std::round(0.35 * dur), out}};
  if (spec.pattern == Pattern::pulse) return {{0, 0}, {std::round(dur / 2), out}, {dur, 0}};
  // Whole cycles only, so that the track ends at rest. They join without a stop there.
  std::vector<Point> keys{{0, 0}};
  const int cycles = std::max(1, static_cast<int>(length / dur));
  for (int cycle = 0; cycle < cycles; ++cycle)
    keys.insert(keys.end(), {{cycle * dur + std::round(dur / 4), out},
                             {cycle * dur + dur - std::round(dur / 4), limit.clamp(-spec.direction * spec.mag)}});
  keys.push_back({cycles * dur, 0});
  return keys;
}

rive::File wire(const rive::Document& art, const Manifest& manifest, const Defaults& defaults,
                const ByChannel<Spec>& specs) {
  if (defaults.layers != 3)
    throw WiringError(
        fmt::format("the defaults ask for {} layers, and the reference pipeline makes three", defaults.layers));
  const rive::Document pivoted(write(
      with_pivots(art, manifest, turning_roles(Rig(artboard_of(art, manifest), manifest.groups), manifest, specs))));
  const rive::Artboard& artboard = artboard_of(pivoted, manifest);
  const Rig rig(artboard, manifest.groups);
  const Wirer wirer(rig, defaults, specs);

  rive::File file = pivoted.file;
  const auto position = [&](const rive::Part& part) { return part.object - pivoted.file.objects.data(); };
  const auto copy_of = [&](const rive::Part& part) -> Object& {
    return file.objects[static_cast<std::size_t>(position(part))];
  };
  // What the art has under one of our names stays, under another.
  const auto set_aside = [&](const rive::Part& part) {
    copy_of(part).set({*name_key(part.object->type), fmt::format("{} (art)", part.name())});
  };
  for (const rive::Animation& animation : artboard.animations)
    if (wirer.animation_ids.contains(std::string(animation.name()))) set_aside(animation);
  for (const rive::Machine& machine : artboard.machines)
    if (machine.name() == defaults.machine) set_aside(machine);
  const std::vector<rive::ViewModel>& models = pivoted.scene.view_models;
  for (const rive::ViewModel& model : models)
    if (model.name() == defaults.view_model) set_aside(model);

  copy_of(artboard).set({Key::Artboard_defaultStateMachineId, artboard.machines.size()});
  if (artboard.object->whole(Key::Artboard_viewModelId) >= models.size() || artboard.binds.empty())
    copy_of(artboard).set({Key::Artboard_viewModelId, models.size()});
  file.objects.insert(file.objects.begin() + static_cast<std::ptrdiff_t>(end_of(pivoted, artboard)),
                      wirer.objects.begin(), wirer.objects.end());
  const std::ptrdiff_t first_artboard = position(pivoted.scene.artboards.front());
  if (!models.empty() && position(models.back()) > first_artboard)
    throw WiringError("the art has a view model after an artboard, so another cannot be added");
  const std::vector<Object> model = view_model_objects(defaults, models.size());
  file.objects.insert(file.objects.begin() + first_artboard, model.begin(), model.end());
  file.list_keys();
  return file;
}

}  // namespace animaudit::gesture
