// The part of Evaluator that tells which values go with which branch.

#include <algorithm>

#include "oracles/code/evaluator.hpp"

namespace animaudit::code {
namespace {

constexpr std::size_t most_ways = 60;

bool is_named(const Node& node) { return node.form == Form::name || node.form == Form::member; }

/// What a choice looks at and, unless its options have labels, the value that takes its first option.
struct Test {
  const Node* subject = nullptr;
  std::string expected;
  bool is_negated = false;
};

Test test_of(const Node& choice) {
  const Node* head = choice.head;
  if (head == nullptr) return {};
  if (is_named(*head)) return {head, "true"};
  if (head->form != Form::equals || head->items.size() != 2 || !is_named(*head->items[0])) return {};
  return {head->items[0], head->items[1]->name, head->source.find("!=") != std::string_view::npos};
}

bool has_label(const Node& option, std::string_view word) {
  return option.label == word || bare_type(option.label) == word;
}

/// Nothing if it cannot be told.
std::optional<bool> leads_to(const Value& value, const Test& test, const Node& option) {
  const bool is_entry = value.node->form == Form::entry && value.kind == Value::Kind::object;
  if (!is_entry && value.kind != Value::Kind::text && value.kind != Value::Kind::constant) return std::nullopt;
  const std::string& word = is_entry ? value.node->name : value.text;
  const std::vector<Node*>& options = option.parent->items;
  if (std::any_of(options.begin(), options.end(), [](const Node* each) { return !each->label.empty(); })) {
    // An option may have more labels than its first, so only one that has this very label rules the others out.
    const bool is_claimed = std::any_of(options.begin(), options.end(), [&](const Node* each) {
      return has_label(*each, word) && !each->body.empty();
    });
    return is_claimed ? std::optional(has_label(option, word)) : std::nullopt;
  }
  if (test.expected == "true" && word != "true" && word != "false") return std::nullopt;
  return ((word == test.expected) != test.is_negated) == (&option == options.front());
}

bool mentions(const Node& whole, const Node& name) {
  const auto [first, end] = whole.file->mentions.equal_range(name.name);
  return std::any_of(first, end, [&](const auto& each) { return each.second->is_within(whole); });
}

/// Whether a value is made of the very thing that a test asks a question about, as in `a.startsWith("/") ? a : "/" +
/// a`.
bool depends_on_test(const Node& expression, const Node& choice) {
  if (choice.head == nullptr || !choice.head->is_call()) return false;
  const Nodes pieces =
      expression.form == Form::join ? Nodes(expression.items.begin(), expression.items.end()) : Nodes{&expression};
  return std::any_of(pieces.begin(), pieces.end(),
                     [&](const Node* piece) { return is_named(*piece) && mentions(*choice.head, *piece); });
}

/// The two sides of `a && b` or `a || b`, whichever form the language's table gives that.
Nodes operands_of(const Node& test, std::string_view sign) {
  Nodes parts(test.items.begin(), test.items.end());
  if (test.head != nullptr) parts.insert(parts.begin(), test.head);
  parts.insert(parts.end(), test.body.begin(), test.body.end());
  if (parts.size() != 2 || parts[0]->source.end() > parts[1]->source.begin()) return {};
  const std::string_view between(parts[0]->source.end(), parts[1]->source.begin());
  return between.find(sign) != std::string_view::npos ? parts : Nodes{};
}

/// Whether `mention` cannot be `text` once `test` has come out as `outcome`.
bool rules_out(const Node& test, bool outcome, const Node& mention, const std::string& text) {
  if (test.form != Form::equals) {
    const Nodes parts = operands_of(test, outcome ? "&&" : "||");
    return std::any_of(parts.begin(), parts.end(),
                       [&](const Node* part) { return rules_out(*part, outcome, mention, text); });
  }
  const bool is_equal = outcome == operands_of(test, "!=").empty();
  for (std::size_t side = 0; test.items.size() == 2 && side < 2; ++side)
    if (test.items[side]->source == mention.source && test.items[1 - side]->form == Form::text)
      return (test.items[1 - side]->name == text) != is_equal;
  return false;
}

/// The same for the test that lets `step` run: the choice that it is an option of, or an `if` before it that leaves.
bool is_ruled_out_at(const Node& step, const Node& mention, const Value& value) {
  const Node& parent = *step.parent;
  if (parent.form == Form::choice && parent.head != nullptr && step.is_item()) {
    if (parent.head->source == mention.source)
      return parent.items.size() > 1 && !parent.items.front()->label.empty() && leads_to(value, {}, step) == false;
    return parent.items.front()->label.empty() &&
           rules_out(*parent.head, &step == parent.items.front(), mention, value.text);
  }
  for (std::size_t at = 0; parent.form == Form::block && at < parent.body.size() && parent.body[at] != &step; ++at) {
    const Node& earlier = *parent.body[at];
    if (earlier.form == Form::choice && earlier.head != nullptr && earlier.items.size() == 1 &&
        always_leaves(*earlier.items[0]) && rules_out(*earlier.head, false, mention, value.text))
      return true;
  }
  return false;
}

}  // namespace

Values Evaluator::narrowed(Values values, const Node& mention) {
  std::erase_if(values, [&](const Value& value) {
    if (value.kind != Value::Kind::text) return false;
    // What is assigned after the test is not what was tested.
    for (const Node* step = &mention; step->parent != nullptr && !value.node->is_within(*step); step = step->parent)
      if (is_ruled_out_at(*step, mention, value)) return true;
    return false;
  });
  return values;
}

Values Evaluator::tested_values(const Node* subject) {
  if (subject == nullptr) return {};
  if (subject->form == Form::member)
    return subject->head != nullptr && subject->head->name == "widget" ? of(subject) : Values{};
  const Nodes declarations = program_.resolve(subject->name, *subject);
  const bool is_given =
      declarations.size() == 1 && declarations[0]->form == Form::variable &&
      (declarations[0]->is_item() || (declarations[0]->head == nullptr && declarations[0]->scope()->is_type()));
  return is_given ? of(subject) : Values{};
}

std::vector<Conditions> Evaluator::ways_into(const Node& option) {
  const Node& choice = *option.parent;
  const auto position = std::find(choice.items.begin(), choice.items.end(), &option) - choice.items.begin();
  const Conditions taken{taking(option, static_cast<std::size_t>(position), choice, choice.head)};
  const Test test = test_of(choice);
  const Values subjects = tested_values(test.subject);
  // Only what callers pass is followed. What a variable starts as says little of what it comes to be.
  const auto is_passed = [](const Value& each) {
    return !each.conditions.empty() && each.conditions.back().kind == Condition::Kind::call;
  };
  if (subjects.empty() || subjects.size() > most_ways || !std::all_of(subjects.begin(), subjects.end(), is_passed))
    return {taken};

  std::vector<Conditions> ways;
  for (const Value& subject : subjects) {
    const auto way = leads_to(subject, test, option).value_or(true) ? both(subject.conditions, taken) : std::nullopt;
    if (way && std::find(ways.begin(), ways.end(), *way) == ways.end()) ways.push_back(*way);
  }
  // No caller comes here today, so it goes with none of them. Its names should be right all the same.
  if (ways.empty()) ways.push_back({taken.front(), {.function = subjects.front().conditions.back().function}});
  return ways;
}

/// Climbs from `place` to its function, and puts the values under each branch on the way.
Values Evaluator::guarded(const Node* expression, const Node& place) {
  Values values = of(expression);
  if (values.empty()) return values;
  for (const Node* at = &place; at->parent != nullptr && !at->is_function(); at = at->parent) {
    const Node& parent = *at->parent;
    if (parent.form == Form::choice && at->is_item()) {
      Values inside;
      for (const Conditions& way : ways_into(*at)) add(inside, values, way);
      values = depends_on_test(*expression, parent)
                   ? under(inside, {{.kind = Condition::Kind::guess, .point = "guess"}})
                   : inside;
    }
    if (&place == expression) break;
    // What follows `if (a) return b` is its else.
    for (const Node* earlier : parent.form == Form::block ? parent.body : std::vector<Node*>{}) {
      if (earlier == at) break;
      if (earlier->form != Form::choice || earlier->items.size() != 1 ||
          earlier->items[0]->source.find("return") == std::string_view::npos)
        continue;
      const Test test = test_of(*earlier);
      for (const Value& subject : tested_values(test.subject))
        if (!subject.conditions.empty() && leads_to(subject, test, *earlier->items[0]).value_or(false))
          std::erase_if(
              values, [&](const Value& each) { return both(each.conditions, subject.conditions) == each.conditions; });
      if (depends_on_test(*expression, *earlier))
        values = under(values, {{.kind = Condition::Kind::guess, .point = "guess"}});
    }
  }
  return values;
}

Values Evaluator::of_choice(const Node& choice) {
  Values values;
  for (const Node* option : choice.items) add(values, guarded(option, *option));
  return values;
}

}  // namespace animaudit::code
