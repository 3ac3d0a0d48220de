// Rules on morph targets, which are mostly faces.

#include <fmt/core.h>

#include <set>

#include "checks/rules.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/skin/morph_tracks.hpp"

namespace animaudit::checks {
namespace {

constexpr Option lowest_weight{.key = "min",
                               .fallback = -1,
                               .min = -std::numeric_limits<double>::infinity(),
                               .doc = "The lowest weight of a target."};
constexpr Option highest_weight{.key = "max", .fallback = 2, .doc = "The highest."};

void check_range(const skin::MorphedClip& clip, Context& context) {
  const double low = context.number(lowest_weight);
  const double high = context.number(highest_weight);
  Finding worst;
  double worst_excess = 0;
  for (const skin::MorphTrack& track : clip.tracks()) {
    for (std::size_t key = 0; key < track.key_count(); ++key) {
      const double weight = track.weight(key);
      const double excess = std::max(weight - high, low - weight);
      if (!std::isfinite(weight) || excess <= 0) continue;
      Part& part = worst.parts.try_emplace(track.label, Part{0}).first->second;
      part.size = std::max(part.size, excess);
      if (excess <= worst_excess) continue;
      worst_excess = excess;
      worst.subject = track.label;
      worst.measured = weight;
      worst.limit = weight > high ? high : low;
      worst.worst_frame = clip.frame_at(track.time(key));
    }
  }
  if (!worst.measured || !worst.limit || !worst.worst_frame) return;
  worst.frames = {*worst.worst_frame, *worst.worst_frame};
  worst.message = fmt::format("the weight of the morph target {} reaches {} (limit {})", worst.subject,
                              text::figure(*worst.measured), *worst.limit);
  if (worst.parts.size() > 1) worst.message += ", with " + text::count_of(worst.parts.size() - 1, "other target");
  constexpr double likely_percentage = 10;
  if (*worst.measured > likely_percentage) worst.message += "; the weights may be percentages";
  context.report(std::move(worst));
}

void check_rest_weights(const skin::Character& character, Context& context) {
  for (std::size_t node = 0; node < character.nodes.size(); ++node) {
    const std::vector<double>& weights = character.nodes[node].morph_weights;
    for (std::size_t target = 0; target < weights.size(); ++target) {
      const double limit =
          std::max(std::min(weights[target], context.number(highest_weight)), context.number(lowest_weight));
      if (weights[target] == limit) continue;
      const std::string label = character.morph_label(node, target);
      return context.report({.message = fmt::format("the weight of the morph target {} is {} at rest (limit {})", label,
                                                    text::figure(weights[target]), limit),
                             .subject = label,
                             .measured = weights[target],
                             .limit = limit});
    }
  }
}

/// A face is often several meshes with the same targets, most of which are empty on the teeth or the eyes.
std::set<std::string> targets_that_show(const skin::Character& character) {
  std::set<std::string> labels;
  const auto add = [&](const skin::Surface& surface, std::size_t node) {
    for (std::size_t target = 0; target < surface.morphs.size(); ++target)
      if (!surface.morphs[target].empty()) labels.insert(character.morph_label(node, target));
    for (const std::size_t target : surface.shading_morphs) labels.insert(character.morph_label(node, target));
  };
  for (const skin::Surface& surface : character.surfaces) add(surface, surface.node);
  for (const skin::Prop& prop : character.props) add(character.rigid_meshes[prop.mesh], prop.node);
  return labels;
}

std::set<std::string> animated_targets(const skin::Character& character) {
  constexpr double least_weight = 0.05;
  std::set<std::string> labels;
  for (const skin::Animation& animation : character.animations)
    for (const skin::MorphTrack& track : skin::MorphedClip{&character, &animation}.tracks())
      for (std::size_t key = 0; key < track.key_count(); ++key)
        if (std::abs(track.weight(key) - track.weight(0)) > least_weight) labels.insert(track.label);
  return labels;
}

void check_empty_targets(const skin::Character& character, Context& context) {
  const std::set<std::string> animated = animated_targets(character);
  if (animated.empty()) return context.skip("no morph target is animated");
  if (character.has_undecoded_mesh) return context.skip("a mesh cannot be decoded");
  const std::set<std::string> shown = targets_that_show(character);
  std::vector<std::string> empty;
  for (const std::string& label : animated)
    if (!shown.contains(label)) empty.push_back(label);
  if (empty.empty()) return;
  context.report(
      {.message = fmt::format("clips animate {} that {} no vertex: {}", text::count_of(empty.size(), "morph target"),
                              empty.size() == 1 ? "moves" : "move", text::listing(empty, 4)),
       .subject = empty.front(),
       .parts = parts_named(empty)});
}

}  // namespace

const Rule morph_range{
    .id = "morph.range",
    .severity = Severity::warning,
    .summary = "A morph target has a weight far outside 0 to 1.",
    .why = "Some tools count weights from 0 to 100. Played as they are, such weights blow the face apart.",
    .fix = "Divide the keys by 100, or widen the range for a target that is meant to overshoot.",
    .options = {&lowest_weight, &highest_weight},
    .checks = {on<check_range>(), on<check_rest_weights>()}};

const Rule morph_empty{
    .id = "morph.empty",
    .severity = Severity::warning,
    .summary = "A clip animates a morph target that has no shape.",
    .why = "The keys play and the face stays still, as after an export that applied modifiers.",
    .fix = "Export the shape again, or remove its keys.",
    .details = "A target passes if a target of that name moves a vertex or a normal on any mesh in the file.",
    .checks = {on<check_empty_targets>()}};

}  // namespace animaudit::checks
