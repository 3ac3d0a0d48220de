#pragma once

#include <array>

#include "oracles/formats/rive/scene.hpp"

// Where an artboard's parts lie at rest.
namespace animaudit::rive {

using Place = std::array<double, 2>;

/// Whether `id` is `ancestor`, or lies under it.
bool is_under(const Artboard& artboard, std::uint32_t id, std::uint32_t ancestor);

/// Whether it is transparent at rest, or is not the child that a solo shows, or lies under such a node.
bool is_hidden(const Artboard& artboard, std::uint32_t node);

/// Points that outline what lies under a node, in the artboard: the vertices of its paths, points on its rectangles and
/// ellipses, the ends of its bones and the origins of its images.
std::vector<Place> outline_under(const Artboard& artboard, std::uint32_t node);

struct NamedNode {
  std::uint32_t id = 0;
  std::string_view name;
  Place origin{};
  /// The nearest named node above it, or 0 for the artboard.
  std::uint32_t parent = 0;
  std::size_t depth = 0;  ///< among the named nodes
};

/// The groups, shapes and bones that have a name, each after its parent.
std::vector<NamedNode> named_nodes(const Artboard& artboard);

}  // namespace animaudit::rive
