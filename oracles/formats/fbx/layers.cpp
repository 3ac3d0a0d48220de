// Reads the layers of a mesh: its normals, UVs and colours, and the material of each polygon.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "oracles/formats/fbx/residue.hpp"

namespace animaudit::fbx {
namespace {

using skin::Attribute;

/// The three ways in which a layer can count a corner of a triangle.
struct Corner {
  std::size_t vertex;
  std::size_t polygon_vertex;
  std::size_t polygon;
};

/// In the order of the mesh's triangles.
std::vector<Corner> corners_of(const File& file, const Mesh& mesh) {
  std::vector<Corner> corners;
  std::vector<Corner> polygon;
  std::size_t polygons = 0;
  std::size_t position = 0;
  for (const std::int64_t stored : file.wholes((*mesh.geometry->record)["PolygonVertexIndex"])) {
    polygon.push_back({static_cast<std::size_t>(stored < 0 ? -(stored + 1) : stored), position++, polygons});
    if (polygon.size() > 2)
      corners.insert(corners.end(), {polygon.front(), polygon[polygon.size() - 2], polygon.back()});
    if (stored >= 0) continue;
    polygon.clear();
    ++polygons;
  }
  if (mesh.placement.determinant() < 0) std::reverse(corners.begin(), corners.end());
  return corners;
}

struct LayerKind {
  std::string_view record;
  std::string_view values;
  std::string_view indices;
  const char* title;
  std::size_t width;
  Attribute::Kind kind;
};

constexpr LayerKind material_layer{"LayerElementMaterial", "Materials", "", "", 1, Attribute::Kind::amount};
constexpr std::array attribute_layers{
    LayerKind{"LayerElementNormal", "Normals", "NormalsIndex", skin::normals_name, 3, Attribute::Kind::direction},
    LayerKind{"LayerElementUV", "UV", "UVIndex", "UVs", 2, Attribute::Kind::coordinates},
    LayerKind{"LayerElementColor", "Colors", "ColorIndex", "vertex colours", 4, Attribute::Kind::amount}};

/// A corner for which the layer has nothing gets NaN.
std::vector<float> values_at(const std::vector<Corner>& corners, const File& file, const Record& layer,
                             const LayerKind& kind) {
  const std::vector<double> values = file.reals(layer[kind.values]);
  const bool is_indexed =
      layer["ReferenceInformationType"].text().starts_with("Index") && !kind.indices.empty() && layer[kind.indices];
  const std::vector<std::int64_t> indices = is_indexed ? file.wholes(layer[kind.indices]) : std::vector<std::int64_t>{};
  const std::string_view mapping = layer["MappingInformationType"].text();
  file.spend(static_cast<double>(corners.size() * kind.width));
  std::vector<float> result;
  for (const Corner& corner : corners) {
    std::size_t at = mapping == "AllSame"           ? 0
                     : mapping == "ByPolygon"       ? corner.polygon
                     : mapping == "ByPolygonVertex" ? corner.polygon_vertex
                                                    : corner.vertex;
    if (is_indexed) at = at < indices.size() ? static_cast<std::size_t>(indices[at]) : SIZE_MAX;
    constexpr double largest = 1e30;
    for (std::size_t i = 0; i < kind.width; ++i) {
      const double value = at < values.size() / kind.width ? values[at * kind.width + i] : NAN;
      result.push_back(std::abs(value) < largest ? static_cast<float>(value) : NAN);
    }
  }
  return result;
}

/// The inverse transpose, but for its scale. It keeps a normal upright on a surface that is scaled unevenly.
skin::Affine for_normals(const skin::Affine& placement) {
  const auto& [x, y, z] = placement.axes;
  const double sign = placement.determinant() < 0 ? -1 : 1;
  return {{cross(y, z) * sign, cross(z, x) * sign, cross(x, y) * sign}, {}};
}

}  // namespace

skin::Look read_layers(const Scene& scene, const Mesh& mesh, std::size_t shader_count) {
  const File& file = scene.document.file;
  const std::vector<Corner> corners = corners_of(file, mesh);
  skin::Look look{.is_by_corner = true};
  for (const LayerKind& kind : attribute_layers) {
    std::size_t count = 0;
    for (const Record& layer : mesh.geometry->record->children) {
      if (layer.name != kind.record) continue;
      const skin::Affine turner = layer.name == "LayerElementNormal" ? for_normals(mesh.placement) : mesh.placement;
      Attribute attribute{kind.kind, kind.width, values_at(corners, file, layer, kind)};
      for (std::size_t at = 0; kind.kind == Attribute::Kind::direction && at < attribute.values.size(); at += 3) {
        float* way = &attribute.values[at];
        const Vec3 turned = turner.turn({way[0], way[1], way[2]});
        for (std::size_t axis = 0; axis < 3; ++axis)
          way[axis] = length(turned) > 0 ? static_cast<float>(turned[axis] / length(turned)) : 0;
      }
      look.attributes[++count == 1 ? kind.title : fmt::format("{} of layer {}", kind.title, count)] =
          std::move(attribute);
    }
  }
  if (const Record& layer = (*mesh.geometry->record)[material_layer.record]; layer && shader_count > 1)
    for (const float shader : values_at(corners, file, layer, material_layer))
      look.shader_of_element.push_back(shader >= 0 && shader < static_cast<float>(shader_count) ? shader : 0);
  return look;
}

}  // namespace animaudit::fbx
