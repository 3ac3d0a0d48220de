#include "oracles/gesture/state_machine.hpp"

#include "oracles/gesture/rig.hpp"

namespace animaudit::gesture {
namespace {

using rive::Key;
using rive::Object;
using rive::Type;

constexpr int blend_milliseconds = 150;
enum StateId : std::uint8_t { any_state, exit_state, entry_state, first_state };
enum Comparison : std::uint8_t { is_true = 0, is_equal = 0, is_false = 1 };

const std::map<std::string, std::pair<Type, Type>>& property_types() {
  static const std::map<std::string, std::pair<Type, Type>> types{
      {"number", {Type::ViewModelPropertyNumber, Type::ViewModelInstanceNumber}},
      {"boolean", {Type::ViewModelPropertyBoolean, Type::ViewModelInstanceBoolean}},
      {"string", {Type::ViewModelPropertyString, Type::ViewModelInstanceString}},
      {"color", {Type::ViewModelPropertyColor, Type::ViewModelInstanceColor}},
      {"trigger", {Type::ViewModelPropertyTrigger, Type::ViewModelInstanceTrigger}},
      {"list", {Type::ViewModelPropertyList, Type::ViewModelInstanceList}}};
  return types;
}

/// While no view model is bound, every condition on one is false. So what an input starts and what a property starts
/// are two states with one animation, and each is left by what started it. An app can then use either or both.
class MachineBuilder {
 public:
  MachineBuilder(const Defaults& defaults, const std::map<std::string, std::size_t>& animation_ids,
                 std::size_t view_model_id)
      : defaults_(defaults), animation_ids_(animation_ids), view_model_id_(view_model_id) {}

  std::vector<Object> run(const rive::Document& art, const rive::Artboard& artboard) && {
    objects_.push_back({Type::StateMachine, {{Key::Animation_name, defaults_.machine}}});
    if (const rive::Machine* machine = artboard.default_machine()) {
      add_own_machine(art, *machine);
    } else if (!artboard.animations.empty()) {
      begin_layer("art");
      add_entry();
      objects_.push_back({Type::AnimationState, {{Key::AnimationState_animationId, 0}}});
    }
    for (const std::string& gesture : defaults_.gestures)
      objects_.push_back({Type::StateMachineBool, {{Key::StateMachineComponent_name, gesture}}});
    objects_.push_back({Type::StateMachineNumber, {{Key::StateMachineComponent_name, defaults_.viseme_input}}});
    add_body_layer();
    begin_layer("blink");
    add_entry();
    add_state(blink_animation);
    add_mouth_layer();
    return std::move(objects_);
  }

 private:
  enum class Driver : std::uint8_t { input, view_model };

  /// A gesture or a viseme, as one driver starts it.
  struct Driven {
    std::size_t position;  ///< among the gestures or the visemes
    Driver driver;
  };

  std::optional<std::uint32_t> property_named(const std::string& name, const std::string& type) const {
    const auto properties = view_model_properties(defaults_);
    const auto found = std::find(properties.begin(), properties.end(), std::pair(name, type));
    return found != properties.end() ? std::optional(static_cast<std::uint32_t>(found - properties.begin()))
                                     : std::nullopt;
  }

  /// Its inputs keep their ids, since they come first.
  void add_own_machine(const rive::Document& art, const rive::Machine& machine) {
    const Object* end = art.file.objects.data() + art.file.objects.size();
    const auto ends_it = [](const Object& object) { return object.is(Type::Animation) || object.is(Type::Artboard); };
    for (const Object* object = machine.object + 1; object != end && !ends_it(*object); ++object) {
      objects_.push_back(*object);
      const std::string name(object->name());
      if (object->is(Type::StateMachineInput) &&
          (name == defaults_.viseme_input || std::ranges::count(defaults_.gestures, name) > 0))
        objects_.back().set({Key::StateMachineComponent_name, set_aside_name(name)});
    }
    first_input_ = machine.inputs.size();
  }

  void begin_layer(std::string_view name) {
    objects_.insert(objects_.end(),
                    {{Type::StateMachineLayer, {{Key::StateMachineComponent_name, name}}}, {Type::AnyState}});
  }

  void add_entry(bool has_states = true) {
    objects_.insert(objects_.end(), {{Type::ExitState}, {Type::EntryState}});
    if (has_states) add_transition(0, 0);
  }

  void add_state(const std::string& animation) {
    objects_.push_back({Type::AnimationState, {{Key::AnimationState_animationId, animation_ids_.at(animation)}}});
  }

  void add_transition(std::size_t state, int milliseconds) {
    objects_.push_back(
        {Type::StateTransition,
         {{Key::StateTransition_stateToId, first_state + state}, {Key::StateTransition_duration, milliseconds}}});
  }

  /// That a property of the view model equals the value of `comparator`.
  void add_property_condition(std::uint32_t property, Type bindable, Key bound, Object comparator) {
    objects_.insert(objects_.end(), {{Type::TransitionViewModelCondition},
                                     {bindable},
                                     {Type::DataBindContext,
                                      {{Key::DataBind_propertyKey, static_cast<std::uint32_t>(bound)},
                                       {Key::DataBindContext_sourcePathIds,
                                        rive::pack_ids({static_cast<std::uint32_t>(view_model_id_), property})}}},
                                     {Type::TransitionPropertyViewModelComparator},
                                     std::move(comparator)});
  }

