#include "oracles/formats/rive/look.hpp"

#include <algorithm>
#include <cmath>

#include "oracles/formats/rive/outline.hpp"
#include "oracles/formats/rive/stepper.hpp"

namespace animaudit::rive {
namespace {

/// An intro is over by then.
constexpr double longest_settling = 10;

void apply_settled(Pose& pose, const Animation* animation, double speed, double mix) {
  if (animation == nullptr || mix <= 0) return;
  const bool runs_back = speed * animation->object->number(Key::LinearAnimation_speed) < 0;
  const bool ends_last = animation->loop() == Loop::one_shot && !runs_back;
  pose.apply(*animation, ends_last ? animation->last_frame() : animation->first_frame(), mix);
}

double input_at(const Inputs& inputs, std::uint32_t id) { return id < inputs.size() ? inputs[id] : 0; }

/// A blend along one input shares itself between the two animations that lie around that input's value.
double mix_of(const State& state, std::size_t position, const Inputs& inputs) {
  constexpr double whole = 100;
  const Object& blend = *state.blends[position];
  if (blend.is(Type::BlendAnimationDirect)) {
    const bool is_fixed = blend.whole(Key::BlendAnimationDirect_blendSource) == 1;
    const double amount = is_fixed ? blend.number(Key::BlendAnimationDirect_mixValue)
                                   : input_at(inputs, blend.whole(Key::BlendAnimationDirect_inputId));
    return std::clamp(amount / whole, 0.0, 1.0);
  }
  if (!blend.is(Type::BlendAnimation1D)) return 0;
  const double input = state.object->is(Type::BlendState1DInput)
                           ? input_at(inputs, state.object->whole(Key::BlendState1DInput_inputId))
                           : 0;
  const double own = blend.number(Key::BlendAnimation1D_value);
  const Object* neighbour = at(state.blends, input < own ? position - 1 : position + 1);
  if (input == own || !is_a(neighbour, Type::BlendAnimation1D)) return 1;
  const double apart = std::abs(neighbour->number(Key::BlendAnimation1D_value) - own);
  return apart > 0 ? std::max(0.0, 1 - std::abs(input - own) / apart) : 0;
}

double one_shot_seconds(const Animation* animation) {
  const bool ends = animation != nullptr && animation->loop() == Loop::one_shot && animation->fps() > 0;
  return ends ? (static_cast<double>(animation->last_frame()) - animation->first_frame()) / animation->fps() : 0;
}

void apply_state(Pose& pose, const Artboard& artboard, const State& state, const Inputs& inputs) {
  if (state.object->is(Type::AnimationState))
    apply_settled(pose, at(artboard.animations, state.object->whole(Key::AnimationState_animationId)),
                  state.object->number(Key::AdvanceableState_speed), 1);
  for (std::size_t blend = 0; blend < state.blends.size(); ++blend)
    apply_settled(pose, at(artboard.animations, state.blends[blend]->whole(Key::BlendAnimation_animationId)), 1,
                  mix_of(state, blend, inputs));
}

Properties properties_set_in(const Pose& pose) {
  Properties properties;
  for (const auto& [property, value] : pose.values()) properties.insert(property);
  return properties;
}

}  // namespace

Look look_of(const Artboard& artboard, const Machine& machine) {
  constexpr int steps = 150;
  Look look;
  Stepper stepper(artboard, machine);
  std::vector<std::vector<std::size_t>> visited(machine.layers.size());
  for (int step = 0; step < steps; ++step) {
    for (const auto [layer, state] : stepper.advance(longest_settling / steps)) {
      const bool is_new = std::erase(visited[layer], state) == 0;
      visited[layer].push_back(state);
      if (is_new)
        look.settling_seconds = std::max(look.settling_seconds,
                                         longest_settling * step / steps + one_shot_seconds(stepper.animation(layer)));
    }
  }
  // A property stays where the last animation put it, so the states on the way count too.
  Pose pose(artboard);
  Pose last(artboard);
  const Inputs inputs = default_inputs(machine);
  for (std::size_t layer = 0; layer < visited.size(); ++layer) {
    const std::vector<State>& states = machine.layers[layer].states;
    for (const std::size_t position : visited[layer]) apply_state(pose, artboard, states[position], inputs);
    if (!visited[layer].empty()) apply_state(last, artboard, states[visited[layer].back()], inputs);
  }
  return {pose.values(), std::min(look.settling_seconds, longest_settling), properties_set_in(last)};
}

Look look_of(const Artboard& artboard) {
  if (const Machine* machine = artboard.default_machine()) return look_of(artboard, *machine);
  Pose pose(artboard);
  apply_settled(pose, at(artboard.animations, 0), 1, 1);
  return {pose.values(), std::min(one_shot_seconds(at(artboard.animations, 0)), longest_settling),
          properties_set_in(pose)};
}

std::uint32_t drawable_around(const Artboard& artboard, std::uint32_t id) {
  while (id != 0 && is_a(artboard.components[id], Type::Component) && !artboard.components[id]->is(Type::Drawable))
    id = artboard.parent_of(id);
  return is_a(artboard.components[id], Type::Drawable) ? id : 0;
}

std::vector<std::uint32_t> drawables_moved_by(const Artboard& artboard, std::uint32_t node) {
  struct Bones {
    int all = 0;
    int moved = 0;
  };
  std::map<std::uint32_t, Bones> bones_of;
  for (std::uint32_t id = 1; id < artboard.components.size(); ++id) {
    if (!is_a(artboard.components[id], Type::Tendon)) continue;
    const std::uint32_t bone = artboard.components[id]->whole(Key::Tendon_boneId);
    Bones& bones = bones_of[drawable_around(artboard, id)];
    ++bones.all;
    bones.moved += bone < artboard.components.size() && is_under(artboard, bone, node) ? 1 : 0;
  }
  std::vector<std::uint32_t> moved;
  for (std::uint32_t id = 1; id < artboard.components.size(); ++id) {
    if (!is_a(artboard.components[id], Type::Drawable)) continue;
    // What is bound to bones follows those alone, and belongs to the part that has most of them.
    const auto bones = bones_of.find(id);
    if (bones != bones_of.end() ? 2 * bones->second.moved >= bones->second.all : is_under(artboard, id, node))
      moved.push_back(id);
  }
  return moved;
}

bool moves_any_drawing(const Artboard& artboard, const Pose& pose, std::uint32_t node) {
  std::vector<std::uint32_t> moved = drawables_moved_by(artboard, node);
  for (std::uint32_t id = 1; id < artboard.components.size(); ++id) {
    if (!is_a(artboard.components[id], Type::Tendon)) continue;
    const std::uint32_t bone = artboard.components[id]->whole(Key::Tendon_boneId);
    if (bone < artboard.components.size() && is_under(artboard, bone, node))
      moved.push_back(drawable_around(artboard, id));
  }
  return std::ranges::any_of(moved, [&](std::uint32_t id) { return !is_hidden(artboard, pose, id); });
}

bool is_hidden(const Artboard& artboard, const Pose& pose, std::uint32_t node) {
  constexpr double faintest = 0.01;
  constexpr std::uint32_t hidden_flag = 1;
  if (const Object& own = *artboard.components[node];
      own.is(Type::Drawable) && (own.whole(Key::Drawable_drawableFlags) & hidden_flag) != 0)
    return true;
  double opacity = 1;
  for (std::uint32_t id = node; id != 0; id = artboard.parent_of(id)) {
    const Object& object = *artboard.components[id];
    const std::uint32_t parent = artboard.parent_of(id);
    if (object.is(Type::WorldTransformComponent)) opacity *= pose.value(id, Key::WorldTransformComponent_opacity);
    const bool is_flat =
        object.is(Type::TransformComponent) &&
        pose.value(id, Key::TransformComponent_scaleX) * pose.value(id, Key::TransformComponent_scaleY) == 0;
    if (is_flat ||
        (artboard.components[parent]->is(Type::Solo) && pose.value(parent, Key::Solo_activeComponentId) != id))
      return true;
  }
  return opacity < faintest;
}

}  // namespace animaudit::rive
