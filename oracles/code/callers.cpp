// The part of Evaluator that follows a function forward, to the places that call it.

#include <algorithm>

#include <utility>
#include "oracles/code/evaluator.hpp"
#include "oracles/code/signature.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::code {
namespace {

constexpr int longest_way = 12;
constexpr std::size_t most_following_steps = 2'000'000;

bool is_any(const Node& /*mention*/) { return true; }

/// A name of several words is unlikely to be a library's too.
bool is_distinctive(std::string_view name) {
  return name.size() > 1 && text::to_lower(name.substr(1)) != name.substr(1) && idiom_named(name) == nullptr;
}

/// Of the parts of a destructured parameter, those that take the field `label`.
Nodes parts_for(const Node& parameter, std::string_view label) {
  Nodes parts;
  std::copy_if(parameter.items.begin(), parameter.items.end(), std::back_inserter(parts),
               [&](const Node* part) { return part->label == label; });
  return parts;
}

}  // namespace

/// Where the receiver's type is not known, a member goes by its name, if the project has only one of that name.
Nodes Evaluator::guessed_members(const Node& mention) {
  if (is_library_name_(mention)) return {};
  const Nodes named = program_.members_anywhere(mention.name);
  Nodes extensions;
  std::copy_if(named.begin(), named.end(), std::back_inserter(extensions), [&](const Node* each) {
    return !each->receiver.empty() ||
           (each->scope()->form == Form::extension && program_.base_of(*each->scope()) == nullptr);
  });
  if (!extensions.empty()) return extensions;
  const auto is_namesake = [&](const Node* each) { return each->scope()->name == named.front()->scope()->name; };
  const Values wholes = receiver_of(mention);
  const bool has_type = std::any_of(wholes.begin(), wholes.end(), [](const Value& each) {
    return each.kind != Value::Kind::absent && (each.kind != Value::Kind::opaque || !each.text.empty());
  });
  return is_distinctive(mention.name) && !has_type && std::all_of(named.begin(), named.end(), is_namesake) ? named
                                                                                                           : Nodes{};
}

Nodes Evaluator::declarations_of(const Node& mention) {
  Nodes found = mention.form == Form::name ? program_.resolve(mention.name, mention) : Nodes{};
  if (!found.empty() || (mention.form == Form::name && mention.file->language == Language::typescript)) return found;
  for (const Value& whole : receiver_of(mention)) {
    Nodes more;
    if (whole.kind == Value::Kind::object) more = program_.members(*whole.owner, mention.name);
    if (whole.kind == Value::Kind::module) more = program_.exported(*whole.node, mention.name);
    found.insert(found.end(), more.begin(), more.end());
  }
  return found.empty() && mention.form == Form::member ? guessed_members(mention) : found;
}

/// Searching other files means parsing them, so a local, a private name or a field with an everyday name is looked for
/// only in its own file.
Nodes Evaluator::mentions_of(const Node& declaration, const std::function<bool(const Node&)>& is_wanted) {
  const Node& scope = *declaration.scope();
  const bool is_top_level = scope.parent == nullptr;
  const bool is_local = !is_top_level && !scope.is_type() && !declaration.is_field;
  const bool is_export = is_top_level && declaration.file->language == Language::typescript;
  // A field is nearly always set in its own file, and many fields have everyday names.
  const bool stays_near = declaration.name.starts_with('_') ||
                          (declaration.form == Form::variable && !is_export && !is_distinctive(declaration.name));
  std::vector<const SourceFile*> files{declaration.file};
  if (!is_local && !stays_near)
    for (const SourceFile* file :
         program_.files_with(declaration.name == "default" ? module_word(declaration.file->path) : declaration.name))
      if (file != declaration.file) files.push_back(file);

  // A call on an interface or a base type may reach what overrides its function.
  Nodes meant{&declaration};
  if (const Node* base = scope.is_type() && declaration.is_function() ? program_.base_of(scope) : nullptr)
    for (const Node* overridden : program_.members(*base, declaration.name)) meant.push_back(overridden);

  Nodes found;
  for (const SourceFile* file : files) {
    std::set<std::string_view> names{declaration.name};
    for (const Node* import : file->imports)
      if (import->label == declaration.name) names.insert(import->name);
    for (const std::string_view name : names) {
      for (auto [at, end] = file->mentions.equal_range(name); at != end; ++at) {
        const Node& mention = *at->second;
        if (!is_wanted(mention) || (is_local && (mention.form != Form::name || !mention.is_within(scope)))) continue;
        const Nodes declarations = declarations_of(mention);
        // Kotlin Multiplatform declares a type once for each platform, and a call may reach any of them.
        const auto is_meant = [&](const Node* each) {
          return std::find(meant.begin(), meant.end(), each) != meant.end() ||
                 (is_export && each->name == declaration.name && each->scope()->parent == nullptr &&
                  are_one_module(*each->file, *declaration.file)) ||
                 (each->is_function() && each->body.empty() && each->file->package == declaration.file->package &&
                  each->scope()->name == scope.name);
        };
        if (std::any_of(declarations.begin(), declarations.end(), is_meant)) found.push_back(&mention);
      }
    }
  }
  return found;
}

