#include "oracles/model/skin/look_changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "oracles/io/text.hpp"
#include "oracles/model/skin/cloud.hpp"
#include "oracles/model/skin/overdraw.hpp"

namespace animaudit::skin {
namespace {

// Each allows for what packers do by default: colours and normals in 8 bits, and coordinates in 10 or more.
constexpr double amount_tolerance = 0.02;
constexpr double least_cosine = 0.9945;  // 6 degrees
constexpr double coordinate_share = 0.001;
constexpr double least_coordinate_span = 2;

/// A vertex or a corner, with all that shades it.
struct Spot {
  std::size_t point = 0;
  std::size_t element = 0;
  Vec3 face_normal;  ///< of no length on a sliver, which a packer may drop and so needs no match
};

/// One character's spots, indexed by place.
struct ShadedSide {
  ShadedSide(const Rig& of, double unit, double sliver) : rig(of), cloud(of, unit), by_point(cloud.points) {
    for (std::size_t first = 0, end = 0; first < cloud.points.size(); first = end) {
      while (end < cloud.points.size() && cloud.origins[end].piece == cloud.origins[first].piece) ++end;
      add_piece(first, end, sliver);
    }
  }

  const Look& look_of(const Spot& spot) const { return cloud.piece_of_point(spot.point).surface->look; }

  /// In the cloud's space. A direction of the surface goes by the inverse transpose, and keeps its side.
  Vec3 direction(const Spot& spot, std::span<const float> stored) const {
    const auto [x, y, z] = cloud.transform(spot.point).axes;
    const Vec3 turned = cross(y, z) * stored[0] + cross(z, x) * stored[1] + cross(x, y) * stored[2];
    return length(turned) > 0 ? turned * (std::copysign(1.0, dot(cross(x, y), z)) / length(turned)) : Vec3{};
  }

  const Rig& rig;
  Cloud cloud;
  PointIndex by_point;
  std::vector<std::vector<Spot>> spots_at = std::vector<std::vector<Spot>>(cloud.points.size());

 private:
  void add_piece(std::size_t first, std::size_t end, double sliver) {
    const Surface& surface = *cloud.piece_of_point(first).surface;
    std::vector<std::size_t> point_of(surface.vertex_count());
    for (std::size_t point = first; point < end; ++point) {
      point_of[cloud.origins[point].vertex] = point;
      if (surface.triangles.empty() && !surface.look.is_by_corner)
        spots_at[point].push_back({point, cloud.origins[point].vertex});
    }
    for (std::size_t face = 0; face + 2 < surface.triangles.size(); face += 3) {
      const auto corner = [&](std::size_t i) { return cloud.points[point_of[surface.triangles[face + i % 3]]]; };
      const Vec3 normal = cross(corner(1) - corner(0), corner(2) - corner(0));
      double longest = 0;
      for (std::size_t i = 0; i < 3; ++i) longest = std::max(longest, length(corner(i + 1) - corner(i)));
      const bool is_sliver = length(normal) <= longest * sliver;
      for (std::size_t i = face; i < face + 3; ++i) {
        const Spot spot{point_of[surface.triangles[i]], surface.look.is_by_corner ? i : surface.triangles[i],
                        is_sliver ? Vec3{} : normal * (1 / length(normal))};
        std::vector<Spot>& spots = spots_at[spot.point];
        if (spots.empty() || surface.look.is_by_corner) spots.push_back(spot);
        if (!is_sliver) spots.back() = spot;
      }
    }
  }
};

bool are_close(std::span<const float> a, std::span<const float> b, double tolerance) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [&](float x, float y) {
    return x == y || std::abs(x - y) <= tolerance || (std::isnan(x) && std::isnan(y));
  });
}

std::string spelt_out(std::span<const float> values) {
  std::vector<std::string> parts;
  for (const float value : values) parts.push_back(text::figure(value));
  return parts.size() == 1 ? parts.front() : fmt::format("({})", text::join(parts, ", "));
}

/// Packers round all the coordinates of a material on one grid, so its step goes by the widest of them.
double coordinate_tolerance(const Character& character) {
  double span = least_coordinate_span;
  const auto widen = [&](const Attribute& attribute) {
    if (attribute.kind != Attribute::Kind::coordinates) return;
    for (const float value : attribute.values)
      if (std::isfinite(value)) span = std::max<double>(span, std::abs(value));
  };
  for (const std::vector<Surface>* list : {&character.surfaces, &character.rigid_meshes}) {
    for (const Surface& surface : *list) {
      for (const auto& [name, input] : surface.look.inputs) widen(input.coordinates);
      for (const auto& [name, attribute] : surface.look.attributes) widen(attribute);
    }
  }
  constexpr double coarsest = 0.05;
  return std::min(coarsest, coordinate_share * span);
}

class LookComparer {
 public:
  LookComparer(const Pairing& pairing, double tolerance)
      : radius_(tolerance * pairing.size),
        coordinate_tolerance_(coordinate_tolerance(pairing.then.character)),
        then_(pairing.then, 1, radius_ * sliver_share),
        now_(pairing.now, pairing.unit, radius_ * sliver_share) {}

