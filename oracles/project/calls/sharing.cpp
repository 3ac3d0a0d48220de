#include "oracles/project/calls/sharing.hpp"

#include <algorithm>

namespace animaudit::project {
namespace {

using code::Condition;
using code::Form;
using code::Node;
using Words = std::set<std::string_view>;

void add_words(std::string_view source, Words& words) {
  static const Words everywhere{"this",  "self", "widget", "props",     "state", "value", "current", "true",
                                "false", "null", "nil",    "undefined", "if",    "let",   "is"};
  for (std::size_t at = 0; at < source.size(); ++at) {
    const std::size_t start = at;
    while (at < source.size() && code::is_word_character(source[at])) ++at;
    if (at > start && !everywhere.contains(source.substr(start, at - start)))
      words.insert(source.substr(start, at - start));
  }
}

/// With the words of what its variables are made from, as `isCat` may be from `kind`.
Words with_origins(Words words, const Node& place, code::Program& program) {
  for (const std::string_view word : Words(words))
    for (const Node* scope = place.scope(); scope != nullptr; scope = scope->scope())
      if (scope->declared.contains(word))
        for (const Node* declared : program.resolve(std::string(word), place))
          if (declared->form == Form::variable && declared->head != nullptr && !declared->head->is_call())
            add_words(declared->head->source, words);
  return words;
}

/// The tests that decide whether a call is reached, up to its named function: those of the branches that it lies in,
/// and those before it that may leave.
std::vector<const Node*> tests_before(const Node& call) {
  std::vector<const Node*> tests;
  for (const Node* at = &call; at->parent != nullptr && (!at->is_function() || at->name.empty()); at = at->parent) {
    const Node& parent = *at->parent;
    if (parent.form == Form::choice && at->is_item()) tests.push_back(&parent);
    for (std::size_t i = 0; parent.form == Form::block && i < parent.body.size() && parent.body[i] != at; ++i)
      if (const Node* earlier = parent.body[i]; earlier->source.find("return") != std::string_view::npos &&
                                                (earlier->form == Form::choice || earlier->source.starts_with("guard")))
        tests.push_back(earlier);
  }
  return tests;
}

std::string_view test_in(const Node& choice) {
  return choice.head != nullptr ? choice.head->source : choice.source.substr(0, choice.source.find('{'));
}

}  // namespace

bool is_needed_by_each(const Subjects& subjects, const code::Value& name, const Match& call, code::Program& program) {
  // Files that are set one after another have no condition to tell them apart.
  const auto is_apart = [&](const Subject& each) {
    return !each.conditions.empty() && std::none_of(subjects.begin(), subjects.end(), [&](const Subject& other) {
      return other.target != each.target && other.conditions == each.conditions;
    });
  };
  if (!std::all_of(subjects.begin(), subjects.end(), is_apart)) return false;

  Words deciding;
  bool is_of_callers = false;
  for (const Subject& subject : subjects) {
    for (const Condition& condition : subject.conditions) {
      const auto shares_it = [&](const Subject& other) { return std::ranges::count(other.conditions, condition) > 0; };
      if (std::all_of(subjects.begin(), subjects.end(), shares_it)) continue;
      if (condition.kind != Condition::Kind::call || condition.site == nullptr) {
        add_words(condition.point, deciding);
        continue;
      }
      is_of_callers = true;
      for (const Node* parameter : condition.function->items)
        add_words(parameter->source.substr(0, parameter->source.find(": ")), deciding);
    }
  }
  // A wrapper's other methods may be called for only some of its files.
  const auto is_given_here = [&](const Subject& each) {
    return std::any_of(each.conditions.begin(), each.conditions.end(), [&](const Condition& condition) {
      return condition.site != nullptr && condition.function->is_function() &&
             call.node->is_within(*condition.function);
    });
  };
  if (is_of_callers && call.row->slot("file") == nullptr &&
      !std::all_of(subjects.begin(), subjects.end(), is_given_here))
    return false;

  // A name that is itself chosen may go with the choice of the file, in a way that is not understood.
  const auto is_choice = [](const Condition& each) { return each.kind != Condition::Kind::call; };
  if (std::any_of(name.conditions.begin(), name.conditions.end(), is_choice)) return false;
  if (!name.conditions.empty() && is_of_callers) return false;
  // The tests around the callers that pass the name count too.
  std::vector<const Node*> places{call.node};
  for (const Condition& condition : name.conditions)
    if (condition.site != nullptr) places.push_back(condition.site);
  Words guarding;
  for (const Node* place : places)
    for (const Node* test : tests_before(*place)) add_words(test_in(*test), guarding);
  if (is_of_callers && call.row->slot("file") != nullptr) return true;
  deciding = with_origins(deciding, *call.node, program);
  guarding = with_origins(guarding, *call.node, program);
  return std::none_of(guarding.begin(), guarding.end(), [&](std::string_view word) { return deciding.contains(word); });
}

}  // namespace animaudit::project
