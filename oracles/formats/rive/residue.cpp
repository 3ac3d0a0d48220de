#include "oracles/formats/rive/residue.hpp"

#include <fmt/core.h>

#include "oracles/asset/companions.hpp"
#include "oracles/asset/field_table.hpp"
#include "oracles/formats/rive/releases.hpp"
#include "oracles/io/digest.hpp"
#include "oracles/io/image.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::embedded {
std::string_view rive_fields();
}

namespace animaudit::rive {
namespace {

/// How much of an object the comparisons take.
enum class Coverage : std::uint8_t { every_known_property, by_table };

/// The objects that the scene holds. Any other has no comparison.
class Holdings {
 public:
  explicit Holdings(const Document& document)
      : first_(document.file.objects.data()), coverage_(document.file.objects.size()) {
    const Scene& scene = document.scene;
    for (const Artboard& artboard : scene.artboards) add_artboard(artboard);
    for (const ViewModel& model : scene.view_models) {
      add({model.object}, Coverage::by_table);
      add(model.properties, Coverage::by_table);
      for (const Instance& instance : model.instances) {
        add({instance.object}, Coverage::by_table);
        add(instance.values);
      }
    }
    for (const Enum& list : scene.enums) {
      add({list.object}, Coverage::by_table);
      add(list.values, Coverage::by_table);
    }
    for (const FileAsset& asset : scene.assets) add({asset.object}, Coverage::by_table);
    for (const Objects* list : {&scene.converters, &scene.interpolators, &scene.physics}) add(*list);
    for (const auto* lists : {&scene.attachments, &scene.layer_actions})
      for (const auto& [owner, parts] : *lists) add(parts);
  }

  std::optional<Coverage> of(const Object& object) const {
    return coverage_[static_cast<std::size_t>(&object - first_)];
  }

 private:
  /// The first that an object is given holds.
  void cover(const Object* object, Coverage coverage) {
    if (!of(*object)) coverage_[static_cast<std::size_t>(object - first_)] = coverage;
  }

  void add(const Objects& objects, Coverage coverage = Coverage::every_known_property) {
    for (const Object* object : objects)
      // No script is run, so the easing that one gives is not compared by how it plays.
      if (object != nullptr && object->is_known())
        cover(object, object->is(Type::ScriptedInterpolator) ? Coverage::by_table : coverage);
  }

  void add_artboard(const Artboard& artboard) {
    add(artboard.components);
    for (const Bind& bind : artboard.binds) add({bind.object});
    for (const Animation& animation : artboard.animations) {
      add({animation.object}, Coverage::by_table);
      for (const Track& track : animation.tracks) {
        add({track.object, track.group}, Coverage::by_table);
        for (const Keyframe& keyframe : track.keyframes) cover(keyframe.object, Coverage::every_known_property);
      }
    }
    for (const Machine& machine : artboard.machines) {
      add({machine.object}, Coverage::by_table);
      add(machine.inputs, Coverage::by_table);
      for (const Listener& listener : machine.listeners) {
        add({listener.object});
        add(listener.actions);
      }
      for (const Layer& layer : machine.layers) add_layer(layer);
    }
  }

  void add_layer(const Layer& layer) {
    add({layer.object}, Coverage::by_table);
    for (const State& state : layer.states) {
      add({state.object});
      add(state.blends);
      for (const Transition& transition : state.transitions) {
        add({transition.object});
        add(transition.conditions);
        add(transition.comparators);
      }
    }
  }

  const Object* first_;
  std::vector<std::optional<Coverage>> coverage_;  ///< by place in the file
};

bool is_accounted_for(const Object& object, const Property& property, std::optional<Coverage> coverage) {
  static const FieldTable table(embedded::rive_fields());
  const PropertyInfo* info = property_info(property.key);
  if (info == nullptr || !object.is_known()) return is_never_read(property.key);
  // The runtime skips a property that the type does not own or does not store.
  if (!has_property(object.type, property.key) || !info->is_stored || coverage == Coverage::every_known_property)
    return true;
  if (property.is_text() ? property.bytes.view().empty() : property.number() == info->fallback) return true;
  return coverage && info->owner && table.accounts_for(name_of(*info->owner), info->name);
}

std::string describe_place(const Object& named, std::string_view artboard) {
  return fmt::format("{} {}{}", name_of(named.type), text::quoted(named.name()),
                     artboard.empty() ? "" : " of " + text::quoted(artboard));
}

Json value_of(const Property& property) {
  if (!property.is_text()) return property.number();
  return property.wire == Wire::string && property_info(property.key) != nullptr
             ? std::string(property.bytes.view())
             : io::digest_in_words(property.bytes.view());
}

}  // namespace

Residue residue_of(const Document& document) {
  const Holdings holdings(document);
  Residue residue;
  // An object without a name goes by the last one before it that has one, and by its turn among its like there.
  std::string_view artboard;
  const Object* named = nullptr;
  std::string_view named_within;
  std::map<std::string, std::size_t> turns;
  const Object* asset = nullptr;
  for (const Object& object : document.file.objects) {
    std::optional<Coverage> coverage = holdings.of(object);
    if (object.is(Type::FileAsset)) asset = &object;
    if (object.is(Type::Backboard) || (object.is(Type::FileAssetContents) && asset != nullptr && holdings.of(*asset)))
      coverage = Coverage::by_table;
    const std::string_view label = coverage && !object.is(Type::KeyFrame) ? object.name() : "";
    if (object.is(Type::Artboard)) artboard = label;
    if (!label.empty()) std::tie(named, named_within) = std::pair(&object, object.is(Type::Artboard) ? "" : artboard);
    if (!object.is_known() && is_never_read(object.type)) continue;

    Json rest = Json::object();
    for (const Property& property : object.properties)
      if (!is_accounted_for(object, property, coverage)) rest[name_of(property.key)] = value_of(property);
    // A group of tracks that has none left plays nothing.
    if (rest.empty() ? coverage.has_value()
                     : object.is(Type::KeyedObject) &&
                           !(&object < &document.file.objects.back() && (&object + 1)->is(Type::KeyedProperty)))
      continue;
    const std::string near = named != nullptr ? describe_place(*named, named_within) : "the file";
    const std::string place = label.empty() ? fmt::format("{}: {}", near, name_of(object.type)) : near + ":";
    const std::size_t earlier = turns[place]++;
    residue.add(earlier == 0 ? place : fmt::format("{}[{}]", place, earlier), rest.empty() ? Json("there") : rest);
  }
  return residue;
}

Residue media_beside(const Scene& scene, const io::Source& source, const std::string& path,
                     const LoadOptions& options) {
  Residue residue;
  for (const FileAsset& asset : scene.assets) {
    if (asset.storage() != FileAsset::Storage::referenced) continue;
    for (const char* ending : {".png", ".webp", ".jpg", ".jpeg", ".ttf", ".otf", ".wav", ".mp3", ".flac"})
      if (const auto bytes = read_companion(source, path, asset.unique_name() + ending, options))
        residue.add(fmt::format("the {} {} beside it", asset.kind(), text::quoted(asset.name())),
                    io::decode_image(*bytes).digest);
  }
  return residue;
}

}  // namespace animaudit::rive
