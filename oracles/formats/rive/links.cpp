#include "oracles/formats/rive/links.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "oracles/formats/rive/loading.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::rive {
namespace {

constexpr auto links = std::to_array<IdProperty>({
    {Key::Component_parentId, IdSpace::component, Type::ContainerComponent, ""},
    {Key::KeyedObject_objectId, IdSpace::component, Type::Component, ""},
    {Key::InterpolatingKeyFrame_interpolatorId, IdSpace::component, Type::KeyFrameInterpolator, ""},
    {Key::StateTransition_interpolatorId, IdSpace::component, Type::KeyFrameInterpolator, ""},
    {Key::LayoutComponentStyle_interpolatorId, IdSpace::component, Type::KeyFrameInterpolator, ""},
    {Key::TargetedConstraint_targetId, IdSpace::component, Type::TransformComponent, ""},
    {Key::ScrollBarConstraint_scrollConstraintId, IdSpace::component, Type::ScrollConstraint, ""},
    {Key::Solo_activeComponentId, IdSpace::component, Type::Component, ""},
    {Key::DrawRules_drawTargetId, IdSpace::component, Type::DrawTarget, ""},
    {Key::LayoutComponent_styleId, IdSpace::component, Type::LayoutComponentStyle, ""},
    {Key::Joystick_handleSourceId, IdSpace::component, Type::TransformComponent, ""},
    {Key::TextModifierRange_runId, IdSpace::component, Type::TextValueRun, ""},
    {Key::TextTargetModifier_targetId, IdSpace::component, Type::TransformComponent, ""},
    {Key::TransitionPropertyComponentComparator_objectId, IdSpace::component, Type::Component, ""},
    {Key::FocusActionTarget_targetId, IdSpace::component, Type::Component, ""},
    {Key::ListenerInputTypeEvent_eventId, IdSpace::component, Type::Event, ""},
    {Key::StateMachineListenerSingle_eventId, IdSpace::component, Type::Event, ""},
    {Key::TargetEffect_targetId, IdSpace::component, Type::GroupEffect, "has no effect"},
    {Key::ClippingShape_sourceId, IdSpace::component, Type::Node, "clips to nothing"},
    {Key::DrawTarget_drawableId, IdSpace::component, Type::Drawable, "cannot order the drawing"},
    {Key::Tendon_boneId, IdSpace::component, Type::Bone, ""},
    {Key::TextValueRun_styleId, IdSpace::component, Type::TextStyle, "is not drawn"},
    {Key::StateMachineListener_targetId, IdSpace::component, Type::Component, "never fires"},
    {Key::ListenerAlignTarget_targetId, IdSpace::component, Type::Node, "moves nothing"},
    {Key::ListenerFireEvent_eventId, IdSpace::component, Type::Event, "fires nothing"},
    {Key::StateMachineFireEvent_eventId, IdSpace::component, Type::Event, "fires nothing"},
    {Key::ListenerInputChange_nestedInputId, IdSpace::component, Type::NestedInput, "sets nothing"},
    {Key::Joystick_xId, IdSpace::animation, Type::LinearAnimation, "does nothing across"},
    {Key::Joystick_yId, IdSpace::animation, Type::LinearAnimation, "does nothing up and down"},
    {Key::Artboard_defaultStateMachineId, IdSpace::machine, Type::StateMachine, "has no default state machine"},
    {Key::Artboard_viewModelId, IdSpace::view_model, Type::ViewModel, "binds no data"},
    {Key::NestedArtboard_artboardId, IdSpace::artboard, Type::Artboard, "shows nothing"},
    {Key::Image_assetId, IdSpace::asset, Type::ImageAsset, "shows nothing"},
    {Key::TextStyle_fontAssetId, IdSpace::asset, Type::FontAsset, "draws no text"},
    {Key::AudioEvent_assetId, IdSpace::asset, Type::AudioAsset, "plays nothing"},
    {Key::ScriptedDrawable_scriptAssetId, IdSpace::asset, Type::FileAsset, "runs no script"},
    {Key::ScriptedPathEffect_scriptAssetId, IdSpace::asset, Type::FileAsset, "runs no script"},
    {Key::DataBind_converterId, IdSpace::converter, Type::DataConverter, "converts nothing"},
    {Key::DataConverterGroupItem_converterId, IdSpace::converter, Type::DataConverter, ""},
    {Key::DataConverterNumberToList_viewModelId, IdSpace::view_model, Type::ViewModel, ""},
    {Key::ViewModelInstanceListItem_viewModelId, IdSpace::view_model, Type::ViewModel, ""},
    {Key::ArtboardListMapRule_viewModelId, IdSpace::view_model, Type::ViewModel, ""},
    {Key::ArtboardListMapRule_artboardId, IdSpace::artboard, Type::Artboard, ""},
    {Key::ArtboardComponentListOverride_artboardId, IdSpace::artboard, Type::Artboard, ""},
    {Key::ScriptInputArtboard_artboardId, IdSpace::artboard, Type::Artboard, ""},
    {Key::ViewModelInstanceArtboard_propertyValue, IdSpace::artboard, Type::Artboard, ""},
    {Key::ViewModelInstanceAsset_propertyValue, IdSpace::asset, Type::FileAsset, ""},
    {Key::ScriptedDataConverter_scriptAssetId, IdSpace::asset, Type::FileAsset, ""},
    {Key::ScriptedListenerAction_scriptAssetId, IdSpace::asset, Type::FileAsset, ""},
    {Key::ScriptedTransitionCondition_scriptAssetId, IdSpace::asset, Type::FileAsset, ""},
    {Key::ScriptedInterpolator_scriptAssetId, IdSpace::asset, Type::FileAsset, ""},
});

template <class Item>
const Object* object_at(const std::vector<Item>& items, std::uint32_t id) {
  return id < items.size() ? items[id].object : nullptr;
}

class LinkCheck {
 public:
  LinkCheck(const Scene& scene, const Artboard& artboard, Problems& problems)
      : scene_(scene), artboard_(artboard), problems_(problems) {}

