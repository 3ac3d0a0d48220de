#include "oracles/formats/rive/data_changes.hpp"

#include <fmt/core.h>

#include <set>

#include "oracles/formats/rive/document.hpp"
#include "oracles/formats/rive/meaning.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::rive {
namespace {

/// An enum's value and a nested instance are stored as positions, which shift when one is added before them.
std::string value_in_words(const Scene& scene, const Object& property, const Object& value) {
  if (value.is(Type::ViewModelInstanceEnum)) {
    const std::uint32_t position = value.whole(Key::ViewModelInstanceEnum_propertyValue);
    const Enum* list = property.is(Type::ViewModelPropertyEnumCustom)
                           ? at(scene.enums, property.whole(Key::ViewModelPropertyEnumCustom_enumId))
                           : nullptr;
    const Object* entry = list != nullptr ? at(list->values, position) : nullptr;
    return entry != nullptr ? text::quoted(entry->text(Key::DataEnumValue_key)) : fmt::format("value #{}", position);
  }
  if (value.is(Type::ViewModelInstanceViewModel) && property.is(Type::ViewModelPropertyViewModel)) {
    const ViewModel* model =
        at(scene.view_models, property.whole(Key::ViewModelPropertyViewModel_viewModelReferenceId));
    if (const Instance* instance =
            model != nullptr ? at(model->instances, value.whole(Key::ViewModelInstanceViewModel_propertyValue))
                             : nullptr)
      return text::quoted(instance->name());
  }
  constexpr std::string_view lone_value = " propertyValue=";
  const std::string settings = Meanings(scene, nullptr).of(value);
  return settings.empty() ? "its default" : settings.substr(settings.starts_with(lone_value) ? lone_value.size() : 1);
}

std::map<std::string_view, std::string> values_of(const Scene& scene, const ViewModel& model,
                                                  const Instance& instance) {
  std::map<std::string_view, std::string> values;
  for (const Object* property : model.properties) values.emplace(property->name(), "no value");
  for (const Object* value : instance.values)
    if (const Object* property = at(model.properties, value->whole(Key::ViewModelInstanceValue_viewModelPropertyId)))
      values[property->name()] =
          value->is(Type::ViewModelInstanceTrigger) ? "no value" : value_in_words(scene, *property, *value);
  return values;
}

void add_value_changes(const Scene& before, const Scene& after, std::vector<StructureChange>& changes) {
  for (const auto& [old_model, new_model] : pair_up(before.view_models, after.view_models)) {
    for (const auto& [old_instance, new_instance] : pair_up(old_model->instances, new_model->instances)) {
      if (old_instance == old_model->instances.data() && new_instance != new_model->instances.data())
        changes.push_back(
            {std::string(new_model->name()),
             fmt::format("the default instance of {} went from {} to {}", text::quoted(new_model->name()),
                         text::quoted(old_instance->name()), text::quoted(new_model->instances.front().name()))});
      const auto then = values_of(before, *old_model, *old_instance);
      for (const auto& [property, value] : values_of(after, *new_model, *new_instance))
        if (then.contains(property) && then.at(property) != value)
          changes.push_back(
              {fmt::format("{}/{}/{}", new_model->name(), new_instance->name(), property),
               fmt::format("in the instance {} of {}, {} went from {} to {}", text::quoted(new_instance->name()),
                           text::quoted(new_model->name()), text::quoted(property), then.at(property), value)});
    }
  }
}

/// A bound text shows the label, where code uses the key.
void add_label_changes(const Scene& before, const Scene& after, std::vector<StructureChange>& changes) {
  for (const auto& [old_enum, new_enum] : pair_up(before.enums, after.enums)) {
    std::map<std::string_view, std::string_view> labels;
    for (const Object* value : old_enum->values)
      labels.emplace(value->text(Key::DataEnumValue_key), value->text(Key::DataEnumValue_value));
    for (const Object* value : new_enum->values) {
      const auto then = labels.extract(value->text(Key::DataEnumValue_key));
      if (const std::string_view now = value->text(Key::DataEnumValue_value); !then.empty() && then.mapped() != now)
        changes.push_back(
            {fmt::format("{}/{}", new_enum->name(), then.key()),
             fmt::format("in the enum {}, the label of {} went from {} to {}", text::quoted(new_enum->name()),
                         text::quoted(then.key()), text::quoted(then.mapped()), text::quoted(now))});
    }
  }
}

/// Empty if it shows the same.
std::string_view media_change(const FileAsset& before, const FileAsset& after,
                              const std::set<std::string>& new_digests) {
  if (!before.bytes.empty())
    return new_digests.contains(digest_of(before)) ? ""
           : after.bytes.empty()                   ? "is no longer embedded"
                                                   : "has other content";
  if (!after.bytes.empty()) return "is now embedded, in place of what the app supplies";
  for (const Key key : {Key::FileAsset_cdnUuid, Key::FileAsset_cdnBaseUrl})
    if (before.storage() == FileAsset::Storage::hosted && before.object->text(key) != after.object->text(key))
      return after.storage() == FileAsset::Storage::hosted ? "is hosted at another address" : "is no longer hosted";
  if (before.storage() == FileAsset::Storage::referenced && before.name() == after.name() &&
      before.unique_name() != after.unique_name())
    return "has another id, which is part of the name that an app supplies it under";
  return "";
}

void add_media_changes(const Scene& before, const Scene& after, std::vector<StructureChange>& changes) {
  std::set<std::string> digests;
  for (const FileAsset& asset : after.assets) digests.insert(digest_of(asset));
  for (const auto& [old_asset, new_asset] : pair_up(before.assets, after.assets)) {
    std::string_view change = media_change(*old_asset, *new_asset, digests);
    for (const auto& [key, words] : {std::pair(Key::ExportAudio_volume, "has another volume"),
                                     std::pair(Key::DrawableAsset_width, "has another width"),
                                     std::pair(Key::DrawableAsset_height, "has another height"),
                                     std::pair(Key::ScriptAsset_isModule, "is another kind of script")})
      if (change.empty() && old_asset->object->number(key) != new_asset->object->number(key)) change = words;
    if (!change.empty())
      changes.push_back({new_asset->unique_name(),
                         fmt::format("the {} {} {}", new_asset->kind(), text::quoted(new_asset->name()), change)});
  }
}

}  // namespace

void add_data_changes(const Scene& before, const Scene& after, std::vector<StructureChange>& changes) {
  add_value_changes(before, after, changes);
  add_label_changes(before, after, changes);
  add_media_changes(before, after, changes);
}

}  // namespace animaudit::rive
