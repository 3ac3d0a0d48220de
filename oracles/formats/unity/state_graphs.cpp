#include "oracles/formats/unity/state_graphs.hpp"

#include <set>

namespace animaudit::unity {
namespace {

class LayerGraph {
 public:
  LayerGraph(const std::string& path, const File& file) : path_(path), file_(file) {}

  engine::StateGraph of(const Object& machine) && {
    // The exit of a layer's own machine leads back to its entry.
    add_machine(machine, point_of(machine), 0);
    graph_.states.front().next = {point_of(machine)};
    return std::move(graph_);
  }

 private:
  /// That of a state, or the entry of a machine.
  std::size_t point_of(const Object& object) {
    const auto [entry, is_new] = points_.try_emplace(&object, graph_.states.size());
    if (is_new) graph_.states.emplace_back();
    return entry->second;
  }

  /// Unity ignores a transition out of a state that has no condition and no exit time.
  static bool can_fire(const Object& transition) {
    return transition["m_Mute"].text != "1" &&
           (transition["m_HasExitTime"].text != "0" || !transition["m_Conditions"].items.empty());
  }

  std::vector<std::size_t> targets_of(const Value& transitions, std::optional<std::size_t> from, std::size_t exit) {
    std::vector<std::size_t> targets;
    for (const Value& link : transitions.items) {
      const Object* transition = file_.find(link);
      if (transition == nullptr || !can_fire(*transition)) continue;
      const Object* state = file_.find((*transition)["m_DstState"]);
      if (const Object* target = state != nullptr ? state : file_.find((*transition)["m_DstStateMachine"])) {
        targets.push_back(point_of(*target));
      } else if ((*transition)["m_IsExit"].text == "1") {
        targets.push_back(exit);
      } else {
        continue;
      }
      for (const Value& condition : (*transition)["m_Conditions"].items)
        graph_.conditions.push_back({from, targets.back(), condition["m_ConditionEvent"].text});
    }
    return targets;
  }

  void set_next(std::size_t point, std::vector<std::size_t> next) { graph_.states[point].next = std::move(next); }

  void add_machine(const Object& machine, std::size_t exit, std::size_t depth) {
    engine::limit_depth(depth, machine.fields().line);
    if (!added_.insert(&machine).second) return;
    std::vector<std::size_t> starts = targets_of(machine["m_EntryTransitions"], point_of(machine), exit);
    if (const Object* usual = file_.find(machine["m_DefaultState"])) starts.push_back(point_of(*usual));
    set_next(point_of(machine), std::move(starts));
    for (const std::size_t target : targets_of(machine["m_AnyStateTransitions"], std::nullopt, exit))
      graph_.from_anywhere.push_back(target);
    for (const Value& child : machine["m_ChildStates"].items) {
      const Object* state = file_.find(child["m_State"]);
      if (state == nullptr) continue;
      const std::size_t point = point_of(*state);
      set_next(point, targets_of((*state)["m_Transitions"], point, exit));
      graph_.states[point].place = {path_, (*state)["m_Name"].line, (*state)["m_Name"].text};
    }
    for (const Value& child : machine["m_ChildStateMachines"].items) {
      const Object* inner = file_.find(child["m_StateMachine"]);
      if (inner == nullptr) continue;
      // Where no transition out of a nested machine fires, the outer one starts again.
      std::vector<std::size_t> ways_out{point_of(machine)};
      for (const Value& pair : machine["m_StateMachineTransitions"].items)
        for (const std::size_t target : file_.find(pair["first"]) == inner
                                            ? targets_of(pair["second"], point_of(*inner), exit)
                                            : std::vector<std::size_t>{})
          ways_out.push_back(target);
      graph_.states.push_back({.next = std::move(ways_out)});
      add_machine(*inner, graph_.states.size() - 1, depth + 1);
    }
  }

  const std::string& path_;
  const File& file_;
  engine::StateGraph graph_;
  std::map<const Object*, std::size_t> points_;
  std::set<const Object*> added_;
};

}  // namespace

std::vector<engine::StateGraph> state_graphs(const std::string& path, const File& file, const Object& controller) {
  std::vector<engine::StateGraph> graphs;
  for (const Value& layer : controller["m_AnimatorLayers"].items) {
    const Object* machine = file.find(layer["m_StateMachine"]);
    const std::string& synced_with = layer["m_SyncedLayerIndex"].text;
    if (machine != nullptr && (synced_with.empty() || synced_with == "-1"))
      graphs.emplace_back(LayerGraph(path, file).of(*machine)).name = layer["m_Name"].text;
  }
  return graphs;
}

}  // namespace animaudit::unity
