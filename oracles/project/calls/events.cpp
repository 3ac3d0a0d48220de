#include "oracles/project/calls/events.hpp"

#include <algorithm>

namespace animaudit::project {
namespace {

using code::Form;
using code::Value;

/// By its declared type, or by what the listener was registered for.
bool is_event(const Value& value, std::string_view event_word) {
  const auto has_word = [&](std::string_view text) { return text.find(event_word) != std::string_view::npos; };
  const std::string_view type = code::bare_type(value.text);
  if (type.ends_with("Event") && (has_word(type) || type.starts_with(event_word.substr(0, event_word.find("Event")))))
    return true;
  if (value.node->form == Form::variable && value.node->function() != nullptr)
    return has_word(value.node->function()->name);
  if (!value.is_handed) return false;
  const code::Node& call = *value.node;
  if (call.form == Form::markup)
    return std::any_of(call.items.front()->items.begin(), call.items.front()->items.end(),
                       [&](const code::Node* attribute) { return has_word(attribute->label); });
  return (call.items.size() > 1 && has_word(call.items.front()->source)) ||
         (call.items.size() == 1 && code::callee_name(call).ends_with("EventListener"));
}

void add_events(const code::Values& values, code::Evaluator& evaluator, std::string_view event_word, int depth,
                code::Values& events) {
  for (const Value& value : values) {
    if (value.kind != Value::Kind::opaque) continue;
    if (is_event(value, event_word)) {
      code::add(events, {value});
    } else if (depth > 0 && value.node->form == Form::member &&
               (value.node->name == "data" || value.node->name == "nativeEvent")) {
      add_events(evaluator.receiver_of(*value.node), evaluator, event_word, depth - 1, events);
    }
  }
}

/// The local variable that a name stands for, without following any value.
const code::Node* local_named(const code::Node& name) {
  for (const code::Node* scope = name.scope(); scope != nullptr && !scope->is_type(); scope = scope->scope())
    if (const auto found = scope->declared.find(name.name); found != scope->declared.end()) return found->second;
  return nullptr;
}

}  // namespace

code::Values events_named_by(const code::Node& expression, code::Evaluator& evaluator, std::string_view event_word) {
  constexpr int deepest = 3;
  const code::Node* named = &expression;
  const code::Node* local = named->form == Form::name ? local_named(*named) : nullptr;
  if (local != nullptr && local->head != nullptr) named = local->head;
  if (named->is_call() && named->items.empty() && named->head != nullptr) named = named->head;
  code::Values events;
  if (local != nullptr && local->label == "name" && local->parent->form == Form::variable) {
    add_events(evaluator.of(local->parent), evaluator, event_word, deepest, events);
  } else if (named->form == Form::member && (named->name == "name" || named->name == "getName")) {
    add_events(evaluator.receiver_of(*named), evaluator, event_word, deepest, events);
  }
  return events;
}

}  // namespace animaudit::project
