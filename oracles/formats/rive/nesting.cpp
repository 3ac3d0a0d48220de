#include "oracles/formats/rive/nesting.hpp"

#include <algorithm>

namespace animaudit::rive {

Nesting::Nesting(const Scene& scene) {
  for (const Artboard& artboard : scene.artboards) {
    Board& board = boards_.emplace_back(Board{.name = std::string(artboard.name()), .offset = artboard.object->offset});
    board.has_view_model = at(scene.view_models, artboard.object->whole(Key::Artboard_viewModelId)) != nullptr;
    for (const Object* component : artboard.components)
      if (component != nullptr && component->is(Type::NestedArtboard))
        board.nested.push_back(component->whole(Key::NestedArtboard_artboardId));
  }
  for (const ViewModel& model : scene.view_models)
    for (const Object* property : model.properties) binds_artboards_ |= property->is(Type::ViewModelPropertyArtboard);
  for (const Diagnostic& problem : scene.problems)
    if (problem.kind == faults::traps) traps_.insert(*problem.place.offset);
}

const std::string* Nesting::unseen_artboard_at(std::size_t offset, const std::set<std::string>& shown) const {
  const auto next =
      std::find_if(boards_.begin(), boards_.end(), [&](const Board& each) { return each.offset > offset; });
  if (next == boards_.begin() || binds_artboards_ || traps_.contains(offset)) return nullptr;
  std::vector<std::size_t> seen;
  for (std::size_t board = 0; board < boards_.size(); ++board)
    if (shown.contains(boards_[board].name) || boards_[board].has_view_model) seen.push_back(board);
  for (std::size_t step = 0; step < seen.size(); ++step)
    for (const std::size_t nested : boards_[seen[step]].nested)
      if (nested < boards_.size() && std::find(seen.begin(), seen.end(), nested) == seen.end()) seen.push_back(nested);
  const auto board = static_cast<std::size_t>(next - boards_.begin()) - 1;
  return std::find(seen.begin(), seen.end(), board) == seen.end() ? &boards_[board].name : nullptr;
}

}  // namespace animaudit::rive
