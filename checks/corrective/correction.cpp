#include "checks/corrective/correction.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checks/rules.hpp"
#include "oracles/formats/trace/trace.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/compare.hpp"
#include "oracles/model/skin/borrowing.hpp"
#include "oracles/model/skin/crossings.hpp"
#include "oracles/model/skin/views.hpp"

namespace animaudit::checks {
namespace {

std::optional<Complaint> validate_capsules(const Setting& table) {
  for (const Setting& capsule : table.items) {
    if (auto complaint = unknown_key(capsule, {"from", "to", "radius"})) return complaint;
    const auto has = [&](const char* key, Setting::Type type) {
      return capsule.find(key) != nullptr && capsule.find(key)->type == type;
    };
    if (!has("from", Setting::Type::text) || !has("to", Setting::Type::text) || !has("radius", Setting::Type::number) ||
        !(capsule.find("radius")->number >= 0))
      return Complaint{
          fmt::format("the capsule {} needs the joints `from` and `to`, and a `radius`", text::quoted(capsule.key)),
          capsule.line};
  }
  return std::nullopt;
}

std::size_t position_of(const motion::Clip& clip, const std::string& name) {
  std::vector<std::string> names;
  for (const motion::Joint& joint : clip.joints()) {
    if (joint.name == name) return names.size();
    names.push_back(joint.name);
  }
  throw std::invalid_argument(
      fmt::format("one side has no joint {}{}", text::quoted(name), text::suggestion(name, names)));
}

motion::Penetration mesh_penetration(const skin::Body& body, const skin::Animation& animation, const motion::Clip& clip,
                                     Profile profile) {
  constexpr std::size_t most_by_default = 100;
  const std::vector<double> times = even_times(
      animation, profile == Profile::release ? clip.frame_count() : std::min(clip.frame_count(), most_by_default));
  const std::vector<skin::Crossing> crossings = skin::CrossingSearch(body).in(animation, times);
  motion::Penetration result;
  for (std::size_t i = 0; i < times.size(); ++i) {
    result.summed += crossings[i].percent;
    if (crossings[i].percent > result.deepest)
      result = {crossings[i].percent, result.summed, static_cast<std::size_t>(std::round(times[i] * clip.fps())),
                "the skin at " + body.character.label(crossings[i].node)};
  }
  return result;
}

motion::Penetration borrowed_penetration(skin::Character character, const motion::Clip& clip, Profile profile) {
  play(character, {"", clip.motion().copy()});
  if (character.surfaces.empty() || character.mapping->mapped == 0)
    throw std::invalid_argument("the mesh has no skin, or no joint of the motion");
  return mesh_penetration(skin::Body(character), character.animations[0], clip, profile);
}

void measure_penetration(Correction& pair, Context& context) {
  pair.capsules = {configured_capsules(pair.off, context), configured_capsules(pair.on, context)};
  const Setting* mesh = find_setting(context.values_of(corrective_penetration), collision_mesh);
  // The uncorrected side's header serves both, so that a layer cannot pass by shrinking the capsules.
  for (const auto* trace : {context.beside_old<trace::Trace>(), context.beside<trace::Trace>()}) {
    if (trace == nullptr) continue;
    if (const auto own = trace->header.overlap_tolerance)
      pair.tolerance = std::min(*own, pair.tolerance.value_or(*own));
    if (mesh != nullptr || !pair.capsules[0].empty()) continue;
    for (const auto& [name, from, to, radius] : trace->header.capsules)
      for (std::size_t side = 0; side < 2; ++side)
        pair.capsules[side].push_back(
            {name, position_of(side == 0 ? pair.off : pair.on, trace->header.joints[from].name),
             position_of(side == 0 ? pair.off : pair.on, trace->header.joints[to].name), radius});
  }
  if (!pair.capsules[0].empty()) {
    if (motion::colliding_pairs(pair.capsules[0]).empty())
      throw std::invalid_argument("every two capsules share a joint, so none can collide");
    pair.penetration = {motion::penetration_of(pair.off, pair.capsules[0]),
                        motion::penetration_of(pair.on, pair.capsules[1])};
    return;
  }
  pair.is_by_mesh = true;
  pair.tolerance.reset();
  const auto* before = context.beside_old<skin::SkinnedClip>();
  const auto* after = context.beside<skin::SkinnedClip>();
  if (mesh != nullptr) {
    const auto* character = find_view<skin::Character>(context.views_of(mesh->text));
    if (character == nullptr)
      throw std::invalid_argument(fmt::format("the mesh {} is missing, damaged or no character", mesh->text));
    pair.penetration = {borrowed_penetration(*character, pair.off, context.profile()),
                        borrowed_penetration(*character, pair.on, context.profile())};
  } else if (before != nullptr && after != nullptr) {
    pair.penetration = {mesh_penetration(*before->body, *before->animation, pair.off, context.profile()),
                        mesh_penetration(*after->body, *after->animation, pair.on, context.profile())};
  }
}

}  // namespace

constexpr Option capsule_table{
    .key = "capsules",
    .type = OptionType::table,
    .doc = "For each name, `from` and `to` joints and a `radius` in the file's units. They replace a trace's own.",
    .validate = validate_capsules};
constexpr Option collision_mesh{
    .key = "mesh",
    .type = OptionType::path,
    .doc = "A skinned character on which to play the motion with the layer off and on, in place of capsules."};
constexpr Option dead_band{.key = "dead_band",
                           .unit = "S/s²",
                           .fallback = motion::usual_dead_band,
                           .doc =
                               "A reversal counts only if its acceleration is larger than this. S is the skeleton's "
                               "size: its longest path, hand to foot."};

std::vector<motion::Capsule> configured_capsules(const motion::Clip& clip, const Context& context) {
  std::vector<motion::Capsule> capsules;
  if (const Setting* table = find_setting(context.values_of(corrective_penetration), capsule_table))
    for (const Setting& each : table->items)
      capsules.push_back({each.key, position_of(clip, each.find("from")->text),
                          position_of(clip, each.find("to")->text), each.find("radius")->number});
  return capsules;
}

Correction::Correction(const motion::Clip& without, const motion::Clip& with, Context& context)
    : off(without), on(with) {
  try {
    if (off.frame_count() != on.frame_count() || off.frame_count() < 4 ||
        !motion::is_same_frame_time(off.motion().frame_time(), on.motion().frame_time()))
      throw std::invalid_argument(
          fmt::format("the sides need the same rate and 4 or more frames each, and have {} at {} fps and {} at {}",
                      off.frame_count(), text::figure(off.fps()), on.frame_count(), text::figure(on.fps())));
    for (std::size_t j = 0; j < on.joints().size(); ++j)
      twins.push_back(j < off.joints().size() && off.joints()[j].name == on.joints()[j].name
                          ? j
                          : position_of(off, on.joints()[j].name));
  } catch (const std::invalid_argument& fault) {
    mismatch = fault.what();
    return;
  }
  band = motion::per_frame_squared(off, number_of(context.values_of(corrective_jitter), dead_band));
  for (std::size_t j = 0; j < twins.size(); ++j)
    reversals.push_back(
        {motion::reversal_frames(path_off(j), band).size(), motion::reversal_frames(path_on(j), band).size()});
  try {
    measure_penetration(*this, context);
  } catch (const std::invalid_argument& fault) {
    shape_fault = fault.what();
  }
  for (std::size_t side = 0; side < 2; ++side) {
    const std::string suffix = side == 0 ? "_off" : "_on";
    std::size_t total = 0;
    for (const auto& counts : reversals) total += counts[side];
    context.measure({"reversals" + suffix, static_cast<double>(total)});
    if (!penetration) continue;
    context.measure({"penetration" + suffix, (*penetration)[side].deepest});
    context.measure({"penetration_sum" + suffix, (*penetration)[side].summed});
  }
}

const Correction* Correction::of(const motion::Clip& off, const motion::Clip& on, Context& context) {
  const bool is_first = context.shared_work<Correction>() == nullptr;
  if (is_first) context.share_work(std::make_shared<const Correction>(off, on, context));
  const auto* pair = context.shared_work<Correction>();
  if (pair->mismatch.empty()) return pair;
  // One error is enough, so the later rules only skip.
  if (is_first) {
    context.cannot_evaluate(pair->mismatch);
  } else {
    context.skip(pair->mismatch);
  }
  return nullptr;
}

std::string Correction::figures() const {
  std::array<std::size_t, 2> total{};
  for (const auto& [before, after] : reversals) total = {total[0] + before, total[1] + after};
  const std::string jitter = fmt::format("from off to on, reversals go from {} to {}", total[0], total[1]);
  if (!penetration) return jitter + ", and penetration was not measured";
  const auto& [before, after] = *penetration;
  return fmt::format("{}, the deepest penetration from {} to {}{}, and its sum from {} to {}", jitter,
                     text::figure(before.deepest), text::figure(after.deepest), is_by_mesh ? "% of the triangles" : "",
                     text::figure(before.summed), text::figure(after.summed));
}

}  // namespace animaudit::checks
