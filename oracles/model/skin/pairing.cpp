#include "oracles/model/skin/pairing.hpp"

#include <tuple>

#include "oracles/model/motion/compare.hpp"

namespace animaudit::skin {
namespace {

void join_nodes(Pairing& pairing, std::size_t old_node, std::size_t new_node) {
  pairing.became[old_node] = new_node;
  pairing.was[new_node] = old_node;
}

/// The texts that exactly one node has. A bone wins over a mesh of its name, as tools treat the two apart.
std::map<std::string_view, std::size_t> sole_bearers(const Rig& rig, std::string Node::* text, bool only_bones) {
  std::map<std::string_view, std::size_t> bearers;
  for (const std::size_t i : rig.character.order) {
    const std::string& own = rig.character.nodes[i].*text;
    if (own.empty() || (only_bones && !rig.is_bone(i))) continue;
    if (const auto [entry, is_first] = bearers.emplace(own, i); !is_first) entry->second = no_node;
  }
  std::erase_if(bearers, [](const auto& entry) { return entry.second == no_node; });
  return bearers;
}

void pair_by_text(Pairing& pairing, std::string Node::* text, bool only_bones) {
  const auto later = sole_bearers(pairing.now, text, only_bones);
  for (const auto& [own, node] : sole_bearers(pairing.then, text, only_bones))
    if (const auto found = later.find(own);
        found != later.end() && pairing.became[node] == no_node && pairing.was[found->second] == no_node)
      join_nodes(pairing, node, found->second);
}

/// The ratio by which all the bones have grown, as after an export in centimetres. It is 1 if they do not agree.
double unit_between(const Pairing& pairing) {
  std::vector<std::pair<double, double>> lengths;
  for (const std::size_t i : pairing.then.character.order) {
    const std::size_t above = pairing.then.bone_above[i];
    if (!pairing.then.is_bone(i) || above == no_node || pairing.became[i] == no_node ||
        pairing.became[above] == no_node)
      continue;
    const auto& before = pairing.then.shown.world;
    const auto& after = pairing.now.shown.world;
    lengths.emplace_back(length(before[i].origin - before[above].origin),
                         length(after[pairing.became[i]].origin - after[pairing.became[above]].origin));
  }
  return motion::common_ratio(lengths);
}

/// The nearest bone above an old node that has a partner.
std::size_t paired_bone_above(const Pairing& pairing, std::size_t node) {
  std::size_t above = pairing.then.bone_above[node];
  while (above != no_node && pairing.became[above] == no_node) above = pairing.then.bone_above[above];
  return above;
}

/// How unlike two nodes are: first whether their names differ, then how far apart they lie, then how far they are
/// turned. Nothing if the new node cannot be the old one.
std::optional<std::tuple<bool, double, double>> unlikeness(const Pairing& pairing, std::size_t old_node,
                                                           std::size_t new_node) {
  const Node& before = pairing.then.character.nodes[old_node];
  const Node& after = pairing.now.character.nodes[new_node];
  const Affine& old_place = pairing.then.shown.world[old_node];
  const Affine& new_place = pairing.now.shown.world[new_node];
  // In steps, so that rounding does not choose between nodes that lie in one place.
  constexpr double step = 1e-4;
  const double distance =
      std::round(length(new_place.origin * (1 / pairing.unit) - old_place.origin) / pairing.size / step) * step;
  const bool is_namesake = !before.name.empty() && before.name == after.name;
  const bool are_bones = pairing.then.is_bone(old_node) && pairing.now.is_bone(new_node);
  const bool is_renamed = !is_namesake && !before.name.empty() && !after.name.empty();
  constexpr double same_place = 0.01;
  if (is_renamed && (distance > same_place || pairing.then.is_bone(old_node) != pairing.now.is_bone(new_node)))
    return std::nullopt;
  const bool are_markers = pairing.then.is_marker(old_node) && pairing.now.is_marker(new_node);
  if (!is_namesake && !is_renamed && !are_bones && !are_markers) return std::nullopt;
  return std::tuple(!is_namesake, distance, std::round(angle_between(before.rest.rotation, after.rest.rotation)));
}

/// For the nodes that names left unpaired: each takes the most alike of the free nodes under the same bone.
void pair_by_place(Pairing& pairing) {
  std::map<std::size_t, std::vector<std::size_t>> free_under;
  for (const std::size_t i : pairing.now.character.order)
    if (pairing.was[i] == no_node &&
        (pairing.now.is_bone(i) || pairing.now.is_marker(i) || !pairing.now.character.nodes[i].name.empty()))
      free_under[pairing.now.bone_above[i]].push_back(i);
  for (const std::size_t i : pairing.then.character.order) {
    if (pairing.became[i] != no_node) continue;
    const std::size_t above = paired_bone_above(pairing, i);
    std::vector<std::size_t>& candidates =
        free_under[above == no_node ? no_node : pairing.now.carrier(pairing.became[above])];
    std::optional<std::tuple<bool, double, double>> best;
    std::size_t chosen = no_node;
    for (const std::size_t candidate : candidates) {
      const auto score = unlikeness(pairing, i, candidate);
      if (!score || (best && !(*score < *best))) continue;
      best = score;
      chosen = candidate;
      if (std::get<1>(*score) == 0 && std::get<2>(*score) == 0 &&
          (!std::get<0>(*score) || pairing.then.character.nodes[i].name.empty()))
        break;
    }
    if (chosen == no_node) continue;
    join_nodes(pairing, i, chosen);
    std::erase(candidates, chosen);
  }
}

/// Lists the paired nodes whose poses are compared, each with the nearest such node above it.
void find_links(Pairing& pairing) {
  const auto is_shared_bone = [&](std::size_t old_node) {
    return old_node != no_node && pairing.became[old_node] != no_node &&
           (pairing.then.is_bone(old_node) || pairing.now.is_bone(pairing.became[old_node]));
  };
  for (const std::size_t i : pairing.then.character.order) {
    const std::size_t partner = pairing.became[i];
    // A packer scales and shifts the node of a mesh to make up for its rounding, so such a node's place says nothing.
    if (partner == no_node || !(is_shared_bone(i) || (pairing.then.is_marker(i) && pairing.now.is_marker(partner))))
      continue;
    std::size_t old_above = parent_of(pairing.then.character, i);
    while (old_above != no_node && !is_shared_bone(old_above)) old_above = parent_of(pairing.then.character, old_above);
    std::size_t new_above = parent_of(pairing.now.character, partner);
    while (new_above != no_node && !is_shared_bone(pairing.was[new_above]))
      new_above = parent_of(pairing.now.character, new_above);
    const bool keeps_parent = new_above == (old_above == no_node ? no_node : pairing.became[old_above]);
    pairing.link_of[i] = pairing.links.size();
    pairing.links.push_back(
        {i, partner, keeps_parent && old_above != no_node ? pairing.link_of[old_above] : no_node, !keeps_parent});
  }
}

}  // namespace

Pairing::Pairing(const Character& before, const Character& after)
    : then(before),
      now(after),
      became(before.nodes.size(), no_node),
      was(after.nodes.size(), no_node),
      link_of(became),
      size(then.size()) {
  if (before.nodes == after.nodes) {
    for (std::size_t i = 0; i < was.size(); ++i) join_nodes(*this, i, i);
  } else {
    pair_by_text(*this, &Node::name, false);
    pair_by_text(*this, &Node::name, true);
    pair_by_text(*this, &Node::role, false);
    unit = unit_between(*this);
    pair_by_place(*this);
  }
  find_links(*this);
  faces = pair_faces(*this);
}

std::size_t Pairing::heir_of(std::size_t old_node) const {
  while (old_node != no_node && link_of[old_node] == no_node) old_node = parent_of(then.character, old_node);
  return old_node == no_node ? no_node : became[old_node];
}

}  // namespace animaudit::skin
