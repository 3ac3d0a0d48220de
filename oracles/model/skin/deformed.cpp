#include "oracles/model/skin/deformed.hpp"

#include <algorithm>
#include <functional>

#include "oracles/model/skin/deformed_kernels.hpp"

namespace animaudit::skin {
namespace {

using kernels::LaneMatrix;
using kernels::scale_entry;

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

Deformed::Deformed(const Body& body, std::span<const Pose> poses, Binding binding, std::optional<double> least_collapse)
    : points_(body.vertices.size()) {
  const std::vector<LaneMatrix> palette = palette_of(body, poses);
  shape(body, poses, points_);
  // Lanes without a pose keep 0, under which no collapse is looked for.
  Lanes least{};
  std::fill_n(least.begin(), poses.size(), static_cast<float>(least_collapse.value_or(1)));
  collapse_.assign(least_collapse ? 1 : points_.size(), least);
  kernels::skin(body, palette, binding, points_, collapse_);
}

std::array<Figures, lanes> Deformed::measure(const Region& region, double least_stretch) const {
  auto [volume, collapse, stretched] =
      kernels::measure(region, points_, collapse_, static_cast<float>(least_stretch * least_stretch));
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
