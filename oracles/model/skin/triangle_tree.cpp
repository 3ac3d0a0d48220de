#include "oracles/model/skin/triangle_tree.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

// As in motion/kernels.cpp, scalable vectors are left out.
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "oracles/model/skin/triangle_tree.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace animaudit::skin::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, lanes> tag;
constexpr std::size_t width = hn::MaxLanes(tag);
using Floats = hn::Vec<decltype(tag)>;
using Mask = hn::Mask<decltype(tag)>;
using TreeNode = TriangleTree::Node;
using TreeBox = TriangleTree::Box;

struct Triple {
  Floats x, y, z;
};

HWY_INLINE Floats load(const Lanes& from, std::size_t lane) { return hn::LoadU(tag, from.data() + lane); }
HWY_INLINE Triple load(const LanePoint& from, std::size_t lane) {
  return {load(from[0], lane), load(from[1], lane), load(from[2], lane)};
}
HWY_INLINE Triple minus(const Triple& a, const Triple& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Floats dot(const Triple& a, const Triple& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

HWY_INLINE Triple cross(const Triple& u, const Triple& v) {
  return {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

HWY_INLINE unsigned bits_of(Mask mask, std::size_t lane) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(tag, mask, bits.data());
  return unsigned{bits[0]} << lane;
}

HWY_INLINE unsigned lanes_that_meet(const TreeBox& a, const TreeBox& b) {
  unsigned meeting = 0;
  for (std::size_t lane = 0; lane < lanes; lane += width) {
    Floats gap = hn::Set(tag, -1.0F);
    for (std::size_t axis = 0; axis < 3; ++axis)
      gap = hn::Max(gap, hn::Max(load(a.low[axis], lane) - load(b.high[axis], lane),
                                 load(b.low[axis], lane) - load(a.high[axis], lane)));
    meeting |= bits_of(gap <= hn::Zero(tag), lane);
  }
  return meeting;
}

/// The lanes in which `corners` do not all lie on one side of the plane of `face`.
HWY_INLINE unsigned lanes_that_straddle(const LanePoint* points, const Triangle& corners, const Triangle& face) {
  unsigned straddling = 0;
  for (std::size_t lane = 0; lane < lanes; lane += width) {
    const Triple origin = load(points[face[0]], lane);
    const Triple u = minus(load(points[face[1]], lane), origin);
    const Triple v = minus(load(points[face[2]], lane), origin);
    const Triple normal = cross(u, v);
    const Floats first = dot(minus(load(points[corners[0]], lane), origin), normal);
    const Floats second = dot(minus(load(points[corners[1]], lane), origin), normal);
    const Floats third = dot(minus(load(points[corners[2]], lane), origin), normal);
    straddling |= bits_of(hn::And(hn::Min(first, hn::Min(second, third)) <= hn::Zero(tag),
                                  hn::Max(first, hn::Max(second, third)) >= hn::Zero(tag)),
                          lane);
  }
  return straddling;
}

/// The lanes in which the line of an edge of one triangle passes all three edges of the other on the same side, and so
/// goes through it. A side that rounding could have changed counts as either.
HWY_INLINE unsigned lanes_that_thread(const LanePoint* points, const Triangle& one, const Triangle& other) {
  constexpr float rounding = 1e-3F;
  unsigned threading = 0;
  for (std::size_t lane = 0; lane < lanes; lane += width) {
    const auto corner = [&](const Triangle& of, std::size_t at) HWY_ATTR { return load(points[of[at % 3]], lane); };
    std::array<std::array<Floats, 3>, 3> sides;
    Floats largest = hn::Zero(tag);
    for (std::size_t i = 0; i < 3; ++i) {
      for (std::size_t j = 0; j < 3; ++j) {
        sides[i][j] =
            dot(cross(minus(corner(one, i + 1), corner(one, i)), minus(corner(other, j + 1), corner(other, j))),
                minus(corner(other, j), corner(one, i)));
        largest = hn::Max(largest, hn::Abs(sides[i][j]));
      }
    }
    const Floats slack = largest * hn::Set(tag, rounding);
    const auto agree = [&](Floats a, Floats b, Floats c) HWY_ATTR {
      return bits_of(hn::Or(hn::Min(a, hn::Min(b, c)) >= hn::Neg(slack), hn::Max(a, hn::Max(b, c)) <= slack), lane);
    };
    for (std::size_t i = 0; i < 3; ++i)
      threading |= agree(sides[i][0], sides[i][1], sides[i][2]) | agree(sides[0][i], sides[1][i], sides[2][i]);
  }
  return threading;
}

void fit(const std::vector<TreeNode>& nodes, const LanePoint* points, TreeBox* boxes) {
  for (std::size_t at = nodes.size(); at-- > 0;) {
    const TreeNode& node = nodes[at];
    for (std::size_t axis = 0; axis < 3; ++axis) {
      for (std::size_t lane = 0; lane < lanes; lane += width) {
        float* low = boxes[at].low[axis].data() + lane;
        float* high = boxes[at].high[axis].data() + lane;
        if (node.second != 0) {
          hn::StoreU(hn::Min(load(boxes[at + 1].low[axis], lane), load(boxes[node.second].low[axis], lane)), tag, low);
          hn::StoreU(hn::Max(load(boxes[at + 1].high[axis], lane), load(boxes[node.second].high[axis], lane)), tag,
                     high);
          continue;
        }
        const Floats a = load(points[node.corners[0]][axis], lane);
        const Floats b = load(points[node.corners[1]][axis], lane);
        const Floats c = load(points[node.corners[2]][axis], lane);
        // A triangle that is not finite gets a box that meets none.
        const Floats far = hn::Set(tag, 1e30F);
        const Mask is_finite = hn::Abs(a + b + c) < far;
        hn::StoreU(hn::IfThenElse(is_finite, hn::Min(a, hn::Min(b, c)), far), tag, low);
        hn::StoreU(hn::IfThenElse(is_finite, hn::Max(a, hn::Max(b, c)), hn::Neg(far)), tag, high);
      }
    }
  }
}

/// 1 or 0.
HWY_INLINE unsigned are_apart(const TreeNode& a, const TreeNode& b) {
  return (unsigned{a.group == b.group} & unsigned{a.group != TriangleTree::no_group}) |
         (unsigned{a.is_settled} & unsigned{b.is_settled});
}

HWY_INLINE bool share_a_vertex(const Triangle& a, const Triangle& b) {
  unsigned shared = 0;
  for (const std::uint32_t corner : a)
    shared |= unsigned{corner == b[0]} | unsigned{corner == b[1]} | unsigned{corner == b[2]};
  return shared != 0;
}

struct Pair {
  std::uint32_t a;
  std::uint32_t b;
  unsigned meeting;
};

/// Whether two boxes meet cannot be foreseen, so a branch on it is slow. Pairs therefore wait in one list for each next
/// step, and each list is worked off in a loop that only counts what passes.
class Walk {
 public:
  Walk(const std::vector<TreeNode>& nodes, const LanePoint* points, const TreeBox* boxes)
      : nodes_(nodes.data()), points_(points), boxes_(boxes) {}

  void run(std::size_t node_count, const TriangleTree::Visit& visit) {
    for (std::uint32_t parent = 0; parent < node_count;) {
      make_room();
      for (std::size_t taken = 0; taken < batch && parent < node_count; ++taken, ++parent)
        if (nodes_[parent].second != 0) offer(parent + 1, nodes_[parent].second);
      while (counts_[leaves] + counts_[mixed] + counts_[branches] > 0) {
        split_branches();
        split_mixed();
        test_leaves(visit);
      }
    }
  }

 private:
  /// By how many of the two are branches.
  enum Kind : std::uint8_t { leaves, mixed, branches };
  static constexpr std::size_t batch = 128;
  using Batch = std::array<Pair, batch>;

  void make_room() {
    for (const Kind kind : {leaves, mixed, branches}) {
      const std::size_t needed = counts_[kind] + 4 * batch + 1;
      if (lists_[kind].size() < needed) lists_[kind].resize(2 * needed);
    }
  }

  HWY_INLINE void offer(std::uint32_t a, std::uint32_t b) {
    const TreeNode& one = nodes_[a];
    const TreeNode& other = nodes_[b];
    const unsigned meeting = lanes_that_meet(boxes_[a], boxes_[b]);
    const unsigned kind = unsigned{one.second != 0} + unsigned{other.second != 0};
    lists_[kind][counts_[kind]] = {a, b, meeting};
    counts_[kind] += unsigned{meeting != 0} & (1U - are_apart(one, other));
  }

  /// Takes the newest, so that the lists stay short.
  std::span<const Pair> take(Kind kind, Batch& taken) {
    make_room();
    const std::size_t count = std::min(batch, counts_[kind]);
    counts_[kind] -= count;
    std::copy_n(lists_[kind].data() + counts_[kind], count, taken.data());
    return {taken.data(), count};
  }

  void split_branches() {
    Batch taken;
    for (const Pair& pair : take(branches, taken)) {
      offer(pair.a + 1, pair.b + 1);
      offer(pair.a + 1, nodes_[pair.b].second);
      offer(nodes_[pair.a].second, pair.b + 1);
      offer(nodes_[pair.a].second, nodes_[pair.b].second);
    }
  }

  void split_mixed() {
    for (Batch taken; counts_[mixed] > 0;) {
      for (const Pair& pair : take(mixed, taken)) {
        const std::uint32_t branch = nodes_[pair.a].second != 0 ? pair.a : pair.b;
        const std::uint32_t leaf = pair.a + pair.b - branch;
        offer(leaf, branch + 1);
        offer(leaf, nodes_[branch].second);
      }
    }
  }

  void test_leaves(const TriangleTree::Visit& visit) {
    Pair* pairs = lists_[leaves].data();
    std::size_t count = std::exchange(counts_[leaves], 0);
    const auto narrow = [&](auto lanes_left) HWY_ATTR {
      std::size_t kept = 0;
      for (std::size_t at = 0; at < count; ++at) {
        Pair pair = pairs[at];
        pair.meeting &= lanes_left(nodes_[pair.a].corners, nodes_[pair.b].corners);
        pairs[kept] = pair;
        kept += pair.meeting != 0 ? 1 : 0;
      }
      count = kept;
    };
    narrow([](const Triangle& a, const Triangle& b) HWY_ATTR { return unsigned{share_a_vertex(a, b)} - 1; });
    narrow([&](const Triangle& a, const Triangle& b) HWY_ATTR { return lanes_that_straddle(points_, a, b); });
    narrow([&](const Triangle& a, const Triangle& b) HWY_ATTR { return lanes_that_straddle(points_, b, a); });
    narrow([&](const Triangle& a, const Triangle& b) HWY_ATTR { return lanes_that_thread(points_, a, b); });
    for (const Pair& pair : std::span(pairs, count))
      visit(nodes_[pair.a].triangle, nodes_[pair.b].triangle, pair.meeting);
  }

  const TreeNode* nodes_;
  const LanePoint* points_;
  const TreeBox* boxes_;
  std::array<std::vector<Pair>, 3> lists_;
  std::array<std::size_t, 3> counts_{};
};

}  // namespace

void walk(const std::vector<TreeNode>& nodes, const LanePoint* points, TreeBox* boxes,
          const TriangleTree::Visit& visit) {
  fit(nodes, points, boxes);
  Walk(nodes, points, boxes).run(nodes.size(), visit);
}

}  // namespace animaudit::skin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace animaudit::skin {
namespace {

class TreeBuilder {
 public:
  TreeBuilder(const Body& body, const std::vector<std::uint32_t>& groups, const std::vector<bool>& settled,
              std::vector<TriangleTree::Node>& nodes)
      : body_(body), groups_(groups), settled_(settled), nodes_(nodes) {
    for (const auto& [a, b, c] : body.whole.triangles)
      centres_.push_back(body.vertices[a] + body.vertices[b] + body.vertices[c]);
  }

  void add(std::span<std::uint32_t> members) {
    const std::size_t at = nodes_.size();
    const std::uint32_t first = members.front();
    nodes_.push_back({.group = groups_[first],
                      .triangle = first,
                      .corners = body_.whole.triangles[first],
                      .is_settled = settled_[first]});
    if (members.size() == 1) return;
    const std::size_t half = split(members);
    add(members.first(half));
    const auto second = static_cast<std::uint32_t>(nodes_.size());
    add(members.subspan(half));
    nodes_[at] = {.second = second,
                  .group = nodes_[at + 1].group == nodes_[second].group ? nodes_[second].group : TriangleTree::no_group,
                  .is_settled = nodes_[at + 1].is_settled && nodes_[second].is_settled};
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
    std::pair<double, std::size_t> longest{0, 0};
    const auto along = [&](std::size_t axis) {
      return [this, axis](std::uint32_t a, std::uint32_t b) { return centres_[a][axis] < centres_[b][axis]; };
    };
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const auto [low, high] = std::minmax_element(members.begin(), members.end(), along(axis));
      longest = std::max(longest, {centres_[*high][axis] - centres_[*low][axis], axis});
    }
    const std::size_t half = members.size() / 2;
    std::nth_element(members.begin(), members.begin() + static_cast<std::ptrdiff_t>(half), members.end(),
                     along(longest.second));
    return half;
  }

  const Body& body_;
  const std::vector<std::uint32_t>& groups_;
  const std::vector<bool>& settled_;
  std::vector<TriangleTree::Node>& nodes_;
  std::vector<Vec3> centres_;
};

}  // namespace

HWY_EXPORT(walk);

TriangleTree::TriangleTree(const Body& body, const std::vector<std::uint32_t>& groups,
                           const std::vector<bool>& settled) {
  std::vector<std::uint32_t> all(body.whole.triangles.size());
  std::iota(all.begin(), all.end(), 0U);
  if (!all.empty()) TreeBuilder(body, groups, settled, nodes_).add(all);
  boxes_.resize(nodes_.size());
}

void TriangleTree::for_each_pair(const std::vector<LanePoint>& points, const Visit& visit) {
  HWY_DYNAMIC_DISPATCH(walk)(nodes_, points.data(), boxes_.data(), visit);
}

}  // namespace animaudit::skin
#endif
