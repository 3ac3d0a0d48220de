// The part of Scripts that follows a name back through a method of the game's own.

#include <algorithm>
#include <array>

#include "oracles/io/path.hpp"
#include "oracles/project/engine/script.hpp"

namespace animaudit::engine {
namespace {

using code::Form;

/// The parameter that a value is, by itself or through `StringToHash`. Null for anything else.
const Node* parameter_in(const Script& script, const Node& value) {
  const std::string_view name = access_of(value).name;
  if (value.is_call() && value.items.size() == 1 && (name == "StringToHash" || name == "StringName"))
    return parameter_in(script, *value.items.front());
  const Node* variable = script.variable_of(value);
  return variable != nullptr && variable->is_item() && variable->parent->is_function() ? variable : nullptr;
}

/// A method that also tests or changes its parameter may never pass some values on.
bool has_other_uses(const Node& parameter, const Node& use) {
  for (auto [at, end] = parameter.file->mentions.equal_range(parameter.name); at != end; ++at) {
    const Node& mention = *at->second;
    const bool is_only_kept = mention.parent->form == Form::assign && mention.parent->head == &mention;
    // `if (current == name) return` only spares playing it twice.
    const bool is_held_to_variable =
        mention.parent->form == Form::equals &&
        std::ranges::none_of(mention.parent->items, [](const Node* side) { return literal_of(*side).has_value(); });
    if (mention.form == Form::name && mention.is_within(*parameter.parent) && &mention != &use &&
        !mention.is_within(use) && !is_only_kept && !is_held_to_variable)
      return true;
  }
  return false;
}

/// A call on one of these is the engine's own, though the game has a method of that name.
bool is_engines_player(std::string_view type) {
  constexpr std::array types{"Animator", "Animation", "AnimationPlayer"};
  return std::ranges::count(types, type) > 0;
}

bool is_engines_own(std::string_view method) {
  constexpr std::array names{"play", "Play",    "start",    "Start",      "travel",     "queue",    "set",
                             "get",  "SetBool", "SetFloat", "SetTrigger", "SetInteger", "CrossFade"};
  return std::ranges::count(names, method) > 0;
}

}  // namespace

std::vector<Scripts::Call> Scripts::calls_of(const Script& script, const Node& function) {
  const auto inherits = [](const Script& heir, const Script& base) {
    return std::ranges::count(heir.lineage(), &base) > 0;
  };
  std::vector<const Script*> users;
  bool has_namesake = is_engines_own(function.name);
  for (const std::string& path : mentioning({function.name})) {
    const Script* user = at(path);
    if (user == nullptr) continue;
    users.push_back(user);
    has_namesake |= user->member(function.name) != nullptr && !inherits(*user, script) && !inherits(script, *user);
  }
  std::vector<Call> calls;
  for (const Script* user : users) {
    for (const Node* node : user->file.nodes) {
      const auto [receiver, name] = access_of(*node);
      if (!node->is_call() || name != function.name || (node->is_within(function) && !is_own(receiver))) continue;
      const bool is_on_self = is_own(receiver) || receiver->source == "super" || receiver->source == "base";
      const Node* variable = is_on_self ? nullptr : user->variable_of(*receiver);
      const std::string_view type = variable != nullptr ? code::bare_type(variable->type) : "";
      const bool is_of_own_class = type == path::stem(script.file.path);
      if (is_engines_player(type)) continue;
      if (!is_on_self || inherits(*user, script) || inherits(script, *user))
        calls.push_back({user, node, is_on_self || !has_namesake || is_of_own_class});
    }
  }
  return calls;
}

void Scripts::add_names(const Script& script, const Node& value, const MayFollow& may_follow, Name through,
                        std::size_t depth, std::vector<Name>& names) {
  constexpr std::size_t most_wrappers = 3;
  constexpr std::size_t most_names = 500;
  const Node* parameter = depth < most_wrappers && names.size() < most_names ? parameter_in(script, value) : nullptr;
  const std::vector<Call> calls = parameter != nullptr && !parameter->parent->name.empty()
                                      ? calls_of(script, *parameter->parent)
                                      : std::vector<Call>{};
  if (parameter == nullptr || calls.empty()) {
    through.place = &value;
    const std::vector<const Node*> literals = script.literals_of(value, may_follow);
    if (literals.empty()) names.emplace_back(through).text = script.joined_text_of(value, may_follow);
    for (const Node* literal : literals) names.emplace_back(through).text = literal_of(*literal);
    return;
  }
  through.is_doubtful |= has_other_uses(*parameter, value);
  const std::vector<Node*>& parameters = parameter->parent->items;
  const auto position = static_cast<std::size_t>(std::ranges::find(parameters, parameter) - parameters.begin());
  for (const auto& [caller, call, is_certain] : calls) {
    const auto labelled = std::ranges::find(call->items, parameter->name, &Node::label);
    const Node* argument = labelled != call->items.end()   ? *labelled
                           : position < call->items.size() ? call->items[position]
                                                           : nullptr;
    if (argument != nullptr && is_certain) {
      add_names(*caller, *argument, may_follow, through, depth + 1, names);
    } else {
      names.push_back({&value});
    }
  }
}

std::vector<Scripts::Name> Scripts::names_in(const Script& script, const Node& value, const MayFollow& may_follow) {
  std::vector<Name> names;
  add_names(script, value, may_follow, {}, 0, names);
  return names;
}

}  // namespace animaudit::engine
