#include "oracles/model/motion/legs.hpp"

#include <algorithm>

#include "oracles/model/motion/humanoid_names.hpp"

namespace animaudit::motion {
namespace {

/// Lower is nearer to where a foot meets the ground. Nothing for what is no part of a foot.
std::optional<int> rank_as_foot(const Words& words) {
  if (words.is_toe()) return 0;
  if (words.has({"heel", "hee", "calc"})) return 1;
  if (words.has({"foot"})) return 2;
  // A robot's ankle is two links, of which the lower one rolls.
  if (words.has({"ankle", "ank"})) return words.has({"roll"}) ? 3 : 4;
  return std::nullopt;
}

/// A joint and all below it, where none of them forks.
struct Chain {
  std::size_t end = 0;
  std::size_t joints = 0;
  double length = 0;
};

std::optional<Chain> chain_from(const std::vector<Joint>& joints, const std::vector<std::vector<std::size_t>>& children,
                                std::size_t first) {
  Chain chain{first, 1, length(joints[first].rest.translation)};
  while (children[chain.end].size() == 1) {
    chain.end = children[chain.end].front();
    ++chain.joints;
    chain.length += length(joints[chain.end].rest.translation);
    if (Words(joints[chain.end].part_name()).is_hand()) return std::nullopt;
  }
  return children[chain.end].empty() ? std::optional(chain) : std::nullopt;
}

}  // namespace

std::vector<std::size_t> feet_among_markers(const std::vector<Joint>& joints) {
  std::vector<std::size_t> feet;
  for (const Side side : both_sides) {
    std::optional<std::pair<int, std::size_t>> best;
    for (std::size_t j = 0; j < joints.size(); ++j) {
      if (!joints[j].is_free) continue;
      const Words words(joints[j].part_name());
      if (const auto rank = rank_as_foot(words); rank && words.is_on(side) && (!best || *rank < best->first))
        best = {*rank, j};
    }
    if (best) feet.push_back(best->second);
  }
  return feet;
}

std::vector<std::size_t> feet_by_shape(const std::vector<Joint>& joints, double size) {
  constexpr std::size_t fewest_joints = 3;
  constexpr std::size_t most_children = 6;
  constexpr double shortest_leg = 0.3;
  constexpr double most_uneven = 0.05;
  std::vector<std::vector<std::size_t>> children(joints.size());
  std::vector<std::size_t> depths(joints.size());
  std::vector<std::size_t> forks;
  for (std::size_t j = 0; j < joints.size(); ++j) {
    if (joints[j].is_root()) continue;
    const std::size_t parent = joints[j].parent_index();
    depths[j] = depths[parent] + 1;
    children[parent].push_back(j);
    if (children[parent].size() == 2) forks.push_back(parent);
  }
  std::stable_sort(forks.begin(), forks.end(), [&](std::size_t a, std::size_t b) { return depths[a] < depths[b]; });
  // The hips may be the first fork, or hang from it beside the spine.
  for (std::size_t i = 0; i < 2 && i + 1 < forks.size() && depths[forks[i]] < depths[forks.back()]; ++i) {
    if (children[forks[i]].size() > most_children) continue;
    std::vector<Chain> legs;
    for (const std::size_t child : children[forks[i]])
      if (const auto chain = chain_from(joints, children, child);
          chain && chain->joints >= fewest_joints && chain->length > shortest_leg * size)
        legs.push_back(*chain);
    if (legs.size() == 2 && legs[0].joints == legs[1].joints &&
        std::abs(legs[0].length - legs[1].length) < most_uneven * legs[0].length &&
        (i == 0 || depths[forks[i]] <= depths[forks[0]] + 1))
      return {legs[0].end, legs[1].end};
  }
  return {};
}

}  // namespace animaudit::motion
