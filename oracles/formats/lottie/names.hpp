#pragma once

// Looks up what code names: markers and key paths.

#include "oracles/formats/lottie/document.hpp"

namespace animaudit::lottie {

using KeyPath = std::vector<std::string>;

enum class MarkerMatch : std::uint8_t {
  any_case,  ///< letter case and a carriage return at the end do not count
  exact,
  by_payload  ///< exact, but a comment that is JSON or `key: value` lines goes by its `name`
};

bool has_marker(const Animation& animation, std::string_view name, MarkerMatch match = MarkerMatch::any_case);
/// Whether it leads to a layer, a group or a shape. `*` stands for one name, and `**` for any number of them.
bool resolves(const Animation& animation, const KeyPath& path);
/// The name of every layer, group and shape, once.
std::vector<std::string> element_names(const Animation& animation);
/// Each once, in the file's order, and no more than `most`.
std::vector<KeyPath> key_paths(const Animation& animation, std::size_t most);

}  // namespace animaudit::lottie
