#include "oracles/model/skin/deformed.hpp"

#include <algorithm>
#include <functional>

#include "oracles/model/motion/linear_algebra.hpp"

// Each loop over the lanes has a fixed length and no branch, so the compiler makes vector instructions of it.
namespace animaudit::skin {
namespace {

/// Three axes and the origin, then the scale.
using LaneMatrix = std::array<Lanes, 13>;
constexpr std::size_t scale_entry = 12;

std::vector<LaneMatrix> palette_of(const Body& body, std::span<const Pose> poses) {
  std::vector<LaneMatrix> palette(body.bones.size());
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    const Pose& pose = poses[std::min(lane, poses.size() - 1)];
    for (std::size_t b = 0; b < palette.size(); ++b) {
      const Affine matrix = pose.world[body.bones[b].node] * body.bones[b].from_bind;
      for (std::size_t i = 0; i < 12; ++i)
        palette[b][i][lane] = static_cast<float>(i < 9 ? matrix.axes[i / 3][i % 3] : matrix.origin[i % 3]);
      palette[b][scale_entry][lane] = static_cast<float>(std::cbrt(std::abs(matrix.determinant())));
    }
  }
  return palette;
}

void find_collapse(const LaneMatrix& m, float least, Lanes& collapse) {
  constexpr std::array<std::pair<std::size_t, std::size_t>, 6> pairs{{{0, 0}, {3, 3}, {6, 6}, {0, 3}, {0, 6}, {3, 6}}};
  std::array<Lanes, 6> gram;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const auto [p, q] = pairs[i];
    for (std::size_t l = 0; l < lanes; ++l)
      gram[i][l] = m[p][l] * m[q][l] + m[p + 1][l] * m[q + 1][l] + m[p + 2][l] * m[q + 2][l];
  }
  // Gershgorin's bound clears most vertices without an eigenvalue.
  Lanes margin;
  for (std::size_t l = 0; l < lanes; ++l) margin[l] = std::min(gram[0][l], gram[1][l]);
  for (std::size_t l = 0; l < lanes; ++l)
    margin[l] = std::min(margin[l], gram[2][l]) - std::abs(gram[3][l]) - std::abs(gram[4][l]) - std::abs(gram[5][l]) -
                least * least * m[scale_entry][l] * m[scale_entry][l];
  for (std::size_t l = 0; l < lanes; ++l) {
    if (!(margin[l] < 0) || !(m[scale_entry][l] > 0)) continue;
    const double smallest =
        motion::least_eigenvalue({gram[0][l], gram[1][l], gram[2][l], gram[3][l], gram[4][l], gram[5][l]});
    collapse[l] = std::min(least, static_cast<float>(std::sqrt(std::max(smallest, 0.0))) / m[scale_entry][l]);
  }
}

/// From the largest of the squared ratios of `count` edges, the rest being taken as `least`. Between ranks it is
/// linear.
double stretch_p99(std::vector<float>& squares, std::size_t count, double least) {
  const double rank = static_cast<double>(count - 1) / 100;
  const auto above = static_cast<std::size_t>(rank);
  std::partial_sort(squares.begin(), squares.begin() + static_cast<std::ptrdiff_t>(std::min(above + 2, squares.size())),
                    squares.end(), std::greater{});
  const auto at = [&](std::size_t i) { return i < squares.size() ? std::sqrt(squares[i]) : least; };
  return std::lerp(at(above), at(above + 1), rank - static_cast<double>(above));
}

/// The bind vertices, moved by the morphs that follow the pose.
void shape(const Body& body, std::span<const Pose> poses, std::vector<std::array<Lanes, 3>>& points) {
  for (std::size_t v = 0; v < points.size(); ++v)
    for (std::size_t axis = 0; axis < 3; ++axis) points[v][axis].fill(static_cast<float>(body.vertices[v][axis]));
  for (std::size_t s = 0; s < body.character.surfaces.size(); ++s) {
    const Surface& surface = body.character.surfaces[s];
    for (std::size_t lane = 0; surface.morphs_follow_pose && lane < poses.size(); ++lane) {
      const std::vector<float> shaped = morphed(body.character, surface, poses[lane]);
      for (std::size_t v = 0; v < points.size(); ++v) {
        if (body.origins[v].first != s) continue;
        const float* own = &shaped[std::size_t{3} * body.origins[v].second];
        const Vec3 point = body.to_bind[surface.skin] * Vec3{own[0], own[1], own[2]};
        for (std::size_t axis = 0; axis < 3; ++axis) points[v][axis][lane] = static_cast<float>(point[axis]);
      }
    }
  }
}

}  // namespace

