#include "oracles/model/skin/triangle_tree.hpp"

#include <algorithm>
#include <utility>

// As in motion/kernels.cpp, scalable vectors are left out.
#include "oracles/io/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "oracles/model/skin/triangle_tree.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "oracles/model/motion/lane_triple.hpp"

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
using Cells = TriangleTree::Cells;
constexpr hn::CappedTag<std::int16_t, lanes> cell_tag;
constexpr std::size_t cell_width = hn::MaxLanes(cell_tag);
constexpr std::int16_t no_cell = INT16_MIN;

using Triple = motion::HWY_NAMESPACE::LaneTriple<Floats>;

HWY_INLINE Floats load(const Lanes& from, std::size_t lane) { return hn::LoadU(tag, from.data() + lane); }
HWY_INLINE Triple load(const LanePoint& from, std::size_t lane) {
  return {load(from[0], lane), load(from[1], lane), load(from[2], lane)};
}

HWY_INLINE unsigned bits_of(Mask mask, std::size_t lane) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(tag, mask, bits.data());
  return (bits[0] | unsigned{bits[1]} << 8U) << lane;
}

HWY_INLINE auto load(const Cells& from, std::size_t axis, std::size_t lane) {
  return hn::Load(cell_tag, from.along[axis].data() + lane);
}

