#pragma once

// Steps a state machine.

#include <set>

#include "oracles/formats/rive/scene.hpp"

namespace animaudit::rive {

/// One value for each input of a machine: a number, or 0 or 1. A trigger is 1 while it is fired.
using Inputs = std::vector<float>;

Inputs default_inputs(const Machine& machine);

/// Nothing for a condition that reads no input, such as one on a view model: the stepper counts those as false.
std::optional<bool> holds(const Object& condition, const Inputs& inputs);

/// Changes the condition's input, if need be, so that it holds.
void satisfy(const Object& condition, Inputs& inputs);

/// Follows a state machine's inputs, conditions and exit times, in 32-bit time as the runtime does.
class Stepper {
 public:
  struct Change {
    std::size_t layer = 0;
    std::size_t state = 0;
  };

  Stepper(const Artboard& artboard, const Machine& machine);

  /// Sets the first input of that name; 1 fires a trigger. False if there is none.
  bool set(std::string_view input, double value);
  /// Every state that a layer entered, in order.
  std::vector<Change> advance(double seconds);

  /// Null for a layer without an Entry state.
  const State* state(std::size_t layer) const { return at(machine_.layers[layer].states, layers_[layer].state); }
  /// Null unless the layer is in an AnimationState that has one.
  const Animation* animation(std::size_t layer) const;
  /// The way depended on a view model, a script or chance, so the runtime may take another.
  bool is_uncertain() const { return is_uncertain_; }

 private:
  struct Clock {
    float total = 0;
    float last_total = 0;
    float spilled = 0;
  };
  struct Running {
    std::size_t state = no_id;
    Clock clock;
    const Transition* mixing = nullptr;
    float mix_seconds = 0;
    float mix = 1;
    std::set<std::uint32_t> used_triggers;
  };

  const Animation* animation_of(const State& state) const;
  const Animation* exit_animation(const State& state, const Transition& transition) const;
  void run_clock(const State& state, Clock& clock, float seconds) const;
  bool is_allowed(const Running& running, const State& from, const Transition& transition);
  bool take_transition(std::size_t layer, const State& from);

  const Artboard& artboard_;
  const Machine& machine_;
  Inputs inputs_;
  std::vector<Running> layers_;
  bool is_uncertain_ = false;
};

}  // namespace animaudit::rive
