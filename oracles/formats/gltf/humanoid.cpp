// Holds a VRM's map of bones to what the specification fixes.

#include <algorithm>

#include "oracles/formats/gltf/reading.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/skin/rig.hpp"

namespace animaudit::gltf {
namespace {

/// Each part lies under those before it that the file has. The thumb has the names of both versions.
std::vector<std::vector<std::string>> chains_of_parts() {
  const std::vector<std::string> trunk{"hips", "spine", "chest", "upperChest"};
  std::vector<std::vector<std::string>> chains;
  const auto add = [&](std::vector<std::string> chain, const std::string& prefix,
                       std::initializer_list<const char*> parts) {
    for (const char* part : parts) chain.push_back(prefix + part);
    return chains.emplace_back(std::move(chain));
  };
  const std::vector<std::string> head = add(trunk, "", {"neck", "head"});
  for (const char* part : {"leftEye", "rightEye", "jaw"}) add(head, "", {part});
  for (const std::string side : {"left", "right"}) {
    add({"hips"}, side, {"UpperLeg", "LowerLeg", "Foot", "Toes"});
    const std::vector<std::string> arm = add(trunk, side, {"Shoulder", "UpperArm", "LowerArm", "Hand"});
    for (const char* finger : {"Thumb", "Index", "Middle", "Ring", "Little"})
      add(arm, side + finger, {"Metacarpal", "Proximal", "Intermediate", "Distal"});
  }
  return chains;
}

bool lies_under(const skin::Character& character, std::size_t node, std::size_t ancestor) {
  do node = parent_of(character, node);
  while (node != skin::no_node && node != ancestor);
  return node == ancestor;
}

}  // namespace

void check_humanoid(Reading& reading, bool is_animation) {
  const skin::Character& character = reading.character;
  std::map<std::string, std::size_t> nodes;
  for (std::size_t node = 0; node < character.nodes.size(); ++node)
    if (!character.nodes[node].role.empty()) nodes[character.nodes[node].role] = node;
  if (nodes.empty()) return;
  for (std::vector<std::string> chain : chains_of_parts()) {
    std::erase_if(chain, [&](const std::string& part) { return !nodes.contains(part); });
    for (std::size_t at = 1; at < chain.size(); ++at)
      if (!lies_under(character, nodes[chain[at]], nodes[chain[at - 1]]))
        reading.add(faults::humanoid, chain[at],
                    fmt::format("{} is mapped to {}, which does not lie under {}", chain[at],
                                text::quoted(character.label(nodes[chain[at]])), chain[at - 1]));
  }
  if (!is_animation || !nodes.contains("hips")) return;
  constexpr double least_height = 0.001;
  const auto moves_hips = [&](const skin::Animation& animation) {
    return std::ranges::any_of(animation.channels, [&](const skin::Channel& channel) {
      return channel.node == nodes["hips"] && channel.path == skin::Channel::Path::translation;
    });
  };
  if (const double height = pose_at(character, nullptr, 0).world[nodes["hips"]].origin.y;
      !(height >= least_height) && std::ranges::any_of(character.animations, moves_hips))
    reading.add(faults::humanoid, "hips",
                fmt::format("the hips rest at a height of {} m, and players divide their travel by that",
                            text::figure(height)));
}

}  // namespace animaudit::gltf
