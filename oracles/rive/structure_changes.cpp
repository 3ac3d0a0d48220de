#include "oracles/rive/structure_changes.hpp"

#include <fmt/core.h>

#include <set>

#include "oracles/io/text.hpp"
#include "oracles/rive/compare.hpp"
#include "oracles/rive/document.hpp"
#include "oracles/rive/links.hpp"

namespace animaudit::rive {
namespace {

using Changes = std::vector<StructureChange>;
/// Each thing that a side has, under a key that a rename leaves alone, with how a message words it.
using Traits = std::multimap<std::string, std::string>;

/// Reports what only one side has, in one change for each side.
void add_difference(const Traits& before, const Traits& after, const std::string& subject, std::string_view place,
                    Changes& changes) {
  for (const bool is_addition : {false, true}) {
    const Traits& own = is_addition ? after : before;
    const Traits& other = is_addition ? before : after;
    Traits only;
    std::set_difference(own.begin(), own.end(), other.begin(), other.end(), std::inserter(only, only.end()),
                        own.value_comp());
    std::vector<std::string> words;
    for (const auto& trait : only) words.push_back(trait.second);
    if (!words.empty())
      changes.push_back(
          {subject, fmt::format("{} {} {}", place, is_addition ? "now has" : "no longer has", text::listing(words, 3)),
           is_addition});
  }
}

/// The values of an object that are no ids and differ from their defaults.
std::string settings_of(const Object& object) {
  std::string out;
  for (const Key key : stored_keys(object, object)) {
    const PropertyInfo& info = *property_info(key);
    const Property& property = *object.find(key);
    if (info.is_id || info.wire == Wire::bytes || (!property.is_text() && property.number() == info.fallback)) continue;
    out += fmt::format(" {}={}", info.name,
                       property.is_text() ? text::quoted(property.bytes) : text::figure(property.number(), 6));
  }
  return out;
}

std::vector<std::string_view> input_names(const Machine& machine) {
  std::vector<std::string_view> all;
  all.reserve(machine.inputs.size());
  for (const Object* input : machine.inputs) all.push_back(input != nullptr ? input->name() : "");
  return all;
}

/// Words one side of a pair. The old side's keys use the new side's names and ids.
class Side {
 public:
  Side(const ArtboardPair& pair, bool is_old)
      : scene_(is_old ? pair.old_scene : pair.new_scene),
        artboard_(is_old ? pair.before : pair.after),
        ids_(is_old ? &pair.alignment.new_id : nullptr) {
    if (!is_old) return;
    for (const auto& [old_one, new_one] : pair_up(pair.before.animations, pair.after.animations))
      renamed_[old_one->object] = new_one->name();
  }

  void rename_inputs(const Machine& before, const Machine& after) {
    const std::vector<std::string_view> now = input_names(after);
    const std::vector<std::uint32_t> partners = pair_names(input_names(before), now);
    for (std::size_t i = 0; i < partners.size(); ++i)
      if (partners[i] != no_id) renamed_[before.inputs[i]] = now[partners[i]];
  }

  Traits layer_traits(const Machine& machine, const Layer& layer) const {
    Traits traits;
    for (const State& state : layer.states) {
      const std::string from = state_key(state);
      if (state.object->is(Type::AnimationState) || state.object->is(Type::BlendState))
        traits.emplace(from + settings_of(*state.object), "the state " + describe_state(artboard_, state));
      for (const Transition& transition : state.transitions) {
        const State& to = layer.states[transition.to()];
        const std::string details = conditions_of(machine, transition) + settings_of(*transition.object);
        traits.emplace(fmt::format("{}>{}{}", from, state_key(to), details),
                       fmt::format("the transition from {} to {}{}", describe_state(artboard_, state),
                                   describe_state(artboard_, to),
                                   details.empty() ? "" : fmt::format(" ({})", text::trim(details))));
      }
    }
    return traits;
  }

  Traits machine_traits(const Machine& machine) const {
    Traits traits;
    for (const Listener& listener : machine.listeners) {
      const std::uint32_t target = listener.object->whole(Key::StateMachineListener_targetId);
      traits.emplace(component_key(target) + settings_of(*listener.object),
                     "a listener on " + describe_component(artboard_, target));
    }
    for (const Object* action : machine.actions) {
      std::string words = fmt::format("the action {}{}", name_of(action->type), settings_of(*action));
      if (action->is(Type::ListenerInputChange))
        words += " on " + label(at(machine.inputs, action->whole(Key::ListenerInputChange_inputId)));
      std::string key = words;
      for (const Key id : {Key::ListenerFireEvent_eventId, Key::StateMachineFireEvent_eventId})
        if (has_property(action->type, id)) key += component_key(action->whole(id));
      traits.emplace(std::move(key), std::move(words));
    }
    return traits;
  }

