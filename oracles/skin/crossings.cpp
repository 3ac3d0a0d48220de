#include "oracles/skin/crossings.hpp"

#include <algorithm>
#include <numeric>

#include "oracles/skin/body.hpp"
#include "oracles/skin/deformed.hpp"

namespace animaudit::skin {
namespace {

struct Box {
  std::array<float, 3> low{1e30F, 1e30F, 1e30F};
  std::array<float, 3> high{-1e30F, -1e30F, -1e30F};

  void add(const Box& other) {
    for (std::size_t axis = 0; axis < 3; ++axis)
      std::tie(low[axis], high[axis]) =
          std::pair(std::min(low[axis], other.low[axis]), std::max(high[axis], other.high[axis]));
  }
  bool meets(const Box& other) const {
    return low[0] <= other.high[0] && other.low[0] <= high[0] && low[1] <= other.high[1] && other.low[1] <= high[1] &&
           low[2] <= other.high[2] && other.low[2] <= high[2];
  }
};

/// A hierarchy of boxes over runs of `order_`, each split at its median.
class CrossingSearch {
 public:
  CrossingSearch(const std::vector<Triangle>& triangles, const std::vector<Vec3>& points)
      : crosses(triangles.size()),
        triangles_(triangles),
        points_(points),
        own_(triangles.size()),
        order_(triangles.size()),
        boxes_(4 * triangles.size()) {
    for (std::size_t t = 0; t < triangles.size(); ++t) {
      for (const std::uint32_t v : triangles[t]) {
        const std::array point{static_cast<float>(points[v].x), static_cast<float>(points[v].y),
                               static_cast<float>(points[v].z)};
        if (is_finite(points[v])) own_[t].add({point, point});
      }
    }
    std::iota(order_.begin(), order_.end(), 0U);
    if (triangles.empty()) return;
    build({1, 0, triangles.size()});
    within({1, 0, triangles.size()});
  }

  std::vector<bool> crosses;

 private:
  struct Run {
    std::size_t box;
    std::size_t first;
    std::size_t count;

    Run left() const { return {2 * box, first, count / 2}; }
    Run right() const { return {2 * box + 1, first + count / 2, count - count / 2}; }
  };

  void build(Run run) {
    const auto members = std::span(order_).subspan(run.first, run.count);
    Box& box = boxes_[run.box];
    for (const std::uint32_t t : members) box.add(own_[t]);
    if (run.count == 1) return;
    std::size_t axis = 0;
    for (const std::size_t other : {1U, 2U})
      if (box.high[other] - box.low[other] > box.high[axis] - box.low[axis]) axis = other;
    std::nth_element(members.begin(), members.begin() + static_cast<std::ptrdiff_t>(run.count / 2), members.end(),
                     [&](std::uint32_t a, std::uint32_t b) { return own_[a].low[axis] < own_[b].low[axis]; });
    build(run.left());
    build(run.right());
  }

  void within(Run run) {
    if (run.count == 1) return;
    within(run.left());
    within(run.right());
    between(run.left(), run.right());
  }

  void between(Run a, Run b) {
    if (!boxes_[a.box].meets(boxes_[b.box])) return;
    if (a.count < b.count) std::swap(a, b);
    if (a.count > 1) {
      between(a.left(), b);
      return between(a.right(), b);
    }
    const Triangle& one = triangles_[order_[a.first]];
    const Triangle& other = triangles_[order_[b.first]];
    if (std::find_first_of(one.begin(), one.end(), other.begin(), other.end()) == one.end() &&
        (pierces(one, other) || pierces(other, one)))
      crosses[order_[a.first]] = crosses[order_[b.first]] = true;
  }

  /// Whether an edge of `edges` passes through the inside of `face`.
  bool pierces(const Triangle& edges, const Triangle& face) const {
    const Vec3 normal = cross(points_[face[1]] - points_[face[0]], points_[face[2]] - points_[face[0]]);
    // Faces that lie in one plane only seem to cross, through rounding.
    const double flat = 1e-4 * length(normal) * std::sqrt(length(normal));
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec3 from = points_[edges[i]];
      const Vec3 to = points_[edges[(i + 1) % 3]];
      const double above = dot(from - points_[face[0]], normal);
      const double below = dot(to - points_[face[0]], normal);
      if (!(above * below < 0) || std::min(std::abs(above), std::abs(below)) < flat) continue;
      const Vec3 hit = from + (to - from) * (above / (above - below));
      const auto is_inside = [&](std::size_t side) {
        return dot(cross(points_[face[(side + 1) % 3]] - points_[face[side]], hit - points_[face[side]]), normal) >= 0;
      };
      if (is_inside(0) && is_inside(1) && is_inside(2)) return true;
    }
    return false;
  }

  const std::vector<Triangle>& triangles_;
  const std::vector<Vec3>& points_;
  std::vector<Box> own_;
  std::vector<std::uint32_t> order_;
  std::vector<Box> boxes_;
};

}  // namespace

std::vector<Crossing> new_crossings(const Body& body, const Animation& animation, std::span<const double> times) {
  const std::vector<Triangle>& triangles = body.whole.triangles;
  const std::vector<bool> at_bind = CrossingSearch(triangles, body.vertices).crosses;
  std::vector<Crossing> all;
  in_batches(body.character, &animation, times, [&](std::size_t, const std::vector<Pose>& poses) {
    const Deformed deformed(body, poses, Binding::lbs, 0);
    for (std::size_t lane = 0; lane < poses.size(); ++lane) {
      const std::vector<bool> crosses = CrossingSearch(triangles, deformed.positions(lane)).crosses;
      std::vector<std::size_t> by_node(body.character.nodes.size());
      for (std::size_t t = 0; t < triangles.size(); ++t)
        if (crosses[t] && !at_bind[t]) ++by_node[body.node_of(triangles[t][0])];
      all.push_back({100 * std::accumulate(by_node.begin(), by_node.end(), 0.0) /
                         static_cast<double>(std::max<std::size_t>(triangles.size(), 1)),
                     static_cast<std::size_t>(std::max_element(by_node.begin(), by_node.end()) - by_node.begin())});
    }
  });
  return all;
}

}  // namespace animaudit::skin
