#include "oracles/formats/rive/stepper.hpp"

#include <algorithm>
#include <cmath>

namespace animaudit::rive {
namespace {

constexpr int most_changes_a_frame = 100;

enum Operator : std::uint8_t { equal, unequal, at_most, at_least, less, greater };

float seconds_of(const Animation& animation) {
  const auto fps = static_cast<float>(animation.fps());
  return std::abs(static_cast<float>(animation.last_frame()) / fps - static_cast<float>(animation.first_frame()) / fps);
}

/// A transition's time, which is in milliseconds or a percentage of an animation.
float time_of(const Transition& transition, Key key, Transition::Flag is_percentage, const Animation* animation) {
  const auto amount = static_cast<float>(transition.object->number(key));
  if (!transition.has(is_percentage)) return amount / 1000;
  return animation != nullptr ? amount / 100 * seconds_of(*animation) : 0;
}

std::uint32_t input_of(const Object& condition) { return condition.whole(Key::TransitionInputCondition_inputId); }

}  // namespace

Inputs default_inputs(const Machine& machine) {
  Inputs inputs;
  for (const Object* input : machine.inputs)
    inputs.push_back(static_cast<float>(is_a(input, Type::StateMachineBool) ? input->number(Key::StateMachineBool_value)
                                        : is_a(input, Type::StateMachineNumber)
                                            ? input->number(Key::StateMachineNumber_value)
                                            : 0));
  return inputs;
}

std::optional<bool> holds(const Object& condition, const Inputs& inputs) {
  if (!condition.is(Type::TransitionInputCondition) || input_of(condition) >= inputs.size()) return std::nullopt;
  const float value = inputs[input_of(condition)];
  if (condition.is(Type::TransitionTriggerCondition)) return value != 0;
  const std::uint32_t comparison = condition.whole(Key::TransitionValueCondition_opValue);
  if (condition.is(Type::TransitionBoolCondition)) return comparison == (value != 0 ? equal : unequal);
  const auto bound = static_cast<float>(condition.number(Key::TransitionNumberCondition_value));
  switch (comparison) {
    case equal: return value == bound;
    case unequal: return value != bound;
    case at_most: return value <= bound;
    case at_least: return value >= bound;
    case less: return value < bound;
    case greater: return value > bound;
    default: return false;
  }
}

void satisfy(const Object& condition, Inputs& inputs) {
  if (holds(condition, inputs).value_or(true)) return;
  float& value = inputs[input_of(condition)];
  if (!condition.is(Type::TransitionNumberCondition)) {
    value = value != 0 ? 0 : 1;
    return;
  }
  const std::uint32_t comparison = condition.whole(Key::TransitionValueCondition_opValue);
  value = static_cast<float>(condition.number(Key::TransitionNumberCondition_value) +
                             (comparison == less                               ? -1
                              : comparison == greater || comparison == unequal ? 1
                                                                               : 0));
}

Stepper::Stepper(const Artboard& artboard, const Machine& machine)
    : artboard_(artboard), machine_(machine), inputs_(default_inputs(machine)) {
  for (const Layer& layer : machine.layers) layers_.push_back({.state = layer.find(Type::EntryState).value_or(no_id)});
}

bool Stepper::set(std::string_view input, double value) {
  for (std::size_t i = 0; i < inputs_.size(); ++i) {
    if (machine_.inputs[i] == nullptr || machine_.inputs[i]->name() != input) continue;
    inputs_[i] = static_cast<float>(value);
    return true;
  }
  return false;
}

const Animation* Stepper::animation_of(const State& state) const {
  return state.object->is(Type::AnimationState)
             ? at(artboard_.animations, state.object->whole(Key::AnimationState_animationId))
             : nullptr;
}

const Animation* Stepper::animation(std::size_t layer) const {
  return state(layer) != nullptr ? animation_of(*state(layer)) : nullptr;
}

const Animation* Stepper::exit_animation(const State& state, const Transition& transition) const {
  if (!transition.object->is(Type::BlendStateTransition)) return animation_of(state);
  const Object* blend = at(state.blends, transition.object->whole(Key::BlendStateTransition_exitBlendAnimationId));
  return blend != nullptr ? at(artboard_.animations, blend->whole(Key::BlendAnimation_animationId)) : nullptr;
}

void Stepper::run_clock(const State& state, Clock& clock, float seconds) const {
  const Animation* playing = animation_of(state);
  const float scaled =
      playing != nullptr ? seconds * static_cast<float>(state.object->number(Key::AdvanceableState_speed)) : seconds;
  const float step = std::abs(
      playing != nullptr ? scaled * static_cast<float>(playing->object->number(Key::LinearAnimation_speed)) : scaled);
  clock.spilled = 0;
  if (step == 0) return;
  clock.last_total = clock.total;
  clock.total += step;
  if (playing == nullptr) return;
  const float length = seconds_of(*playing);
  const float end = playing->loop() == Loop::one_shot ? length : (std::floor(clock.last_total / length) + 1) * length;
  if (!(clock.total > end && clock.last_total <= end)) return;
  const float beyond = playing->loop() == Loop::one_shot ? clock.total - end : std::fmod(clock.total, length);
  // For ping-pong alone, the runtime does not take the animation's speed back out.
  clock.spilled = playing->loop() == Loop::ping_pong ? beyond : beyond / step * std::abs(scaled);
}

bool Stepper::is_allowed(const Running& running, const State& from, const Transition& transition) {
  if (transition.has(Transition::disabled) || transition.to() == running.state) return false;
  bool is_opaque = false;
  for (const Object* condition : transition.conditions) {
    const auto verdict = holds(*condition, inputs_);
    is_opaque |= !verdict;
    if (!verdict.value_or(true)) return false;
    if (condition->is(Type::TransitionTriggerCondition) && running.used_triggers.contains(input_of(*condition)))
      return false;
  }
  is_uncertain_ |= is_opaque;
  if (is_opaque) return false;
  const Animation* playing = exit_animation(from, transition);
  if (!transition.has(Transition::has_exit_time) || playing == nullptr) return true;
  float exit = time_of(transition, Key::StateTransition_exitTime, Transition::exit_time_is_percentage, playing);
  const float length = seconds_of(*playing);
  if (exit <= length && playing->loop() != Loop::one_shot)
    exit += std::floor(running.clock.last_total / length) * length;
  return !(running.clock.total < exit);
}

bool Stepper::take_transition(std::size_t layer, const State& from) {
  Running& running = layers_[layer];
  const auto allowed = [&](const Transition& transition) { return is_allowed(running, from, transition); };
  const auto taken = std::find_if(from.transitions.begin(), from.transitions.end(), allowed);
  if (taken == from.transitions.end() || taken->to() >= machine_.layers[layer].states.size()) return false;
  const bool picks_at_random = (from.object->whole(Key::LayerState_flags) & 1U) != 0;
  is_uncertain_ |= picks_at_random && std::any_of(std::next(taken), from.transitions.end(), allowed);

  for (const Object* condition : taken->conditions)
    if (condition->is(Type::TransitionTriggerCondition)) running.used_triggers.insert(input_of(*condition));
  const float spilled = running.clock.spilled;
  running.mixing = &*taken;
  running.mix_seconds =
      time_of(*taken, Key::StateTransition_duration, Transition::duration_is_percentage, animation(layer));
  running.mix = running.mix_seconds > 0 ? 0 : 1;
  running.state = taken->to();
  running.clock = {};
  run_clock(*state(layer), running.clock, spilled);
  return true;
}

std::vector<Stepper::Change> Stepper::advance(double seconds) {
  const auto step = static_cast<float>(seconds);
  std::vector<Change> changes;
  for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
    Running& running = layers_[layer];
    if (state(layer) == nullptr) continue;
    run_clock(*state(layer), running.clock, step);
    if (running.mix < 1) running.mix += step / running.mix_seconds;
    const auto any = machine_.layers[layer].find(Type::AnyState);
    for (int count = 0; running.mix >= 1 || running.mixing->has(Transition::may_be_interrupted); ++count) {
      if (!(any && take_transition(layer, machine_.layers[layer].states[*any])) &&
          !take_transition(layer, *state(layer)))
        break;
      changes.push_back({layer, running.state});
      if (count >= most_changes_a_frame) break;
    }
    running.used_triggers.clear();
  }
  for (std::size_t i = 0; i < inputs_.size(); ++i)
    if (is_a(machine_.inputs[i], Type::StateMachineTrigger)) inputs_[i] = 0;
  return changes;
}

}  // namespace animaudit::rive
