#include "oracles/formats/rive/behaviour_changes.hpp"

#include <fmt/core.h>

#include <numeric>
#include <set>

#include "oracles/formats/rive/links.hpp"
#include "oracles/formats/rive/meaning.hpp"
#include "oracles/io/text.hpp"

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
      changes.push_back({subject, fmt::format("{} {} {}", place, is_addition ? "now has" : "no longer has",
                                              text::listing(words, 3))});
  }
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
        numbers_(is_old ? pair.alignment.new_id : std::vector<std::uint32_t>(artboard_.components.size())) {
    if (!is_old) {
      std::iota(numbers_.begin(), numbers_.end(), 0);
      return;
    }
    for (const auto& [old_one, new_one] : pair_up(pair.before.animations, pair.after.animations))
      renamed_[old_one->object] = new_one->name();
  }

  void rename_inputs(const Machine& before, const Machine& after) {
    const std::vector<std::string_view> now = input_names(after);
    const std::vector<std::uint32_t> partners = pair_names(input_names(before), now);
    for (std::size_t i = 0; i < partners.size(); ++i)
      if (partners[i] != no_id) renamed_[before.inputs[i]] = now[partners[i]];
  }

  /// `orders` gets each state's transitions in the order in which they are tried, since the first that may be taken
  /// wins.
  Traits layer_traits(const Machine& machine, const Layer& layer, Traits& orders) const {
    Traits traits;
    const auto add = [&](const Object& object, const std::string& key, const std::string& words) {
      traits.emplace(key, words);
      if (const auto actions = scene_.layer_actions.find(&object); actions != scene_.layer_actions.end())
        for (const Object* action : actions->second) add_action(machine, *action, key, words, traits);
    };
    // Two states may play one animation, and then go by their turn.
    std::vector<std::string> state_keys;
    std::map<std::string, std::size_t> turns;
    for (const State& state : layer.states) {
      const std::string key = state_key(machine, state);
      state_keys.push_back(fmt::format("{}@{}", key, turns[key]++));
    }
    for (const State& state : layer.states) {
      const std::string& from = state_keys[static_cast<std::size_t>(&state - layer.states.data())];
      std::string order;
      add(*state.object, from + keys().of(*state.object),
          "the state " + describe_state(artboard_, state) + in_brackets(words().of(*state.object)));
      for (const Transition& transition : state.transitions) {
        const State& to = layer.states[transition.to()];
        const std::string key =
            fmt::format("{}>{}{}", from, state_keys[transition.to()], details_of(machine, transition, keys()));
        order += key;
        add(*transition.object, key,
            fmt::format("the transition from {} to {}{}", describe_state(artboard_, state),
                        describe_state(artboard_, to), in_brackets(details_of(machine, transition, words()))));
      }
      orders.emplace(order, describe_state(artboard_, state));
    }
    return traits;
  }

  Traits machine_traits(const Machine& machine) const {
    Traits traits;
    for (const Listener& listener : machine.listeners) {
      const std::uint32_t target = listener.object->whole(Key::StateMachineListener_targetId);
      const std::string key = keys().component(target) + keys().of(*listener.object);
      const std::string owner = "a listener on " + describe_component(artboard_, target);
      traits.emplace(key, owner + in_brackets(words().of(*listener.object)));
      for (const Object* action : listener.actions) add_action(machine, *action, key, owner, traits);
    }
    return traits;
  }

  /// The binds of a state machine are part of its conditions and actions.
  Traits bind_traits() const {
    std::map<const Object*, std::uint32_t> ids;
    for (std::uint32_t id = 0; id < artboard_.components.size() && !artboard_.binds.empty(); ++id)
      ids[artboard_.components[id]] = id;
    Traits traits;
    for (const Bind& bind : artboard_.binds) {
      if (is_a(bind.target, Type::BindableProperty)) continue;
      const auto path = path_of(scene_, *bind.object);
      const Object* converter = at(scene_.converters, bind.object->whole(Key::DataBind_converterId));
      traits.emplace(keys().of(*bind.object) + (ids.contains(bind.target) ? keys().component(ids[bind.target]) : ""),
                     fmt::format("the bind of {} to {}{}", name_of(Key{bind.object->whole(Key::DataBind_propertyKey)}),
                                 path ? text::quoted(path->text) : "a name",
                                 converter != nullptr
                                     ? " through " + name_of(converter->type) + in_brackets(words().of(*converter))
                                     : ""));
    }
    return traits;
  }

 private:
  Meanings keys() const { return {scene_, &artboard_, &numbers_}; }
  Meanings words() const { return {scene_, &artboard_}; }

  static std::string in_brackets(std::string_view details) {
    return details.empty() ? "" : fmt::format(" ({})", text::trim(details));
  }

  std::string label(const Object* object) const {
    const auto found = renamed_.find(object);
    return object == nullptr ? "nothing" : text::quoted(found != renamed_.end() ? found->second : object->name());
  }

  /// Empty for an object that reads no input.
  std::string input_of(const Machine& machine, const Object& user) const {
    for (const Key key : {Key::TransitionInputCondition_inputId, Key::BlendState1DInput_inputId,
                          Key::BlendAnimationDirect_inputId, Key::ListenerInputChange_inputId})
      if (has_property(user.type, key)) return label(at(machine.inputs, user.whole(key)));
    return "";
  }

  void add_action(const Machine& machine, const Object& action, const std::string& owner_key, const std::string& owner,
                  Traits& traits) const {
    const std::string input = input_of(machine, action);
    const std::string what = name_of(action.type) + (input.empty() ? "" : " on " + input);
    traits.emplace(owner_key + what + keys().of(action),
                   fmt::format("the action {}{} of {}", what, in_brackets(words().of(action)), owner));
  }

  std::string animation_key(const Object& user, Key key) const {
    const Animation* animation = at(artboard_.animations, user.whole(key));
    return label(animation != nullptr ? animation->object : nullptr);
  }

  std::string state_key(const Machine& machine, const State& state) const {
    std::string key = name_of(state.object->type) + input_of(machine, *state.object);
    if (state.object->is(Type::AnimationState)) key += animation_key(*state.object, Key::AnimationState_animationId);
    for (const Object* blend : state.blends)
      key += animation_key(*blend, Key::BlendAnimation_animationId) + input_of(machine, *blend) + keys().of(*blend);
    return key;
  }

  std::string details_of(const Machine& machine, const Transition& transition, const Meanings& meanings) const {
    std::multiset<std::string> conditions;
    for (const Object* condition : transition.conditions) {
      const std::string input = input_of(machine, *condition);
      conditions.insert((input.empty() ? "data" : input) + meanings.of(*condition));
    }
    std::string out;
    for (const std::string& condition : conditions) out += (out.empty() ? " on " : " and ") + condition;
    for (const Object* comparator : transition.comparators) out += meanings.of(*comparator);
    return out + meanings.of(*transition.object);
  }

  const Scene& scene_;
  const Artboard& artboard_;
  std::vector<std::uint32_t> numbers_;
  std::map<const Object*, std::string_view> renamed_;
};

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

}  // namespace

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
    Traits new_traits = new_side.machine_traits(*after);
    if (after->layers.size() > before->layers.size())
      new_traits.emplace("layers", text::count_of(after->layers.size(), "layer"));
    if (after->layers.size() < before->layers.size())
      old_traits.emplace("layers", text::count_of(before->layers.size(), "layer"));
    add_difference(old_traits, new_traits, subject, "the state machine " + place, changes);
    const auto layers = pair_up(before->layers, after->layers);
    // Where two layers key one property, the later wins.
    if (!std::is_sorted(layers.begin(), layers.end(), [](const auto& a, const auto& b) { return a.second < b.second; }))
      changes.push_back({subject, fmt::format("the layers of {} are in another order", place)});
    for (const auto& [old_layer, new_layer] : layers) {
      const std::string layer_subject = fmt::format("{}/{}", subject, new_layer->name());
      const std::string layer_place = fmt::format("the layer {} of {}", text::quoted(new_layer->name()), place);
      const std::size_t known = changes.size();
      Traits old_orders;
      Traits new_orders;
      add_difference(old_side.layer_traits(*before, *old_layer, old_orders),
                     new_side.layer_traits(*after, *new_layer, new_orders), layer_subject, layer_place, changes);
      for (const auto& [order, state] : new_orders)
        if (changes.size() == known && !old_orders.contains(order))
          changes.push_back({layer_subject, fmt::format("in {}, the transitions from {} are tried in another order",
                                                        layer_place, state)});
    }
  }
}

}  // namespace animaudit::rive