Deformed::Deformed(const Body& body, std::span<const Pose> poses, Binding binding, double least_collapse)
    : points_(body.vertices.size()), collapse_(points_.size()) {
  const std::vector<LaneMatrix> palette = palette_of(body, poses);
  shape(body, poses, points_);
  for (std::size_t v = 0; v < points_.size(); ++v) {
    const auto influences = body.influences(v);
    collapse_[v].fill(static_cast<float>(least_collapse));
    LaneMatrix blend;
    const bool is_rigid = binding == Binding::one_hot || influences.size() == 1;
    if (!is_rigid) {
      blend = {};
      for (const auto [bone, weight] : influences)
        for (std::size_t i = 0; i < blend.size(); ++i)
          for (std::size_t l = 0; l < lanes; ++l) blend[i][l] += weight * palette[bone][i][l];
      find_collapse(blend, static_cast<float>(least_collapse), collapse_[v]);
    }
    const LaneMatrix& m = is_rigid ? palette[influences.front().bone] : blend;
    const std::array<Lanes, 3> p = points_[v];
    std::array<Lanes, 3> moved;
    for (std::size_t axis = 0; axis < 3; ++axis)
      for (std::size_t l = 0; l < lanes; ++l)
        moved[axis][l] = m[axis][l] * p[0][l] + m[3 + axis][l] * p[1][l] + m[6 + axis][l] * p[2][l] + m[9 + axis][l];
    points_[v] = moved;
  }
}

std::array<Figures, lanes> Deformed::measure(const Region& region, double least_stretch) const {
  std::array<Lanes, 3> centre{};
  Lanes collapse;
  collapse.fill(1);
  const float share = 1 / static_cast<float>(std::max<std::size_t>(region.vertices.size(), 1));
  for (const std::uint32_t v : region.vertices) {
    for (std::size_t axis = 0; axis < 3; ++axis)
      for (std::size_t l = 0; l < lanes; ++l) centre[axis][l] += share * points_[v][axis][l];
    for (std::size_t l = 0; l < lanes; ++l) collapse[l] = collapse_[v][l] < collapse[l] ? collapse_[v][l] : collapse[l];
  }
  Lanes volume{};
  for (const Triangle& triangle : region.triangles) {
    const auto& a = points_[triangle[0]];
    const auto& b = points_[triangle[1]];
    const auto& c = points_[triangle[2]];
    for (std::size_t l = 0; l < lanes; ++l) {
      const auto side = [&](const std::array<Lanes, 3>& to, std::size_t axis) { return to[axis][l] - a[axis][l]; };
      volume[l] -= side(centre, 0) * (side(b, 1) * side(c, 2) - side(b, 2) * side(c, 1)) +
                   side(centre, 1) * (side(b, 2) * side(c, 0) - side(b, 0) * side(c, 2)) +
                   side(centre, 2) * (side(b, 0) * side(c, 1) - side(b, 1) * side(c, 0));
    }
  }
  std::array<std::vector<float>, lanes> stretched;
  const auto floor = static_cast<float>(least_stretch * least_stretch);
  for (const Region::Edge& edge : region.edges) {
    Lanes squares{};
    for (std::size_t axis = 0; axis < 3; ++axis)
      for (std::size_t l = 0; l < lanes; ++l)
        squares[l] += (points_[edge.from][axis][l] - points_[edge.to][axis][l]) *
                      (points_[edge.from][axis][l] - points_[edge.to][axis][l]);
    int over = 0;
    for (std::size_t l = 0; l < lanes; ++l) over += static_cast<int>(squares[l] * edge.inverse_square > floor);
    for (std::size_t l = 0; over > 0 && l < lanes; ++l)
      if (squares[l] * edge.inverse_square > floor) stretched[l].push_back(squares[l] * edge.inverse_square);
  }
  // The percentile then lies between an edge that was kept and one that was not.
  const auto straddles = [&](const std::vector<float>& kept) {
    return kept.size() == (region.edges.size() - 1) / 100 + 1;
  };
  if (least_stretch > 0 && std::any_of(stretched.begin(), stretched.end(), straddles)) return measure(region, 0);
  std::array<Figures, lanes> figures;
  for (std::size_t l = 0; l < lanes; ++l)
    figures[l] = {std::abs(region.volume) > 1e-30 ? volume[l] / 6 / region.volume : 1,
                  region.edges.empty() ? 1 : stretch_p99(stretched[l], region.edges.size(), least_stretch),
                  collapse[l]};
  return figures;
}

std::vector<Vec3> Deformed::positions(std::size_t lane) const {
  std::vector<Vec3> all(points_.size());
  for (std::size_t v = 0; v < all.size(); ++v) all[v] = position(v, lane);
  return all;
}

}  // namespace animaudit::skin
