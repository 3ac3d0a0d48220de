// Pairs the nodes that have morph targets, and the targets.

#include <algorithm>
#include <set>
#include <tuple>

#include "oracles/model/skin/pairing.hpp"

namespace animaudit::skin {
namespace {

/// By node, the middle of the box around the meshes that have morph targets.
std::map<std::size_t, Vec3> middles_of_faces(const Rig& rig) {
  const Character& character = rig.character;
  std::map<std::size_t, std::pair<Vec3, Vec3>> boxes;
  const auto add = [&](std::size_t node, Vec3 point) {
    auto& [low, high] = boxes.try_emplace(node, point, point).first->second;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], point[axis]);
      high[axis] = std::max(high[axis], point[axis]);
    }
  };
  for (const Surface& surface : character.surfaces)
    if (!character.nodes[surface.node].morph_names.empty())
      for (const Vec3& point : skinned(character, surface, rig.shown)) add(surface.node, point);
  for (const Prop& prop : character.props) {
    if (character.nodes[prop.node].morph_names.empty() || boxes.contains(prop.node)) continue;
    const Surface& mesh = character.rigid_meshes[prop.mesh];
    for (std::size_t v = 0; v < mesh.vertex_count(); ++v) add(prop.node, rig.shown.world[prop.node] * mesh.position(v));
  }
  std::map<std::size_t, Vec3> middles;
  for (const auto& [node, box] : boxes) middles[node] = (box.first + box.second) * 0.5;
  return middles;
}

/// By name, and by number where either side has no name for it, or the name alone is new.
std::vector<std::size_t> pair_targets(const std::vector<std::string>& before, const std::vector<std::string>& after) {
  const auto number_in = [](const std::vector<std::string>& names, const std::string& name) {
    const auto found = name.empty() ? names.end() : std::find(names.begin(), names.end(), name);
    return found == names.end() ? no_node : static_cast<std::size_t>(found - names.begin());
  };
  std::vector<std::size_t> targets;
  for (std::size_t t = 0; t < before.size(); ++t) {
    const bool has_slot = t < after.size();
    const std::size_t named = has_slot && after[t] == before[t] ? t : number_in(after, before[t]);
    const bool slot_is_free = has_slot && before.size() == after.size() && number_in(before, after[t]) == no_node;
    targets.push_back(named != no_node ? named : slot_is_free || (has_slot && before[t].empty()) ? t : no_node);
  }
  return targets;
}

}  // namespace

std::vector<MorphedMesh> pair_faces(const Pairing& pairing) {
  const Character& before = pairing.then.character;
  const Character& after = pairing.now.character;
  const std::map<std::size_t, Vec3> later = middles_of_faces(pairing.now);
  std::vector<MorphedMesh> faces;
  for (const auto& [node, middle] : middles_of_faces(pairing.then)) {
    const std::vector<std::string>& names = before.nodes[node].morph_names;
    const std::set<std::string_view> known(names.begin(), names.end());
    MorphedMesh face{node};
    std::tuple<bool, bool, double> best;
    for (const auto& [other, place] : later) {
      const std::vector<std::string>& others = after.nodes[other].morph_names;
      const bool is_namesake = before.mesh_label(node) == after.mesh_label(other);
      const bool shares_a_target =
          std::any_of(others.begin(), others.end(), [&](const std::string& name) { return known.contains(name); });
      const double distance = length(place * (1 / pairing.unit) - middle) / pairing.size;
      constexpr double same_place = 0.01;
      if (!is_namesake && !shares_a_target && distance > same_place) continue;
      const std::tuple score(!(is_namesake && !before.mesh_label(node).starts_with('#')), !shares_a_target, distance);
      if (face.now != no_node && !(score < best) && !(score == best && pairing.became[node] == other)) continue;
      best = score;
      face.now = other;
    }
    face.targets =
        pair_targets(names, face.now == no_node ? std::vector<std::string>{} : after.nodes[face.now].morph_names);
    faces.push_back(std::move(face));
  }
  return faces;
}

}  // namespace animaudit::skin
