#include "oracles/model/skin/surface_changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "oracles/io/text.hpp"
#include "oracles/model/skin/body.hpp"
#include "oracles/model/skin/cloud.hpp"

namespace animaudit::skin {
namespace {

constexpr double weight_tolerance = 0.02;  // weights in bytes are up to 0.008 off
constexpr double colour_tolerance = 0.02;
/// A heap of vertices in one place would otherwise cost its square.
constexpr std::size_t most_candidates = 2000;
constexpr std::size_t faces_searched = 48;

bool is_stored_alike(const Surface& a, const Surface& b) {
  return std::tie(a.node, a.skin, a.positions, a.triangles, a.joints, a.weights, a.morphs, a.material) ==
         std::tie(b.node, b.skin, b.positions, b.triangles, b.joints, b.weights, b.morphs, b.material);
}

bool is_stored_alike(const Character& a, const Character& b) {
  const auto alike = [](const std::vector<Surface>& x, const std::vector<Surface>& y) {
    return std::equal(x.begin(), x.end(), y.begin(), y.end(),
                      [](const Surface& one, const Surface& other) { return is_stored_alike(one, other); });
  };
  return a.nodes == b.nodes && a.skins == b.skins && a.props == b.props && alike(a.surfaces, b.surfaces) &&
         alike(a.rigid_meshes, b.rigid_meshes);
}

/// How the material changed, in words; empty if it did not. `images` are the old file's, by the name of their material.
std::string material_change(const Material& before, const Material& after,
                            const std::map<std::string, std::string>& images) {
  const auto alike = [](const auto& a, const auto& b) {
    return std::equal(a.begin(), a.end(), b.begin(),
                      [](double x, double y) { return std::abs(x - y) <= colour_tolerance; });
  };
  if (before.finish != after.finish) return fmt::format("went from {} to {}", before.finish, after.finish);
  // Packers move plain colours into a texture, and a texture of one colour into the plain colour.
  if (after.glow && (before.glow ? !alike(*before.glow, *after.glow) : *after.glow == std::array<double, 3>{}))
    return "has another emissive colour";
  const bool keeps_colour = alike(before.colour, after.colour);
  if (before.is_textured != after.is_textured) return before.is_textured && keeps_colour ? "has lost its texture" : "";
  if (!keeps_colour) return "has another colour";
  const auto image = images.find(after.name);
  return before.name != after.name && image != images.end() && image->second != before.image
             ? "has the material " + text::quoted(after.name)
             : "";
}

/// One character's surfaces at rest, indexed by place.
struct Side {
  Side(const Rig& of, double unit) : rig(of), cloud(of, unit), by_point(cloud.points), by_face(cloud.middles) {
    for (const Cloud::Piece& piece : cloud.pieces) labels.push_back(of.character.mesh_label(piece.node));
  }

  const std::string& label_of_point(std::size_t point) const { return labels[cloud.origins[point].piece]; }

  /// Visits the faces within `radius` of a place until `visit` returns false, and returns the distance to the surface.
  double visit_faces(Vec3 place, double radius, const std::function<bool(std::size_t)>& visit) const {
    double least = HUGE_VAL;
    for (const std::size_t face : by_face.nearest(place, faces_searched)) {
      const double distance = cloud.distance(place, face);
      least = std::min(least, distance);
      if (distance <= radius && !visit(face)) break;
    }
    return least;
  }

  /// 0 within the radius.
  double distance_to(Vec3 place, double radius) const {
    const std::vector<std::size_t> nearest = by_point.nearest(place, 1);
    const double to_point = nearest.empty() ? HUGE_VAL : length(cloud.points[nearest[0]] - place);
    const double least =
        to_point <= radius ? 0 : std::min(to_point, visit_faces(place, radius, [](std::size_t) { return false; }));
    return least <= radius ? 0 : least;
  }

  const Rig& rig;
  Cloud cloud;
  PointIndex by_point;
  PointIndex by_face;
  std::vector<std::string> labels;  ///< by piece
};

/// For each node of the new side, how much its weight on a vertex has grown.
using WeightShift = std::map<std::size_t, double>;

class SurfaceComparer {
 public:
  SurfaceComparer(const Pairing& pairing, double tolerance)
      : pairing_(pairing), radius_(tolerance * pairing.size), then_(pairing.then, 1), now_(pairing.now, pairing.unit) {
    for (const Cloud::Piece& piece : then_.cloud.pieces)
      if (const Material& material = piece.surface->material; !material.name.empty())
        old_images_.emplace(material.name, material.image);
  }

