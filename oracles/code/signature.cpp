#include "oracles/code/signature.hpp"

#include <algorithm>
#include <set>

#include "oracles/code/idioms.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::code {
namespace {

std::string_view outer_name(const Node& parameter) {
  return parameter.label.empty() || parameter.label == "_" ? parameter.name : parameter.label;
}

}  // namespace

const Node* positional_argument(const Node& call, std::size_t position) {
  for (const Node* argument : call.items)
    if (argument->label.empty() && position-- == 0) return argument;
  return nullptr;
}

const Node* labelled_argument(const Node& call, std::string_view label) {
  const auto found = std::find_if(call.items.begin(), call.items.end(),
                                  [&](const Node* argument) { return argument->label == label; });
  return found != call.items.end() && !label.empty() ? *found : nullptr;
}

const Node* argument_for(const Node& parameter, const Node& call) {
  if (const Node* labelled = labelled_argument(call, outer_name(parameter))) return labelled;
  const std::vector<Node*>& parameters = parameter.parent->items;
  if (const Node* trailing = labelled_argument(call, trailing_label);
      trailing != nullptr && parameters.back() == &parameter)
    return trailing;
  std::size_t position = 0;
  for (const Node* earlier : parameters) {
    if (earlier == &parameter) break;
    if (labelled_argument(call, outer_name(*earlier)) == nullptr) ++position;
  }
  return positional_argument(call, position);
}

bool takes(const Node& function, const Node& call) {
  const Language language = function.file->language;
  const bool has_overloads =
      language != Language::typescript && language != Language::dart && function.form != Form::getter;
  if (!has_overloads || (function.name.empty() && function.form == Form::function)) return true;
  const auto is_taken = [&](const Node* argument) {
    return argument->label.empty() || argument->label == trailing_label ||
           std::any_of(function.items.begin(), function.items.end(),
                       [&](const Node* parameter) { return outer_name(*parameter) == argument->label; });
  };
  const auto is_given = [&](const Node* parameter) {
    return parameter->head != nullptr || argument_for(*parameter, call) != nullptr;
  };
  // Overloads often differ only in taking a boolean or a number.
  const auto is_of_other_type = [&](const Node* parameter) {
    static const std::set<std::string_view> numbers{"Float", "Double", "Int", "Long", "float", "double", "int", "long"};
    const Node* argument = argument_for(*parameter, call);
    const std::string_view type = parameter->type.find("->") == std::string::npos ? bare_type(parameter->type) : "";
    const bool is_boolean = type == "Boolean" || type == "Bool" || type == "boolean";
    if (argument != nullptr && argument->form == Form::function) return is_boolean || numbers.contains(type);
    if (argument == nullptr || argument->form != Form::constant) return false;
    if (argument->name == "true" || argument->name == "false") return numbers.contains(type);
    return text::is_digit(argument->name.front()) && is_boolean;
  };
  if (std::any_of(function.items.begin(), function.items.end(), is_of_other_type)) return false;
  // An override has the defaults of what it overrides, so only Java's parameters are sure to be needed.
  return call.items.size() <= function.items.size() && std::all_of(call.items.begin(), call.items.end(), is_taken) &&
         (language != Language::java || std::all_of(function.items.begin(), function.items.end(), is_given));
}

Nodes constructors_for(const Node& type, const Node& call) {
  Nodes found;
  if (!type.items.empty() && takes(type, call)) found.push_back(&type);
  const auto [first, end] = type.declared.equal_range("");
  const bool is_named = std::any_of(first, end, [&](const auto& each) {
    return !each.second->name.empty() && each.second->name == callee_name(call);
  });
  for (auto at = first; at != end; ++at)
    if (at->second->name == (is_named ? callee_name(call) : "") && takes(*at->second, call))
      found.push_back(at->second);
  return found;
}

const Node* call_of(const Node& callee) {
  const Node* call = callee.parent;
  return call != nullptr && call->is_call() && call->head == &callee ? call : nullptr;
}

}  // namespace animaudit::code
