#pragma once

#include "oracles/formats/rive/scene.hpp"

// Which part of one export is which part of another.
namespace animaudit::rive {

/// Pairs the components of two artboards. Ids shift with every edit and most components have no name, so it goes by
/// what each subtree holds and where it hangs.
struct Alignment {
  Alignment(const Artboard& before, const Artboard& after);

  /// By id; `no_id` for a component that the other side lacks.
  std::vector<std::uint32_t> new_id;
  std::vector<std::uint32_t> old_id;
};

/// For each old name, its position among the new ones, or `no_id`. What is left over pairs by position, as a rename.
std::vector<std::uint32_t> pair_names(const std::vector<std::string_view>& before,
                                      const std::vector<std::string_view>& after);

template <class Named>
std::vector<std::pair<const Named*, const Named*>> pair_up(const std::vector<Named>& before,
                                                           const std::vector<Named>& after) {
  const auto names = [](const std::vector<Named>& parts) {
    std::vector<std::string_view> all;
    all.reserve(parts.size());
    for (const Named& part : parts) all.push_back(part.name());
    return all;
  };
  const std::vector<std::uint32_t> partners = pair_names(names(before), names(after));
  std::vector<std::pair<const Named*, const Named*>> pairs;
  for (std::size_t i = 0; i < before.size(); ++i)
    if (partners[i] != no_id) pairs.emplace_back(&before[i], &after[partners[i]]);
  return pairs;
}

/// The keys that either object stores and their type owns, but for the name.
std::vector<Key> stored_keys(const Object& one, const Object& other);

}  // namespace animaudit::rive
