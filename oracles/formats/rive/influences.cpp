#include "oracles/formats/rive/influences.hpp"

#include <algorithm>
#include <map>

namespace animaudit::rive {
namespace {

using Influences = std::vector<std::vector<std::string_view>>;

void mark(Influences& all, std::uint32_t id, std::string_view influence) {
  if (std::find(all[id].begin(), all[id].end(), influence) == all[id].end()) all[id].push_back(influence);
}

void mark_constrained(const Artboard& artboard, std::uint32_t constraint, Influences& all) {
  const Object& object = *artboard.components[constraint];
  std::uint32_t id = artboard.parent_of(constraint);
  mark(all, id, "constraint");
  const std::uint32_t bones = object.is(Type::IKConstraint) ? object.whole(Key::IKConstraint_parentBoneCount) : 0;
  for (std::uint32_t step = 0; step < bones && id != 0; ++step) {
    id = artboard.parent_of(id);
    if (!artboard.components[id]->is(Type::Bone)) return;
    mark(all, id, "constraint");
  }
}

void mark_joystick(const Artboard& artboard, const Object& joystick, Influences& all) {
  for (const Key axis : {Key::Joystick_xId, Key::Joystick_yId})
    if (const Animation* driven = at(artboard.animations, joystick.whole(axis)))
      for (const Track& track : driven->tracks)
        if (moves(track.key)) mark(all, track.target, "joystick");
}

void inherit(const Artboard& artboard, Influences& all) {
  std::vector<bool> done(all.size());
  done[0] = true;
  for (std::uint32_t start = 1; start < all.size(); ++start) {
    if (!is_a(artboard.components[start], Type::Component)) continue;
    std::vector<std::uint32_t> chain;
    for (std::uint32_t id = start; !done[id]; id = artboard.parent_of(id)) chain.push_back(id);
    for (auto id = chain.rbegin(); id != chain.rend(); ++id) {
      if (const std::uint32_t parent = artboard.parent_of(*id); parent != 0)
        for (const std::string_view influence : all[parent]) mark(all, *id, influence);
      done[*id] = true;
    }
  }
}

}  // namespace

std::vector<std::uint32_t> constraints_turning(const Artboard& artboard, std::uint32_t node) {
  std::vector<std::uint32_t> constraints;
  for (std::uint32_t id = 1; id < artboard.components.size(); ++id) {
    const Object* object = artboard.components[id];
    const bool turns = is_a(object, Type::IKConstraint) || is_a(object, Type::RotationConstraint) ||
                       is_a(object, Type::TransformConstraint);
    // A negative strength mirrors the target.
    if (!turns || object->number(Key::Constraint_strength) == 0) continue;
    Influences all(artboard.components.size());
    mark_constrained(artboard, id, all);
    if (!all[node].empty()) constraints.push_back(id);
  }
  return constraints;
}

bool is_placed_by_constraint(const Artboard& artboard, std::uint32_t node) {
  return std::ranges::any_of(artboard.components, [&](const Object* object) {
    const bool places = is_a(object, Type::TranslationConstraint) || is_a(object, Type::FollowPathConstraint);
    return places && object->whole(Key::Component_parentId) == node && object->number(Key::Constraint_strength) != 0 &&
           object->whole(Key::TargetedConstraint_targetId) != no_id;
  });
}

Influences unevaluated_influences(const Artboard& artboard, const Animation* animation) {
  Influences all(artboard.components.size());
  std::map<const Object*, std::uint32_t> ids;
  for (std::uint32_t id = 1; id < all.size(); ++id) {
    const Object* object = artboard.components[id];
    if (object == nullptr) continue;
    ids[object] = id;
    if (object->is(Type::Constraint)) mark_constrained(artboard, id, all);
    if (object->is(Type::LayoutComponent) || object->is(Type::NestedArtboardLayout)) mark(all, id, "layout");
    if (object->is(Type::LayoutParticipant)) mark(all, artboard.parent_of(id), "layout");
    if (object->is(Type::ScriptedDrawable)) mark(all, id, "script");
    if (object->is(Type::Joystick)) mark_joystick(artboard, *object, all);
  }
  for (const Bind& bind : artboard.binds)
    if (ids.contains(bind.target) && moves(Key{bind.object->whole(Key::DataBind_propertyKey)}))
      mark(all, ids[bind.target], "data bind");
  if (animation != nullptr)
    for (const Track& track : animation->tracks)
      for (const Keyframe& keyframe : track.keyframes)
        if (is_a(keyframe.interpolator, Type::ScriptedInterpolator)) mark(all, track.target, "script");
  inherit(artboard, all);
  return all;
}

}  // namespace animaudit::rive