  Traits bind_traits() const {
    std::map<const Object*, std::uint32_t> ids;
    for (std::uint32_t id = 0; id < artboard_.components.size() && !artboard_.binds.empty(); ++id)
      ids[artboard_.components[id]] = id;
    Traits traits;
    for (const Bind& bind : artboard_.binds) {
      const auto path = path_of(scene_, *bind.object);
      const std::string words =
          fmt::format("the bind of {} to {}", name_of(Key{bind.object->whole(Key::DataBind_propertyKey)}),
                      path ? text::quoted(path->text) : "a name");
      traits.emplace(
          words + settings_of(*bind.object) + (ids.contains(bind.target) ? component_key(ids[bind.target]) : ""),
          words);
    }
    return traits;
  }

 private:
  std::string label(const Object* object) const {
    const auto found = renamed_.find(object);
    return object == nullptr ? "nothing" : text::quoted(found != renamed_.end() ? found->second : object->name());
  }

  std::string component_key(std::uint32_t id) const {
    return fmt::format("#{}", ids_ != nullptr && id < ids_->size() ? (*ids_)[id] : id);
  }

  std::string animation_key(const Object& user, Key key) const {
    const Animation* animation = at(artboard_.animations, user.whole(key));
    return label(animation != nullptr ? animation->object : nullptr);
  }

  std::string state_key(const State& state) const {
    std::string key = name_of(state.object->type);
    if (state.object->is(Type::AnimationState)) key += animation_key(*state.object, Key::AnimationState_animationId);
    for (const Object* blend : state.blends)
      key += animation_key(*blend, Key::BlendAnimation_animationId) + settings_of(*blend);
    return key;
  }

  std::string conditions_of(const Machine& machine, const Transition& transition) const {
    std::multiset<std::string> conditions;
    for (const Object* condition : transition.conditions) {
      const bool has_input = condition->is(Type::TransitionInputCondition);
      std::string words =
          has_input ? label(at(machine.inputs, condition->whole(Key::TransitionInputCondition_inputId))) : "data";
      conditions.insert(words + settings_of(*condition));
    }
    std::string out;
    for (const std::string& condition : conditions) out += (out.empty() ? " on " : " and ") + condition;
    for (const Object* comparator : transition.comparators) out += settings_of(*comparator);
    return out;
  }

