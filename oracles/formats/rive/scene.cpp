#include "oracles/formats/rive/scene.hpp"

#include <fmt/core.h>

#include <array>

#include "oracles/io/text.hpp"

namespace animaudit::rive {
namespace {

using TypeName = std::pair<Type, std::string_view>;

std::string_view first_fit(const Object& object, std::initializer_list<TypeName> names, std::string_view otherwise) {
  for (const auto& [type, name] : names)
    if (object.is(type)) return name;
  return otherwise;
}

std::string animation_name(const Artboard& artboard, std::uint32_t id) {
  const Animation* animation = at(artboard.animations, id);
  return animation != nullptr ? text::quoted(animation->name()) : "an empty state";
}

}  // namespace

Loop Animation::loop() const {
  const std::uint32_t value = object->whole(Key::LinearAnimation_loopValue);
  return value <= 2 ? static_cast<Loop>(value) : Loop::one_shot;
}

std::uint32_t Animation::first_frame() const {
  return object->flag(Key::LinearAnimation_enableWorkArea) ? object->whole(Key::LinearAnimation_workStart) : 0;
}

std::uint32_t Animation::last_frame() const {
  return object->flag(Key::LinearAnimation_enableWorkArea) ? object->whole(Key::LinearAnimation_workEnd) : duration();
}

std::optional<std::size_t> Layer::find(Type type) const {
  for (std::size_t i = states.size(); i-- > 0;)
    if (states[i].object->is(type)) return i;
  return std::nullopt;
}

const Machine* Artboard::default_machine() const {
  const Machine* marked = at(machines, object->whole(Key::Artboard_defaultStateMachineId));
  return marked != nullptr ? marked : at(machines, 0);
}

FileAsset::Storage FileAsset::storage() const {
  if (!bytes.empty()) return Storage::embedded;
  return object->text(Key::FileAsset_cdnUuid).size() == 16 ? Storage::hosted : Storage::referenced;
}

std::string_view FileAsset::kind() const {
  return first_fit(*object,
                   {{Type::ImageAsset, "image"},
                    {Type::FontAsset, "font"},
                    {Type::AudioAsset, "audio"},
                    {Type::BlobAsset, "blob"},
                    {Type::ScriptAsset, "script"},
                    {Type::ScriptModuleAsset, "script-module"},
                    {Type::ShaderAsset, "shader"}},
                   "other");
}

std::string FileAsset::unique_name() const {
  return fmt::format("{}-{}", name().substr(0, name().rfind('.')), object->whole(Key::FileAsset_assetId));
}

std::string_view name_of(Loop loop) {
  return std::array<std::string_view, 3>{"one-shot", "loop", "ping-pong"}[static_cast<std::size_t>(loop)];
}

std::string_view name_of(FileAsset::Storage storage) {
  return std::array<std::string_view, 3>{"embedded", "hosted", "referenced"}[static_cast<std::size_t>(storage)];
}

std::string_view input_type(const Object& input) {
  return first_fit(input, {{Type::StateMachineBool, "boolean"}, {Type::StateMachineNumber, "number"}}, "trigger");
}

std::string_view property_type(const Object& property) {
  return first_fit(property,
                   {{Type::ViewModelPropertyString, "string"},
                    {Type::ViewModelPropertyNumber, "number"},
                    {Type::ViewModelPropertyBoolean, "boolean"},
                    {Type::ViewModelPropertyColor, "color"},
                    {Type::ViewModelPropertyList, "list"},
                    {Type::ViewModelPropertyEnum, "enum-type"},
                    {Type::ViewModelPropertyTrigger, "trigger"},
                    {Type::ViewModelPropertyViewModel, "view-model"},
                    {Type::ViewModelPropertySymbolListIndex, "list-index"},
                    {Type::ViewModelPropertyAssetImage, "image"},
                    {Type::ViewModelPropertyAssetFont, "font"},
                    {Type::ViewModelPropertyAssetBlob, "blob"},
                    {Type::ViewModelPropertyArtboard, "artboard"}},
                   "none");
}

std::string describe_component(const Artboard& artboard, std::uint32_t id, Unnamed unnamed) {
  const Object* component = at(artboard.slots, id);
  if (component == nullptr) return fmt::format("object #{}", id);
  if (!component->name().empty())
    return fmt::format("{} {}", name_of(component->type), text::quoted(component->name()));
  std::string own = unnamed == Unnamed::by_number ? fmt::format("{} #{}", name_of(component->type), id)
                                                  : fmt::format("an unnamed {}", name_of(component->type));
  constexpr int furthest = 64;
  for (int step = 0; step < furthest && component != nullptr && component->is(Type::Component); ++step) {
    const std::uint32_t parent = component->whole(Key::Component_parentId);
    component = parent == 0 ? nullptr : at(artboard.slots, parent);
    if (component != nullptr && !component->name().empty())
      return fmt::format("{} in {}", own, text::quoted(component->name()));
  }
  return artboard.name().empty() || unnamed == Unnamed::by_number
             ? own
             : fmt::format("{} in {}", own, text::quoted(artboard.name()));
}

std::string describe_state(const Artboard& artboard, const State& state) {
  if (state.object->is(Type::AnimationState))
    return animation_name(artboard, state.object->whole(Key::AnimationState_animationId));
  if (!state.object->is(Type::BlendState))
    return std::string(first_fit(*state.object,
                                 {{Type::EntryState, "Entry"}, {Type::AnyState, "Any"}, {Type::ExitState, "Exit"}},
                                 "an unknown state"));
  std::vector<std::string> names;
  names.reserve(state.blends.size());
  for (const Object* blend : state.blends)
    if (const Animation* animation = at(artboard.animations, blend->whole(Key::BlendAnimation_animationId)))
      names.push_back(text::quoted(animation->name()));
  return names.empty() ? "an empty blend" : "a blend of " + text::listing(names, 3);
}

}  // namespace animaudit::rive
