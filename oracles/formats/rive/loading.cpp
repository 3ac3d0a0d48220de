#include "oracles/formats/rive/loading.hpp"

#include <fmt/core.h>

#include <set>

#include "oracles/formats/rive/assembly.hpp"
#include "oracles/formats/rive/components.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::rive {
namespace {

/// Why the runtime drops all the tracks of this one's object, if it does.
std::optional<std::string> resolve_interpolators(const Artboard& artboard, Track& track) {
  for (Keyframe& keyframe : track.keyframes) {
    if (!keyframe.object->is(Type::InterpolatingKeyFrame)) continue;
    const std::uint32_t id = keyframe.object->whole(Key::InterpolatingKeyFrame_interpolatorId);
    if (id == no_id) continue;
    keyframe.interpolator = at(artboard.components, id);
    if (!is_a(keyframe.interpolator, Type::KeyFrameInterpolator))
      return fmt::format("a keyframe names an interpolator that is none, so all the tracks of {} are dropped",
                         describe_component(artboard, track.target));
  }
  return std::nullopt;
}

void settle_animation(const Artboard& artboard, Animation& animation, Problems& problems) {
  const auto lose = [&](const Object& where, const std::string& message, std::string_view effect = faults::loses) {
    problems.add(effect, where, subject_of({&artboard, &animation}),
                 fmt::format("in the animation {}, {}", text::quoted(animation.name()), message));
  };
  std::set<const Object*> dropped;
  for (Track& track : animation.tracks) {
    const Object* target = at(artboard.components, track.target);
    if (dropped.contains(track.group)) continue;
    if (target == nullptr) {
      dropped.insert(track.group);
      lose(*track.group, "the tracks of an object that is missing are dropped");
    } else if (!has_property(target->type, track.key)) {
      dropped.insert(track.object);
      lose(*track.object,
           fmt::format("a track is dropped, since the type {} has no {}", name_of(target->type), name_of(track.key)));
    } else if (track.keyframes.empty()) {
      lose(*track.object, "a track has no keyframe, which can crash the runtime", faults::traps);
    } else if (const auto fault = resolve_interpolators(artboard, track)) {
      dropped.insert(track.group);
      lose(*track.group, *fault);
    }
  }
  std::erase_if(animation.tracks, [&](const Track& track) {
    return track.keyframes.empty() || dropped.contains(track.group) || dropped.contains(track.object);
  });
}

class LayerCheck {
 public:
  LayerCheck(const Artboard& artboard, const Machine& machine, const Layer& layer, Problems& problems)
      : artboard_(artboard), machine_(machine), layer_(layer), problems_(problems) {}

  /// The runtime stops setting a machine up at a bad interpolator, so `is_set_up` carries on from layer to layer.
  void run(bool& is_set_up) const {
    for (const State& state : layer_.states) {
      if (state.object->is(Type::AnimationState)) check_animation(*state.object, Key::AnimationState_animationId);
      for (const Object* blend : state.blends) check_animation(*blend, Key::BlendAnimation_animationId);
      for (const Transition& transition : state.transitions) check_transition(state, transition, is_set_up);
    }
    if (!is_set_up) return;
    if (!layer_.find(Type::EntryState)) add(faults::refused, *layer_.object, "there is no Entry state");
    if (!layer_.find(Type::AnyState)) add(faults::refused_on_android, *layer_.object, "there is no Any state");
    if (!layer_.find(Type::ExitState)) add(faults::refused_on_android, *layer_.object, "there is no Exit state");
  }

 private:
  void add(std::string_view effect, const Object& where, const std::string& message) const {
    problems_.add(
        effect, where, subject_of({&artboard_, &machine_, &layer_}),
        fmt::format("in the layer {} of {}, {}", text::quoted(layer_.name()), text::quoted(machine_.name()), message));
  }

  void check_animation(const Object& user, Key key) const {
    const std::uint32_t id = user.whole(key);
    if (id != no_id && id >= artboard_.animations.size())
      add(faults::loses, user,
          fmt::format("a state plays nothing: it names animation #{}, and there are {}", id,
                      artboard_.animations.size()));
  }

  void check_transition(const State& from, const Transition& transition, bool& is_set_up) const {
    const auto what = [&] { return "a transition from " + describe_state(artboard_, from); };
    if (transition.to() >= layer_.states.size())
      add(faults::refused, *transition.object,
          transition.to() == no_id
              ? what() + " leads nowhere"
              : fmt::format("{} leads to state #{}, and there are {}", what(), transition.to(), layer_.states.size()));
    const std::uint32_t easing = transition.object->whole(Key::StateTransition_interpolatorId);
    if (easing == no_id || is_a(at(artboard_.components, easing), Type::KeyFrameInterpolator)) return;
    is_set_up = false;
    add(faults::traps, *transition.object, what() + " names an interpolator that is none, which can crash the machine");
  }

  const Artboard& artboard_;
  const Machine& machine_;
  const Layer& layer_;
  Problems& problems_;
};

}  // namespace

void Problems::add(std::string_view effect, const Object& where, std::string subject, std::string message) {
  const auto [entry, is_new] = seen_.try_emplace({effect, subject, message}, list_.size());
  if (is_new) {
    list_.push_back({std::move(subject), std::move(message), {.offset = where.offset}, effect, 1});
  } else {
    ++list_[entry->second].count;
  }
}

std::string subject_of(std::initializer_list<const Part*> owners) {
  std::string subject;
  for (const Part* owner : owners) subject.append(owner == *owners.begin() ? "" : "/").append(owner->name());
  return subject;
}

void settle_animations(Artboard& artboard, Problems& problems) {
  for (Animation& animation : artboard.animations) settle_animation(artboard, animation, problems);
}

void check_machines(const Artboard& artboard, Problems& problems) {
  for (const Machine& machine : artboard.machines) {
    bool is_set_up = true;
    for (const Layer& layer : machine.layers) LayerCheck(artboard, machine, layer, problems).run(is_set_up);
  }
}

Scene load(const File& file) {
  Scene scene;
  Problems problems(scene.problems);
  assemble(file, scene, problems);
  for (Artboard& artboard : scene.artboards) {
    settle_components(artboard, problems);
    settle_animations(artboard, problems);
    check_machines(artboard, problems);
  }
  for (const Artboard& artboard : scene.artboards) check_links(scene, artboard, problems);
  return scene;
}

}  // namespace animaudit::rive
