// What an engine imports of a character.

#include "oracles/model/skin/character.hpp"
#include "oracles/project/engine/references.hpp"

namespace animaudit::engine {

std::optional<Model> model_of(const Views& views) {
  const auto* character = find_view<skin::Character>(views);
  if (character == nullptr) return std::nullopt;
  Model model{.metres_per_unit = character->metres_per_unit, .basis = character->basis};
  for (const skin::Animation& animation : character->animations) model.clips.push_back(animation.name);
  std::vector<int> positions(character->nodes.size());
  for (const std::size_t index : character->order) {
    const skin::Node& node = character->nodes[index];
    positions[index] = static_cast<int>(model.nodes.size());
    model.nodes.push_back(
        {node.name, node.is_root() ? motion::no_parent : positions[node.parent_index()], node.rest, node.name});
  }
  return model;
}

}  // namespace animaudit::engine