/// Whether they meet in any lane.
HWY_INLINE bool meet(const TreeBox& a, const TreeBox& b) {
  bool is_clear = true;
  for (std::size_t lane = 0; lane < lanes; lane += cell_width) {
    const auto gap = [&](std::size_t axis) HWY_ATTR {
      return hn::SaturatedSub(hn::Max(load(a.low, axis, lane), load(b.low, axis, lane)),
                              hn::Min(load(a.high, axis, lane), load(b.high, axis, lane)));
    };
    is_clear &= hn::AllTrue(cell_tag, hn::Max(gap(0), hn::Max(gap(1), gap(2))) > hn::Zero(cell_tag));
  }
  return !is_clear;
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

/// The grid is even near the middle of the mesh, and its cells grow with the distance beyond that, as a float's steps
/// do. It keeps the order of coordinates, so boxes that meet also meet in cells.
void find_cells(const std::vector<LanePoint>& points, Cells* cells) {
  constexpr int dropped_bits = 12;
  constexpr hn::Rebind<std::int32_t, decltype(tag)> whole_tag;
  constexpr hn::Rebind<std::int16_t, decltype(tag)> short_tag;
  const Spread spread = spread_of(points);
  const Floats one = hn::Set(tag, 1);
  for (std::size_t lane = 0; lane < lanes; lane += width) {
    const Floats scale = one / load(spread.size, lane);
    for (std::size_t v = 0; v < points.size(); ++v) {
      for (std::size_t axis = 0; axis < 3; ++axis) {
        const Floats place = load(points[v][axis], lane);
        const Floats off = (place - load(spread.middle[axis], lane)) * scale;
        const auto steps = hn::Min(
            hn::ShiftRight<dropped_bits>(hn::BitCast(whole_tag, hn::Abs(off) + one) - hn::BitCast(whole_tag, one)),
            hn::Set(whole_tag, INT16_MAX));
        const auto cell = hn::IfThenElse(hn::RebindMask(whole_tag, off < hn::Zero(tag)), hn::Neg(steps), steps);
        const auto is_finite = hn::RebindMask(whole_tag, hn::Abs(place) < hn::Set(tag, 1e30F));
        hn::Store(hn::DemoteTo(short_tag, hn::IfThenElse(is_finite, cell, hn::Set(whole_tag, no_cell))), short_tag,
                  cells[v].along[axis].data() + lane);
      }
    }
  }
}

void fit(const std::vector<TreeNode>& nodes, const Cells* cells, TreeBox* boxes) {
  for (std::size_t at = nodes.size(); at-- > 0;) {
    const TreeNode node = nodes[at];
    for (std::size_t axis = 0; axis < 3; ++axis) {
      for (std::size_t lane = 0; lane < lanes; lane += cell_width) {
        std::int16_t* low = boxes[at].low.along[axis].data() + lane;
        std::int16_t* high = boxes[at].high.along[axis].data() + lane;
        if (node.second != 0) {
          const TreeBox& first = boxes[at + 1];
          const TreeBox& second = boxes[node.second];
          hn::Store(hn::Min(load(first.low, axis, lane), load(second.low, axis, lane)), cell_tag, low);
          hn::Store(hn::Max(load(first.high, axis, lane), load(second.high, axis, lane)), cell_tag, high);
          continue;
        }
        const auto a = load(cells[node.corners[0]], axis, lane);
        const auto b = load(cells[node.corners[1]], axis, lane);
        const auto c = load(cells[node.corners[2]], axis, lane);
        const auto least = hn::Min(a, hn::Min(b, c));
        // A triangle that is not finite gets a box that meets none.
        const auto is_lost = least == hn::Set(cell_tag, no_cell);
        hn::Store(hn::IfThenElse(is_lost, hn::Set(cell_tag, INT16_MAX), least), cell_tag, low);
        hn::Store(hn::IfThenElse(is_lost, least, hn::Max(a, hn::Max(b, c))), cell_tag, high);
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

struct alignas(std::uint64_t) Pair {
  std::uint32_t a;
  std::uint32_t b;
};

/// Two leaves, and a bit for each lane in which they may cross.
struct Suspect : Pair {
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
      Pair* end = met_.data();
      for (std::size_t taken = 0; taken < batch && parent < node_count; ++taken, ++parent) {
        const std::uint32_t second = nodes_[parent].second;
        if (second == 0) continue;
        offer(end, {parent + 1, second}, meet(boxes_[parent + 1], boxes_[second]));
      }
      sort_out(end);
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
  static constexpr std::size_t batch = 256;

  HWY_INLINE static void offer(Pair*& end, Pair pair, bool is_met) {
    *end = pair;
    end += is_met ? 1 : 0;
  }

  Pair* end_with_room(Kind kind, std::size_t more) {
    const std::size_t needed = counts_[kind] + more + 1;
    if (lists_[kind].size() < needed) lists_[kind].resize(2 * needed);
    return &lists_[kind][counts_[kind]];
  }

  /// Moves the pairs that met into the lists.
  void sort_out(const Pair* end) {
    const std::span<const Pair> met(met_.data(), end);
    Pair* leaves_end = end_with_room(leaves, met.size());
    Pair* mixed_end = end_with_room(mixed, met.size());
    Pair* branches_end = end_with_room(branches, met.size());
    for (const Pair pair : met) {
      const TreeNode& one = nodes_[pair.a];
      const TreeNode& other = nodes_[pair.b];
      const unsigned kind = unsigned{one.second != 0} + unsigned{other.second != 0};
      const unsigned kind_bit = (1U - are_apart(one, other)) << kind;
      *leaves_end = *mixed_end = *branches_end = pair;
      leaves_end += kind_bit >> leaves & 1U;
      mixed_end += kind_bit >> mixed & 1U;
      branches_end += kind_bit >> branches;
    }
    const auto count_to = [&](Kind kind, const Pair* last) {
      return static_cast<std::size_t>(last - lists_[kind].data());
    };
    counts_ = {count_to(leaves, leaves_end), count_to(mixed, mixed_end), count_to(branches, branches_end)};
  }

  /// Takes the newest, so that the lists stay short. They last until the next sorting out.
  std::span<const Pair> take(Kind kind) {
    const std::size_t count = std::min(batch, counts_[kind]);
    counts_[kind] -= count;
    return {lists_[kind].data() + counts_[kind], count};
  }

  /// Offers a node with each of two others.
  HWY_INLINE void offer_both(Pair*& end, std::uint32_t node, std::uint32_t first, std::uint32_t second) const {
    const bool with_first = meet(boxes_[node], boxes_[first]);
    const bool with_second = meet(boxes_[node], boxes_[second]);
    offer(end, {node, first}, with_first);
    offer(end, {node, second}, with_second);
  }

  void split_branches() {
    Pair* end = met_.data();
    for (const Pair pair : take(branches)) {
      const std::uint32_t a_second = nodes_[pair.a].second;
      const std::uint32_t b_second = nodes_[pair.b].second;
      offer_both(end, pair.a + 1, pair.b + 1, b_second);
      offer_both(end, a_second, pair.b + 1, b_second);
    }
    sort_out(end);
  }

  void split_mixed() {
    while (counts_[mixed] > 0) {
      Pair* end = met_.data();
      for (const Pair pair : take(mixed)) {
        const std::uint32_t branch = nodes_[pair.a].second != 0 ? pair.a : pair.b;
        offer_both(end, pair.a + pair.b - branch, branch + 1, nodes_[branch].second);
      }
      sort_out(end);
    }
  }

  void test_leaves(const TriangleTree::Visit& visit) {
    const std::span met(lists_[leaves].data(), std::exchange(counts_[leaves], 0));
    if (suspects_.size() < met.size()) suspects_.resize(2 * met.size());
    Suspect* pairs = suspects_.data();
    std::size_t count = 0;
    for (const Pair pair : met) {
      pairs[count] = {pair, ~0U};
      count += share_a_vertex(nodes_[pair.a].corners, nodes_[pair.b].corners) ? 0U : 1U;
    }
    const auto narrow = [&](auto lanes_left) HWY_ATTR {
      std::size_t kept = 0;
      for (std::size_t at = 0; at < count; ++at) {
        Suspect pair = pairs[at];
        pair.meeting &= lanes_left(nodes_[pair.a].corners, nodes_[pair.b].corners);
        pairs[kept] = pair;
        kept += pair.meeting != 0 ? 1 : 0;
      }
      count = kept;
    };
    narrow([&](const Triangle& a, const Triangle& b) HWY_ATTR { return lanes_that_straddle(points_, a, b); });
    narrow([&](const Triangle& a, const Triangle& b) HWY_ATTR { return lanes_that_straddle(points_, b, a); });
    narrow([&](const Triangle& a, const Triangle& b) HWY_ATTR { return lanes_that_thread(points_, a, b); });
    for (const Suspect& pair : std::span(pairs, count))
      visit(nodes_[pair.a].triangle, nodes_[pair.b].triangle, pair.meeting);
  }

  const TreeNode* nodes_;
  const LanePoint* points_;
  const TreeBox* boxes_;
  std::array<std::vector<Pair>, 3> lists_;
  std::array<std::size_t, 3> counts_{};
  std::array<Pair, 4 * batch + 1> met_{};
  std::vector<Suspect> suspects_;
};

}  // namespace

void walk(const std::vector<TreeNode>& nodes, const std::vector<LanePoint>& points, Cells* cells, TreeBox* boxes,
          const TriangleTree::Visit& visit) {
  find_cells(points, cells);
  fit(nodes, cells, boxes);
  Walk(nodes, points.data(), boxes).run(nodes.size(), visit);
}

}  // namespace animaudit::skin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace animaudit::skin {

HWY_EXPORT(walk);

void TriangleTree::for_each_pair(const std::vector<LanePoint>& points, const Visit& visit) {
  HWY_DYNAMIC_DISPATCH(walk)(nodes_, points, cells_.data(), boxes_.data(), visit);
}

}  // namespace animaudit::skin
#endif
