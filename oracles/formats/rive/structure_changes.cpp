#include "oracles/formats/rive/structure_changes.hpp"

#include <fmt/core.h>

#include "oracles/formats/rive/behaviour_changes.hpp"
#include "oracles/formats/rive/data_changes.hpp"
#include "oracles/formats/rive/links.hpp"
#include "oracles/formats/rive/meaning.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::rive {
namespace {

using Changes = std::vector<StructureChange>;

void add_art_changes(const ArtboardPair& pair, Changes& changes) {
  const std::string name(pair.after.name());
  for (const bool added : {false, true}) {
    std::vector<std::string> parts;
    for (const std::uint32_t id : unpaired_roots(pair, added))
      parts.push_back(describe_component(added ? pair.after : pair.before, id));
    if (!parts.empty())
      changes.push_back({name,
                         fmt::format("the artboard {} {} {}", text::quoted(name), added ? "now has" : "no longer has",
                                     text::listing(parts, 3)),
                         added});
  }
  if (!has_same_drawing_order(pair))
    changes.push_back({name, fmt::format("the artboard {} is drawn in another order", text::quoted(name))});
}

void add_timing_changes(const ArtboardPair& pair, Changes& changes) {
  const auto timing = [](const Animation& animation) {
    const double speed = animation.object->number(Key::LinearAnimation_speed);
    return fmt::format("frames {}-{} at {} fps, {}{}{}", animation.first_frame(), animation.last_frame(),
                       animation.fps(), name_of(animation.loop()), speed == 1 ? "" : ", speed " + text::figure(speed),
                       animation.object->flag(Key::LinearAnimation_quantize) ? ", quantised" : "");
  };
  for (const auto& [before, after] : pair_up(pair.before.animations, pair.after.animations))
    if (timing(*before) != timing(*after))
      changes.push_back({fmt::format("{}/{}", pair.after.name(), after->name()),
                         fmt::format("the animation {} of {} went from {} to {}", text::quoted(after->name()),
                                     text::quoted(pair.after.name()), timing(*before), timing(*after))});
}

/// What a component refers to in another artboard, or in a list of the file, with its position there.
std::pair<std::uint32_t, std::string> far_target(const Scene& scene, const Artboard& artboard, std::uint32_t id) {
  const Object& object = *artboard.components[id];
  const auto quoted = [](const Object* target) { return target != nullptr ? text::quoted(target->name()) : "nothing"; };
  if (object.is(Type::NestedInput))
    return {object.whole(Key::NestedInput_inputId), quoted(exposed_by(scene, artboard, object))};
  if (object.is(Type::NestedAnimation)) {
    const std::uint32_t position = object.whole(Key::NestedAnimation_animationId);
    const Artboard* shown = shown_by(scene, *artboard.components[artboard.parent_of(id)]);
    const Part* played = run_by(scene, artboard, object);
    if (shown != nullptr && !object.is(Type::NestedStateMachine)) played = at(shown->animations, position);
    return {position, quoted(played != nullptr ? played->object : nullptr)};
  }
  const Meanings meanings(scene, &artboard);
  std::string words;
  if (object.is(Type::ScrollConstraint))
    if (const Object* physics = at(scene.physics, object.whole(Key::ScrollConstraint_physicsId)))
      words = name_of(physics->type) + meanings.of(*physics);
  for (const Object* attached : scene.attached_to(object)) words += meanings.of(*attached);
  return {no_id, words.empty() ? "nothing" : std::string(text::trim(words))};
}

void add_target_changes(const ArtboardPair& pair, Changes& changes) {
  for (std::uint32_t id = 1; id < pair.after.components.size(); ++id) {
    if (pair.alignment.old_id[id] == no_id || !is_a(pair.after.components[id], Type::Component)) continue;
    const auto [old_position, then] = far_target(pair.old_scene, pair.before, pair.alignment.old_id[id]);
    const auto [position, now] = far_target(pair.new_scene, pair.after, id);
    // Another name in the same position is a rename.
    if (then != now && (position != old_position || position == no_id))
      changes.push_back({std::string(pair.after.name()),
                         fmt::format("in the artboard {}, {} went from {} to {}", text::quoted(pair.after.name()),
                                     describe_component(pair.after, id), then, now)});
  }
}

}  // namespace

std::vector<std::uint32_t> unpaired_roots(const ArtboardPair& pair, bool added) {
  const Artboard& artboard = added ? pair.after : pair.before;
  const std::vector<std::uint32_t>& partners = added ? pair.alignment.old_id : pair.alignment.new_id;
  std::vector<std::uint32_t> roots;
  for (std::uint32_t id = 1; id < partners.size(); ++id)
    if (is_a(artboard.components[id], Type::Component) && partners[id] == no_id &&
        partners[artboard.parent_of(id)] != no_id)
      roots.push_back(id);
  return roots;
}

bool has_same_drawing_order(const ArtboardPair& pair) {
  std::vector<std::uint32_t> order;
  for (std::uint32_t id = 1; id < pair.before.components.size(); ++id)
    if (is_a(pair.before.components[id], Type::Drawable) && pair.alignment.new_id[id] != no_id)
      order.push_back(pair.alignment.new_id[id]);
  return std::is_sorted(order.begin(), order.end());
}

Changes structure_changes(const Scene& before, const Scene& after) {
  Changes changes;
  for (const auto& [old_artboard, new_artboard] : pair_up(before.artboards, after.artboards)) {
    const ArtboardPair pair{before, after, *old_artboard, *new_artboard};
    add_art_changes(pair, changes);
    add_timing_changes(pair, changes);
    add_target_changes(pair, changes);
    add_behaviour_changes(pair, changes);
  }
  add_data_changes(before, after, changes);
  return changes;
}

}  // namespace animaudit::rive
