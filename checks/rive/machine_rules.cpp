// Rules on a Rive file's state machines.

#include <fmt/core.h>

#include "checks/rive/rive_rules.hpp"
#include "checks/rules.hpp"
#include "oracles/formats/rive/state_graph.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

struct LayerPlace {
  const rive::Artboard& artboard;
  const rive::Machine& machine;
  const rive::Layer& layer;

  Finding finding(const std::string& message, const rive::State& state) const {
    return {.message = fmt::format("in the layer {} of {} in {}, {}", text::quoted(layer.name()),
                                   text::quoted(machine.name()), text::quoted(artboard.name()), message),
            .subject = fmt::format("{}/{}/{}", artboard.name(), machine.name(), layer.name()),
            .offset = state.object->offset};
  }

  std::string names(const std::vector<std::size_t>& states) const {
    std::vector<std::string> all;
    all.reserve(states.size());
    for (const std::size_t state : states) all.push_back(describe_state(artboard, layer.states[state]));
    return text::listing(all);
  }
};

template <void (*Check)(const LayerPlace&, Context&)>
void on_layers(const rive::Document& document, Context& context) {
  for (const rive::Artboard& artboard : document.scene.artboards)
    for (const rive::Machine& machine : artboard.machines)
      for (const rive::Layer& layer : machine.layers) Check({artboard, machine, layer}, context);
}

void check_cycles(const LayerPlace& place, Context& context) {
  for (const rive::Spin& spin : rive::spins(place.machine, place.layer)) {
    std::vector<std::string> settings;
    settings.reserve(spin.needs.size());
    for (const auto& [input, value] : spin.needs)
      settings.push_back(
          fmt::format("{} is {}", text::quoted(input->name()),
                      input->is(rive::Type::StateMachineBool) ? (value != 0 ? "true" : "false") : text::figure(value)));
    Finding finding =
        place.finding(fmt::format("{} lead to each other at once and never settle{}", place.names(spin.states),
                                  settings.empty() ? "" : " while " + text::listing(settings)),
                      place.layer.states[spin.states.front()]);
    if (!settings.empty()) finding.severity = Severity::warning;
    context.report(std::move(finding));
  }
}

void check_reachable(const LayerPlace& place, Context& context) {
  const std::vector<bool> is_reached = rive::reachable_states(place.layer);
  std::vector<std::size_t> lost;
  for (std::size_t i = 0; i < is_reached.size(); ++i) {
    const rive::Object& state = *place.layer.states[i].object;
    if (!is_reached[i] && (state.is(rive::Type::AnimationState) || state.is(rive::Type::BlendState))) lost.push_back(i);
  }
  if (!lost.empty())
    context.report(place.finding(fmt::format("no chain of transitions leads to {}", place.names(lost)),
                                 place.layer.states[lost.front()]));
}

void check_inputs(const rive::Document& document, Context& context) {
  for (const rive::Artboard& artboard : document.scene.artboards) {
    for (const rive::Machine& machine : artboard.machines) {
      for (const rive::Object* input : rive::unused_inputs(machine)) {
        const rive::Name name{rive::Name::Kind::input, std::string(artboard.name()), std::string(machine.name()),
                              std::string(input->name()), std::string(input_type(*input))};
        context.report(
            {.message = "nothing uses " + name.description(), .subject = name.subject(), .offset = input->offset});
      }
    }
  }
}

}  // namespace

const Rule rive_state_cycle{
    .id = "rive.state-cycle",
    .summary = "States form a cycle of transitions that have nothing to wait for.",
    .why = "The runtime changes state 100 times in every frame and then gives up, so none of them plays.",
    .fix = "Give one of the transitions a condition, an exit time or a duration.",
    .details =
        "If the cycle runs only while inputs have certain values, it is a warning, and the finding names those values.",
    .checks = {on<on_layers<check_cycles>>()}};

const Rule rive_unreachable_state{.id = "rive.unreachable-state",
                                  .severity = Severity::warning,
                                  .summary = "No chain of transitions leads to a state.",
                                  .why = "Its animation never plays, whatever the app sets.",
                                  .fix = "Connect the state in the editor, or delete it.",
                                  .details =
                                      "Transitions are followed from the Entry and Any states, leaving out those that "
                                      "are disabled. Any and Exit states are never reported.",
                                  .checks = {on<on_layers<check_reachable>>()}};

const Rule rive_unused_input{.id = "rive.unused-input",
                             .severity = Severity::note,
                             .summary = "An input is not used by any condition, blend or listener.",
                             .why = "The app can set it, and nothing happens.",
                             .fix = "Use the input in the editor, or delete it and the code that sets it.",
                             .checks = {on<check_inputs>()}};

}  // namespace animaudit::checks
