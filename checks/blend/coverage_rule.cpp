// The rule that a trace records the transitions that it should.

#include <fmt/core.h>

#include <algorithm>

#include "checks/rules.hpp"
#include "oracles/formats/trace/trace.hpp"
#include "oracles/io/pattern.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

std::optional<Complaint> validate_changes(const Setting& list) {
  for (const std::string& change : list.texts())
    if (change.find(" -> ") == std::string::npos)
      return Complaint{text::quoted(change) + " must read 'FROM -> TO'", list.line};
  return std::nullopt;
}

constexpr Option due_transitions{
    .key = "transitions",
    .type = OptionType::texts,
    .doc = "Changes of state that must be recorded, as `FROM -> TO`; `*` stands for any text.",
    .is_contract = true,
    .validate = validate_changes};
constexpr Option due_interruptions{
    .key = "interruptions",
    .type = OptionType::texts,
    .doc = "Changes of state that must be recorded while an earlier fade is still running.",
    .is_contract = true,
    .validate = validate_changes};

void check_recorded(const trace::Trace& trace, Context& context) {
  if (context.setting(due_transitions) == nullptr && context.setting(due_interruptions) == nullptr)
    return context.skip("no transitions are declared");
  const std::vector<trace::Transition> recorded = trace.transitions();
  for (const bool interrupts : {false, true})
    for (const std::string& due : context.texts(interrupts ? due_interruptions : due_transitions))
      if (std::none_of(recorded.begin(), recorded.end(), [&](const trace::Transition& each) {
            return (each.interrupts || !interrupts) && pattern::name_matches(due, each.name);
          }))
        context.report(
            {.message = fmt::format("the {} {} was never recorded", interrupts ? "interruption" : "transition", due),
             .subject = due});
}

}  // namespace

const Rule blend_coverage{
    .id = "blend.coverage",
    .summary = "A declared transition or interruption was never recorded.",
    .why = "A trace that never leaves the idle passes every other rule.",
    .fix = "Extend the scripted input that drives the recording.",
    .example = "[rules.blend.coverage]\ntransitions = [\"run -> attack\"]\ninterruptions = [\"attack -> *\"]\n",
    .options = {&due_transitions, &due_interruptions},
    .checks = {on<check_recorded>()}};

}  // namespace animaudit::checks
