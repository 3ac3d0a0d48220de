#include "oracles/stored/transplant.hpp"

#include <algorithm>

#include "oracles/model/skin/rig.hpp"

namespace animaudit::stored {
namespace {

using namespace skin;

/// The node of that name, at its old number if it is still there.
std::size_t node_now(const Character& partial, std::size_t node, const Character& after) {
  const std::string& name = partial.nodes[node].name;
  if (node < after.nodes.size() && after.nodes[node].name == name) return node;
  const auto found =
      std::find_if(after.nodes.begin(), after.nodes.end(), [&](const Node& other) { return other.name == name; });
  return found == after.nodes.end() ? no_node : static_cast<std::size_t>(found - after.nodes.begin());
}

}  // namespace

Transplant::Transplant(const Character& partial, const Character& after)
    : now{.nodes = after.nodes, .order = after.order, .skins = after.skins, .animations = after.animations} {
  for (Node& node : now.nodes) {
    node.is_in_scene = true;
    node.morph_names.clear();
    node.morph_weights.clear();
  }
  // Each mesh hangs on a node of its name, which both sides have.
  std::map<std::string, std::size_t> holders;
  for (const Character* side : {&partial, &after}) {
    for (const Surface& surface : side->surfaces) {
      const std::string name = surface.name.substr(0, surface.name.rfind('/'));
      if (holders.emplace(name, now.nodes.size()).second) {
        now.order.push_back(now.nodes.size());
        now.nodes.push_back({{name}});
      }
    }
  }
  then = now;
  const auto as_points = [&](const Surface& surface, std::size_t skin) {
    return Surface{.name = surface.name,
                   .node = holders.at(surface.name.substr(0, surface.name.rfind('/'))),
                   .skin = skin,
                   .positions = surface.positions,
                   .influences = surface.influences,
                   .joints = surface.joints,
                   .weights = surface.weights};
  };
  for (const Surface& surface : partial.surfaces) {
    Skin skin = partial.skins[surface.skin];
    for (std::size_t& joint : skin.joints) joint = node_now(partial, joint, after);
    if (std::find(skin.joints.begin(), skin.joints.end(), no_node) != skin.joints.end()) {
      unplaced.insert(surface.name);
      continue;
    }
    then.surfaces.push_back(as_points(surface, then.skins.size()));
    then.skins.push_back(std::move(skin));
  }
  for (const Surface& surface : after.surfaces)
    if (!unplaced.contains(surface.name)) now.surfaces.push_back(as_points(surface, surface.skin));
}

}  // namespace animaudit::stored
