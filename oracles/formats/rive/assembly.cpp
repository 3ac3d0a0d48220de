#include "oracles/formats/rive/assembly.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "oracles/io/text.hpp"

namespace animaudit::rive {
namespace {

[[gnu::always_inline]] inline bool is_script_input(const Object& object) {
  return object.is(Type::CustomProperty) && name_of(object.type).starts_with("ScriptInput");
}

bool is_scripted(const Object& object) {
  for (const Type type : {Type::ScriptedDrawable, Type::ScriptedPathEffect, Type::ScriptedDataConverter,
                          Type::ScriptedInterpolator, Type::ScriptedListenerAction, Type::ScriptedTransitionCondition})
    if (object.is(type)) return true;
  return false;
}

bool uses_bound_value(const Object& object) {
  return object.is(Type::TransitionPropertyViewModelComparator) || object.is(Type::ListenerViewModelChange) ||
         object.is(Type::BlendState1DViewModel) || object.is(Type::BlendAnimationDirect);
}

Type input_wanted_by(const Object& user) {
  if (user.is(Type::TransitionBoolCondition)) return Type::StateMachineBool;
  return user.is(Type::TransitionTriggerCondition) ? Type::StateMachineTrigger : Type::StateMachineNumber;
}

/// Each cursor points at the last item of a list, and is moved whenever that list grows. Lists keep their items in
/// place when the part that owns them moves.
class Assembler {
 public:
  Assembler(const File& file, Scene& scene, Problems& problems)
      : end_(std::to_address(file.objects.end())), scene_(scene), problems_(problems) {}

  void take(const Object& object) {
    if (!object.is_known()) return leave_hole(object);
    if (object.is(Type::DataBind)) return take_bind(object);
    latest_ = &object;
    // Most of a file is keyframes and vertices, which are none of the things that are asked below.
    if (path_ == nullptr && (take_track_part(object) || (object.is(Type::Vertex) && take_artboard_part(object))))
      return;
    if (is_scripted(object)) scripted_ = &object;
    take_attachment(object);
    if (object.is(Type::Backboard)) {
      has_backboard_ = true;
    } else if (!take_track_part(object) && !take_data_part(object) && !take_artboard_part(object) &&
               !take_machine_part(object)) {
      take_layer_part(object);
    }
  }

  void finish() {
    for (const Instance& instance : instances_)
      if (const std::uint32_t id = instance.object->whole(Key::ViewModelInstance_viewModelId);
          id < scene_.view_models.size())
        scene_.view_models[id].instances.push_back(instance);
  }

 private:
  enum class Holder : std::uint8_t { none, artboard, machine, layer, track };

  template <class Item>
  static Item* add(std::vector<Item>& list, const Object& object) {
    list.emplace_back().object = &object;
    return &list.back();
  }

  /// False, with a problem, when an object has no owner.
  bool owned(bool has_owner, const Object& object, std::string_view owner) {
    if (!has_owner) drop_orphan(object, owner);
    return has_owner;
  }

  [[gnu::noinline]] void drop_orphan(const Object& object, std::string_view owner) {
    problems_.add(faults::loses, object, std::string(owner),
                  fmt::format("an object is dropped, since no {} comes before it", owner));
  }

  void leave_hole(const Object& object) {
    latest_ = &object;
    if (holder_ == Holder::artboard) artboard_->slots.push_back(&object);
    if (holder_ == Holder::layer) state_ = moved_cursor(state_, layer_->states, object);
    if (holder_ != Holder::machine) return;
    machine_->inputs.push_back(nullptr);
    problems_.add(faults::traps, object, subject_of({artboard_, machine_}),
                  fmt::format("an object of unknown {} stands among the inputs of {}, which can crash the machine",
                              name_of(object.type), text::quoted(machine_->name())));
  }

  /// An unknown state takes a number, while transitions still go to the last known one.
  static State* moved_cursor(State* cursor, std::vector<State>& states, const Object& unknown) {
    std::optional<std::size_t> position;
    for (std::size_t i = states.size(); i-- > 0 && !position;)
      if (&states[i] == cursor) position = i;
    add(states, unknown);
    return position ? &states[*position] : cursor;
  }

  void take_bind(const Object& object) {
    if (artboard_ != nullptr) add(artboard_->binds, object)->target = latest_;
    if (!is_a(latest_, Type::Component)) attach(latest_, object);
  }

  void attach(const Object* owner, const Object& object) {
    if (owner != nullptr) scene_.attachments[owner].push_back(&object);
  }

