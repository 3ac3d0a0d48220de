// The part of Evaluator that takes objects and collections apart.

#include <algorithm>

#include "oracles/code/evaluator.hpp"
#include "oracles/code/signature.hpp"
#include "oracles/io/path.hpp"

namespace animaudit::code {
namespace {

Idiom::Gives given_by(std::string_view name) {
  const Idiom* idiom = idiom_named(name);
  return idiom != nullptr ? idiom->gives : Idiom::Gives::unknown;
}

bool has_key(const Node& item, const Value& key) {
  const std::string_view wanted = key.kind == Value::Kind::object ? std::string_view(key.node->name) : key.text;
  const Node* written = item.form == Form::pair && !item.items.empty() ? item.items.front() : nullptr;
  return written != nullptr ? written->name == wanted : item.label == wanted || bare_type(item.label) == wanted;
}

/// Whether a value is the `rest` of `{src, ...rest}`, which lacks the keys that are named beside it.
bool is_rest_without(const Node& value, const std::string& key) {
  for (const Node* scope = value.scope(); value.form == Form::name && scope != nullptr; scope = scope->scope())
    if (const auto found = scope->declared.find(value.name); found != scope->declared.end())
      return found->second->label == rest_label &&
             std::ranges::count(found->second->parent->items, key, &Node::label) > 0;
  return false;
}

}  // namespace

Values Evaluator::entries_of(const Node& type) {
  Nodes entries;
  for (const auto& [name, declaration] : type.declared)
    if (declaration->form == Form::entry) entries.push_back(declaration);
  Values values;
  for (const Node* entry : entries)
    add(values, of(entry), {{.kind = Condition::Kind::branch, .point = "this", .option = entry->name}});
  return values;
}

/// Swift and Dart leave out an enum's name where the type is known.
Values Evaluator::implied_member(const Node& node) {
  Nodes entries;
  for (const SourceFile* file : program_.files_with(node.name))
    for (auto [at, end] = file->members.equal_range(node.name); at != end; ++at)
      if (at->second->form == Form::entry) entries.push_back(at->second);
  return entries.size() == 1 ? of(entries.front()) : Values{{.node = &node}};
}

/// A field has the values of every object of its type, each under the call that made the object. This keeps those that
/// came from the call that made `object`, or from a constructor that this call delegates to.
bool Evaluator::belongs_to(const Value& field, const Value& object) {
  const auto is_in_lineage = [&](const Node* type) {
    const Node* above = object.owner;
    while (above != nullptr && above != type) above = program_.base_of(*above);
    return above != nullptr;
  };
  return std::all_of(field.conditions.begin(), field.conditions.end(), [&](const Condition& each) {
    if (each.site == nullptr || (each.function->form != Form::constructor && each.function->form != Form::type))
      return true;
    const Node* type = each.function->is_type() ? each.function : each.function->owner();
    if (!is_in_lineage(type) || each.site == object.node) return true;
    const Node* maker = each.site->owner();
    if (maker != nullptr && std::count(delegations(*maker).begin(), delegations(*maker).end(), each.site) > 0)
      return is_in_lineage(maker) || (object.node == object.owner && type == object.owner);
    return object.node == object.owner && type == object.owner;
  });
}

Values Evaluator::member_of_object(const Value& object, const std::string& name, const Node& place) {
  const Node& made = *object.node;
  const Nodes declarations = program_.members(*object.owner, name);
  Values values;
  for (const Node* declaration : declarations) {
    for (Value value : of_declaration(*declaration, place)) {
      if (!belongs_to(value, object)) continue;
      if (made.form == Form::entry) {
        // An enum's getter mostly chooses by `this`, which is now known.
        const auto rules_out = [&](const Condition& each) {
          return (each.point == "this" || each.point == "self") && each.option != made.name &&
                 made.owner()->declared.contains(each.option);
        };
        if (std::any_of(value.conditions.begin(), value.conditions.end(), rules_out)) continue;
      }
      if (value.kind == Value::Kind::text && &made != object.owner)
        std::erase_if(value.conditions, [&](const Condition& each) { return each.site == &made; });
      add(values, {value});
    }
  }
  if (declarations.empty()) {
    if (made.form == Form::entry && (name == "name" || name == "rawValue"))
      return made.head != nullptr ? of(made.head)
                                  : Values{{.kind = Value::Kind::text, .node = &made, .text = made.name}};
    if (given_by(name) == Idiom::Gives::values) return {{.kind = Value::Kind::list, .node = object.owner}};
    if (given_by(name) == Idiom::Gives::receiver) return {object};
    for (auto [at, end] = object.owner->declared.equal_range(""); at != end; ++at)
      if (at->second->name == name) return of(at->second);
  }
  return values.empty() && (declarations.empty() || call_of(place) == nullptr) ? Values{{.node = &place}} : values;
}

Values Evaluator::field_of_record(const Value& record, const std::string& name, const Node& place) {
  // Records that spread each other go round in a circle.
  const auto [entry, is_new] = fields_.try_emplace({record.node, name, &place});
  if (!is_new) return entry->second;
  Values values;
  for (auto item = record.node->items.rbegin(); item != record.node->items.rend(); ++item) {
    if ((*item)->label == name) {
      add(values, of(*item));
      break;
    }
    if ((*item)->form == Form::spread && (*item)->head != nullptr && !is_rest_without(*(*item)->head, name))
      for (const Value& spread : of((*item)->head))
        if (spread.node != record.node) add(values, member(spread, name, place));
  }
  return entry->second = values.empty() && given_by(name) != Idiom::Gives::unknown
                             ? Values{{.kind = record.kind, .node = record.node}}
                             : values;
}

Values Evaluator::member(const Value& whole, const std::string& name, const Node& place) {
  constexpr std::size_t deepest = 140;
  const Idiom::Gives gives = given_by(name);
  Values values;
  if (whole.kind == Value::Kind::absent) return {};
  if (depth_ > deepest) return {{.node = &place}};
  ++depth_;
  if (whole.kind == Value::Kind::object) {
    values = member_of_object(whole, name, place);
  } else if (whole.kind == Value::Kind::record) {
    values = field_of_record(whole, name, place);
  } else if (whole.kind == Value::Kind::module) {
    const bool is_dart = place.file->language == Language::dart;
    for (const Node* each : is_dart ? program_.resolve(name, place) : program_.exported(*whole.node, name))
      if (!is_dart || (whole.node->type.find(path::file_name(each->file->path)) != std::string::npos))
        add(values, of(each));
    if (values.empty()) values = {{.node = &place}};
  } else if (whole.node->form == Form::pair && (name == "first" || name == "second")) {
    values = component(whole, name == "first" ? 0 : 1, place);
  } else if (whole.node->form == Form::pair && name.size() == 2 && name[0] == '$' && name[1] > '0' && name[1] <= '9') {
    values = component(whole, static_cast<std::size_t>(name[1] - '1'), place);
  } else if (gives == Idiom::Gives::receiver || gives == Idiom::Gives::values || name == "rawValue") {
    values = {whole};
  } else if (gives == Idiom::Gives::element) {
    values = elements({whole});
  } else {
    values = {{.node = &place}};
  }
  --depth_;
  return under(values, whole.conditions);
}

/// A key that is known picks its element. Otherwise each element is one possibility, and excludes the others.
Values Evaluator::elements_of(const Value& collection, const Node* key) {
  const Node& whole = *collection.node;
  if (whole.is_type()) return entries_of(whole);
  const Idiom::Gives gives = whole.is_call() ? given_by(callee_name(whole)) : Idiom::Gives::unknown;
  Values values;
  if (gives == Idiom::Gives::results) {
    for (const Value& function : of(whole.items.empty() ? nullptr : whole.items.back()))
      add(values, function.kind == Value::Kind::function ? results(function) : Values{{.node = &whole}});
    return values;
  }
  const bool is_keyed = gives == Idiom::Gives::map || collection.kind == Value::Kind::record;
  const auto value_at = [&](std::size_t at) {
    const Node* item = whole.items[at];
    return of(gives == Idiom::Gives::map && item->form == Form::pair && item->items.size() == 2 ? item->items[1]
                                                                                                : item);
  };
  const Values keys = of(key);
  bool is_any = keys.empty();
  for (const Value& each : keys) {
    bool is_found = false;
    for (std::size_t at = 0; at < whole.items.size() && each.kind != Value::Kind::opaque; ++at) {
      // A number that a variable starts with says little of those that it goes on to have.
      if (is_keyed ? !has_key(*whole.items[at], each) : key->form != Form::constant || each.text != std::to_string(at))
        continue;
      add(values, value_at(at), each.conditions);
      is_found = true;
    }
    is_any |= !is_found;
  }
  for (std::size_t at = 0; is_any && at < whole.items.size(); ++at)
    add(values, value_at(at), {taking(*whole.items[at], at, whole, key)});
  return values;
}

Values Evaluator::elements(const Values& collections, const Node* key) {
  Values values;
  for (const Value& each : collections) {
    if (each.kind == Value::Kind::list || each.kind == Value::Kind::record) {
      add(values, elements_of(each, key), each.conditions);
    } else {
      add(values, {each.kind == Value::Kind::opaque || each.kind == Value::Kind::absent || key == nullptr
                       ? each
                       : Value{.node = key->parent}});
    }
  }
  return values;
}

/// What destructuring by position gives, as in `val (file, machine) = pair`.
Values Evaluator::component(const Value& whole, std::size_t position, const Node& place) {
  const Node& made = *whole.node;
  if (whole.kind == Value::Kind::absent) return {};
  if (whole.kind == Value::Kind::object && position < whole.owner->items.size())
    return member(whole, whole.owner->items[position]->name, place);
  if (whole.kind != Value::Kind::list) return {whole.kind == Value::Kind::opaque ? whole : Value{.node = &place}};
  if (made.is_call() && given_by(callee_name(made)) == Idiom::Gives::state) {
    if (position > 0) return {{.node = &made}};
    Values values = of(positional_argument(made, 0));
    if (place.parent->items.size() > 1) add(values, set_through(*place.parent->items[1]));
    return typed(values.empty() ? Values{{.node = &made}} : values, made.type, made);
  }
  return under(position < made.items.size() ? of(made.items[position]) : Values{{.node = &place}}, whole.conditions);
}

}  // namespace animaudit::code
