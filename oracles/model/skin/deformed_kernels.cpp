#include "oracles/model/skin/deformed_kernels.hpp"

#include <algorithm>

#include "oracles/model/motion/linear_algebra.hpp"

// Each loop over the lanes has a fixed length and no branch, so the compiler makes vector instructions of it. Highway
// has it do so for each instruction set. As in motion/kernels.cpp, scalable vectors are left out.
#include "oracles/io/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "oracles/model/skin/deformed_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace animaudit::skin::kernels::HWY_NAMESPACE {
namespace {

/// Lowers `collapse` to that of the matrices.
HWY_INLINE void find_collapse(const LaneMatrix& m, Lanes& collapse) {
  constexpr std::array<std::pair<std::size_t, std::size_t>, 6> pairs{{{0, 0}, {3, 3}, {6, 6}, {0, 3}, {0, 6}, {3, 6}}};
  std::array<Lanes, 6> gram;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const auto [p, q] = pairs[i];
    for (std::size_t l = 0; l < lanes; ++l)
      gram[i][l] = m[p][l] * m[q][l] + m[p + 1][l] * m[q + 1][l] + m[p + 2][l] * m[q + 2][l];
  }
  // No eigenvalue is under a floor if the matrix less that floor has positive minors, which is much quicker to tell.
  constexpr float rounding = 1.001F;
  std::array<int, lanes> is_clear;
  for (std::size_t l = 0; l < lanes; ++l) {
    const float unit = 1 / (m[scale_entry][l] * m[scale_entry][l]);
    const float floor = rounding * collapse[l] * collapse[l];
    const float xx = gram[0][l] * unit - floor;
    const float yy = gram[1][l] * unit - floor;
    const float zz = gram[2][l] * unit - floor;
    const float xy = gram[3][l] * unit;
    const float xz = gram[4][l] * unit;
    const float yz = gram[5][l] * unit;
    const float corner = xx * yy - xy * xy;
    const float whole = corner * zz - (xx * yz * yz - 2 * xy * xz * yz + yy * xz * xz);
    is_clear[l] = static_cast<int>(xx > 0) & static_cast<int>(corner > 0) & static_cast<int>(whole > 0);
  }
  int all_clear = 1;
  for (std::size_t l = 0; l < lanes; ++l) all_clear &= is_clear[l];
  for (std::size_t l = 0; all_clear == 0 && l < lanes; ++l) {
    if (is_clear[l] != 0 || !(m[scale_entry][l] > 0)) continue;
    const double smallest =
        motion::least_eigenvalue({gram[0][l], gram[1][l], gram[2][l], gram[3][l], gram[4][l], gram[5][l]});
    collapse[l] = std::min(collapse[l], static_cast<float>(std::sqrt(std::max(smallest, 0.0))) / m[scale_entry][l]);
  }
}

void skin_points(const Body& body, const std::vector<LaneMatrix>& palette, Binding binding, Points& points,
                 std::vector<Lanes>& collapses) {
  const bool seeks_collapse = !collapses.empty() && collapses.front() != Lanes{};
  for (std::size_t v = 0; v < points.size(); ++v) {
    const auto influences = body.influences(v);
    LaneMatrix blend;
    const bool is_rigid = binding == Binding::one_hot || influences.size() == 1;
    if (!is_rigid) {
      blend = {};
      for (const auto [bone, weight] : influences)
        for (std::size_t i = 0; i < blend.size(); ++i)
          for (std::size_t l = 0; l < lanes; ++l) blend[i][l] += weight * palette[bone][i][l];
      if (seeks_collapse) find_collapse(blend, collapses[std::min(v, collapses.size() - 1)]);
    }
    const LaneMatrix& m = is_rigid ? palette[influences.front().bone] : blend;
    const std::array<Lanes, 3> p = points[v];
    std::array<Lanes, 3> moved;
    for (std::size_t axis = 0; axis < 3; ++axis)
      for (std::size_t l = 0; l < lanes; ++l)
        moved[axis][l] = m[axis][l] * p[0][l] + m[3 + axis][l] * p[1][l] + m[6 + axis][l] * p[2][l] + m[9 + axis][l];
    points[v] = moved;
  }
}

Measures measure_region(const Region& region, const Points& points, const std::vector<Lanes>& collapses, float floor) {
  std::array<Lanes, 3> centre{};
  Lanes collapse;
  collapse.fill(1);
  const float share = 1 / static_cast<float>(std::max<std::size_t>(region.vertices.size(), 1));
  for (const std::uint32_t v : region.vertices) {
    for (std::size_t axis = 0; axis < 3; ++axis)
      for (std::size_t l = 0; l < lanes; ++l) centre[axis][l] += share * points[v][axis][l];
    const Lanes& own = collapses[std::min<std::size_t>(v, collapses.size() - 1)];
    for (std::size_t l = 0; l < lanes; ++l) collapse[l] = own[l] < collapse[l] ? own[l] : collapse[l];
  }
  Lanes volume{};
  for (const Triangle& triangle : region.triangles) {
    const auto& a = points[triangle[0]];
    const auto& b = points[triangle[1]];
    const auto& c = points[triangle[2]];
    for (std::size_t l = 0; l < lanes; ++l) {
      const auto side = [&](const std::array<Lanes, 3>& to, std::size_t axis) { return to[axis][l] - a[axis][l]; };
      volume[l] -= side(centre, 0) * (side(b, 1) * side(c, 2) - side(b, 2) * side(c, 1)) +
                   side(centre, 1) * (side(b, 2) * side(c, 0) - side(b, 0) * side(c, 2)) +
                   side(centre, 2) * (side(b, 0) * side(c, 1) - side(b, 1) * side(c, 0));
    }
  }
  std::array<std::vector<float>, lanes> stretched;
  for (const Region::Edge& edge : region.edges) {
    Lanes squares{};
    for (std::size_t axis = 0; axis < 3; ++axis)
      for (std::size_t l = 0; l < lanes; ++l)
        squares[l] += (points[edge.from][axis][l] - points[edge.to][axis][l]) *
                      (points[edge.from][axis][l] - points[edge.to][axis][l]);
    int over = 0;
    for (std::size_t l = 0; l < lanes; ++l) over += static_cast<int>(squares[l] * edge.inverse_square > floor);
    for (std::size_t l = 0; over > 0 && l < lanes; ++l)
      if (squares[l] * edge.inverse_square > floor) stretched[l].push_back(squares[l] * edge.inverse_square);
  }
  return {volume, collapse, std::move(stretched)};
}

}  // namespace
}  // namespace animaudit::skin::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace animaudit::skin::kernels {

HWY_EXPORT(skin_points);
HWY_EXPORT(measure_region);

void skin(const Body& body, const std::vector<LaneMatrix>& palette, Binding binding, Points& points,
          std::vector<Lanes>& collapses) {
  HWY_DYNAMIC_DISPATCH(skin_points)(body, palette, binding, points, collapses);
}

Measures measure(const Region& region, const Points& points, const std::vector<Lanes>& collapses, float floor) {
  return HWY_DYNAMIC_DISPATCH(measure_region)(region, points, collapses, floor);
}

}  // namespace animaudit::skin::kernels
#endif