  /// A bound value and a path come before the object that uses them, and all else after its owner.
  void take_attachment(const Object& object) {
    if (path_ != nullptr) attach(&object, *std::exchange(path_, nullptr));
    if (bound_value_ != nullptr && uses_bound_value(object)) attach(&object, *std::exchange(bound_value_, nullptr));
    if (object.is(Type::BindableProperty)) {
      bound_value_ = &object;
    } else if (object.is(Type::DataBindPath)) {
      path_ = &object;
    } else if (object.is(Type::StateMachineLayerComponent)) {
      layer_part_ = &object;
    } else if (object.is(Type::ListenerInputType) || object.is(Type::UserInput)) {
      attach(machine_ != nullptr && !machine_->listeners.empty() ? machine_->listeners.back().object : nullptr, object);
    } else if (object.is(Type::FormulaToken) || object.is(Type::DataConverterGroupItem)) {
      attach(scene_.converters.empty() ? nullptr : scene_.converters.back(), object);
    } else if (object.is(Type::ViewModelInstanceListItem)) {
      attach(instances_.empty() || instances_.back().values.empty() || artboard_ != nullptr
                 ? nullptr
                 : instances_.back().values.back(),
             object);
    } else if (is_script_input(object) && !is_a(scripted_, Type::Component)) {
      attach(scripted_, object);
    } else if (object.is(Type::ScrollPhysics)) {
      scene_.physics.push_back(&object);
    } else if (object.is(Type::KeyFrameInterpolator) && artboard_ == nullptr) {
      scene_.interpolators.push_back(&object);
    }
  }

  bool take_track_part(const Object& object) {
    if (object.is(Type::KeyFrame)) {
      if (owned(track_ != nullptr, object, "KeyedProperty"))
        add(track_->keyframes, object)->frame = object.whole(Key::KeyFrame_frame);
    } else if (object.is(Type::KeyedProperty)) {
      if (!owned(group_ != nullptr, object, "KeyedObject")) return true;
      track_ = add(*group_tracks_, object);
      track_->group = group_;
      track_->target = group_->whole(Key::KeyedObject_objectId);
      track_->key = Key{object.whole(Key::KeyedProperty_propertyKey)};
      const Object* first = &object + 1;
      track_->keyframes.reserve(static_cast<std::size_t>(
          std::find_if(first, end_, [](const Object& next) { return !next.is(Type::KeyFrame); }) - first));
      holder_ = Holder::track;
    } else if (object.is(Type::KeyedObject)) {
      if (!owned(animation_ != nullptr, object, "LinearAnimation")) return true;
      group_ = &object;
      group_tracks_ = &animation_->tracks;
    } else {
      return false;
    }
    return true;
  }

  bool take_data_part(const Object& object) {
    if (object.is(Type::FileAsset)) {
      const bool counts = !object.is(Type::ManifestAsset) && owned(has_backboard_, object, "Backboard");
      asset_ = counts ? add(scene_.assets, object) : nullptr;
    } else if (object.is(Type::FileAssetContents)) {
      if (asset_ != nullptr) asset_->bytes = object.text(Key::FileAssetContents_bytes);
    } else if (object.is(Type::ViewModel)) {
      add(scene_.view_models, object);
    } else if (object.is(Type::ViewModelProperty)) {
      if (owned(!scene_.view_models.empty(), object, "ViewModel"))
        scene_.view_models.back().properties.push_back(&object);
    } else if (object.is(Type::DataEnum)) {
      if (!object.is(Type::DataEnumSystem)) add(scene_.enums, object);
    } else if (object.is(Type::DataEnumValue)) {
      if (owned(!scene_.enums.empty(), object, "DataEnum")) scene_.enums.back().values.push_back(&object);
    } else if (object.is(Type::DataConverter)) {
      scene_.converters.push_back(&object);
    } else if (artboard_ == nullptr && object.is(Type::ViewModelInstance)) {
      add(instances_, object);
    } else if (artboard_ == nullptr && object.is(Type::ViewModelInstanceValue)) {
      if (!instances_.empty()) instances_.back().values.push_back(&object);
    } else {
      return object.is(Type::ScrollPhysics);
    }
    return true;
  }

  bool take_artboard_part(const Object& object) {
    if (object.is(Type::Artboard)) {
      if (!owned(has_backboard_, object, "Backboard")) return true;
      artboard_ = add(scene_.artboards, object);
      artboard_->slots.push_back(&object);
      holder_ = Holder::artboard;
    } else if (is_script_input(object)) {
      if (artboard_ != nullptr && is_a(scripted_, Type::Component)) artboard_->slots.push_back(&object);
    } else if (object.is(Type::KeyFrameInterpolator) || object.is(Type::UserInput)) {
      if (artboard_ != nullptr) artboard_->slots.push_back(&object);
    } else if (object.is(Type::Component)) {
      if (owned(artboard_ != nullptr, object, "Artboard")) artboard_->slots.push_back(&object);
    } else if (object.is(Type::LinearAnimation)) {
      if (!owned(artboard_ != nullptr, object, "Artboard")) return true;
      animation_ = add(artboard_->animations, object);
      group_ = nullptr;
    } else if (object.is(Type::StateMachine)) {
      if (!owned(artboard_ != nullptr, object, "Artboard")) return true;
      machine_ = add(artboard_->machines, object);
      holder_ = Holder::machine;
    } else {
      return false;
    }
    return true;
  }