  void run() const {
    for (std::uint32_t id = 0; id < artboard_.components.size(); ++id) {
      const Object* object = artboard_.components[id];
      if (object == nullptr) continue;
      const auto name = [&] { return id == 0 ? "it" : describe_component(artboard_, id); };
      check_ids(*object, name);
      if (shows_its_host(*object))
        add(faults::traps, *object, name() + " shows the artboard that it is in, which can crash the runtime");
      if (const auto fault = nested_fault(*object)) add(faults::loses, *object, fmt::format("{} {}", name(), *fault));
    }
    for (const Machine& each : artboard_.machines) check_machine(each);
    for (const Bind& bind : artboard_.binds) check_bind(bind);
  }

 private:
  void add(std::string_view effect, const Object& where, const std::string& message) const {
    problems_.add(effect, where, subject_of({&artboard_}),
                  fmt::format("in the artboard {}, {}", text::quoted(artboard_.name()), message));
  }

  template <class Name>
  void check_ids(const Object& object, Name name) const {
    for (const Property& property : object.properties) {
      // Nearly every object has a parent, which has been settled by now.
      if (property.wire != Wire::uint || property.key == Key::Component_parentId) continue;
      const IdProperty* link = id_property(property.key);
      if (link == nullptr || link->loss.empty() || !has_property(object.type, link->key)) continue;
      const std::uint32_t id = object.whole(link->key);
      if (id != no_id && !is_a(follow(scene_, artboard_, *link, id), link->type))
        add(faults::loses, object,
            fmt::format("{} {}, since its {} is no {}", name(), link->loss, name_of(link->key), name_of(link->type)));
    }
  }

  bool shows_its_host(const Object& object) const { return shown_by(scene_, object) == &artboard_; }

  std::optional<std::string> nested_fault(const Object& object) const {
    if (!object.is(Type::NestedAnimation) && !object.is(Type::NestedInput)) return std::nullopt;
    const Object& parent = *artboard_.components[object.whole(Key::Component_parentId)];
    if (object.is(Type::NestedInput)) {
      const bool is_dead =
          run_by(scene_, artboard_, parent) != nullptr && exposed_by(scene_, artboard_, object) == nullptr;
      return is_dead ? std::optional("sets nothing, since the nested machine lacks its input") : std::nullopt;
    }
    const Artboard* shown = shown_by(scene_, parent);
    const std::uint32_t id = object.whole(Key::NestedAnimation_animationId);
    if (shown == nullptr || id == no_id) return std::nullopt;
    const bool is_machine = object.is(Type::NestedStateMachine);
    // The runtime makes a machine up for an artboard that has nothing to play.
    const std::size_t made_up = shown->animations.empty() ? 1 : 0;
    if (id < (is_machine ? std::max(shown->machines.size(), made_up) : shown->animations.size())) return std::nullopt;
    return fmt::format("plays nothing, since {} has no {} #{}", text::quoted(shown->name()),
                       is_machine ? "state machine" : "animation", id);
  }

