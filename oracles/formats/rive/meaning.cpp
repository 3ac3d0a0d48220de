#include "oracles/formats/rive/meaning.hpp"

#include <fmt/core.h>

#include "oracles/formats/rive/alignment.hpp"
#include "oracles/formats/rive/links.hpp"
#include "oracles/io/digest.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::rive {
namespace {

bool is_left_to_the_machine(Key key) {
  constexpr std::array keys{Key::Component_parentId,
                            Key::AnimationState_animationId,
                            Key::StateTransition_stateToId,
                            Key::TransitionInputCondition_inputId,
                            Key::BlendAnimation_animationId,
                            Key::BlendState1DInput_inputId,
                            Key::BlendAnimationDirect_inputId,
                            Key::ListenerInputChange_inputId,
                            Key::StateMachineListener_targetId,
                            Key::ViewModelInstanceValue_viewModelPropertyId};
  return std::find(keys.begin(), keys.end(), key) != keys.end();
}

}  // namespace

std::string Meanings::component(std::uint32_t id) const {
  if (artboard_ == nullptr || at(artboard_->components, id) == nullptr) return "nothing";
  return numbers_ != nullptr ? fmt::format("#{}", (*numbers_)[id]) : describe_component(*artboard_, id);
}

std::string Meanings::of(const Object& object, std::size_t& budget) const {
  std::string out;
  for (const Key key : stored_keys(object, object)) {
    const PropertyInfo& info = *property_info(key);
    const Property& property = *object.find(key);
    if (is_left_to_the_machine(key) ||
        (property.is_text() ? property.bytes.view().empty() : property.number() == info.fallback))
      continue;
    out += fmt::format(" {}={}", info.name,
                       info.wire == Wire::bytes    ? bytes_of(object, key)
                       : property.is_text()        ? text::quoted(property.bytes.view())
                       : info.is_id                ? target_of(object, key, budget)
                       : info.wire == Wire::colour ? fmt::format("#{:08X}", property.bits)
                       : info.wire == Wire::real   ? text::figure(property.number(), 6)
                                                   : fmt::format("{}", property.number()));
  }
  for (const Object* attached : scene_.attached_to(object)) out += " " + whole(attached, budget);
  return out;
}

std::string Meanings::whole(const Object* object, std::size_t& budget) const {
  if (object == nullptr) return "nothing";
  // Where it lies changes with almost any edit, so what we did not follow does not pass for the same.
  if (budget == 0) return fmt::format("more at byte {}", object->offset);
  --budget;
  // A script finds its inputs by their names, which are otherwise only labels.
  const std::string name = object->is(Type::CustomProperty) ? " " + text::quoted(object->name()) : "";
  return fmt::format("[{}{}{}]", name_of(object->type), name, of(*object, budget));
}

std::string Meanings::target_of(const Object& object, Key key, std::size_t& budget) const {
  const std::uint32_t id = object.whole(key);
  if (key == Key::DataConverterRangeMapper_interpolatorId || key == Key::DataConverterInterpolator_interpolatorId)
    return whole(at(scene_.interpolators, id), budget);
  if (key == Key::ViewModelInstanceListItem_viewModelInstanceId) {
    const ViewModel* model = at(scene_.view_models, object.whole(Key::ViewModelInstanceListItem_viewModelId));
    if (const Instance* instance = model != nullptr ? at(model->instances, id) : nullptr)
      return text::quoted(instance->name());
  }
  const IdProperty* link = id_property(key);
  if (link == nullptr) return fmt::format("#{}", id);
  static const Artboard outside;
  const Object* target = follow(scene_, artboard_ != nullptr ? *artboard_ : outside, *link, id);
  if (target == nullptr || target->is(Type::KeyFrameInterpolator) || target->is(Type::DataConverter))
    return whole(target, budget);
  return link->space == IdSpace::component ? component(id) : text::quoted(target->name());
}

std::string Meanings::bytes_of(const Object& object, Key key) const {
  // A path that goes by name counts in a table of names, and not in view models.
  const auto path =
      object.is(Type::DataBind) ? path_of(scene_, object)
      : object.is(Type::FileAsset) || (object.is(Type::DataBindPath) && object.flag(Key::DataBindPath_isRelative))
          ? std::nullopt
          : path_in(scene_, object.text(key));
  return path && path->resolves ? text::quoted(path->text) : io::short_digest(object.text(key));
}

}  // namespace animaudit::rive
