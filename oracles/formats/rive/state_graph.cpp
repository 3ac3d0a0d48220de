#include "oracles/formats/rive/state_graph.hpp"

#include <algorithm>

#include "oracles/formats/rive/stepper.hpp"

namespace animaudit::rive {
namespace {

class SpinSearch {
 public:
  SpinSearch(const Machine& machine, const Layer& layer)
      : machine_(machine), layer_(layer), any_(layer.find(Type::AnyState)), is_reached_(reachable_states(layer)) {}

  void try_inputs(const Inputs& inputs) {
    open_from_any_.clear();
    if (any_)
      for (const Transition& transition : layer_.states[*any_].transitions)
        if (is_open(*any_, transition, inputs)) open_from_any_.push_back(&transition);
    std::vector<const Transition*> taken(layer_.states.size());
    std::vector<std::size_t> visited_from(taken.size(), no_id);
    for (std::size_t start = 0; start < taken.size(); ++start) {
      std::size_t state = start;
      while (is_reached_[start] && state != any_ && visited_from[state] == no_id) {
        visited_from[state] = start;
        taken[state] = way_out(state, inputs);
        if (taken[state] == nullptr) break;
        state = taken[state]->to();
      }
      if (visited_from[state] == start && taken[state] != nullptr) add(state, taken, inputs);
    }
  }

  std::vector<Spin> found;

 private:
  /// Whether nothing that is known keeps it from being taken at once.
  bool is_open(std::size_t from, const Transition& transition, const Inputs& inputs) const {
    const bool has_clock =
        layer_.states[from].object->is(Type::AnimationState) || transition.object->is(Type::BlendStateTransition);
    const bool waits = has_clock && transition.has(Transition::has_exit_time) &&
                       transition.object->whole(Key::StateTransition_exitTime) > 0;
    return !transition.has(Transition::disabled) && !waits &&
           std::ranges::none_of(transition.conditions, [&](const Object* condition) {
             return condition->is(Type::TransitionTriggerCondition) || holds(*condition, inputs) == false;
           });
  }

  bool is_sure(std::size_t from, const Transition& transition, const Inputs& inputs) const {
    const bool lingers =
        transition.object->whole(Key::StateTransition_duration) > 0 && !transition.has(Transition::may_be_interrupted);
    return !lingers && (layer_.states[from].object->whole(Key::LayerState_flags) & 1U) == 0 &&
           std::ranges::all_of(transition.conditions, [&](const Object* c) { return holds(*c, inputs).has_value(); });
  }

  /// The transition that a state takes as soon as it is entered; null if it stays, or may stay.
  const Transition* way_out(std::size_t state, const Inputs& inputs) const {
    for (const Transition* transition : open_from_any_)
      if (transition->to() != state) return is_sure(any_.value(), *transition, inputs) ? transition : nullptr;
    for (const Transition& transition : layer_.states[state].transitions)
      if (transition.to() != state && is_open(state, transition, inputs))
        return is_sure(state, transition, inputs) ? &transition : nullptr;
    return nullptr;
  }

  void add(std::size_t start, const std::vector<const Transition*>& taken, const Inputs& inputs) {
    Spin spin;
    std::set<std::uint32_t> read;
    for (std::size_t state = start; spin.states.empty() || state != start; state = taken[state]->to()) {
      spin.states.push_back(state);
      for (const Object* condition : taken[state]->conditions)
        read.insert(condition->whole(Key::TransitionInputCondition_inputId));
    }
    std::sort(spin.states.begin(), spin.states.end());
    for (const std::uint32_t input : read)
      if (machine_.inputs[input] != nullptr) spin.needs.emplace_back(machine_.inputs[input], inputs[input]);
    if (seen_.insert(spin.states).second) found.push_back(std::move(spin));
  }

  const Machine& machine_;
  const Layer& layer_;
  std::optional<std::size_t> any_;
  std::vector<bool> is_reached_;
  std::vector<const Transition*> open_from_any_;  ///< with the inputs in hand
  std::set<std::vector<std::size_t>> seen_;
};

}  // namespace

std::vector<bool> reachable_states(const Layer& layer) {
  std::vector<bool> is_reached(layer.states.size());
  std::vector<std::size_t> pending;
  for (const Type start : {Type::EntryState, Type::AnyState})
    if (const auto state = layer.find(start)) pending.push_back(*state);
  while (!pending.empty()) {
    const std::size_t state = pending.back();
    pending.pop_back();
    if (state >= is_reached.size() || is_reached[state]) continue;
    is_reached[state] = true;
    for (const Transition& transition : layer.states[state].transitions)
      if (!transition.has(Transition::disabled)) pending.push_back(transition.to());
  }
  return is_reached;
}

std::vector<Spin> spins(const Machine& machine, const Layer& layer) {
  constexpr std::size_t most_trials = 500;
  SpinSearch search(machine, layer);
  const Inputs usual = default_inputs(machine);
  search.try_inputs(usual);
  std::size_t trials = 0;
  for (const State& state : layer.states) {
    for (const Transition& transition : state.transitions) {
      if (transition.conditions.empty() || ++trials > most_trials) continue;
      Inputs inputs = usual;
      for (const Object* condition : transition.conditions) satisfy(*condition, inputs);
      if (inputs != usual) search.try_inputs(inputs);
    }
  }
  return std::move(search.found);
}

Objects unused_inputs(const Machine& machine) {
  std::set<std::uint32_t> used;
  const auto note = [&](const Object& user) {
    for (const Key key : {Key::TransitionInputCondition_inputId, Key::BlendState1DInput_inputId,
                          Key::BlendAnimationDirect_inputId, Key::ListenerInputChange_inputId})
      if (user.is_known() && has_property(user.type, key)) used.insert(user.whole(key));
  };
  for (const Object* action : machine.actions) note(*action);
  for (const Layer& layer : machine.layers) {
    for (const State& state : layer.states) {
      note(*state.object);
      for (const Object* blend : state.blends) note(*blend);
      for (const Transition& transition : state.transitions)
        for (const Object* condition : transition.conditions) note(*condition);
    }
  }
  Objects unused;
  for (std::uint32_t id = 0; id < machine.inputs.size(); ++id)
    if (machine.inputs[id] != nullptr && !used.contains(id)) unused.push_back(machine.inputs[id]);
  return unused;
}

}  // namespace animaudit::rive