  const Scene& scene_;
  const Artboard& artboard_;
  const std::vector<std::uint32_t>* ids_;
  std::map<const Object*, std::string_view> renamed_;
};

void add_art_changes(const ArtboardPair& pair, Changes& changes) {
  const std::string name(pair.after.name());
  for (const bool added : {false, true}) {
    std::vector<std::string> parts;
    for (const std::uint32_t id : unpaired_roots(pair, added))
      parts.push_back(describe_component(added ? pair.after : pair.before, id));
    if (!parts.empty())
      changes.push_back({name,
                         fmt::format("the artboard {} {} {}", text::quoted(name), added ? "now has" : "no longer has",
                                     text::listing(parts, 3)),
                         added});
  }
  if (!has_same_drawing_order(pair))
    changes.push_back({name, fmt::format("the artboard {} is drawn in another order", text::quoted(name))});
}

void add_timing_changes(const ArtboardPair& pair, Changes& changes) {
  const auto timing = [](const Animation& animation) {
    const double speed = animation.object->number(Key::LinearAnimation_speed);
    return fmt::format("frames {}-{} at {} fps, {}{}{}", animation.first_frame(), animation.last_frame(),
                       animation.fps(), name_of(animation.loop()), speed == 1 ? "" : ", speed " + text::figure(speed),
                       animation.object->flag(Key::LinearAnimation_quantize) ? ", quantised" : "");
  };
  for (const auto& [before, after] : pair_up(pair.before.animations, pair.after.animations))
    if (timing(*before) != timing(*after))
      changes.push_back({fmt::format("{}/{}", pair.after.name(), after->name()),
                         fmt::format("the animation {} of {} went from {} to {}", text::quoted(after->name()),
                                     text::quoted(pair.after.name()), timing(*before), timing(*after))});
}

/// Empty for a trigger.
std::string default_of(const Object* input) {
  if (input != nullptr && input->is(Type::StateMachineBool))
    return input->flag(Key::StateMachineBool_value) ? "true" : "false";
  return input != nullptr && input->is(Type::StateMachineNumber)
             ? text::figure(input->number(Key::StateMachineNumber_value), 6)
             : "";
}

void add_default_changes(const Machine& before, const Machine& after, const std::string& subject,
                         std::string_view place, Changes& changes) {
  const std::vector<std::uint32_t> partners = pair_names(input_names(before), input_names(after));
  std::vector<std::string> changed;
  for (std::size_t i = 0; i < partners.size(); ++i) {
    const Object* then = before.inputs[i];
    const Object* now = at(after.inputs, partners[i]);
    if (then != nullptr && now != nullptr && then->type == now->type && default_of(then) != default_of(now))
      changed.push_back(fmt::format("{}: default {} → {}", now->name(), default_of(then), default_of(now)));
  }
  if (!changed.empty()) changes.push_back({subject, fmt::format("in {}, {}", place, text::join(changed, "; "))});
}

void add_behaviour_changes(const ArtboardPair& pair, Changes& changes) {
  Side old_side(pair, true);
  const Side new_side(pair, false);
  add_difference(old_side.bind_traits(), new_side.bind_traits(), std::string(pair.after.name()),
                 "the artboard " + text::quoted(pair.after.name()), changes);
  for (const auto& [before, after] : pair_up(pair.before.machines, pair.after.machines)) {
    old_side.rename_inputs(*before, *after);
    const std::string subject = fmt::format("{}/{}", pair.after.name(), after->name());
    const std::string place = fmt::format("{} in {}", text::quoted(after->name()), text::quoted(pair.after.name()));
    add_default_changes(*before, *after, subject, place, changes);
    Traits old_traits = old_side.machine_traits(*before);
    const Traits new_traits = new_side.machine_traits(*after);
    if (after->layers.size() < before->layers.size())
      old_traits.emplace("layers", text::count_of(before->layers.size(), "layer"));
    add_difference(old_traits, new_traits, subject, "the state machine " + place, changes);
    for (const auto& [old_layer, new_layer] : pair_up(before->layers, after->layers))
      add_difference(old_side.layer_traits(*before, *old_layer), new_side.layer_traits(*after, *new_layer),
                     fmt::format("{}/{}", subject, new_layer->name()),
                     fmt::format("the layer {} of {}", text::quoted(new_layer->name()), place), changes);
  }
}

std::map<std::string_view, std::string> values_of(const ViewModel& model, const Instance& instance) {
  std::map<std::string_view, std::string> values;
  for (const Object* value : instance.values) {
    const Object* property = at(model.properties, value->whole(Key::ViewModelInstanceValue_viewModelPropertyId));
    if (property == nullptr || value->is(Type::ViewModelInstanceTrigger)) continue;
    const std::string settings = value->is(Type::ViewModelInstanceEnum)
                                     ? fmt::format("=value #{}", value->whole(Key::ViewModelInstanceEnum_propertyValue))
                                     : settings_of(*value);
    values.emplace(property->name(), settings.empty() ? "its default" : settings.substr(settings.find('=') + 1));
  }
  return values;
}

void add_data_changes(const ViewModel& before, const ViewModel& after, Changes& changes) {
  for (const auto& [old_instance, new_instance] : pair_up(before.instances, after.instances)) {
    const auto then = values_of(before, *old_instance);
    for (const auto& [property, value] : values_of(after, *new_instance))
      if (then.contains(property) && then.at(property) != value)
        changes.push_back(
            {fmt::format("{}/{}/{}", after.name(), new_instance->name(), property),
             fmt::format("in the instance {} of {}, {} went from {} to {}", text::quoted(new_instance->name()),
                         text::quoted(after.name()), text::quoted(property), then.at(property), value)});
  }
}

void add_media_changes(const Scene& before, const Scene& after, Changes& changes) {
  std::set<std::string> digests;
  for (const FileAsset& asset : after.assets) digests.insert(digest_of(asset));
  for (const auto& [old_asset, new_asset] : pair_up(before.assets, after.assets))
    if (!old_asset->bytes.empty() && !digests.contains(digest_of(*old_asset)))
      changes.push_back({new_asset->unique_name(),
                         fmt::format("the {} {} {}", new_asset->kind(), text::quoted(new_asset->name()),
                                     new_asset->bytes.empty() ? "is no longer embedded" : "has other content")});
}

}  // namespace

std::vector<std::uint32_t> unpaired_roots(const ArtboardPair& pair, bool added) {
  const Artboard& artboard = added ? pair.after : pair.before;
  const std::vector<std::uint32_t>& partners = added ? pair.alignment.old_id : pair.alignment.new_id;
  std::vector<std::uint32_t> roots;
  for (std::uint32_t id = 1; id < partners.size(); ++id)
    if (is_a(artboard.components[id], Type::Component) && partners[id] == no_id &&
        partners[artboard.parent_of(id)] != no_id)
      roots.push_back(id);
  return roots;
}

bool has_same_drawing_order(const ArtboardPair& pair) {
  std::vector<std::uint32_t> order;
  for (std::uint32_t id = 1; id < pair.before.components.size(); ++id)
    if (is_a(pair.before.components[id], Type::Drawable) && pair.alignment.new_id[id] != no_id)
      order.push_back(pair.alignment.new_id[id]);
  return std::is_sorted(order.begin(), order.end());
}

Changes structure_changes(const Scene& before, const Scene& after) {
  Changes changes;
  for (const auto& [old_artboard, new_artboard] : pair_up(before.artboards, after.artboards)) {
    const ArtboardPair pair{before, after, *old_artboard, *new_artboard};
    add_art_changes(pair, changes);
    add_timing_changes(pair, changes);
    add_behaviour_changes(pair, changes);
  }
  for (const auto& [old_model, new_model] : pair_up(before.view_models, after.view_models))
    add_data_changes(*old_model, *new_model, changes);
  add_media_changes(before, after, changes);
  return changes;
}

}  // namespace animaudit::rive
