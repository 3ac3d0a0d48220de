#include "oracles/model/skin/body.hpp"

#include <algorithm>

namespace animaudit::skin {
namespace {

double volume_of(const Region& region, const std::vector<Vec3>& points) {
  Vec3 centre;
  for (const std::uint32_t v : region.vertices)
    centre = centre + points[v] * (1 / static_cast<double>(region.vertices.size()));
  double volume = 0;
  for (const auto& [a, b, c] : region.triangles)
    volume += dot(points[a] - centre, cross(points[b] - centre, points[c] - centre)) / 6;
  return volume;
}

/// Replaces what `found` has.
void find_influences(const Surface& surface, std::size_t vertex, std::size_t first_bone, std::size_t bones,
                     std::vector<Body::Influence>& found) {
  found.clear();
  float sum = 0;
  for (std::size_t i = vertex * surface.influences; i < (vertex + 1) * surface.influences; ++i) {
    if (!(surface.weights[i] > 0 && surface.weights[i] < 1e6 && surface.joints[i] < static_cast<float>(bones)))
      continue;
    found.push_back(
        {static_cast<std::uint32_t>(first_bone + static_cast<std::size_t>(surface.joints[i])), surface.weights[i]});
    sum += surface.weights[i];
  }
  if (found.empty()) return found.push_back({static_cast<std::uint32_t>(first_bone), 1});
  for (Body::Influence& each : found) each.weight /= sum;
  std::sort(found.begin(), found.end(),
            [](const auto& a, const auto& b) { return std::tie(b.weight, a.bone) < std::tie(a.weight, b.bone); });
}

/// A millionth of the longest side, in the units of the stored positions.
double weld_grain(const Character& character) {
  double longest = 1e-20;
  for (const Surface& surface : character.surfaces) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      float low = 1e15F;
      float high = -1e15F;
      for (std::size_t i = axis; i < surface.positions.size(); i += 3)
        if (const float value = surface.positions[i]; std::abs(value) < 1e15F)
          std::tie(low, high) = std::pair(std::min(low, value), std::max(high, value));
      longest = std::max<double>(longest, high - low);
    }
  }
  return 1e-6 * longest;
}

void add_edges(Body& body) {
  std::vector<std::uint64_t> sides;
  for (const Triangle& triangle : body.whole.triangles)
    for (std::size_t i = 0; i < 3; ++i)
      sides.push_back(std::uint64_t{std::min(triangle[i], triangle[(i + 1) % 3])} << 32U |
                      std::max(triangle[i], triangle[(i + 1) % 3]));
  std::sort(sides.begin(), sides.end());
  std::size_t open = 0;
  for (std::size_t i = 0; i < sides.size(); ++i) {
    if (i > 0 && sides[i] == sides[i - 1]) continue;
    open += i + 1 == sides.size() || sides[i + 1] != sides[i] ? 1U : 0U;
    const auto from = static_cast<std::uint32_t>(sides[i] >> 32U);
    const auto to = static_cast<std::uint32_t>(sides[i]);
    if (const double span = length(body.vertices[from] - body.vertices[to]); span > 1e-6 * body.size)
      body.whole.edges.push_back({from, to, static_cast<float>(1 / (span * span))});
  }
  body.whole.volume = volume_of(body.whole, body.vertices);
  body.is_closed =
      100 * open < body.whole.edges.size() && std::abs(body.whole.volume) > 1e-4 * body.size * body.size * body.size;
}

}  // namespace

Body::Body(const Character& of, Weld weld) : character(of) {
  const Pose rest = pose_at(character, nullptr, 0);
  std::vector<std::size_t> first_bones;
  for (const Skin& skin : character.skins) {
    const Affine placed = skin.joints.empty() ? Affine{} : rest.world[skin.joints[0]] * skin.inverse_binds[0];
    const Affine back = to_bind.emplace_back(placed.is_singular() ? Affine{} : placed).inverse();
    first_bones.push_back(bones.size());
    for (std::size_t j = 0; j < skin.joints.size(); ++j)
      bones.push_back({skin.joints[j], skin.inverse_binds[j] * back});
  }
  const double grain = weld_grain(character);
  std::map<std::tuple<double, double, double, std::uint32_t>, std::uint32_t> welded;
  for (std::uint32_t s = 0; s < character.surfaces.size(); ++s) {
    const Surface& surface = character.surfaces[s];
    const std::size_t count = character.skins[surface.skin].joints.size();
    if (count == 0 || !std::all_of(surface.positions.begin(), surface.positions.end(),
                                   [](float value) { return std::abs(value) < 1e15F; }))
      continue;
    std::vector<std::uint32_t> ids;
    std::vector<Influence> own;
    for (std::uint32_t v = 0; v < surface.vertex_count(); ++v) {
      const Vec3 point = surface.position(v);
      find_influences(surface, v, first_bones[surface.skin], count, own);
      const auto [entry, is_new] =
          welded.try_emplace({std::round(point.x / grain), std::round(point.y / grain), std::round(point.z / grain),
                              weld == Weld::by_position ? static_cast<std::uint32_t>(surface.skin) : own.front().bone},
                             static_cast<std::uint32_t>(vertices.size()));
      ids.push_back(entry->second);
      if (!is_new) continue;
      whole.vertices.push_back(entry->second);
      vertices.push_back(to_bind[surface.skin] * point);
      origins.emplace_back(s, v);
      all_influences.insert(all_influences.end(), own.begin(), own.end());
      first_influence.push_back(all_influences.size());
    }
    for (std::size_t i = 0; i + 2 < surface.triangles.size(); i += 3)
      if (const Triangle t{ids[surface.triangles[i]], ids[surface.triangles[i + 1]], ids[surface.triangles[i + 2]]};
          t[0] != t[1] && t[1] != t[2] && t[0] != t[2])
        whole.triangles.push_back(t);
  }
  for (std::size_t axis = 0; axis < 3 && !vertices.empty(); ++axis) {
    const auto [low, high] =
        std::minmax_element(vertices.begin(), vertices.end(), [&](Vec3 a, Vec3 b) { return a[axis] < b[axis]; });
    size = std::max(size, (*high)[axis] - (*low)[axis]);
  }
  add_edges(*this);
}

std::map<std::size_t, Region> Body::regions() const {
  std::map<std::size_t, Region> all;
  // An edge or a triangle that spans a joint belongs to the bone that turns there.
  std::vector<std::size_t> depth(character.nodes.size());
  for (std::size_t i = 0; i < character.order.size(); ++i) depth[character.order[i]] = i;
  const auto lower = [&](std::uint32_t a, std::uint32_t b) { return depth[node_of(a)] > depth[node_of(b)] ? a : b; };
  for (const std::uint32_t v : whole.vertices) all[node_of(v)].vertices.push_back(v);
  for (const Region::Edge& edge : whole.edges) all[node_of(lower(edge.from, edge.to))].edges.push_back(edge);
  for (const Triangle& t : whole.triangles) all[node_of(lower(t[0], lower(t[1], t[2])))].triangles.push_back(t);
  for (auto& [node, region] : all) region.volume = volume_of(region, vertices);
  return all;
}

std::vector<double> even_times(const Animation& animation, std::size_t count) {
  std::vector<double> times{0};
  for (std::size_t i = 1; i < count && animation.duration > 0; ++i)
    times.push_back(animation.duration * static_cast<double>(i) / static_cast<double>(count - 1));
  return times;
}

}  // namespace animaudit::skin
