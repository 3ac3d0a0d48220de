#pragma once

// Finds the pairs of triangles that may cross, in several poses of one mesh at once.

#include <functional>

#include "oracles/model/skin/body.hpp"

namespace animaudit::skin {

using LanePoint = std::array<Lanes, 3>;

/// Where most of a mesh is in each pose, and about how large it is there.
struct Spread {
  LanePoint middle;
  Lanes size;
};
Spread spread_of(const std::vector<LanePoint>& points);

/// A hierarchy of boxes. Its shape is chosen once, at bind, and its boxes are fitted anew to each batch of poses. Poses
/// that follow one another overlap in much the same places, so one walk serves them all.
class TriangleTree {
 public:
  /// Two triangles, and a bit for each lane in which they may cross.
  using Visit = std::function<void(std::uint32_t, std::uint32_t, unsigned lanes)>;
  static constexpr std::uint32_t no_group = ~0U;

  /// Nodes lie parents first, with the first child right after its parent.
  struct Node {
    std::uint32_t second = 0;        ///< child; 0 for a leaf
    std::uint32_t group = no_group;  ///< that all its triangles are in
    std::uint32_t triangle = 0;
    Triangle corners{};
    bool is_settled = false;
  };
  /// Coordinates as the numbers of the grid's cells that hold them, which take half the memory and half the time.
  struct alignas(lanes * sizeof(std::int16_t)) Cells {
    std::array<std::array<std::int16_t, lanes>, 3> along;
  };
  struct alignas(2 * alignof(Cells)) Box {
    Cells low;
    Cells high;
  };

  /// Two triangles that share a vertex are never paired.
  explicit TriangleTree(const Body& body);

  /// From now on, nor are two that share a group, or that are both settled. Each list is by triangle.
  void set_apart(const std::vector<std::uint32_t>& groups, const std::vector<bool>& settled);
  void for_each_pair(const std::vector<LanePoint>& points, const Visit& visit);

 private:
  std::vector<Node> nodes_;
  std::vector<Box> boxes_;
  std::vector<Cells> cells_;  ///< by vertex
};

}  // namespace animaudit::skin
