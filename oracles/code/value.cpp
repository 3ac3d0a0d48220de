#include "oracles/code/value.hpp"

#include <algorithm>

namespace animaudit::code {
namespace {

constexpr std::size_t most_values = 200;

std::string_view without_brackets(std::string_view source) {
  while (source.starts_with('(') && source.ends_with(')')) source = source.substr(1, source.size() - 2);
  return source;
}

}  // namespace

std::optional<Conditions> both(const Conditions& a, const Conditions& b) {
  Conditions all = a;
  for (const Condition& condition : b) {
    const auto rival =
        std::find_if(a.begin(), a.end(), [&](const Condition& each) { return each.has_point_of(condition); });
    if (rival == a.end()) {
      all.push_back(condition);
    } else if (rival->site != condition.site || rival->option != condition.option) {
      return std::nullopt;
    }
  }
  return all;
}

Condition taking(const Node& option, std::size_t position, const Node& whole, const Node* decider) {
  const std::string_view label = bare_type(option.label);
  std::string_view point = decider != nullptr ? without_brackets(decider->source) : "choice";
  // `!dark`, and Vue's `dark.value`, test what `dark` does.
  if (point.ends_with(".value")) point.remove_suffix(std::string_view(".value").size());
  if (whole.form == Form::choice && point.starts_with('!') && position < 2 &&
      point.find_first_of("&|=") == std::string_view::npos) {
    point = without_brackets(point.substr(1));
    position = 1 - position;
  }
  return {.kind = whole.form == Form::choice ? Condition::Kind::branch : Condition::Kind::element,
          .function = decider != nullptr ? nullptr : &whole,
          .point = point,
          .option = label.empty() ? std::to_string(position) : std::string(label)};
}

bool always_leaves(const Node& option) {
  const Node& last = option.form == Form::block && !option.body.empty() ? *option.body.back() : option;
  if (&last != &option) return always_leaves(last);
  return last.source.starts_with("return") || last.source.starts_with("throw") || last.source.starts_with("continue");
}

Conditions conditions_at(const Node& place) {
  Conditions conditions;
  for (const Node* at = &place; at->parent != nullptr; at = at->parent) {
    const Node& parent = *at->parent;
    const auto position = static_cast<std::size_t>(std::ranges::find(parent.items, at) - parent.items.begin());
    if (parent.form == Form::choice && parent.head != nullptr && position < parent.items.size() && at->label.empty() &&
        parent.items.front()->label.empty())
      conditions.push_back(taking(*at, position, parent, parent.head));
    for (std::size_t i = 0; parent.form == Form::block && i < parent.body.size() && parent.body[i] != at; ++i)
      if (const Node& earlier = *parent.body[i]; earlier.form == Form::choice && earlier.head != nullptr &&
                                                 earlier.items.size() == 1 && always_leaves(*earlier.items[0]))
        conditions.push_back(taking(*earlier.items[0], 1, earlier, earlier.head));
  }
  return conditions;
}

void add(Values& to, const Values& values, const Conditions& conditions) {
  for (Value value : values) {
    auto joint = both(value.conditions, conditions);
    if (!joint || to.size() > most_values) continue;
    value.conditions = std::move(*joint);
    if (to.size() == most_values) value = {.node = value.node->file->root};
    if (std::find(to.begin(), to.end(), value) == to.end()) to.push_back(std::move(value));
  }
}

Values under(const Values& values, const Conditions& conditions) {
  Values result;
  add(result, values, conditions);
  return result;
}

}  // namespace animaudit::code
