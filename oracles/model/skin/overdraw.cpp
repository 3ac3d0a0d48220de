#include "oracles/model/skin/overdraw.hpp"

#include <algorithm>
#include <cmath>

namespace animaudit::skin {
namespace {

bool is_see_through(const Surface& surface) {
  if (surface.material.finish.starts_with("blended")) return true;
  // FBX's materials, and glTF's glass, say so only in their settings.
  for (const Look::Shader& shader : surface.look.shaders)
    for (const Residue::Change& setting : Residue{}.changes_to(shader.settings))
      for (const std::string_view word : {"Opacity", "Transparen", "transmission"})
        if (setting.place.find(word) != std::string::npos) return true;
  return false;
}

bool lies_on(const Cloud& cloud, std::size_t face, std::size_t other, double radius) {
  const auto is_corner_of_other = [&](std::uint32_t point) {
    return std::any_of(cloud.faces[other].begin(), cloud.faces[other].end(),
                       [&](std::uint32_t each) { return length(cloud.points[each] - cloud.points[point]) <= radius; });
  };
  return dot(cloud.normal(face), cloud.normal(other)) > 0 &&
         std::all_of(cloud.faces[face].begin(), cloud.faces[face].end(), is_corner_of_other);
}

}  // namespace

Overdraw overdraw_of(const Cloud& cloud, double radius) {
  std::vector<bool> is_wanted;
  is_wanted.reserve(cloud.pieces.size());
  for (const Cloud::Piece& piece : cloud.pieces) is_wanted.push_back(is_see_through(*piece.surface));
  std::vector<std::size_t> faces;
  std::vector<Vec3> middles;
  for (std::size_t face = 0; face < cloud.faces.size(); ++face) {
    if (!is_wanted[cloud.origins[cloud.faces[face][0]].piece]) continue;
    faces.push_back(face);
    middles.push_back(cloud.middles[face]);
  }
  if (faces.empty()) return {};

  const PointIndex index(middles);
  Overdraw overdraw;
  double largest = 0;
  for (std::size_t at = 0; at < faces.size(); ++at) {
    const double area = length(cloud.normal(faces[at])) / 2;
    // Small neighbours are not one face, however wide the radius.
    const double near = std::min(radius, std::sqrt(area) / 10);
    bool is_doubled = false;
    index.visit_near(middles[at], near, [&](std::size_t other) {
      is_doubled = other < at && lies_on(cloud, faces[at], faces[other], near);
      return !is_doubled;
    });
    if (!is_doubled) continue;
    overdraw.area += area;
    if (area > largest) overdraw.node = cloud.piece_of_face(faces[at]).node;
    largest = std::max(largest, area);
  }
  return overdraw;
}

}  // namespace animaudit::skin
