#include "oracles/project/engine/states.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "oracles/io/text.hpp"

namespace animaudit::engine {
namespace {

using State = StateGraph::State;

void mark_reached(const StateGraph& graph, std::vector<std::size_t> pending, std::vector<bool>& is_reached) {
  while (!pending.empty()) {
    const std::size_t state = pending.back();
    pending.pop_back();
    if (is_reached[state]) continue;
    is_reached[state] = true;
    pending.insert(pending.end(), graph.states[state].next.begin(), graph.states[state].next.end());
  }
}

bool is_named_as_an_end(const std::string& name) {
  static const RE2 words(
      "(?i)dead|death|die|dying|kill|destroy|defeat|over|end|exit|finish|done|win|victor|lose|idle|loop|"
      "empty|open|close|out|new state");
  return RE2::PartialMatch(name, words);
}

}  // namespace

void find_stuck_states(const StateGraph& graph, const StateCalls& calls, Tally& tally) {
  const auto is_wired = [](const State& state) { return !state.place.name.empty() && !state.next.empty(); };
  // A machine without transitions is a list of clips for scripts to play.
  if (graph.from_anywhere.empty() && std::ranges::none_of(graph.states, is_wired)) return;
  const bool is_alone =
      std::ranges::count_if(graph.states, [](const State& each) { return !each.place.name.empty(); }) == 1;
  std::vector<std::size_t> called;
  for (std::size_t at = 0; at < graph.states.size(); ++at)
    if (!graph.states[at].place.name.empty() && calls.may_name(graph.states[at].place.name)) called.push_back(at);
  std::vector<bool> is_reached(graph.states.size());
  for (const std::vector<std::size_t>& starts : {std::vector<std::size_t>{0}, graph.from_anywhere, called})
    mark_reached(graph, starts, is_reached);

  for (std::size_t at = 0; at < graph.states.size(); ++at) {
    const State& state = graph.states[at];
    if (state.place.name.empty() || state.is_final) continue;
    const std::string name = text::quoted(state.place.name);
    const auto is_other = [&](std::size_t each) { return each != at; };
    const bool has_way_out = std::ranges::any_of(state.next, is_other);
    if (!is_reached[at]) {
      tally.stuck({state.place,
                   fmt::format("no transition leads to the state {} from the start, and no script names it{}", name,
                               calls.has_computed_name ? ", unless by a name that is computed" : ""),
                   calls.has_computed_name || !has_way_out});
    } else if (!has_way_out && !is_alone && std::ranges::none_of(graph.from_anywhere, is_other) &&
               std::ranges::none_of(called, is_other) && !calls.has_computed_name &&
               !is_named_as_an_end(state.place.name)) {
      tally.stuck({state.place,
                   fmt::format("no transition leads out of the state {}, and no script names another", name), true});
    }
  }
}

}  // namespace animaudit::engine
