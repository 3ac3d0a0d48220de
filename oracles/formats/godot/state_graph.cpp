#include "oracles/formats/godot/state_graph.hpp"

namespace animaudit::godot {

std::optional<engine::StateGraph> graph_of(const std::string& path, const Section& machine) {
  if (machine.type() != "AnimationNodeStateMachine") return std::nullopt;
  constexpr std::string_view prefix = "states/";
  constexpr std::string_view suffix = "/node";
  const Value& properties = machine.properties;
  engine::StateGraph graph;
  // Godot 4 has a state called Start, and Godot 3 names the first.
  std::map<std::string, std::size_t> points{{"Start", 0}, {"End", 1}};
  graph.states.push_back({.is_final = true});
  for (const Value& property : properties.items) {
    const std::string& key = property.key;
    if (key.size() <= prefix.size() + suffix.size() || !key.starts_with(prefix) || !key.ends_with(suffix)) continue;
    const std::string name = key.substr(prefix.size(), key.size() - prefix.size() - suffix.size());
    if (points.emplace(name, graph.states.size()).second)
      graph.states.push_back(
          {.place = {path, property.line, name}, .is_final = name == text_of(properties["end_node"])});
  }
  // A state of a nested machine is named by its path.
  const auto point_of = [&](const Value& name) {
    return points.find(text_of(name).substr(0, text_of(name).find('/')));
  };
  const std::vector<Value>& transitions = properties["transitions"].items;
  for (std::size_t at = 0; at + 2 < transitions.size(); at += 3)
    if (point_of(transitions[at]) != points.end() && point_of(transitions[at + 1]) != points.end())
      graph.states[point_of(transitions[at])->second].next.push_back(point_of(transitions[at + 1])->second);
  if (const auto start = point_of(properties["start_node"]); start != points.end())
    graph.states.front().next.push_back(start->second);
  return graph;
}

}  // namespace animaudit::godot
