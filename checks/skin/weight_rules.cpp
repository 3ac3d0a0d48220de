// Rules on a skin's weights.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "checks/rules.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/statistics.hpp"
#include "oracles/model/skin/body.hpp"

namespace animaudit::checks {
namespace {

using skin::Body;
using skin::Character;
using skin::Surface;
using skin::Vec3;

/// One vertex's weights.
struct Bound {
  const Character& character;
  const Surface& surface;
  std::span<const float> joints;
  std::span<const float> weights;

  bool is_in_range(std::size_t i) const {
    return joints[i] < static_cast<float>(character.skins[surface.skin].joints.size());
  }
  std::string joint(std::size_t i) const {
    return is_in_range(i) ? character.label(character.skins[surface.skin].joints[static_cast<std::size_t>(joints[i])])
                          : fmt::format("joint {}", joints[i]);
  }
};

/// One finding for each surface, at its first bad vertex. `Fault` gives the rest of a sentence about it, or nothing.
template <std::string (*Fault)(const Bound&, const Context&)>
void on_vertices(const Character& character, Context& context) {
  if (character.surfaces.empty()) return context.skip("it has no skinned mesh");
  for (const Surface& surface : character.surfaces) {
    std::string first;
    std::size_t count = 0;
    Evidence marks{.surface = static_cast<std::size_t>(&surface - character.surfaces.data())};
    for (std::size_t v = 0; v < surface.vertex_count(); ++v) {
      const std::string fault =
          Fault({character, surface, std::span(surface.joints).subspan(v * surface.influences, surface.influences),
                 std::span(surface.weights).subspan(v * surface.influences, surface.influences)},
                context);
      if (!fault.empty() && count++ == 0) first = fmt::format("vertex {} of {} {}", v, surface.name, fault);
      if (!fault.empty() && context.wants_evidence()) marks.vertices.push_back(v);
    }
    if (count > 0)
      context.report(
          {.message = fmt::format("{} ({} of {} vertices)", first, count, surface.vertex_count()),
           .subject = surface.name,
           .measured = static_cast<double>(count),
           .evidence = context.wants_evidence() ? std::make_shared<const Evidence>(std::move(marks)) : nullptr});
  }
}

std::string bad_sum(const Bound& vertex, const Context& /*context*/) {
  double sum = 0;
  for (const float weight : vertex.weights) sum += weight < 0 ? 0 : weight;
  const double allowed = vertex.surface.weight_step > 0 ? vertex.surface.weight_step / 2 : 1e-3;
  return std::abs(sum - 1) <= allowed ? "" : "has weights that sum to " + text::figure(sum, 5);
}

std::string negative_weight(const Bound& vertex, const Context& /*context*/) {
  for (std::size_t i = 0; i < vertex.weights.size(); ++i)
    if (vertex.weights[i] < 0) return fmt::format("has the weight {} on {}", vertex.weights[i], vertex.joint(i));
  return {};
}

std::string joint_out_of_range(const Bound& vertex, const Context& /*context*/) {
  for (std::size_t i = 0; i < vertex.joints.size(); ++i)
    if (!vertex.is_in_range(i))
      return fmt::format("names {}, and its skin has {}", vertex.joint(i),
                         vertex.character.skins[vertex.surface.skin].joints.size());
  return {};
}

std::string repeated_joint(const Bound& vertex, const Context& /*context*/) {
  for (std::size_t i = 0; i < vertex.joints.size(); ++i)
    for (std::size_t other = 0; other < i && vertex.weights[i] != 0; ++other)
      if (vertex.weights[other] != 0 && vertex.joints[other] == vertex.joints[i])
        return fmt::format("has two weights on {}", vertex.joint(i));
  return {};
}

constexpr Option max_influences{
    .key = "max", .min = 1, .doc = "Most joints that may move one vertex.", .is_contract = true};

std::string too_many_joints(const Bound& vertex, const Context& context) {
  const auto count =
      std::count_if(vertex.weights.begin(), vertex.weights.end(), [](float weight) { return weight != 0; });
  return static_cast<double>(count) > context.number(max_influences)
             ? fmt::format("has {} influences (limit {})", count, context.number(max_influences))
             : "";
}

void check_influences(const Character& character, Context& context) {
  context.setting(max_influences) != nullptr ? on_vertices<too_many_joints>(character, context)
                                             : context.skip("no limit is declared");
}

constexpr Option stray_distance{.key = "max_distance",
                                .unit = "sizes",
                                .fallback = 0.3,
                                .doc = "How far from its bone a vertex may be, as a share of the body's longest side."};

/// Distances at bind, from a vertex to the bones that lead from a joint to its children.
class Bones {
 public:
  explicit Bones(const Body& body) : body_(body), ends_(body.bones.size()) {
    std::multimap<int, std::size_t> under;
    for (const Body::Bone& bone : body.bones) {
      under.emplace(body.character.nodes[bone.node].parent, origins_.size());
      origins_.push_back(bone.from_bind.inverse().origin);
    }
    for (std::size_t b = 0; b < ends_.size(); ++b)
      for (auto [child, end] = under.equal_range(static_cast<int>(body.bones[b].node)); child != end; ++child)
        ends_[b].push_back(origins_[child->second]);
  }