  void check_machine(const Machine& checked) const {
    for (const Listener& listener : checked.listeners)
      check_ids(*listener.object, [&] { return fmt::format("a listener of {}", text::quoted(checked.name())); });
    const auto name = [&] { return fmt::format("an action of {}", text::quoted(checked.name())); };
    for (const Object* action : checked.actions) {
      check_ids(*action, name);
      if (!action->is(Type::ListenerInputChange) || action->whole(Key::ListenerInputChange_nestedInputId) != no_id)
        continue;
      const Type wanted = action->is(Type::ListenerBoolChange)     ? Type::StateMachineBool
                          : action->is(Type::ListenerNumberChange) ? Type::StateMachineNumber
                                                                   : Type::StateMachineTrigger;
      if (!is_a(at(checked.inputs, action->whole(Key::ListenerInputChange_inputId)), wanted))
        add(faults::loses, *action,
            fmt::format("{} sets nothing, since its input is missing or no {}", name(), input_type(Object(wanted))));
    }
  }

  void check_bind(const Bind& bind) const {
    const auto name = [&] {
      return fmt::format("the bind of {}.{}", bind.target != nullptr ? name_of(bind.target->type) : "nothing",
                         name_of(Key{bind.object->whole(Key::DataBind_propertyKey)}));
    };
    check_ids(*bind.object, name);
    const auto path = path_of(scene_, *bind.object);
    if (!path || path->resolves) return;
    add(path->was_deleted ? faults::leftover : faults::loses, *bind.object,
        fmt::format("{} does nothing, since {}", name(),
                    path->text.empty()  ? "its view model is missing"
                    : path->was_deleted ? fmt::format("its property was deleted from {}", text::quoted(path->text))
                                        : fmt::format("{} lacks its property", text::quoted(path->text))));
  }

  const Scene& scene_;
  const Artboard& artboard_;
  Problems& problems_;
};

}  // namespace

const IdProperty* id_property(Key key) {
  const auto* const found =
      std::find_if(links.begin(), links.end(), [&](const IdProperty& link) { return link.key == key; });
  return found != links.end() ? found : nullptr;
}

const Object* follow(const Scene& scene, const Artboard& artboard, const IdProperty& link, std::uint32_t id) {
  switch (link.space) {
    case IdSpace::component: return at(artboard.components, id);
    case IdSpace::animation: return object_at(artboard.animations, id);
    case IdSpace::machine: return object_at(artboard.machines, id);
    case IdSpace::artboard: return object_at(scene.artboards, id);
    case IdSpace::asset: return object_at(scene.assets, id);
    case IdSpace::view_model: return object_at(scene.view_models, id);
    case IdSpace::converter: return at(scene.converters, id);
  }
  return nullptr;
}

const Artboard* shown_by(const Scene& scene, const Object& nested) {
  return nested.is(Type::NestedArtboard) ? at(scene.artboards, nested.whole(Key::NestedArtboard_artboardId)) : nullptr;
}

const Machine* run_by(const Scene& scene, const Artboard& host, const Object& nested_machine) {
  if (!nested_machine.is(Type::NestedStateMachine)) return nullptr;
  const Artboard* shown = shown_by(scene, *host.components[nested_machine.whole(Key::Component_parentId)]);
  return shown != nullptr ? at(shown->machines, nested_machine.whole(Key::NestedAnimation_animationId)) : nullptr;
}

const Object* exposed_by(const Scene& scene, const Artboard& host, const Object& nested_input) {
  const Machine* running = run_by(scene, host, *host.components[nested_input.whole(Key::Component_parentId)]);
  return running != nullptr ? at(running->inputs, nested_input.whole(Key::NestedInput_inputId)) : nullptr;
}

std::optional<BindPath> path_of(const Scene& scene, const Object& bind) {
  constexpr std::uint32_t by_name = 16;
  if (!bind.is(Type::DataBindContext) || (bind.whole(Key::DataBind_flags) & by_name) != 0) return std::nullopt;
  return path_in(scene, bind.text(Key::DataBindContext_sourcePathIds));
}

std::optional<BindPath> path_in(const Scene& scene, std::string_view packed_ids) {
  constexpr std::uint32_t deleted = 127;
  const std::vector<std::uint32_t> ids = unpack_ids(packed_ids);
  if (ids.empty()) return std::nullopt;
  const ViewModel* model = at(scene.view_models, ids.front());
  if (model == nullptr) return BindPath{.resolves = false, .was_deleted = ids.front() == deleted};
  BindPath path{.text = std::string(model->name())};
  for (const std::uint32_t id : std::span(ids).subspan(1)) {
    const Object* property = model != nullptr ? at(model->properties, id) : nullptr;
    if (property == nullptr) return BindPath{path.text, false, id == deleted};
    path.text.append("/").append(property->name());
    model = property->is(Type::ViewModelPropertyViewModel)
                ? at(scene.view_models, property->whole(Key::ViewModelPropertyViewModel_viewModelReferenceId))
                : nullptr;
  }
  return path;
}

void check_links(const Scene& scene, const Artboard& artboard, Problems& problems) {
  LinkCheck(scene, artboard, problems).run();
}

}  // namespace animaudit::rive
