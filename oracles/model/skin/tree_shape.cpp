// Chooses the shape of a TriangleTree.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "oracles/model/skin/extent.hpp"
#include "oracles/model/skin/triangle_tree.hpp"

namespace animaudit::skin {
namespace {

using BindBox = Extent<float>;

class TreeBuilder {
 public:
  TreeBuilder(const Body& body, std::vector<TriangleTree::Node>& nodes) : body_(body), nodes_(nodes) {
    for (const Triangle& corners : body.whole.triangles) {
      BindBox& box = boxes_.emplace_back();
      for (const std::uint32_t corner : corners) box.add(body.vertices[corner]);
    }
  }

  void add(std::span<std::uint32_t> members) {
    const std::size_t at = nodes_.size();
    const std::uint32_t first = members.front();
    nodes_.push_back({.triangle = first, .corners = body_.whole.triangles[first]});
    if (members.size() == 1) return;
    const std::size_t half = split(members);
    add(members.first(half));
    nodes_[at].second = static_cast<std::uint32_t>(nodes_.size());
    add(members.subspan(half));
  }

 private:
  std::size_t node_of(std::uint32_t triangle) const { return body_.node_of(body_.whole.triangles[triangle][0]); }

  /// Triangles of one joint stay together in every pose, so joints are parted first, and then places.
  std::size_t split(std::span<std::uint32_t> members) const {
    std::vector<std::size_t> joints;
    joints.reserve(members.size());
    for (const std::uint32_t member : members) joints.push_back(node_of(member));
    std::sort(joints.begin(), joints.end());
    joints.erase(std::unique(joints.begin(), joints.end()), joints.end());
    if (joints.size() > 1)
      return static_cast<std::size_t>(
          std::partition(members.begin(), members.end(),
                         [&](std::uint32_t member) { return node_of(member) < joints[joints.size() / 2]; }) -
          members.begin());
    return split_by_place(members);
  }

  /// Small boxes meet few others. So of some even cuts along each axis, this takes the one that leaves the least
  /// surface, counted once for each triangle.
  std::size_t split_by_place(std::span<std::uint32_t> members) const {
    constexpr std::size_t slices = 8;
    // A cut that takes off next to nothing could make the tree as deep as the mesh is large.
    const std::size_t fewest = members.size() / 16 + 1;
    BindBox whole;
    for (const std::uint32_t member : members) whole.add(boxes_[member]);
    const auto slice_of = [&](std::uint32_t member, std::size_t axis) {
      const float share = (boxes_[member].middle(axis) - whole.low[axis]) / whole.size(axis);
      return share > 0 && share < 1 ? static_cast<std::size_t>(share * slices) : 0;
    };
    float least = HUGE_VALF;
    std::pair<std::size_t, std::size_t> best{0, 0};
    for (std::size_t axis = 0; axis < 3 && members.size() > 2; ++axis) {
      std::array<BindBox, slices> boxes;
      std::array<std::size_t, slices> counts{};
      for (const std::uint32_t member : members) {
        const std::size_t slice = slice_of(member, axis);
        boxes[slice].add(boxes_[member]);
        ++counts[slice];
      }
      std::array<BindBox, slices> from = boxes;
      for (std::size_t slice = slices - 1; slice-- > 0;) from[slice].add(from[slice + 1]);
      BindBox before;
      for (std::size_t cut = 1, count = 0; cut < slices; ++cut) {
        before.add(boxes[cut - 1]);
        count += counts[cut - 1];
        const std::size_t rest = members.size() - count;
        const float cost =
            before.surface() * static_cast<float>(count) + from[cut].surface() * static_cast<float>(rest);
        if (std::min(count, rest) >= fewest && cost < least)
          std::tie(least, best) = std::pair(cost, std::pair(axis, cut));
      }
    }
    const auto [axis, cut] = best;
    if (cut == 0) {
      const std::size_t longest =
          std::ranges::max(std::array<std::size_t, 3>{0, 1, 2}, {}, [&](std::size_t each) { return whole.size(each); });
      const auto half = members.begin() + std::ssize(members) / 2;
      std::ranges::nth_element(members, half, {}, [&](std::uint32_t member) {
        const float middle = boxes_[member].middle(longest);
        return std::isnan(middle) ? 0 : middle;
      });
      return members.size() / 2;
    }
    const auto is_before = [&, along = axis, end = cut](std::uint32_t member) { return slice_of(member, along) < end; };
    return static_cast<std::size_t>(std::partition(members.begin(), members.end(), is_before) - members.begin());
  }

  const Body& body_;
  std::vector<TriangleTree::Node>& nodes_;
  std::vector<BindBox> boxes_;  ///< by triangle
};

}  // namespace

// Medians of a sample, so that a few vertices that fly off change nothing.
Spread spread_of(const std::vector<LanePoint>& points) {
  constexpr std::size_t samples = 15;
  Spread spread{};
  for (std::size_t lane = 0; lane < lanes && !points.empty(); ++lane) {
    std::array<float, samples> distances{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      std::array<float, samples> places{};
      for (std::size_t i = 0; i < samples; ++i)
        if (const float place = points[i * points.size() / samples][axis][lane]; std::isfinite(place))
          places[i] = place;
      std::array<float, samples> sorted = places;
      std::ranges::nth_element(sorted, sorted.begin() + samples / 2);
      const float middle = spread.middle[axis][lane] = sorted[samples / 2];
      for (std::size_t i = 0; i < samples; ++i) distances[i] = std::max(distances[i], std::abs(places[i] - middle));
    }
    std::ranges::sort(distances);
    const auto* const usual =
        std::find_if(distances.begin() + samples / 2, distances.end(), [](float each) { return std::isnormal(each); });
    spread.size[lane] = usual != distances.end() ? *usual : 1;
  }
  return spread;
}

TriangleTree::TriangleTree(const Body& body) : cells_(body.vertices.size()) {
  std::vector<std::uint32_t> all(body.whole.triangles.size());
  std::iota(all.begin(), all.end(), 0U);
  if (!all.empty()) TreeBuilder(body, nodes_).add(all);
  boxes_.resize(nodes_.size());
}

void TriangleTree::set_apart(const std::vector<std::uint32_t>& groups, const std::vector<bool>& settled) {
  for (std::size_t at = nodes_.size(); at-- > 0;) {
    Node& node = nodes_[at];
    if (node.second == 0) {
      node.group = groups[node.triangle];
      node.is_settled = settled[node.triangle];
      continue;
    }
    const Node& second = nodes_[node.second];
    node.group = nodes_[at + 1].group == second.group ? second.group : no_group;
    node.is_settled = nodes_[at + 1].is_settled && second.is_settled;
  }
}

}  // namespace animaudit::skin
