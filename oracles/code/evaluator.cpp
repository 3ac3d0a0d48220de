#include "oracles/code/evaluator.hpp"

#include <algorithm>

#include "oracles/code/signature.hpp"

namespace animaudit::code {
namespace {

constexpr std::size_t deepest_evaluation = 120;
/// The new expressions that one question may lead to. A name is found in far fewer, and what takes more is the state of
/// the whole app.
constexpr std::size_t most_effort = 1500;

const Node* last_lambda(const Node& call) {
  const auto found = std::find_if(call.items.rbegin(), call.items.rend(),
                                  [](const Node* argument) { return argument->form == Form::function; });
  return found != call.items.rend() ? *found : nullptr;
}

/// "Pet" for a box that is read as what it holds, such as `Future<Pet>`.
std::string_view content_type(std::string_view type) {
  static const std::set<std::string_view> boxes{"Future", "Promise",  "State", "MutableState", "StateFlow",
                                                "Lazy",   "Optional", "List",  "MutableList",  "Array"};
  const std::size_t bracket = type.find('<');
  return bracket != std::string_view::npos && boxes.contains(bare_type(type)) ? type.substr(bracket + 1) : type;
}

void collect_returns(const Node& node, Nodes& returns) {
  if (node.form == Form::give) returns.push_back(&node);
  if (node.is_function() || node.is_type()) return;
  if (node.head != nullptr) collect_returns(*node.head, returns);
  for (const auto* children : {&node.items, &node.body})
    for (const Node* child : *children) collect_returns(*child, returns);
}

}  // namespace

Values Evaluator::of(const Node* expression) {
  if (expression == nullptr) return {};
  if (const auto found = known_.find(expression); found != known_.end()) return found->second;
  if (depth_ == 0) effort_ = 0;
  if (depth_ >= deepest_evaluation || ++effort_ > most_effort) return {{.node = expression}};
  // While it is being worked out it is nothing, which ends a circle.
  const auto entry = known_.try_emplace(expression).first;
  ++depth_;
  entry->second = compute(*expression);
  --depth_;
  return entry->second;
}

Values Evaluator::compute(const Node& node) {
  using Kind = Value::Kind;
  switch (node.form) {
    case Form::statement:
    case Form::assign:
    case Form::give: return {};
    case Form::block:
      return node.body.empty() || node.body.back()->form == Form::variable ? Values{} : of(node.body.back());
    case Form::constant:
      if (node.name == "null" || node.name == "nil" || node.name == "undefined") return {};
      return {{.kind = Kind::constant, .node = &node, .text = node.name}};
    case Form::text: return {{.kind = Kind::text, .node = &node, .text = node.name}};
    case Form::join: return of_join(node);
    case Form::name: return narrowed(of_name(node), node);
    case Form::self:
    case Form::super: return of_self(node);
    case Form::member: return narrowed(of_member(node), node);
    case Form::index: return elements(of(node.head), node.items.empty() ? nullptr : node.items.front());
    case Form::call:
    case Form::markup: return typed(of_call(node), node.type, node);
    case Form::cascade: return of(node.head);
    case Form::cast: return typed(of(node.head), node.type, node);
    case Form::choice: return of_choice(node);
    case Form::list:
    case Form::pair: return {{.kind = Kind::list, .node = &node}};
    case Form::record: return {{.kind = Kind::record, .node = &node}};
    case Form::spread: return elements(of(node.head));
    case Form::variable: return typed(of_variable(node), node.type, node);
    case Form::function:
    case Form::constructor: return {{.kind = Kind::function, .node = &node}};
    case Form::getter: return results({.kind = Kind::function, .node = &node});
    case Form::type: return {{.kind = Kind::object, .node = &node, .owner = &node}};
    case Form::entry: return {{.kind = Kind::object, .node = &node, .owner = node.owner()}};
    default: return {{.node = &node}};
  }
}

/// What is not known is at least of its declared type, which may be one of the project's own.
Values Evaluator::typed(Values values, const std::string& type, const Node& place) {
  const auto is_opaque = [](const Value& value) { return value.kind == Value::Kind::opaque; };
  if (type.empty() || std::none_of(values.begin(), values.end(), is_opaque)) return values;
  const Node* own = program_.type_named(content_type(type), place);
  for (Value& value : values) {
    if (!is_opaque(value)) continue;
    if (own != nullptr) {
      value = {.kind = Value::Kind::object, .node = own, .owner = own, .conditions = value.conditions};
    } else {
      value.text = type;
    }
  }
  return values;
}

Values Evaluator::of_declaration(const Node& declaration, const Node& mention) {
  // Overloads share a name.
  const Node* call = call_of(mention);
  return call != nullptr && declaration.form == Form::function && !takes(declaration, *call) ? Values{}
                                                                                             : of(&declaration);
}

/// A bare name is a declaration in scope, a lambda's unnamed parameter, an import or, except in JavaScript, a member of
/// `this`.
Values Evaluator::of_name(const Node& name) {
  if (name.name == "Self" && name.file->language == Language::swift) return of_self(name);
  const Nodes declarations = program_.resolve(name.name, name);
  Values values;
  for (const Node* declaration : declarations) add(values, of_declaration(*declaration, name));
  if (!declarations.empty()) return values;

  if (name.name == "it" || name.name == "$0") return of_unnamed_parameter(name);
  if (const Node* import = Program::import_of(name.name, *name.file))
    return {{.kind = import->label == "*" ? Value::Kind::module : Value::Kind::opaque, .node = import}};
  // Flutter gives a `State<W>` its W as `widget`.
  const Node* owner = name.owner();
  if (const std::size_t bracket = owner != nullptr ? owner->type.find('<') : std::string::npos;
      name.name == "widget" && bracket != std::string::npos)
    return typed({{.node = &name}}, owner->type.substr(bracket + 1, owner->type.find('>') - bracket - 1), name);
  if (name.file->language != Language::typescript)
    for (const Value& self : of_self(name))
      if (self.kind == Value::Kind::object) add(values, member(self, name.name, name));
  return values.empty() ? Values{{.node = &name}} : values;
}

/// What `this` is at a place. In Kotlin's `view.apply { play() }` it is `view`, in an extension it is whatever the
/// callers call that on, and in an enum it is each entry in turn.
Values Evaluator::of_self(const Node& place) {
  for (const Node* scope = place.scope(); scope != nullptr; scope = scope->scope()) {
    const Node* call = scope->form == Form::function && scope->parent->is_call() ? scope->parent : nullptr;
    const Idiom* idiom = call != nullptr ? idiom_named(callee_name(*call)) : nullptr;
    if (idiom != nullptr && idiom->hands == Idiom::Hands::self && place.type.empty()) {
      if (call->head->form == Form::member) return of(call->head->head);
      if (const Node* subject = positional_argument(*call, 0)) return of(subject);
    }
    const Node* around = scope->scope();
    const bool is_in_extension =
        around != nullptr && around->form == Form::extension && program_.base_of(*around) == nullptr;
    if (scope->is_function() && (!scope->receiver.empty() || is_in_extension)) {
      Values receivers;
      for (const Invocation& each : invocations(*scope))
        if (each.passed == nullptr && each.site->head->form == Form::member)
          add(receivers, of(each.site->head->head), {{.function = scope, .site = each.site}});
      if (receivers.empty()) receivers = {{.node = scope}};
      return typed(receivers, is_in_extension ? around->name : scope->receiver, *scope);
    }
    if (!scope->is_type() || (!place.type.empty() && place.form == Form::self && place.type != scope->name)) continue;
    const Node* type = scope->form == Form::extension ? program_.base_of(*scope) : scope;
    if (type == nullptr) return {{.node = scope, .text = scope->name}};
    const Values entries = entries_of(*type);
    return entries.empty() ? of(type) : entries;
  }
  return {};
}

Values Evaluator::receiver_of(const Node& use) {
  const Node* named = use.is_call() ? use.head : &use;
  if (named == nullptr || named->form != Form::member)
    return use.file->language == Language::typescript ? Values{} : of_self(use);
  if (named->head != nullptr) return of(named->head);
  for (const Node* above = named; above->parent != nullptr; above = above->parent)
    if (above->parent->form == Form::cascade && above->parent->head != above && !above->is_item())
      return of(above->parent->head);
  return {};
}

Values Evaluator::of_member(const Node& node) {
  const Values wholes = receiver_of(node);
  if (wholes.empty()) return node.head == nullptr ? implied_member(node) : Values{{.node = &node}};
  Values values;
  for (const Value& whole : wholes) add(values, member(whole, node.name, node));
  return values;
}

/// Every text that "pets/" + name + ".riv" can be. Each is placed where `name` is written, since that is the piece to
/// mend.
Values Evaluator::of_join(const Node& join) {
  Values wholes{{.kind = Value::Kind::text, .node = &join}};
  bool has_text = false;
  for (const Node* item : join.items) {
    Values longer;
    for (const Value& whole : wholes) {
      for (Value piece : of(item)) {
        if (piece.kind == Value::Kind::absent) continue;
        const bool is_known = whole.kind == Value::Kind::text && piece.kind == Value::Kind::text;
        has_text |= piece.kind == Value::Kind::text;
        if (piece.conditions.empty()) piece.node = whole.node;
        piece.text = whole.text + piece.text;
        add(longer, {is_known ? piece : Value{.node = &join}}, is_known ? whole.conditions : Conditions{});
      }
    }
    wholes = std::move(longer);
  }
  return has_text && !wholes.empty() ? wholes : Values{{.node = &join}};
}

Values Evaluator::results(const Value& function) {
  const Node& node = *function.node;
  Nodes returns;
  for (const Node* part : node.body) collect_returns(*part, returns);
  Values values;
  for (const Node* each : returns) add(values, guarded(each->head, *each));
  if (!node.body.empty() && node.body.back()->form != Form::variable) add(values, of(node.body.back()));
  if (node.body.empty()) values = {{.node = &node}};
  return typed(under(values, function.conditions), node.type, node);
}

Values Evaluator::callees(const Node& call) {
  Values found;
  if (call.head == nullptr) return found;
  const bool is_init = call.head->form == Form::member && call.head->name == "init";
  const Node* named = is_init ? call.head->head : call.head;
  if (named == nullptr)
    return typed({{.node = &call}}, call.parent->form == Form::variable ? call.parent->type : "", call);
  if (named->form == Form::super) {
    const Node* base = call.owner() != nullptr ? program_.base_of(*call.owner()) : nullptr;
    return of(base);
  }
  for (const Value& callee : of(named))
    if (callee.kind == Value::Kind::function || callee.kind == Value::Kind::object) found.push_back(callee);
  if (found.empty() && named->form == Form::member)
    for (const Node* guess : guessed_members(*named))
      if (guess->form == Form::function) add(found, of_declaration(*guess, *named));
  return found;
}

/// A function of the project gives its results for this caller, and a type gives a new object. A library's call is
/// opaque unless tables/idioms.tsv says what passes through it.
Values Evaluator::of_call(const Node& call) {
  Values values;
  bool is_own = false;
  for (Value callee : callees(call)) {
    if (callee.kind == Value::Kind::opaque) continue;
    is_own = true;
    const Node& target = callee.kind == Value::Kind::object ? *callee.owner : *callee.node;
    if (!target.is_type() && target.form != Form::constructor) {
      callee.conditions = both(callee.conditions, {{.function = &target, .site = &call}}).value_or(callee.conditions);
      for (Value result : results(callee)) {
        // Two calls of one helper may well meet, as the two arguments of a third.
        if (result.kind == Value::Kind::text)
          std::erase_if(result.conditions, [&](const Condition& each) { return each.function == &target; });
        add(values, {result});
      }
    } else {
      add(values, {{.kind = Value::Kind::object, .node = &call, .owner = target.is_type() ? &target : target.owner()}});
    }
  }
  if (is_own) return values;
  const Idiom* idiom = idiom_named(callee_name(call));
  return idiom != nullptr ? of_idiom(call, *idiom) : Values{{.node = &call}};
}

Values Evaluator::of_idiom(const Node& call, const Idiom& idiom) {
  using Gives = Idiom::Gives;
  const bool has_receiver = call.head->form == Form::member;
  const Node* lambda = last_lambda(call);
  const Node* first = call.items.empty() ? nullptr : call.items.front();
  Values values;
  switch (idiom.gives) {
    case Gives::receiver: values = has_receiver ? receiver_of(call) : Values{}; break;
    case Gives::element:
      values = has_receiver ? elements(receiver_of(call), lambda == nullptr ? first : nullptr) : Values{};
      break;
    case Gives::result:
      values = lambda != nullptr ? results({.kind = Value::Kind::function, .node = lambda}) : Values{};
      break;
    case Gives::argument:
    case Gives::holder: values = of(first); break;
    case Gives::results:
    case Gives::list:
    case Gives::map:
    case Gives::state: return {{.kind = Value::Kind::list, .node = &call}};
    case Gives::values: values = first != nullptr ? of(first) : has_receiver ? of(call.head) : Values{}; break;
    case Gives::unknown: break;
  }
  return values.empty() ? Values{{.node = &call}} : values;
}

const Nodes& Evaluator::delegations(const Node& type) {
  const auto [entry, is_new] = delegations_.try_emplace(&type);
  Nodes& calls = entry->second;
  if (!is_new) return calls;
  for (const Node* node : type.file->nodes) {
    if (!node->is_call() || node->head == nullptr) continue;
    const Node* named = node->head->name == "init" && node->head->head != nullptr ? node->head->head : node->head;
    const bool is_in_header = node->parent == &type && named->name == bare_type(type.type);
    if (is_in_header || ((named->form == Form::super || named->form == Form::self) && node->owner() == &type))
      calls.push_back(node);
  }
  return calls;
}

}  // namespace animaudit::code