  void add_gesture_condition(Driven gesture, bool is_set) {
    if (gesture.driver == Driver::view_model)
      return add_property_condition(
          *property_named(defaults_.gestures[gesture.position], "boolean"), Type::BindablePropertyBoolean,
          Key::BindablePropertyBoolean_propertyValue,
          {Type::TransitionValueBooleanComparator, {{Key::TransitionValueBooleanComparator_value, is_set}}});
    objects_.push_back({Type::TransitionBoolCondition,
                        {{Key::TransitionInputCondition_inputId, first_input_ + gesture.position},
                         {Key::TransitionValueCondition_opValue, static_cast<int>(is_set ? is_true : is_false)}}});
  }

  void add_viseme_condition(Driver driver, std::size_t value) {
    if (driver == Driver::view_model)
      return add_property_condition(
          *property_named(defaults_.viseme_input, "number"), Type::BindablePropertyNumber,
          Key::BindablePropertyNumber_propertyValue,
          {Type::TransitionValueNumberComparator, {{Key::TransitionValueNumberComparator_value, value}}});
    objects_.push_back({Type::TransitionNumberCondition,
                        {{Key::TransitionInputCondition_inputId, first_input_ + defaults_.gestures.size()},
                         {Key::TransitionValueCondition_opValue, static_cast<int>(is_equal)},
                         {Key::TransitionNumberCondition_value, value}}});
  }

  void add_body_layer() {
    std::vector<Driven> gestures;
    for (const Driver driver : {Driver::input, Driver::view_model})
      for (std::size_t i = 0; i < defaults_.gestures.size(); ++i)
        if (defaults_.gestures[i] != idle_gesture &&
            (driver == Driver::input || property_named(defaults_.gestures[i], "boolean")))
          gestures.push_back({i, driver});
    begin_layer("body");
    add_entry();
    add_state(idle_gesture);
    for (std::size_t i = 0; i < gestures.size(); ++i) {
      add_transition(i + 1, blend_milliseconds);
      add_gesture_condition(gestures[i], true);
    }
    for (const Driven gesture : gestures) {
      add_state(defaults_.gestures[gesture.position]);
      add_transition(0, blend_milliseconds);
      add_gesture_condition(gesture, false);
    }
  }

  /// The first viseme is rest. The input decides unless it is at rest, and then the view model does.
  void add_mouth_layer() {
    std::vector<Driven> visemes;
    for (const Driver driver : {Driver::input, Driver::view_model})
      for (std::size_t i = 1; i < defaults_.visemes.size(); ++i)
        if (driver == Driver::input || property_named(defaults_.viseme_input, "number")) visemes.push_back({i, driver});
    begin_layer("mouth");
    for (std::size_t i = 0; i < visemes.size(); ++i) {
      add_transition(i + 1, 0);
      if (visemes[i].driver == Driver::view_model) add_viseme_condition(Driver::input, 0);
      add_viseme_condition(visemes[i].driver, visemes[i].position);
    }
    add_entry(!defaults_.visemes.empty());
    if (!defaults_.visemes.empty()) add_state(viseme_animation(defaults_.visemes.front()));
    for (const Driven viseme : visemes) {
      add_state(viseme_animation(defaults_.visemes[viseme.position]));
      add_transition(0, 0);
      add_viseme_condition(viseme.driver, 0);
    }
  }

  const Defaults& defaults_;
  const std::map<std::string, std::size_t>& animation_ids_;
  std::size_t view_model_id_;
  std::size_t first_input_ = 0;
  std::vector<Object> objects_;
};

}  // namespace

std::vector<std::pair<std::string, std::string>> view_model_properties(const Defaults& defaults) {
  std::vector<std::pair<std::string, std::string>> properties;
  for (const std::string& gesture : defaults.gestures)
    if (!defaults.properties.contains(gesture)) properties.emplace_back(gesture, "boolean");
  properties.insert(properties.end(), defaults.properties.begin(), defaults.properties.end());
  return properties;
}

bool is_plain_property(const std::string& type) { return property_types().contains(type); }

std::vector<Object> view_model_objects(const Defaults& defaults, std::size_t id) {
  std::vector<Object> model{{Type::ViewModel, {{Key::ViewModelComponent_name, defaults.view_model}}}};
  std::vector<Object> instance{
      {Type::ViewModelInstance, {{Key::Component_name, "Default"}, {Key::ViewModelInstance_viewModelId, id}}}};
  for (const auto& [name, type] : view_model_properties(defaults)) {
    const auto [property, value] = property_types().at(type);
    instance.push_back({value, {{Key::ViewModelInstanceValue_viewModelPropertyId, model.size() - 1}}});
    model.push_back({property, {{Key::ViewModelComponent_name, name}}});
  }
  model.insert(model.end(), instance.begin(), instance.end());
  return model;
}

std::vector<Object> machine_objects(const Defaults& defaults, const std::map<std::string, std::size_t>& animation_ids,
                                    const rive::Document& art, const rive::Artboard& artboard) {
  return MachineBuilder(defaults, animation_ids, art.scene.view_models.size()).run(art, artboard);
}

}  // namespace animaudit::gesture
