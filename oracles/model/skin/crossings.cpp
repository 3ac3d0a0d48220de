#include "oracles/model/skin/crossings.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "oracles/model/skin/deformed.hpp"
#include "oracles/model/skin/piercing.hpp"

namespace animaudit::skin {
namespace {

/// For each triangle, a bit for each of the `wanted` lanes in which it crosses another. Those of `known` count as set.
std::vector<LaneBits> crossing_lanes(const Body& body, TriangleTree& tree, const std::vector<LanePoint>& points,
                                     unsigned wanted, std::vector<LaneBits> known) {
  tree.for_each_pair(points, [&](std::uint32_t a, std::uint32_t b, unsigned possible) {
    const unsigned open = possible & wanted & ~(unsigned{known[a]} & unsigned{known[b]});
    if (open == 0) return;
    const unsigned crossing = lanes_that_cross(points, body.whole.triangles[a], body.whole.triangles[b], open);
    for (const std::uint32_t triangle : {a, b}) known[triangle] |= static_cast<LaneBits>(crossing);
  });
  return known;
}

/// All lanes or none, by triangle.
std::vector<LaneBits> crossing_at_bind(const Body& body, TriangleTree& tree) {
  const std::size_t count = body.whole.triangles.size();
  std::vector<LanePoint> points(body.vertices.size());
  for (std::size_t v = 0; v < points.size(); ++v)
    for (std::size_t axis = 0; axis < 3; ++axis) points[v][axis].fill(static_cast<float>(body.vertices[v][axis]));
  std::vector<LaneBits> crossing = crossing_lanes(body, tree, points, 1, std::vector<LaneBits>(count));
  for (LaneBits& bits : crossing) bits = bits != 0 ? std::numeric_limits<LaneBits>::max() : 0;
  return crossing;
}

bool looks_alike(const Pose& a, const Pose& b) { return a.world == b.world && a.morph_weights == b.morph_weights; }

/// Triangles that follow one bone alone move as one piece, and so cannot come to cross one another.
std::vector<std::uint32_t> rigid_groups(const Body& body) {
  const auto& surfaces = body.character.surfaces;
  const bool has_pose_shapes =
      std::any_of(surfaces.begin(), surfaces.end(), [](const Surface& each) { return each.morphs_follow_pose; });
  std::vector<std::uint32_t> groups;
  groups.reserve(body.whole.triangles.size());
  for (const Triangle& corners : body.whole.triangles) {
    const std::uint32_t bone = body.influences(corners[0]).front().bone;
    const bool is_rigid = std::all_of(corners.begin(), corners.end(), [&](std::uint32_t v) {
      return body.influences(v).size() == 1 && body.influences(v).front().bone == bone;
    });
    groups.push_back(is_rigid && !has_pose_shapes ? bone : TriangleTree::no_group);
  }
  return groups;
}

}  // namespace

CrossingSearch::CrossingSearch(const Body& body) : body_(body), tree_(body), at_bind_(crossing_at_bind(body, tree_)) {
  tree_.set_apart(rigid_groups(body), {at_bind_.begin(), at_bind_.end()});
}

std::vector<Crossing> CrossingSearch::in(const Animation& animation, std::span<const double> times) const {
  // A pose that is held, or that closes a loop, is searched once.
  std::vector<Crossing> found;
  std::vector<std::size_t> places;
  std::vector<Pose> waiting;
  Pose first;
  Pose previous;
  for (const double time : times) {
    Pose pose = pose_at(body_.character, &animation, time);
    if (places.empty()) first = pose;
    if (!places.empty() && (looks_alike(pose, previous) || looks_alike(pose, first))) {
      places.push_back(looks_alike(pose, first) ? 0 : places.back());
    } else {
      places.push_back(found.size() + waiting.size());
      waiting.push_back(pose);
    }
    previous = std::move(pose);
    if (waiting.size() == lanes) add_crossings(std::exchange(waiting, {}), found);
  }
  if (!waiting.empty()) add_crossings(waiting, found);
  std::vector<Crossing> all;
  all.reserve(places.size());
  for (const std::size_t place : places) all.push_back(found[place]);
  return all;
}

void CrossingSearch::add_crossings(std::span<const Pose> poses, std::vector<Crossing>& all) const {
  const std::vector<Triangle>& triangles = body_.whole.triangles;
  const Deformed deformed(body_, poses, Binding::lbs, 0);
  const std::vector<LaneBits> crossing =
      crossing_lanes(body_, tree_, deformed.points(), (1U << poses.size()) - 1, at_bind_);
  std::vector by_node(poses.size(), std::vector<std::size_t>(body_.character.nodes.size()));
  for (std::size_t t = 0; t < triangles.size(); ++t)
    for (unsigned left = unsigned{crossing[t]} & ~unsigned{at_bind_[t]}; left != 0; left &= left - 1)
      ++by_node[static_cast<std::size_t>(std::countr_zero(left))][body_.node_of(triangles[t][0])];
  for (const std::vector<std::size_t>& counts : by_node)
    all.push_back({100 * std::accumulate(counts.begin(), counts.end(), 0.0) /
                       static_cast<double>(std::max<std::size_t>(triangles.size(), 1)),
                   static_cast<std::size_t>(std::max_element(counts.begin(), counts.end()) - counts.begin())});
}

}  // namespace animaudit::skin
