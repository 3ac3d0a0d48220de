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
  return {.kind = whole.form == Form::choice ? Condition::Kind::branch : Condition::Kind::element,
          .function = decider != nullptr ? nullptr : &whole,
          .point = decider != nullptr ? without_brackets(decider->source) : "choice",
          .option = label.empty() ? std::to_string(position) : std::string(label)};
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