  SurfaceChanges compare() && {
    find_strays(then_, now_, &MeshChange::old_faces, &MeshChange::lost);
    find_strays(now_, then_, &MeshChange::new_faces, &MeshChange::gained);
    for (std::size_t point = 0; point < then_.cloud.points.size(); ++point) compare_vertex(point);
    measure_swings();
    return std::move(result_);
  }

 private:
  /// How a new vertex differs from an old one in its place.
  struct Mismatch {
    WeightShift shift;
    double weight = 0;
    std::vector<std::pair<std::size_t, double>> targets;

    double size() const { return (weight > weight_tolerance ? weight : 0) + static_cast<double>(targets.size()); }
  };
  struct Reweighted {
    MeshChange* mesh;
    Vec3 place;
    WeightShift shift;
  };

  /// Counts the faces of `own` that do not lie on `other`, and for the old side those that lie there otherwise.
  void find_strays(const Side& own, const Side& other, std::size_t MeshChange::* total,
                   std::size_t MeshChange::* strays) {
    std::vector<double> gaps;
    for (std::size_t point = 0; point < own.cloud.points.size(); ++point) {
      gaps.push_back(other.distance_to(own.cloud.points[point], radius_));
      MeshChange& mesh = result_.meshes[own.label_of_point(point)];
      if (std::isfinite(gaps.back())) mesh.moved = std::max(mesh.moved, gaps.back() / pairing_.size);
      if (!own.cloud.piece_of_point(point).surface->triangles.empty()) continue;
      ++(mesh.*total);
      mesh.*strays += gaps.back() > 0 ? 1U : 0U;
    }
    for (std::size_t face = 0; face < own.cloud.faces.size(); ++face) {
      const auto& corners = own.cloud.faces[face];
      MeshChange& mesh = result_.meshes[own.label_of_point(corners[0])];
      ++(mesh.*total);
      mesh.has_triangles = true;
      if (gaps[corners[0]] + gaps[corners[1]] + gaps[corners[2]] > 0 || !has_twin(own, other, face, mesh))
        ++(mesh.*strays);
    }
  }

  /// Whether the other side has a triangle where this one lies. For an old triangle, it also notes whether that faces
  /// the other way, has another material or belongs to another mesh.
  bool has_twin(const Side& own, const Side& other, std::size_t face, MeshChange& mesh) const {
    const Vec3 normal = own.cloud.normal(face);
    double longest = 0;
    for (std::size_t corner = 0; corner < 3; ++corner)
      longest = std::max(longest, length(own.cloud.points[own.cloud.faces[face][corner]] -
                                         own.cloud.points[own.cloud.faces[face][(corner + 1) % 3]]));
    // Rounding can turn a sliver over, or flatten it so that a packer drops it.
    if (length(normal) <= longest * radius_ / 2) return true;
    bool is_found = false;
    std::optional<std::string> new_material;
    const std::string& name = own.label_of_point(own.cloud.faces[face][0]);
    const std::string* new_name = nullptr;
    std::size_t tried = 0;
    const auto has_same_material = [&] { return new_material && new_material->empty(); };
    const auto consider = [&](std::size_t twin) {
      is_found = true;
      if (&own == &now_) return false;
      if (new_name == nullptr || *new_name != name) new_name = &other.label_of_point(other.cloud.faces[twin][0]);
      if (dot(normal, other.cloud.normal(twin)) > 0 && !has_same_material())
        new_material = material_change(own.cloud.piece_of_face(face).surface->material,
                                       other.cloud.piece_of_face(twin).surface->material, old_images_);
      return (!has_same_material() || *new_name != name) && ++tried < most_candidates;
    };
    other.by_face.visit_near(own.cloud.middles[face], radius_, consider);
    // A flat part may have been cut into other triangles.
    if (!is_found || (&own == &then_ && !has_same_material()))
      other.visit_faces(own.cloud.middles[face], radius_, consider);
    if (new_name == nullptr) return is_found;
    if (!has_same_material()) ++(new_material ? mesh.recoloured : mesh.flipped);
    if (new_material && !new_material->empty()) mesh.new_material = *new_material;
    if (*new_name != name && mesh.renamed++ == 0) mesh.new_name = *new_name;
    return true;
  }

