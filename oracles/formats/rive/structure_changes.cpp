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

/// A group, an event or a shape draws nothing by being there; its paths and paints do.
bool is_idle(const Object& object) {
  return object.type == Type::Node || object.type == Type::Shape || object.is(Type::Event) ||
         object.is(Type::CustomProperty);
}

bool adds_only_idle_parts(const ArtboardPair& pair) {
  for (std::uint32_t id = 1; id < pair.after.components.size(); ++id)
    if (const Object* object = pair.after.components[id];
        is_a(object, Type::Component) && pair.alignment.old_id[id] == no_id && !is_idle(*object))
      return false;
  return true;
}

/// For each component, the nearest one above it that does more than hold it still: it is keyed, bound or faded, or has
/// a constraint or a clip, or is no plain group at all.
std::vector<std::uint32_t> carriers_in(const Artboard& artboard) {
  const auto count = static_cast<std::uint32_t>(artboard.components.size());
  std::vector<bool> is_active(count);
  std::set<const Object*> bound;
  for (const Bind& bind : artboard.binds) bound.insert(bind.target);
  for (const Animation& animation : artboard.animations)
    for (const Track& track : animation.tracks) is_active[track.target] = true;
  is_active[0] = true;
  for (std::uint32_t id = 1; id < count; ++id) {
    const Object* object = artboard.components[id];
    if (!is_a(object, Type::Component)) continue;
    if (object->type != Type::Node || bound.contains(object) ||
        object->number(Key::WorldTransformComponent_opacity) != 1)
      is_active[id] = true;
    if (!object->is(Type::TransformComponent)) is_active[artboard.parent_of(id)] = true;
  }
  std::vector<std::uint32_t> carriers(count, no_id);
  for (std::uint32_t id = 1; id < count; ++id) {
    if (!is_a(artboard.components[id], Type::Component)) continue;
    std::uint32_t above = artboard.parent_of(id);
    for (std::uint32_t steps = 0; !is_active[above] && steps < count; ++steps)
      above = carriers[above] != no_id ? carriers[above] : artboard.parent_of(above);
    carriers[id] = above;
  }
  return carriers;
}

/// A part may move between groups that stand still, since where it ends up is compared.
std::vector<std::string> parts_with_other_carriers(const ArtboardPair& pair) {
  const std::vector<std::uint32_t> before = carriers_in(pair.before);
  const std::vector<std::uint32_t> after = carriers_in(pair.after);
  std::vector<std::string> parts;
  for (std::uint32_t id = 1; id < before.size(); ++id) {
    const std::uint32_t now = pair.alignment.new_id[id];
    if (now == no_id || before[id] == no_id ||
        pair.alignment.new_id[pair.before.parent_of(id)] == pair.after.parent_of(now))
      continue;
    if (pair.alignment.new_id[before[id]] != after[now]) parts.push_back(describe_component(pair.after, now));
  }
  return parts;
}

/// The order of a path's vertices, a shape's paints, a text's runs and the like is part of what they draw.
std::optional<std::uint32_t> owner_of_reordered_parts(const ArtboardPair& pair) {
  std::map<std::pair<std::uint32_t, Type>, std::uint32_t> latest;
  for (std::uint32_t id = 1; id < pair.before.components.size(); ++id) {
    const Object* object = pair.before.components[id];
    const std::uint32_t now = pair.alignment.new_id[id];
    // The runtime sorts gradient stops itself, and the order of drawing is compared across the artboard.
    if (now == no_id || object->is(Type::TransformComponent) || object->is(Type::GradientStop) || is_idle(*object))
      continue;
    Type family = object->type;
    for (const Type base : {Type::Vertex, Type::ShapePaint, Type::Constraint})
      if (object->is(base)) family = base;
    if (std::exchange(latest[{pair.before.parent_of(id), family}], now) > now) return pair.after.parent_of(now);
  }
  return std::nullopt;
}

/// Only the low-level calls of a runtime find a node or a bone by its name.
std::vector<std::string> renamed_nodes(const ArtboardPair& pair) {
  std::vector<std::string> renames;
  for (std::uint32_t id = 1; id < pair.before.components.size(); ++id) {
    const Object* then = pair.before.components[id];
    const Object* now = at(pair.after.components, pair.alignment.new_id[id]);
    if (now != nullptr && then->is(Type::TransformComponent) && !then->is(Type::NestedArtboard) &&
        then->name() != now->name())
      renames.push_back(fmt::format("{} to {}", text::quoted(then->name()), text::quoted(now->name())));
  }
  return renames;
}

void add_art_changes(const ArtboardPair& pair, Changes& changes) {
  const std::string name(pair.after.name());
  const std::string artboard = "the artboard " + text::quoted(name);
  for (const bool added : {false, true}) {
    std::vector<std::string> parts;
    for (const std::uint32_t id : unpaired_roots(pair, added))
      parts.push_back(describe_component(added ? pair.after : pair.before, id));
    if (!parts.empty())
      changes.push_back(
          {name, fmt::format("{} {} {}", artboard, added ? "now has" : "no longer has", text::listing(parts, 3)),
           added && adds_only_idle_parts(pair)});
  }
  if (const std::vector<std::string> renames = renamed_nodes(pair); !renames.empty())
    changes.push_back({name, fmt::format("in {}, nodes were renamed: {}", artboard, text::listing(renames, 3)), true});
  if (!has_same_drawing_order(pair)) changes.push_back({name, artboard + " is drawn in another order"});
  if (const std::vector<std::string> parts = parts_with_other_carriers(pair); !parts.empty())
    changes.push_back({name, fmt::format("in {}, something else now carries {}", artboard, text::listing(parts, 3))});
  if (const auto owner = owner_of_reordered_parts(pair))
    changes.push_back({name, fmt::format("in {}, the parts of {} are in another order", artboard,
                                         describe_component(pair.after, *owner))});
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