void Evaluator::follow_variable(const Node& variable, const Conditions& conditions, Invocations& found, int depth) {
  if (variable.name.empty() || !followed_.insert(&variable).second) return;
  const Node* type = variable.is_field ? variable.owner() : nullptr;
  Nodes holders = type != nullptr ? program_.members(*type, variable.name) : Nodes{};
  if (std::find(holders.begin(), holders.end(), &variable) == holders.end()) holders.push_back(&variable);
  for (const Node* holder : holders)
    for (const Node* mention : mentions_of(*holder, is_any)) follow(*mention, conditions, found, depth + 1);
  followed_.erase(&variable);
}

Conditions Evaluator::object_of(const Node& call) {
  const Values objects = call.head != nullptr && call.head->form == Form::member ? of(call.head->head) : Values{};
  if (objects.size() != 1 || objects[0].kind != Value::Kind::object || objects[0].node == objects[0].owner) return {};
  const Nodes constructors = constructors_for(*objects[0].owner, *objects[0].node);
  return constructors.size() == 1 ? Conditions{{.function = constructors[0], .site = objects[0].node}} : Conditions{};
}

/// A call of that name on something unknown, as a state manager or a context gives it, may well be a call of the
/// function at `place`.
void Evaluator::add_calls_by_name(const std::string& name, const Node& place, Invocations& found) {
  const bool is_in_record = place.parent->form == Form::record;
  for (const SourceFile* file : program_.files_with(name)) {
    for (auto [at, end] = file->mentions.equal_range(name); at != end; ++at) {
      const Node* call = call_of(*at->second);
      if (call == nullptr) continue;
      const Values called = callees(*call);
      if (called.empty() && !is_library_name_(*at->second))
        found.push_back({call, nullptr, {{.kind = Condition::Kind::guess, .point = "guess"}}});
      const auto is_held = [&](const Value& each) {
        return std::ranges::count(of(&place), each.node, &Value::node) > 0;
      };
      if (is_in_record && std::any_of(called.begin(), called.end(), is_held)) found.push_back({call});
    }
  }
}

/// `argument` is an item of a call, or a field of a record that is one.
void Evaluator::follow_argument(const Node& argument, const Conditions& conditions, Invocations& found, int depth) {
  const Node& item = argument.parent->form == Form::record ? *argument.parent : argument;
  const Node& call = *item.parent;
  bool is_own = false;
  for (const Value& callee : callees(call)) {
    if (callee.kind == Value::Kind::opaque) continue;
    is_own = true;
    for (const Node* function :
         callee.kind == Value::Kind::object ? constructors_for(*callee.owner, call) : Nodes{callee.node}) {
      Conditions entered = object_of(call);
      entered.push_back({.function = function, .site = &call});
      const auto inside = both(conditions, entered);
      for (const Node* parameter : function->items) {
        if (!inside || argument_for(*parameter, call) != &item) continue;
        for (const Node* variable : &item == &argument ? Nodes{parameter} : parts_for(*parameter, argument.label))
          follow_variable(*variable, *inside, found, depth);
      }
    }
  }
  const Idiom* idiom = is_own ? nullptr : idiom_named(callee_name(call));
  if (idiom != nullptr && idiom->gives == Idiom::Gives::argument) return follow(call, conditions, found, depth + 1);
  if (!is_own) found.push_back({&call, &argument, conditions});
}