  /// The node of the new side that stands for one of its own: a new joint that never moves is as the bone above it.
  std::size_t standing_for(std::size_t node) const {
    const auto is_link = [&](std::size_t at) {
      return pairing_.was[at] != no_node && pairing_.link_of[pairing_.was[at]] != no_node;
    };
    while (node != no_node && !pairing_.now.is_mover[node] && !is_link(node))
      node = parent_of(pairing_.now.character, node);
    return node;
  }

  /// A weight on a node that never moves counts as a weight on the bone that carries that node.
  std::size_t moving(std::size_t node) const {
    node = standing_for(node);
    while (node != no_node && !pairing_.now.is_bone(node) && !pairing_.then.is_bone(pairing_.was[node]))
      node = standing_for(parent_of(pairing_.now.character, node));
    return node;
  }

  static Vec3 morph_at(const Cloud& cloud, std::size_t point, std::size_t target) {
    const std::vector<std::vector<float>>& morphs = cloud.piece_of_point(point).surface->morphs;
    if (target >= morphs.size() || morphs[target].empty()) return {};
    const float* move = &morphs[target][3 * std::size_t{cloud.origins[point].vertex}];
    return {move[0], move[1], move[2]};
  }

  /// For each target of the old piece, its number in the new one; past its last if that lacks it, and `no_node` if
  /// the target is gone altogether.
  const std::vector<std::size_t>& targets_between(const Cloud::Piece& before, const Cloud::Piece& after) {
    const auto [entry, is_new] = targets_.try_emplace({&before, &after}, before.surface->morphs.size());
    std::vector<std::size_t>& targets = entry->second;
    if (!is_new) return targets;
    std::iota(targets.begin(), targets.end(), std::size_t{0});
    const auto face = std::find_if(pairing_.faces.begin(), pairing_.faces.end(),
                                   [&](const MorphedMesh& each) { return each.then == before.node; });
    if (face == pairing_.faces.end()) return targets;
    const std::vector<std::string>& names = pairing_.now.character.nodes[after.node].morph_names;
    for (std::size_t t = 0; t < std::min(targets.size(), face->targets.size()); ++t) {
      targets[t] = face->targets[t];
      if (targets[t] == no_node || face->now == after.node) continue;
      const std::string& name = pairing_.now.character.nodes[face->now].morph_names[targets[t]];
      if (!name.empty())
        targets[t] = static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
    }
    return targets;
  }

  /// A subtle target moves less than the tolerance altogether, so each is held to a share of its own reach.
  double morph_tolerance(const Cloud::Piece& piece, std::size_t target, const Affine& transform) {
    const auto [entry, is_new] = reaches_.try_emplace({piece.surface, target}, 0);
    if (is_new)
      for (const float move : piece.surface->morphs[target])
        entry->second = std::max<double>(entry->second, std::abs(move));
    constexpr double share_of_reach = 0.2;
    constexpr double least_share_of_radius = 0.15;
    return std::clamp(share_of_reach * entry->second * length(transform.axes[0]), least_share_of_radius * radius_,
                      radius_);
  }

  /// How the weights and the morph targets of two vertices in one place differ.
  Mismatch mismatch(std::size_t old_point, std::size_t new_point) {
    Mismatch found;
    for (const auto& [node, weight] : then_.cloud.weights_of(old_point))
      found.shift[moving(pairing_.heir_of(node))] -= weight;
    for (const auto& [node, weight] : now_.cloud.weights_of(new_point)) found.shift[moving(node)] += weight;
    for (const auto& [node, weight] : found.shift) found.weight = std::max(found.weight, std::abs(weight));
    const Cloud::Piece& piece = then_.cloud.piece_of_point(old_point);
    if (piece.surface->morphs.empty()) return found;
    const std::vector<std::size_t>& targets = targets_between(piece, now_.cloud.piece_of_point(new_point));
    const Affine old_transform = then_.cloud.transform(old_point);
    const Affine new_transform = now_.cloud.transform(new_point);
    for (std::size_t t = 0; t < targets.size(); ++t) {
      if (targets[t] == no_node) continue;
      const double miss = length(new_transform.turn(morph_at(now_.cloud, new_point, targets[t])) -
                                 old_transform.turn(morph_at(then_.cloud, old_point, t)));
      if (miss > 0 && miss > morph_tolerance(piece, t, old_transform)) found.targets.emplace_back(t, miss);
    }
    return found;
  }