  double distance(std::size_t vertex, std::size_t bone) const {
    const Vec3 offset = body_.vertices[vertex] - origins_[bone];
    double least = length(offset);
    for (const Vec3& end : ends_[bone])
      if (const Vec3 along = end - origins_[bone]; dot(along, along) > 0)
        least = std::min(least, length(offset - along * std::clamp(dot(offset, along) / dot(along, along), 0.0, 1.0)));
    return std::isfinite(least) ? least / body_.size : 0;
  }

 private:
  const Body& body_;
  std::vector<Vec3> origins_;
  std::vector<std::vector<Vec3>> ends_;
};

void check_stray_weights(const Body& body, Context& context) {
  constexpr float noticeable = 0.05F;
  const Bones bones(body);
  std::vector<std::vector<std::pair<double, std::uint32_t>>> held(body.bones.size());
  for (const std::uint32_t v : body.whole.vertices)
    for (const auto [bone, weight] : body.influences(v))
      if (weight >= noticeable) held[bone].emplace_back(bones.distance(v, bone), v);
  const double limit = context.number(stray_distance);
  for (std::size_t b = 0; b < held.size(); ++b) {
    std::sort(held[b].begin(), held[b].end());
    // A large head or a long tail is far from its bone too, but nothing lies empty between.
    std::size_t first = 0;
    while (first < held[b].size() && !(held[b][first].first > limit &&
                                       held[b][first].first - (first > 0 ? held[b][first - 1].first : 0) > limit / 2))
      ++first;
    const std::size_t strays = held[b].size() - first;
    if (strays == 0 || strays > std::max<std::size_t>(8, first / 4)) continue;
    const auto [distance, vertex] = held[b].back();
    // A vertex without weight follows its mesh's node, and the format's own rule reports it.
    if (body.bones[b].node == body.character.surfaces[body.origins[vertex].first].node && first == 0) continue;
    double nearest = distance;
    for (std::size_t other = 0; other < held.size(); ++other)
      nearest = std::min(nearest, bones.distance(vertex, other));
    if (3 * nearest > distance) continue;
    const std::string joint = body.character.label(body.bones[b].node);
    context.report(
        {.message = fmt::format(
             "vertex {} of {} is bound to {}, which is {} of the body's size away (stray vertices on that joint: {})",
             body.origins[vertex].second, body.character.surfaces[body.origins[vertex].first].name, joint,
             text::figure(distance, 2), strays),
         .subject = joint,
         .measured = distance,
         .limit = limit,
         .unit = "sizes"});
  }
}

void check_one_hot(const Body& body, Context& context) {
  constexpr std::size_t fewest_edges = 6;
  std::map<std::size_t, std::size_t> hard_edges;
  std::set<std::size_t> blended;
  for (const std::uint32_t v : body.whole.vertices)
    for (const auto [bone, weight] : body.influences(v))
      if (weight > 0.01F && weight < 0.99F) blended.insert(body.bones[bone].node);
  for (const skin::Region::Edge& edge : body.whole.edges)
    for (const auto& [child, parent] : {std::pair(body.node_of(edge.from), body.node_of(edge.to)),
                                        std::pair(body.node_of(edge.to), body.node_of(edge.from))})
      if (body.character.nodes[child].parent == static_cast<int>(parent) && !blended.contains(child))
        ++hard_edges[child];
  std::vector<std::string> joints;
  for (const auto& [node, count] : hard_edges)
    if (count >= fewest_edges) joints.push_back(body.character.label(node));
  if (!joints.empty())
    context.report({.message = fmt::format("one surface runs across {} with no blended vertex, so it creases there",
                                           text::listing(joints)),
                    .subject = joints.front(),
                    .parts = parts_named(joints)});
}

void check_mapping(const Character& character, Context& context) {
  if (!character.mapping) return context.skip(character.surfaces.empty() ? "it has no skin" : "no --motion is given");
  const auto& [unused, unmoved, mapped] = *character.mapping;
  if (mapped == 0)
    return context.report({.message = "no joint of the motion has the name of one here; give --map",
                           .subject = "none",
                           .severity = Severity::error});
  if (!unused.empty())
    context.report({.message = fmt::format("the motion's {} move nothing here", text::listing(unused, 12)),
                    .subject = "motion",
                    .parts = parts_named(unused)});
  if (!unmoved.empty())
    context.report({.message = fmt::format("nothing in the motion moves {}", text::listing(unmoved, 12)),
                    .subject = "character",
                    .parts = parts_named(unmoved)});
}

}  // namespace

const Rule skin_weight_sum{
    .id = "skin.weight-sum",
    .summary = "A vertex's weights do not sum to 1.",
    .why = "The vertex is pulled towards the origin, in every engine that does not rescale the weights.",
    .fix = "Normalise the weights, after any limit on influences.",
    .details =
        "The sum may be off by 0.001 for float weights, by 0.008 for Draco-compressed ones, and not at all for integer "
        "weights. A negative weight counts as 0.",
    .checks = {on<on_vertices<bad_sum>>()}};

const Rule skin_weight_negative{
    .id = "skin.weight-negative",
    .summary = "A weight is negative.",
    .why = "Depending on the engine, the vertex moves against its joint or the weight is clamped.",
    .fix = "Clamp the weights to 0, and normalise them.",
    .checks = {on<on_vertices<negative_weight>>()}};

const Rule skin_joint_range{.id = "skin.joint-range",
                            .summary = "A vertex names a joint that its skin does not have.",
                            .why = "The shader reads past the end of its matrices.",
                            .fix = "Give each vertex indices into its skin's `joints` list, not node indices.",
                            .checks = {on<on_vertices<joint_out_of_range>>()}};

const Rule skin_joint_duplicate{.id = "skin.joint-duplicate",
                                .summary = "A vertex has two weights on one joint.",
                                .why = "An importer that keeps one weight for each joint loses the other.",
                                .fix = "Add the two weights together.",
                                .checks = {on<on_vertices<repeated_joint>>()}};

const Rule skin_influences{.id = "skin.influences",
                           .summary = "A vertex has more influences than the declared limit.",
                           .why = "The engine drops the rest, and the mesh deforms differently than in the editor.",
                           .fix = "Limit the influences on export, and normalise them.",
                           .example = "[rules]\n\"skin.influences\" = { max = 4 }\n",
                           .options = {&max_influences},
                           .checks = {on<check_influences>()}};

const Rule skin_stray_weight{
    .id = "skin.stray-weight",
    .severity = Severity::warning,
    .summary = "A few vertices are bound to a joint that is far away.",
    .why = "They shoot out as a spike when that joint moves.",
    .fix = "Clear those weights.",
    .details =
        "Vertices are reported if they have a weight of at least 0.05 on a joint that is over `max_distance` away, a "
        "gap separates them from the joint's other vertices, and another bone is at least three times nearer. An "
        "example is a vertex of the foot that was painted onto the hand by accident.",
    .options = {&stray_distance},
    .checks = {on<check_stray_weights>()}};

const Rule skin_one_hot{
    .id = "skin.one-hot",
    .severity = Severity::note,
    .summary = "A surface crosses a joint with no blended weights: each vertex follows a single bone.",
    .why = "All of the bend falls on one ring of faces, which tears or folds.",
    .fix = "Blend the weights near the joint, or split the mesh into rigid parts.",
    .details = "It is a note, since robots, tail tips and low-poly styles are bound this way on purpose.",
    .checks = {on<check_one_hot>()}};

const Rule skin_unmapped{.id = "skin.unmapped",
                         .severity = Severity::note,
                         .summary = "Joints of a `--motion` or of the character have no counterpart.",
                         .why = "What they would do to the skin is not measured.",
                         .fix = "Pair them with `--map MOTION=CHARACTER`.",
                         .details = "It is an error if no joint maps.",
                         .checks = {on<check_mapping>()}};

}  // namespace animaudit::checks
