#include "oracles/formats/fbx/takes.hpp"

#include <algorithm>

#include "oracles/model/motion/poses.hpp"

namespace animaudit::fbx {
namespace {

using motion::Quat;

std::size_t component_named(std::string_view name) {
  return name == "d|Y" || name == "Y" ? 1 : name == "d|Z" || name == "Z" ? 2 : 0;
}

Keys keys_of(const Document& document, const Object& node, std::string_view property) {
  Keys keys{.record = node.record};
  keys.without_keys = {node.properties.number("d|X", node.properties.number("d|" + std::string(property))),
                       node.properties.number("d|Y"), node.properties.number("d|Z")};
  for (const Object::Connection& connection : node.connections)
    if (connection.source->record->name == "AnimationCurve")
      keys.curves[component_named(connection.property)] = read_curve(document, *connection.source->record);
  return keys;
}

using Targets = std::multimap<const Object*, std::pair<const Object*, std::string_view>>;

/// By curve node.
Targets targets_in(const Document& document) {
  Targets targets;
  for (const Object& object : document.objects())
    for (const Object::Connection& connection : object.connections)
      if (!connection.property.empty()) targets.emplace(connection.source, std::pair(&object, connection.property));
  return targets;
}

bool can_move_character(const Object& object) {
  const std::string_view kind = object.record->name;
  return kind == "Model" || kind == "Geometry" || kind == "Deformer" || kind == "AnimationLayer";
}

Layer read_layer(const Document& document, const Object& object, const Targets& targets) {
  const Properties& properties = object.properties;
  const double mode = properties.number("BlendMode");
  Layer layer{mode == 1 ? Layer::Mode::replace : mode == 2 ? Layer::Mode::mix : Layer::Mode::add};
  layer.weight.without_keys.x = properties.number("Weight", layer.weight.without_keys.x);
  layer.composes_turns = properties.number("RotationAccumulationMode") == 0;
  layer.composes_scales = properties.number("ScaleAccumulationMode") == 0;
  for (const Object* node : object.sources("AnimationCurveNode")) {
    for (auto [target, end] = targets.equal_range(node); target != end; ++target) {
      const auto [owner, property] = target->second;
      if (owner == &object && property == "Weight")
        layer.weight = keys_of(document, *node, property);
      else if (auto& keys = can_move_character(*owner) ? layer.keys : layer.other_keys; !keys.contains(target->second))
        keys.emplace(target->second, keys_of(document, *node, property));
    }
  }
  return layer;
}

Keys old_keys_of(const Document& document, const Record& channel) {
  Keys keys{.record = &channel};
  const auto read = [&](const Record& part, std::size_t component) {
    keys.curves[component] = read_old_curve(document, part);
    keys.without_keys[component] = part["Default"].number();
  };
  read(channel, 0);
  for (const Record& part : channel.children)
    if (part.name == "Channel") read(part, component_named(part.text()));
  return keys;
}

Layer read_old_layer(const Document& document, const Record& take) {
  Layer layer;
  for (const Record& model : take.children) {
    const Object* object =
        model.name == "Model" && !model.values.empty() ? document.find(model.values.front()) : nullptr;
    for (const Record& channel : object != nullptr ? model.children : Records{}) {
      if (channel.name != "Channel") continue;
      if (channel.text() != "Transform") layer.keys[{object, channel.text()}] = old_keys_of(document, channel);
      for (const auto& [letter, property] :
           {std::pair("T", "Lcl Translation"), std::pair("R", "Lcl Rotation"), std::pair("S", "Lcl Scaling")})
        for (const Record& part : channel.children)
          if (channel.text() == "Transform" && part.text() == letter)
            layer.keys[{object, property}] = old_keys_of(document, part);
    }
  }
  return layer;
}

Take take_with_range(const Document& document, const Record& take, std::string name) {
  return {std::move(name), take["LocalTime"].number(0) / document.ticks_per_second,
          take["LocalTime"].number(1) / document.ticks_per_second};
}

Quat part_way(Quat from, Quat to, double share) {
  return from *
         motion::from_rotation_vector(rotation_vector(inverse(from) * to) * (share * motion::radians_per_degree));
}

double signed_power(double base, double exponent) { return std::copysign(std::pow(std::abs(base), exponent), base); }

}  // namespace

Quat turn_of(Vec3 degrees, const motion::EulerOrder& order) {
  return degrees == Vec3{} ? Quat{}
                           : motion::from_euler({degrees[order[0]], degrees[order[1]], degrees[order[2]]}, order);
}

Vec3 Keys::at(double time) const {
  Vec3 value = without_keys;
  for (std::size_t axis = 0; axis < 3; ++axis)
    if (!curves[axis].keys.empty()) value[axis] = curves[axis].at(time);
  return value;
}

std::optional<std::pair<double, double>> Take::key_range() const {
  std::pair range(HUGE_VAL, -HUGE_VAL);
  for (const Layer& layer : layers)
    for (const auto& [target, keys] : layer.keys)
      for (const Curve& curve : keys.curves)
        if (!curve.keys.empty())
          range = {std::min(range.first, curve.keys.front().time), std::max(range.second, curve.keys.back().time)};
  return range.first <= range.second ? std::optional(range) : std::nullopt;
}

std::vector<Take> read_takes(const Document& document) {
  std::vector<Take> takes;
  std::map<std::string, const Record*> listed;
  for (const Record& take : document.file.root["Takes"].children) {
    if (take.name != "Take") continue;
    listed.emplace(take.text(), &take);
    if (document.is_version_6())
      takes.emplace_back(take_with_range(document, take, std::string(take.text())))
          .layers.push_back(read_old_layer(document, take));
  }
  const Targets targets = targets_in(document);
  for (const Object* stack : document.all("AnimationStack")) {
    const bool has_range = stack->properties.own != nullptr && !stack->properties.own->children.empty();
    Take& take =
        takes.emplace_back(!has_range && listed.contains(stack->name)
                               ? take_with_range(document, *listed[stack->name], stack->name)
                               : Take{stack->name, stack->properties.number("LocalStart") / document.ticks_per_second,
                                      stack->properties.number("LocalStop") / document.ticks_per_second});
    for (const Object* layer : stack->sources("AnimationLayer"))
      take.layers.push_back(read_layer(document, *layer, targets));
  }
  for (Take& take : takes) {
    if (!std::isfinite(take.duration())) throw SyntaxError("a take's range is no number");
    take.stop = std::max(take.start, take.stop);
  }
  return takes;
}

Driven::Driven(const Take* take, const Object& object, std::string_view property, Vec3 fallback,
               motion::EulerOrder order)
    : rest_(object.properties.vector(property, fallback)),
      is_turn_(property == "Lcl Rotation"),
      is_scale_(property == "Lcl Scaling"),
      order_(order) {
  for (std::size_t i = 0; take != nullptr && i < take->layers.size(); ++i)
    if (const auto found = take->layers[i].keys.find({&object, property}); found != take->layers[i].keys.end())
      uses_.push_back({&take->layers[i], &found->second, i == 0});
  if (changing_curves().empty()) still_ = keyed_at(0);
}

Vec3 Driven::keyed_at(double time) const {
  constexpr double percent = 100;
  Vec3 value = rest_;
  for (const auto& [layer, keys, is_first] : uses_)
    value = is_first || layer->mode == Layer::Mode::replace
                ? keys->at(time)
                : blended(value, keys->at(time), *layer, std::clamp(layer->weight.at(time).x / percent, 0.0, 1.0));
  return value;
}

Vec3 Driven::blended(Vec3 below, Vec3 value, const Layer& layer, double weight) const {
  const bool adds = layer.mode == Layer::Mode::add;
  if (is_scale_ && layer.composes_scales) {
    for (std::size_t axis = 0; axis < 3; ++axis)
      below[axis] = signed_power(below[axis], adds ? 1 : 1 - weight) * signed_power(value[axis], weight);
    return below;
  }
  if (!is_turn_ || !layer.composes_turns) return below * (adds ? 1 : 1 - weight) + value * weight;
  const Quat first = turn_of(below, order_);
  const Quat second = turn_of(value, order_);
  const motion::EulerAngles angles =
      to_euler(adds ? first * part_way({}, second, weight) : part_way(first, second, weight), order_);
  for (std::size_t i = 0; i < 3; ++i) below[order_[i]] = angles[i];
  return below;
}

std::vector<const Curve*> Driven::changing_curves() const {
  std::vector<const Curve*> curves;
  for (const Use& use : uses_)
    for (const Keys* keys : {use.keys, &use.layer->weight})
      for (const Curve& curve : keys->curves)
        if (!curve.is_constant()) curves.push_back(&curve);
  return curves;
}

}  // namespace animaudit::fbx