  std::vector<LookChange> compare() && {
    for (const ShadedSide* side : {&then_, &now_})
      for (const std::vector<Spot>& spots : side->spots_at)
        for (const Spot& spot : spots)
          if (spot.face_normal != Vec3{} || side->cloud.piece_of_point(spot.point).surface->triangles.empty())
            find_match(*side, spot);
    compare_overdraw();
    return std::move(changes_);
  }

 private:
  static constexpr double sliver_share = 0.25;

  struct Difference {
    enum class Of : std::uint8_t { material, mesh, spare } of;
    std::string field;
    std::string words;
  };
  using Differences = std::vector<Difference>;

  static std::size_t gravity(const Differences& differences) {
    return static_cast<std::size_t>(std::count_if(differences.begin(), differences.end(), [](const Difference& each) {
      return each.of != Difference::Of::spare;
    }));
  }

  /// Packers merge and rename meshes, so the sides are compared as wholes.
  void compare_overdraw() {
    constexpr double least_share = 0.1;
    constexpr double least_width = 5;  // in tolerances
    const Overdraw before = overdraw_of(then_.cloud, radius_);
    const Overdraw after = overdraw_of(now_.cloud, radius_);
    if (std::abs(after.area - before.area) <= std::max(least_share * before.area, std::pow(least_width * radius_, 2)))
      return;
    const bool is_more = after.area > before.area;
    const std::string mesh =
        is_more ? now_.rig.character.mesh_label(after.node) : then_.rig.character.mesh_label(before.node);
    const std::string subject = "mesh " + text::quoted(mesh);
    changes_.push_back({mesh, subject,
                        fmt::format("{}: its see-through faces are drawn {} often, one upon another", subject,
                                    is_more ? "more" : "less")});
  }

  /// Several spots lie in one place, as along a seam, and any that agrees in everything will do.
  void find_match(const ShadedSide& own, const Spot& spot) {
    constexpr std::size_t most_tried = 2000;
    const bool is_old = &own == &then_;
    const ShadedSide& other = is_old ? now_ : then_;
    std::optional<Differences> best;
    const Spot* old_spot = &spot;
    std::size_t tried = 0;
    other.by_point.visit_near(own.cloud.points[spot.point], radius_, [&](std::size_t point) {
      for (const Spot& candidate : other.spots_at[point]) {
        Differences found = is_old ? differences(spot, candidate) : differences(candidate, spot);
        if (!best || std::pair(gravity(found), found.size()) < std::pair(gravity(*best), best->size())) {
          best = std::move(found);
          if (!is_old) old_spot = &candidate;
        }
        if (gravity(*best) == 0 || ++tried > most_tried) return false;
      }
      return true;
    });
    if (best)
      for (const Difference& difference : *best) record(*old_spot, difference);
  }

  void record(const Spot& spot, const Difference& difference) {
    const Cloud::Piece& piece = then_.cloud.piece_of_point(spot.point);
    if (!recorded_.emplace(&then_.look_of(spot).shader_at(spot.element), difference.field).second) return;
    const std::string mesh = then_.rig.character.mesh_label(piece.node);
    const std::string& name = then_.look_of(spot).shader_at(spot.element).name;
    const std::string subject = difference.of != Difference::Of::material ? "mesh " + text::quoted(mesh)
                                : name.empty()                            ? "the material of " + text::quoted(mesh)
                                                                          : "material " + text::quoted(name);
    if (told_.emplace(subject, difference.field).second)
      changes_.push_back(
          {mesh, subject, fmt::format("{}: {}", subject, difference.words), difference.of == Difference::Of::spare});
  }

  const std::vector<Residue::Change>& changes_between(const Residue& before, const Residue& after) {
    const auto [known, is_new] = residue_changes_.try_emplace({&before, &after});
    if (is_new) known->second = before.changes_to(after);
    return known->second;
  }

  Differences differences(const Spot& then, const Spot& now) {
    const Look& before = then_.look_of(then);
    const Look& after = now_.look_of(now);
    Differences found;
    for (const Residue::Change& change :
         changes_between(before.shader_at(then.element).settings, after.shader_at(now.element).settings))
      found.push_back({Difference::Of::material, change.place, change.in_words()});
    for_each_name(before.inputs, after.inputs,
                  [&](const std::string& name, const MaterialInput* a, const MaterialInput* b) {
                    static const MaterialInput none;
                    compare_input(name, a != nullptr ? *a : none, b != nullptr ? *b : none, then, now, found);
                  });
    for_each_name(before.attributes, after.attributes,
                  [&](const std::string& name, const Attribute* a, const Attribute* b) {
                    if (name.starts_with(normals_name)) {
                      // A morph target without normals of its own leaves the surface's as they are.
                      if (!have_same_normal(then, a != nullptr ? a : normals_in(before), now,
                                            b != nullptr ? b : normals_in(after)))
                        found.push_back({Difference::Of::mesh, normals_name, fmt::format("its {} changed", name)});
                    } else if (a == nullptr || b == nullptr) {
                      found.push_back({(a != nullptr ? a : b)->is_spare ? Difference::Of::spare : Difference::Of::mesh,
                                       name, fmt::format("its {} are {}", name, a == nullptr ? "new" : "gone")});
                    } else if (!agree(*a, then, *b, now)) {
                      found.push_back({Difference::Of::mesh, name, fmt::format("its {} changed", name)});
                    }
                  });
    return found;
  }

