#include "checks/skin/node_changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "checks/skin/character_pair.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/humanoid_names.hpp"

namespace animaudit::checks {
namespace {

using skin::no_node;

/// Changes of one kind are told as one, under the first name concerned.
class ChangeLists {
 public:
  struct Kind {
    std::string_view noun;
    std::string_view fate;
    Severity severity = Severity::error;
    auto operator<=>(const Kind&) const = default;
  };

  void add(Kind kind, const std::string& name, std::string item = {}) {
    List& list = lists_[kind];
    if (item.empty()) item = text::quoted(name);
    if (!list.seen.insert(item).second) return;
    list.names.push_back(name);
    list.items.push_back(std::move(item));
  }

  void report(Context& context) const {
    for (const auto& [kind, list] : lists_)
      context.report({.message = fmt::format("{} {}: {}", text::count_of(list.items.size(), kind.noun), kind.fate,
                                             text::listing(list.items, 3)),
                      .subject = list.names.front(),
                      .severity = kind.severity == Severity::error ? std::nullopt : std::optional(kind.severity),
                      .weight = kind.severity == Severity::error ? rank_of_a_loss : 0,
                      .parts = parts_named(list.names)});
  }

 private:
  struct List {
    std::vector<std::string> names;
    std::vector<std::string> items;
    std::set<std::string> seen;
  };
  std::map<Kind, List> lists_;
};

std::string_view noun_for(const skin::Rig& rig, std::size_t node) { return rig.is_joint[node] ? "joint" : "node"; }

/// Exporters add such a node to give a last bone its length.
bool is_bone_tip(const skin::Rig& rig, std::size_t node) {
  return rig.bone_above[node] != no_node && motion::Words(rig.character.nodes[node].name).has({"end", "nub"});
}

/// Packers drop the names of meshes and groups unless told not to. What shows is compared apart from its name, so
/// only the names that code is likely to ask for are errors.
ChangeLists::Kind kind_of_loss(const skin::Rig& rig, std::size_t node) {
  if (rig.is_bone(node) || (rig.is_marker(node) && !rig.has_children[node] && !is_bone_tip(rig, node)))
    return {noun_for(rig, node), "missing"};
  const bool is_part = rig.bone_above[node] != no_node || !rig.character.nodes[node].morph_names.empty();
  return {"name", is_part ? "of a part lost" : "of a mesh or group lost", is_part ? Severity::warning : Severity::note};
}

void compare_properties(const std::map<std::string, std::string>& before,
                        const std::map<std::string, std::string>& after, const std::string& owner, ChangeLists& lists) {
  const auto add = [&](const std::string& key, std::string_view then, std::string_view now, Severity severity) {
    const std::string name = owner.empty() ? key : fmt::format("{} of {}", key, owner);
    // Only the app knows whether it reads a node's extras.
    lists.add({"setting", "changed", key == "extras" ? std::min(severity, Severity::warning) : severity}, name,
              fmt::format("the {} from {} to {}", name, then, now));
  };
  for (const auto& [key, value] : before)
    if (const auto found = after.find(key); found == after.end() || found->second != value)
      add(key, value, found == after.end() ? "none" : found->second, Severity::error);
  for (const auto& [key, value] : after)
    if (!before.contains(key))
      add(key, "none", value,
          key == "visibility" || key == "light" || key == "scene" || key == "spring" ? Severity::error
                                                                                     : Severity::note);
}

void compare_nodes(const skin::Pairing& pairing, ChangeLists& lists) {
  const skin::Character& before = pairing.then.character;
  const skin::Character& after = pairing.now.character;
  for (const std::size_t i : before.order) {
    const skin::Node& then = before.nodes[i];
    const std::string label = before.label(i);
    const bool matters = pairing.then.is_mover[i] || pairing.then.is_marker(i) || !then.name.empty();
    if (pairing.became[i] == no_node) {
      if (matters && then.is_in_scene) lists.add(kind_of_loss(pairing.then, i), label);
      continue;
    }
    const skin::Node& now = after.nodes[pairing.became[i]];
    const std::string_view noun = noun_for(pairing.then, i);
    if (!then.name.empty() && now.name.empty()) {
      lists.add({noun, "left nameless", pairing.then.is_joint[i] ? Severity::error : Severity::warning}, label);
    } else if (!then.name.empty() && then.name != now.name) {
      lists.add({noun, "renamed"}, label, fmt::format("{} to {}", text::quoted(then.name), text::quoted(now.name)));
    }
    if (then.is_in_scene && !now.is_in_scene) lists.add({noun, "no longer in the scene"}, label);
    if (!then.role.empty() && then.role != now.role)
      lists.add({"joint", "with another part of the body"}, label,
                fmt::format("{} from {} to {}", text::quoted(label), then.role, now.role.empty() ? "none" : now.role));
    compare_properties(then.properties, now.properties, label, lists);
  }
  for (const std::size_t i : after.order) {
    if (pairing.was[i] != no_node) continue;
    if (!after.nodes[i].name.empty())
      lists.add({noun_for(pairing.now, i), "added", Severity::note}, after.nodes[i].name);
    if (after.nodes[i].properties.contains("light")) lists.add({"light", "added"}, after.label(i));
  }
  for (const skin::PairedNode& link : pairing.links) {
    if (!link.has_new_parent) continue;
    const auto above = [](const skin::Rig& rig, std::size_t node) {
      return rig.bone_above[node] == no_node ? "nothing" : text::quoted(rig.character.label(rig.bone_above[node]));
    };
    lists.add({noun_for(pairing.then, link.then), "re-parented"}, after.label(link.now),
              fmt::format("{} from {} to {}", text::quoted(after.label(link.now)), above(pairing.then, link.then),
                          above(pairing.now, link.now)));
  }
}

void compare_targets(const skin::Pairing& pairing, ChangeLists& lists) {
  const skin::Character& before = pairing.then.character;
  const skin::Character& after = pairing.now.character;
  constexpr std::string_view noun = "morph target";
  std::set<std::pair<std::size_t, std::size_t>> kept;
  for (const skin::MorphedMesh& face : pairing.faces) {
    for (std::size_t t = 0; t < face.targets.size(); ++t) {
      const std::string label = before.morph_label(face.then, t);
      if (face.targets[t] == no_node) {
        lists.add({noun, "missing"}, label);
        continue;
      }
      kept.emplace(face.now, face.targets[t]);
      const std::string& then = before.nodes[face.then].morph_names[t];
      const std::string& now = after.nodes[face.now].morph_names[face.targets[t]];
      if (then.empty() || then == now) continue;
      lists.add({noun, now.empty() ? "left nameless" : "renamed"}, label,
                now.empty() ? "" : fmt::format("{} to {}", text::quoted(then), text::quoted(now)));
    }
  }
  for (std::size_t node = 0; node < after.nodes.size(); ++node)
    for (std::size_t t = 0; t < after.nodes[node].morph_names.size(); ++t)
      if (!kept.contains({node, t})) lists.add({noun, "added", Severity::note}, after.morph_label(node, t));
}

}  // namespace

void report_node_changes(const skin::Character& before, const skin::Character& after, Context& context) {
  const skin::Pairing& pairing = pairing_of(before, after, context);
  if (pairing.unit != 1) context.report(unit_finding(pairing.unit));
  if (before.basis != after.basis)
    context.report(
        {.message = "the way that the file says is ahead has changed", .subject = "basis", .weight = rank_of_a_loss});
  ChangeLists lists;
  compare_nodes(pairing, lists);
  compare_targets(pairing, lists);
  compare_properties(before.properties, after.properties, "", lists);
  lists.report(context);
}

}  // namespace animaudit::checks
