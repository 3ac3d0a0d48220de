#pragma once

// Which of Rive's types descend from which. Reading asks this some twenty times an object, so it is worked out by the
// compiler, and a question costs one look-up.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "rive_keys.hpp"

namespace animaudit::rive {

/// A type's place in a depth-first walk of the types, where its descendants follow it.
struct Lineage {
  std::uint16_t rank = UINT16_MAX;
  std::uint16_t family_size = 0;  ///< itself and its descendants
  bool is_concrete = false;
};

/// By type key. The last one is of no type.
inline constexpr auto lineages = [] {
  constexpr auto slot = [](Type type) { return static_cast<std::size_t>(type); };
  constexpr auto by_key = [](const TypeRow& a, const TypeRow& b) { return a.type < b.type; };
  constexpr std::size_t count = slot(std::max_element(type_rows.begin(), type_rows.end(), by_key)->type) + 2;
  std::array<Lineage, count> all{};
  std::array<std::size_t, count> parents{};
  std::array<std::size_t, count> depths{};
  for (const TypeRow& row : type_rows) parents[slot(row.type)] = slot(row.parent);
  for (const TypeRow& row : type_rows) {
    const std::size_t own = slot(row.type);
    all[own].is_concrete = !row.is_abstract;
    ++all[own].family_size;
    for (std::size_t at = own; parents[at] != at; at = parents[at], ++depths[own]) ++all[parents[at]].family_size;
  }
  // Parents are ranked before their children, and each child takes the next free stretch of its parent's ranks.
  std::array<std::uint16_t, count> next_free{};
  std::uint16_t next_root = 0;
  for (std::size_t depth = 0, ranked = 0; ranked < type_rows.size(); ++depth) {
    for (const TypeRow& row : type_rows) {
      const std::size_t own = slot(row.type);
      if (depths[own] != depth) continue;
      std::uint16_t& next = depth == 0 ? next_root : next_free[parents[own]];
      all[own].rank = next;
      next_free[own] = static_cast<std::uint16_t>(next + 1);
      next = static_cast<std::uint16_t>(next + all[own].family_size);
      ++ranked;
    }
  }
  return all;
}();

[[gnu::always_inline]] constexpr const Lineage& lineage_of(Type type) {
  return lineages[std::min(static_cast<std::size_t>(type), lineages.size() - 1)];
}

/// Whether a runtime makes an object of it: it is in the table and not abstract.
[[gnu::always_inline]] constexpr bool is_known(Type type) { return lineage_of(type).is_concrete; }

[[gnu::always_inline]] constexpr bool is_a(Type type, Type base) {
  const Lineage& family = lineage_of(base);
  return type == base || static_cast<unsigned>(lineage_of(type).rank - family.rank) < family.family_size;
}

}  // namespace animaudit::rive