  template <class Value, class Visit>
  static void for_each_name(const std::map<std::string, Value>& before, const std::map<std::string, Value>& after,
                            Visit visit) {
    for (const auto& [name, value] : before) {
      const auto found = after.find(name);
      visit(name, &value, found == after.end() ? nullptr : &found->second);
    }
    for (const auto& [name, value] : after)
      if (!before.contains(name)) visit(name, nullptr, &value);
  }

  static const Attribute* normals_in(const Look& look) {
    const auto found = look.attributes.find(normals_name);
    return found == look.attributes.end() ? nullptr : &found->second;
  }

  bool have_same_normal(const Spot& then, const Attribute* before, const Spot& now, const Attribute* after) const {
    if (before != nullptr && after != nullptr) return agree(*before, then, *after, now);
    if (before == after) return true;
    // The side without normals is shaded flat, so the other must be too.
    const Spot& spot = before != nullptr ? then : now;
    const Vec3 normal = before != nullptr ? then_.direction(then, before->at(then.element))
                                          : now_.direction(now, after->at(now.element));
    return spot.face_normal == Vec3{} || std::abs(dot(normal, spot.face_normal)) >= least_cosine;
  }

  bool agree(const Attribute& before, const Spot& then, const Attribute& after, const Spot& now) const {
    const std::span<const float> a = before.at(then.element);
    const std::span<const float> b = after.at(now.element);
    if (before.kind != Attribute::Kind::direction || after.kind != before.kind)
      return are_close(a, b, before.kind == Attribute::Kind::amount ? amount_tolerance : coordinate_tolerance_);
    // A normal of no length shades nothing, and a packer writes what it likes for it.
    const Vec3 old_way = then_.direction(then, a);
    return (old_way == Vec3{} || dot(old_way, now_.direction(now, b)) >= least_cosine) &&
           are_close(a.subspan(3), b.subspan(3), amount_tolerance);
  }

  void compare_input(const std::string& name, const MaterialInput& before, const MaterialInput& after, const Spot& then,
                     const Spot& now, Differences& found) {
    const bool is_same_texture = !before.texture.empty() && changes_between(before.texture, after.texture).empty();
    if (!is_same_texture && before.plain.width > 0 && after.plain.width > 0 &&
        agree(before.plain, then, after.plain, now))
      return;
    if (before.texture.empty() != after.texture.empty())
      return found.push_back({Difference::Of::material, name,
                              fmt::format("{}Texture is {}", name, after.texture.empty() ? "gone" : "new")});
    if (!are_close(before.factor, after.factor, amount_tolerance))
      found.push_back(
          {Difference::Of::material, name + "Factor",
           fmt::format("{}Factor went from {} to {}", name, spelt_out(before.factor), spelt_out(after.factor))});
    for (const Residue::Change& change : changes_between(before.texture, after.texture))
      found.push_back({Difference::Of::material, change.place, change.in_words()});
    if (!agree(before.coordinates, then, after.coordinates, now))
      found.push_back({Difference::Of::mesh, "UVs", "its UVs changed"});
  }

  double radius_;
  double coordinate_tolerance_;
  ShadedSide then_;
  ShadedSide now_;
  std::map<std::pair<const Residue*, const Residue*>, std::vector<Residue::Change>> residue_changes_;
  std::set<std::pair<const Look::Shader*, std::string>> recorded_;
  std::set<std::pair<std::string, std::string>> told_;
  std::vector<LookChange> changes_;
};

}  // namespace

std::vector<LookChange> look_changes(const Pairing& pairing, double tolerance) {
  const Character& before = pairing.then.character;
  const Character& after = pairing.now.character;
  const auto look_alike = [](const std::vector<Surface>& a, const std::vector<Surface>& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](const Surface& x, const Surface& y) {
      return x.look == y.look && x.positions == y.positions && x.triangles == y.triangles;
    });
  };
  if (before.nodes == after.nodes && before.props == after.props && look_alike(before.surfaces, after.surfaces) &&
      look_alike(before.rigid_meshes, after.rigid_meshes))
    return {};
  if (std::max(points_in(before), points_in(after)) > most_points_compared)
    return {
        {"", "meshes", "the shading differs as stored, and the meshes have too many vertices to be compared by place"}};
  return LookComparer(pairing, tolerance).compare();
}

}  // namespace animaudit::skin