  bool take_machine_part(const Object& object) {
    const bool is_action = object.is(Type::ListenerAction) || object.is(Type::StateMachineFireAction);
    if (!is_action && !object.is(Type::StateMachineComponent)) return false;
    if (!owned(machine_ != nullptr, object, "StateMachine")) return true;
    if (is_action) {
      machine_->actions.push_back(&object);
      const bool is_listeners = object.is(Type::ListenerAction) && (object.whole(Key::ListenerAction_flags) & 6U) == 0;
      if (is_listeners && !machine_->listeners.empty()) machine_->listeners.back().actions.push_back(&object);
      if (!is_listeners && layer_part_ != nullptr) scene_.layer_actions[layer_part_].push_back(&object);
    } else if (object.is(Type::StateMachineInput)) {
      machine_->inputs.push_back(&object);
    } else if (object.is(Type::StateMachineListener)) {
      add(machine_->listeners, object);
    } else {
      layer_ = add(machine_->layers, object);
      state_ = nullptr;
      holder_ = Holder::layer;
    }
    return true;
  }

  void take_layer_part(const Object& object) {
    if (object.is(Type::LayerState)) {
      const bool has_input =
          object.is(Type::BlendState1DInput) && object.whole(Key::BlendState1DInput_inputId) != no_id;
      if (owned(layer_ != nullptr, object, "StateMachineLayer") &&
          (!has_input ||
           reads_input(object, Key::BlendState1DInput_inputId, "a blend state is dropped and the later states shift")))
        state_ = add(layer_->states, object);
    } else if (object.is(Type::StateTransition)) {
      if (owned(state_ != nullptr, object, "state")) transition_ = add(state_->transitions, object);
    } else if (object.is(Type::BlendAnimation)) {
      const bool has_input =
          object.is(Type::BlendAnimationDirect) && object.whole(Key::BlendAnimationDirect_blendSource) == 0;
      if (owned(state_ != nullptr && state_->object->is(Type::BlendState), object, "blend state") &&
          (!has_input ||
           reads_input(object, Key::BlendAnimationDirect_inputId, "an animation is dropped from a blend")))
        state_->blends.push_back(&object);
    } else if (object.is(Type::TransitionComparator)) {
      if (transition_ != nullptr) transition_->comparators.push_back(&object);
    } else if (object.is(Type::TransitionCondition)) {
      if (owned(transition_ != nullptr, object, "StateTransition") &&
          (!object.is(Type::TransitionInputCondition) ||
           reads_input(object, Key::TransitionInputCondition_inputId,
                       "a condition is dropped and its transition fires without it")))
        transition_->conditions.push_back(&object);
    }
  }

  /// False, with a problem, unless the input is among those read so far and has the right type.
  bool reads_input(const Object& user, Key key, std::string_view consequence) {
    const std::uint32_t id = user.whole(key);
    const Type wanted = input_wanted_by(user);
    const Object* input = at(machine_->inputs, id);
    if (id < machine_->inputs.size() && (input == nullptr || input->is(wanted))) return true;
    problems_.add(
        faults::loses, user, subject_of({artboard_, machine_, layer_}),
        fmt::format("in the layer {} of {}, {}: {}", text::quoted(layer_->name()), text::quoted(machine_->name()),
                    consequence,
                    input == nullptr ? "its input is missing"
                                     : fmt::format("it needs a {}, and {} is a {}", input_type(Object(wanted)),
                                                   text::quoted(input->name()), input_type(*input))));
    return false;
  }

  const Object* end_;
  Scene& scene_;
  Problems& problems_;
  std::vector<Instance> instances_;
  bool has_backboard_ = false;
  Holder holder_ = Holder::none;  ///< where an unknown object leaves a hole
  const Object* latest_ = nullptr;
  const Object* scripted_ = nullptr;
  const Object* bound_value_ = nullptr;
  const Object* path_ = nullptr;
  const Object* layer_part_ = nullptr;
  const Object* group_ = nullptr;
  std::vector<Track>* group_tracks_ = nullptr;
  FileAsset* asset_ = nullptr;
  Artboard* artboard_ = nullptr;
  Animation* animation_ = nullptr;
  Track* track_ = nullptr;
  Machine* machine_ = nullptr;
  Layer* layer_ = nullptr;
  State* state_ = nullptr;
  Transition* transition_ = nullptr;
};

}  // namespace

void assemble(const File& file, Scene& scene, Problems& problems) {
  Assembler assembler(file, scene, problems);
  for (const Object& object : file.objects) assembler.take(object);
  assembler.finish();
}

}  // namespace animaudit::rive