  /// Several vertices may lie in one place, as at closed lips, and any that agrees will do.
  void compare_vertex(std::size_t point) {
    std::optional<Mismatch> best;
    std::size_t tried = 0;
    const auto consider = [&](std::size_t other) {
      Mismatch found = mismatch(point, other);
      if (!best || found.size() < best->size()) best = std::move(found);
      return best->size() > 0 && ++tried < most_candidates;
    };
    // Its own twin is most likely among the very nearest, and a neighbour's weights must not excuse it.
    constexpr double share_for_rounding = 0.25;
    for (const double share : {share_for_rounding, 1.0})
      if (!best) now_.by_point.visit_near(then_.cloud.points[point], share * radius_, consider);
    if (!best || best->size() == 0) return;
    MeshChange& mesh = result_.meshes[then_.label_of_point(point)];
    for (const auto& [target, miss] : best->targets) {
      double& furthest =
          mesh.reshaped[pairing_.then.character.morph_label(then_.cloud.piece_of_point(point).node, target)];
      furthest = std::max(furthest, miss / pairing_.size);
    }
    if (!(best->weight > weight_tolerance)) return;
    ++mesh.reweighted;
    for (const auto& [node, weight] : best->shift) {
      if (std::abs(weight) <= mesh.weight_change || node == no_node) continue;
      mesh.weight_change = std::abs(weight);
      mesh.weight_node = pairing_.now.character.label(node);
    }
    reweighted_.push_back({&mesh, then_.cloud.points[point] * pairing_.unit, std::move(best->shift)});
  }

  /// Both sets of weights are put on the new side's poses, so that only their own part of a change is measured.
  void measure_swings() {
    constexpr std::size_t most_measured = 2000;
    constexpr std::size_t moments_of_clip = 9;
    const std::size_t stride = reweighted_.size() / most_measured + 1;
    const Character& character = pairing_.now.character;
    for (const Animation& animation : character.animations) {
      if (!animation.is_playable || reweighted_.empty()) continue;
      for (const double time : even_times(animation, moments_of_clip)) {
        std::vector<Affine> from_rest = pose_at(character, &animation, time).world;
        for (std::size_t node = 0; node < from_rest.size(); ++node)
          from_rest[node] = from_rest[node] * pairing_.now.shown.world[node].inverse();
        for (std::size_t i = 0; i < reweighted_.size(); i += stride) {
          const Reweighted& vertex = reweighted_[i];
          Vec3 move;
          for (const auto& [node, weight] : vertex.shift)
            move = move + (node == no_node ? vertex.place : from_rest[node] * vertex.place) * weight;
          const double swing = length(move) / pairing_.unit / pairing_.size;
          if (!(swing > vertex.mesh->swing * 1.001)) continue;
          vertex.mesh->swing = swing;
          vertex.mesh->swing_moment =
              fmt::format("at frame {:.0f} of {}", time / animation.key_interval(), text::quoted(animation.name));
        }
      }
    }
  }

  const Pairing& pairing_;
  double radius_;
  Side then_;
  Side now_;
  std::map<std::string, std::string> old_images_;
  std::map<std::pair<const Cloud::Piece*, const Cloud::Piece*>, std::vector<std::size_t>> targets_;
  std::map<std::pair<const Surface*, std::size_t>, double> reaches_;
  std::vector<Reweighted> reweighted_;
  SurfaceChanges result_;
};

}  // namespace

SurfaceChanges surface_changes(const Pairing& pairing, double tolerance) {
  if (is_stored_alike(pairing.then.character, pairing.now.character)) return {};

  if (std::max(points_in(pairing.then.character), points_in(pairing.now.character)) > most_points_compared)
    return {.are_too_large = true};
  return SurfaceComparer(pairing, tolerance).compare();
}

}  // namespace animaudit::skin
