#include "oracles/model/skin/piercing.hpp"

// As in motion/kernels.cpp, scalable vectors are left out.
#include "oracles/io/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "oracles/model/skin/piercing.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "oracles/model/motion/lane_triple.hpp"

HWY_BEFORE_NAMESPACE();
namespace animaudit::skin::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<double, 8> tag;
constexpr std::size_t width = hn::MaxLanes(tag);
using Doubles = hn::Vec<decltype(tag)>;

using Place = motion::HWY_NAMESPACE::LaneTriple<Doubles>;
using Corners = std::array<Place, 3>;

HWY_INLINE Place load(const LanePoint& point, std::size_t lane) {
  constexpr hn::Rebind<float, decltype(tag)> narrow;
  return {hn::PromoteTo(tag, hn::LoadU(narrow, &point[0][lane])),
          hn::PromoteTo(tag, hn::LoadU(narrow, &point[1][lane])),
          hn::PromoteTo(tag, hn::LoadU(narrow, &point[2][lane]))};
}

/// A bit for each lane in which an edge of `edges` passes through the inside of `face`.
HWY_INLINE unsigned pierces(const Corners& edges, const Corners& face) {
  const Doubles zero = hn::Zero(tag);
  const Corners sides{minus(face[1], face[0]), minus(face[2], face[1]), minus(face[0], face[2])};
  const Place normal = cross(sides[0], minus(face[2], face[0]));
  const Doubles area = hn::Sqrt(dot(normal, normal));
  // Faces that lie in one plane only seem to cross, through rounding.
  const Doubles least_height = hn::Set(tag, 1e-4) * area * hn::Sqrt(area);
  std::array<Doubles, 3> heights;
  for (std::size_t i = 0; i < 3; ++i) heights[i] = dot(minus(edges[i], face[0]), normal);
  auto found = hn::FirstN(tag, 0);
  for (std::size_t i = 0; i < 3; ++i) {
    const Doubles above = heights[i];
    const Doubles below = heights[(i + 1) % 3];
    auto passes = hn::And(above * below < zero, hn::Min(hn::Abs(above), hn::Abs(below)) >= least_height);
    if (hn::AllFalse(tag, passes)) continue;
    const Place& from = edges[i];
    const Place along = minus(edges[(i + 1) % 3], from);
    const Doubles share = above / (above - below);
    const Place hit{from.x + along.x * share, from.y + along.y * share, from.z + along.z * share};
    for (std::size_t side = 0; side < 3; ++side)
      passes = hn::And(passes, dot(cross(sides[side], minus(hit, face[side])), normal) >= zero);
    found = hn::Or(found, passes);
  }
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(tag, found, bits.data());
  return bits[0];
}

unsigned crossing(const LanePoint* points, const Triangle& one, const Triangle& other, unsigned wanted) {
  unsigned all = 0;
  for (std::size_t lane = 0; lane < lanes; lane += width) {
    const unsigned open = wanted >> lane & ((1U << width) - 1);
    if (open == 0) continue;
    const Corners first{load(points[one[0]], lane), load(points[one[1]], lane), load(points[one[2]], lane)};
    const Corners second{load(points[other[0]], lane), load(points[other[1]], lane), load(points[other[2]], lane)};
    unsigned found = pierces(first, second) & open;
    if (found != open) found |= pierces(second, first) & open;
    all |= found << lane;
  }
  return all;
}

}  // namespace
}  // namespace animaudit::skin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace animaudit::skin {

HWY_EXPORT(crossing);

unsigned lanes_that_cross(const std::vector<LanePoint>& points, const Triangle& one, const Triangle& other,
                          unsigned wanted) {
  return HWY_DYNAMIC_DISPATCH(crossing)(points.data(), one, other, wanted);
}

}  // namespace animaudit::skin
#endif