/// Finds where the function that `expression` holds is called. It may first be passed as an argument, stored in a
/// variable or a record, or chosen by a branch.
void Evaluator::follow(const Node& expression, const Conditions& conditions, Invocations& found, int depth) {
  const Node* parent = expression.parent;
  if (parent == nullptr || depth > longest_way || ++steps_ > most_following_steps) return;
  const bool is_head = parent->head == &expression;
  if (parent->is_call() && is_head) {
    found.push_back({parent, nullptr, conditions});
  } else if (expression.is_item() &&
             (parent->is_call() || (parent->form == Form::record && parent->is_item() && parent->parent->is_call()))) {
    follow_argument(expression, conditions, found, depth);
  } else if (parent->form == Form::record) {
    add_calls_by_name(expression.label, expression, found);
  } else if (parent->form == Form::variable && is_head) {
    follow_variable(*parent, conditions, found, depth);
  } else if (parent->form == Form::assign && is_head && !parent->items.empty()) {
    for (const Node* variable : declarations_of(*parent->items.front()))
      if (variable->form == Form::variable) follow_variable(*variable, conditions, found, depth);
  } else if (parent->form == Form::cast || (parent->form == Form::choice && !is_head) ||
             (parent->form == Form::member && (parent->name == "call" || parent->name == "invoke"))) {
    follow(*parent, conditions, found, depth);
  }
}

/// `function` is a constructor, or a type that has its parameters itself.
void Evaluator::add_constructions(const Node& function, Invocations& found) {
  const Node* type = function.is_type() ? &function : function.owner();
  if (type == nullptr) return;
  Nodes sites;
  for (const auto& [name, declaration] : type->declared)
    if (declaration->form == Form::entry) sites.push_back(declaration);
  for (const Node* mention : type->name.empty() ? Nodes{} : mentions_of(*type, is_any)) {
    const Node* call = call_of(mention->parent->form == Form::member ? *mention->parent : *mention);
    if (call != nullptr && (call->head == mention || call->head->name == "init" || call->head->name == function.name))
      sites.push_back(call);
  }
  const auto add_delegations = [&](const Node& from, Form keyword) {
    for (const Node* call : delegations(from))
      if (call->head->form == keyword || (call->head->head != nullptr && call->head->head->form == keyword))
        sites.push_back(call);
  };
  add_delegations(*type, Form::self);
  for (const SourceFile* file : program_.files_with(type->name))
    for (const Node* node : file->nodes)
      if (node->form == Form::type && bare_type(node->type) == type->name && program_.base_of(*node) == type)
        add_delegations(*node, Form::super);

  for (const Node* site : sites) {
    const Nodes meant = constructors_for(*type, *site);
    const bool is_implied = &function == type && type->items.empty();
    if (is_implied || std::find(meant.begin(), meant.end(), &function) != meant.end()) found.push_back({site});
  }
}

const Evaluator::Invocations& Evaluator::invocations(const Node& function) {
  const auto [entry, is_new] = invocations_.try_emplace(&function);
  if (!is_new) return entry->second;
  Invocations found;
  const std::set<const Node*> outer_way = std::exchange(followed_, {});
  if (function.is_type() || function.form == Form::constructor) {
    add_constructions(function, found);
  } else {
    follow(function, {}, found, 0);
    for (const Node* mention : function.name.empty() ? Nodes{} : mentions_of(function, is_any))
      follow(*mention, {}, found, 0);
    if (function.scope()->is_type() && !function.name.empty() && !function.name.starts_with('_'))
      add_calls_by_name(function.name, function, found);
    std::erase_if(found,
                  [&](const Invocation& each) { return each.passed == nullptr && !takes(function, *each.site); });
  }
  followed_ = outer_way;
  return entry->second = std::move(found);
}

}  // namespace animaudit::code
