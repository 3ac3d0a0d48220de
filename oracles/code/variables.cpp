// The part of Evaluator that finds what is put in a variable, a field or a parameter.

#include <algorithm>

#include "oracles/code/evaluator.hpp"
#include "oracles/code/signature.hpp"

namespace animaudit::code {
namespace {

std::size_t position_of(const Node& item) {
  const std::vector<Node*>& items = item.parent->items;
  return static_cast<std::size_t>(std::find(items.begin(), items.end(), &item) - items.begin());
}

/// The assignment that a mention is the target of, also through a box, as in `ref.current = x`.
const Node* assignment_to(const Node& mention, bool is_box) {
  const Node* target = &mention;
  if (target->parent->form == Form::member &&
      (target->parent->name == "current" || (is_box && target->parent->name == "value")))
    target = target->parent;
  return target->parent->form == Form::assign && target->is_item() ? target->parent : nullptr;
}

/// Whether a value only holds another, as `useRef()` and `mutableStateOf()` do, also inside `remember { }`.
bool is_box(const Node* value) {
  while (value != nullptr && value->is_call()) {
    const Idiom* idiom = idiom_named(callee_name(*value));
    if (idiom == nullptr || idiom->gives != Idiom::Gives::result)
      return idiom != nullptr && idiom->gives == Idiom::Gives::holder;
    const Node* lambda = value->items.empty() ? nullptr : value->items.back();
    value = lambda != nullptr && !lambda->body.empty() ? lambda->body.back() : nullptr;
    if (value != nullptr && value->form == Form::block && !value->body.empty()) value = value->body.back();
  }
  return false;
}

const Node* first_value_of(const Node& variable) {
  if (!variable.is_matched) return variable.head;
  const Node* choice = variable.parent;
  while (choice != nullptr && choice->form != Form::choice) choice = choice->parent;
  return choice != nullptr ? choice->head : nullptr;
}

Values or_absent(Values values, const Node& parameter) {
  return values.empty() ? Values{{.kind = Value::Kind::absent, .node = &parameter}} : std::move(values);
}

bool is_set_by_callers(const Node& field) {
  const auto [first, end] = field.scope()->declared.equal_range("");
  return field.scope()->is_type() && std::any_of(first, end, [&](const auto& constructor) {
           return constructor.second->declared.contains(field.name);
         });
}

}  // namespace

/// Order plays no part: a variable may be its first value, or anything that is assigned to it anywhere.
Values Evaluator::of_variable(const Node& variable) {
  const Node& parent = *variable.parent;
  const bool is_parameter = (parent.is_function() || parent.is_type()) && variable.is_item();
  const bool is_part = parent.form == Form::variable && variable.is_item();
  Values values = is_parameter ? of_parameter(variable) : is_part ? of_part(variable) : of(first_value_of(variable));
  if (variable.scope()->is_type()) add(values, set_by_constructors(variable));
  const Values written = written_to(variable);
  // An empty box is no value beside what is put in it.
  if (!written.empty() && is_box(variable.head))
    std::erase_if(values, [&](const Value& each) { return each.kind == Value::Kind::opaque && is_box(each.node); });
  add(values, written);
  // An argument that every caller leaves out is null, and not unknown.
  const bool is_left_out =
      is_parameter || (is_part && parent.head == nullptr && !parent.is_matched) || is_set_by_callers(variable);
  return values.empty() && !is_left_out ? Values{{.node = &variable}} : values;
}

/// One name of a destructuring, such as `rive` in `const { rive } = useRive(...)`.
Values Evaluator::of_part(const Node& part) {
  Values values;
  for (const Value& whole : of(part.parent)) {
    const bool is_whole = part.label == rest_label || whole.kind == Value::Kind::opaque;
    Values found = is_whole             ? Values{whole}
                   : part.label.empty() ? component(whole, position_of(part), part)
                                        : member(whole, part.label, part);
    // The parts of what a library gives are not told apart, but they are not of its type.
    for (Value& each : found)
      if (is_whole && each.kind == Value::Kind::opaque) each.text.clear();
    add(values, found.empty() ? or_absent(of(part.head), part) : found, whole.conditions);
    if (whole.kind == Value::Kind::opaque) add(values, of(part.head), whole.conditions);
  }
  return values;
}

/// What a library passes to a callback: `pets.forEach { ... }` hands it each element, and `view.let { ... }` the view.
Values Evaluator::handed_to(const Invocation& invocation, std::size_t position) {
  const Node& call = *invocation.site;
  const Idiom* idiom = position == 0 ? idiom_named(callee_name(call)) : nullptr;
  const Idiom::Hands hands = idiom != nullptr ? idiom->hands : Idiom::Hands::nothing;
  Values values;
  if (hands == Idiom::Hands::receiver) values = receiver_of(call);
  if (hands == Idiom::Hands::element) values = elements(receiver_of(call));
  if (hands == Idiom::Hands::made) {
    const Node* maker = labelled_argument(call, "factory");
    if (maker == nullptr) maker = call.items.front();
    if (maker == invocation.passed) return {{.node = maker}};
    for (const Value& function : of(maker))
      if (function.kind == Value::Kind::function) add(values, results(function));
  }
  if (values.empty()) return {{.node = &call, .is_handed = true}};
  return values;
}

/// Each caller's argument, on the condition that the function runs for that caller. So in `Pet("cat.riv", "purr")` and
/// `Pet("dog.riv", "bark")`, "cat.riv" never meets "bark".
Values Evaluator::of_parameter(const Node& parameter) {
  const Node& function = *parameter.parent;
  Values values;
  for (const Invocation& each : invocations(function)) {
    Conditions conditions = each.conditions;
    // A lambda that is called in one place needs no condition, and would lose its caller's by one.
    if (!function.name.empty() || function.form != Form::function || invocations(function).size() > 1)
      conditions = both(conditions, {{.function = &function, .site = each.site}}).value_or(conditions);
    if (each.passed != nullptr) {
      add(values, handed_to(each, position_of(parameter)), conditions);
    } else {
      const Node* argument = argument_for(parameter, *each.site);
      if (function.form == Form::function && function.scope()->is_type())
        conditions = both(object_of(*each.site), conditions).value_or(conditions);
      add(values, or_absent(of(argument != nullptr ? argument : parameter.head), parameter), conditions);
    }
  }
  if (invocations(function).empty()) {
    add(values, of(parameter.head));
    add(values, {{.node = &parameter}});
  }
  // Not all of its callers were looked for.
  const std::string& name =
      function.form == Form::constructor && function.owner() != nullptr ? function.owner()->name : function.name;
  if (!name.empty() && !name.starts_with('_') && program_.is_too_common(name)) add(values, {{.node = &parameter}});
  return values;
}

/// Kotlin's `it` belongs to the nearest lambda that is given an argument.
Values Evaluator::of_unnamed_parameter(const Node& mention) {
  Values guessed;
  for (const Node* lambda = mention.function(); lambda != nullptr && lambda->name.empty();
       lambda = lambda->function()) {
    if (!lambda->items.empty()) continue;
    Values values;
    for (const Invocation& each : invocations(*lambda)) {
      const Idiom* idiom = idiom_named(callee_name(*each.site));
      if (each.passed == nullptr) {
        add(values, of(positional_argument(*each.site, 0)), each.conditions);
      } else if (idiom == nullptr && each.passed->label == trailing_label) {
        if (guessed.empty()) guessed = handed_to(each, 0);
      } else if (idiom == nullptr || (idiom->hands != Idiom::Hands::nothing && idiom->hands != Idiom::Hands::self)) {
        add(values, handed_to(each, 0), each.conditions);
      }
    }
    if (!values.empty()) return values;
  }
  return guessed.empty() ? Values{{.node = &mention}} : guessed;
}

Values Evaluator::written_to(const Node& variable) {
  Values values;
  if (variable.name.empty()) return values;
  const bool has_box = is_box(variable.head);
  for (const Node* mention :
       mentions_of(variable, [&](const Node& each) { return assignment_to(each, has_box) != nullptr; })) {
    const Node& assignment = *assignment_to(*mention, has_box);
    add(values, guarded(assignment.head, assignment));
  }
  return values;
}

Values Evaluator::set_by_constructors(const Node& field) {
  const Node& type = *field.scope();
  Values values;
  for (auto [at, end] = type.declared.equal_range(""); at != end; ++at) {
    const Node& constructor = *at->second;
    for (auto [each, last] = constructor.declared.equal_range(field.name); each != last; ++each)
      if (each->second->is_field)
        add(values, of(each->second), {{.function = &type, .point = "constructor", .option = constructor.name}});
  }
  // Swift gives a struct a constructor with a label for each field.
  if (field.file->language == Language::swift && !type.declared.contains(""))
    for (const Invocation& each : invocations(type))
      add(values, of(labelled_argument(*each.site, field.name)), {{.function = &type, .site = each.site}});
  return values;
}

/// What is passed to React's `setName` of `const [name, setName] = useState(...)`.
Values Evaluator::set_through(const Node& setter) {
  Invocations found;
  follow_variable(setter, {}, found, 0);
  Values values;
  for (const Invocation& each : found)
    add(values, each.passed != nullptr ? handed_to(each, 0) : of(positional_argument(*each.site, 0)), each.conditions);
  return values;
}

}  // namespace animaudit::code
