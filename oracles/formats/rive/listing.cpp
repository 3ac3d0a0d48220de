#include "oracles/formats/rive/listing.hpp"

#include <fmt/core.h>

#include "oracles/formats/rive/playback.hpp"
#include "oracles/io/digest.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/number.hpp"

namespace animaudit::rive {
namespace {

/// Ids are left out, since one new object would change them all.
Json listed_properties(const Object& object) {
  Json json{{"type", name_of(object.type)}};
  for (const Property& property : object.properties) {
    const PropertyInfo* info = property_info(property.key);
    if ((info != nullptr && info->is_id) || property.key == name_key(object.type)) continue;
    json[name_of(property.key)] = property.wire == Wire::bytes    ? Json(io::short_digest(property.bytes.view()))
                                  : property.wire == Wire::string ? Json(property.bytes.view())
                                  : property.wire == Wire::colour ? Json(fmt::format("#{:08x}", property.bits))
                                                                  : Json(io::significant(property.number()));
  }
  return json;
}

Json tracks_of(const Artboard& artboard, const Animation& animation) {
  Json tracks = Json::array();
  for (const Track& track : animation.tracks) {
    std::string keys;
    for (const Keyframe& key : track.keyframes)
      keys += fmt::format("{}{}: {}{}", keys.empty() ? "" : ", ", key.frame, io::significant(value_of(key)),
                          key.interpolator != nullptr ? " eased" : "");
    tracks.push_back({{"name", fmt::format("{} {}", describe_component(artboard, track.target, Unnamed::by_number),
                                           name_of(track.key))},
                      {"keys", keys}});
  }
  return tracks;
}

Json transitions_of(const Artboard& artboard, const Layer& layer) {
  Json transitions = Json::array();
  for (const State& state : layer.states) {
    for (const Transition& transition : state.transitions) {
      const State* to = at(layer.states, transition.to());
      Json json = listed_properties(*transition.object);
      json["name"] = fmt::format("{} to {}", describe_state(artboard, state),
                                 to != nullptr ? describe_state(artboard, *to) : "nowhere");
      for (const Object* condition : transition.conditions)
        if (condition != nullptr) json["conditions"].push_back(listed_properties(*condition));
      transitions.push_back(std::move(json));
    }
  }
  return transitions;
}

}  // namespace

void list_contents(const Document& document, Json& out) {
  describe(document, out);
  if (!document.loads()) return;
  for (const Artboard& artboard : document.scene.artboards) {
    Json json{{"name", artboard.name()}};
    for (std::uint32_t id = 1; id < artboard.components.size(); ++id) {
      if (artboard.components[id] == nullptr) continue;
      json["components"].emplace_back(listed_properties(*artboard.components[id]))["name"] =
          describe_component(artboard, id, Unnamed::by_number);
    }
    for (const Animation& animation : artboard.animations)
      json["animations"].push_back({{"name", animation.name()}, {"tracks", tracks_of(artboard, animation)}});
    for (const Machine& machine : artboard.machines)
      for (const Layer& layer : machine.layers)
        json["layers"].push_back({{"name", fmt::format("{}/{}", machine.name(), layer.name())},
                                  {"transitions", transitions_of(artboard, layer)}});
    out["art"].push_back(std::move(json));
  }
}

}  // namespace animaudit::rive
