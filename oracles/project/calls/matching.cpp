// The part of Tracer that finds a call's row in the table, and its arguments.

#include <algorithm>

#include "oracles/code/signature.hpp"
#include "oracles/io/text.hpp"
#include "oracles/project/calls/tracer.hpp"

namespace animaudit::project {
namespace {

using code::Form;
using code::Node;
using code::Value;
using code::Values;

bool has_text(const Values& values) {
  return std::any_of(values.begin(), values.end(), [](const Value& each) { return each.kind == Value::Kind::text; });
}

}  // namespace

std::string folded(std::string_view id) {
  std::string plain = text::to_lower(id);
  std::erase(plain, '_');
  return plain;
}

const Tracer::FileFacts& Tracer::facts_of(const code::SourceFile& file) {
  const auto [entry, is_new] = facts_.try_emplace(&file);
  FileFacts& facts = entry->second;
  if (!is_new) return facts;
  facts.dialect = platform_of_(file.path).id;
  facts.mentions_player = player_.is_mentioned(file.text);
  // One project may have a file for the web beside one for phones.
  for (const Node* import : file.imports)
    if (file.language == code::Language::typescript && player_.is_package(import->type))
      facts.dialect = import->type.find("native") != std::string::npos ? "react-native" : "web";

  constexpr std::string_view binding = "Binding";
  for (const Node* node : file.nodes) {
    if (node->form == Form::member && node->head != nullptr && node->head->name == "layout")
      facts.layouts.insert(folded(node->name));
    for (const std::string_view word : {std::string_view(node->name), code::bare_type(node->type)})
      if (word.ends_with(binding)) facts.layouts.insert(folded(word.substr(0, word.size() - binding.size())));
  }
  return facts;
}

std::string_view Tracer::dialect_of(const code::SourceFile& file) { return facts_of(file).dialect; }

/// The name as the table has it, and what is written before it.
std::pair<std::string, std::string> Tracer::name_of(const Node& node) {
  const Node* named = node.is_call()                                     ? node.head
                      : node.form == Form::assign && !node.items.empty() ? node.items.front()
                                                                         : &node;
  if (named == nullptr) return {};
  const std::string qualifier = named->form == Form::member && named->head != nullptr ? named->head->name : "";
  if (!node.is_call()) return {"." + named->name, qualifier};
  if (named->form == Form::member && named->name == "init") {
    if (named->head == nullptr) {
      // Swift takes the type from the variable, whether that is declared here or only set.
      const Node* variable = node.parent;
      if (variable->form == Form::assign && !variable->items.empty())
        for (const Node* declaration : program_.resolve(variable->items.front()->name, node)) variable = declaration;
      return {std::string(code::bare_type(variable->type)), ""};
    }
    named = named->head;
  }
  if (named->form == Form::super)
    return {node.owner() != nullptr ? std::string(code::bare_type(node.owner()->type)) : "", ""};
  const Node* import = named->form == Form::name ? code::Program::import_of(named->name, *node.file) : nullptr;
  if (import != nullptr && player_.is_mentioned(import->type))
    return {import->label == "default" ? std::string(player_.name) : import->label, ""};
  if (!player_.calls.named(dialect_of(*node.file), qualifier + "*").empty() && !qualifier.empty())
    return {qualifier + "*", qualifier};
  return {named->name, qualifier};
}

bool Tracer::is_imported(std::string_view name, const code::SourceFile& file) const {
  if (const Node* import = code::Program::import_of(name, file)) return player_.is_mentioned(import->type);
  return std::any_of(file.imports.begin(), file.imports.end(), [&](const Node* import) {
    return (import->name == "*" || import->label == "*") && player_.is_mentioned(import->type);
  });
}

bool Tracer::is_own_call(const Node& node) {
  if (node.form == Form::assign && !node.items.empty()) {
    const Node& target = *node.items.front();
    const Values owners = target.form == Form::member ? evaluator_.receiver_of(target) : Values{};
    return std::any_of(owners.begin(), owners.end(), [&](const Value& owner) {
      return owner.kind == Value::Kind::object && !program_.members(*owner.owner, target.name).empty();
    });
  }
  if (!node.is_call()) return false;
  // Tracing the receiver is costly, and needless if the project has no method of that name.
  const code::Language language = node.file->language;
  if ((language == code::Language::kotlin || language == code::Language::java) && node.head != nullptr &&
      node.head->form == Form::member && program_.members_anywhere(node.head->name).empty())
    return false;
  const Values callees = evaluator_.callees(node);
  return std::any_of(callees.begin(), callees.end(), [](const Value& callee) {
    return callee.kind == Value::Kind::object || (callee.kind == Value::Kind::function && !callee.node->body.empty());
  });
}

/// Whether what is called comes from somebody's package for the player, such as its binding for another framework.
bool Tracer::is_from_binding(const Node& call) {
  const Node* import = call.head != nullptr && call.head->form == Form::name
                           ? code::Program::import_of(call.head->name, *call.file)
                           : nullptr;
  return import != nullptr && !import->type.starts_with('.') && player_.is_mentioned(import->type) &&
         program_.resolve(call.head->name, *call.head).empty();
}

bool Tracer::is_unknown_call(const Node& call) {
  if (!is_about_player(*call.file) || call.head == nullptr) return false;
  const auto is_text = [](const Node* each) { return each->form == Form::text && !each->name.empty(); };
  if (std::none_of(call.items.begin(), call.items.end(), is_text) ||
      !player_.calls.named(dialect_of(*call.file), name_of(call).first).empty() ||
      code::idiom_named(code::callee_name(call)) != nullptr)
    return false;
  if (call.head->form != Form::member) return is_from_binding(call);
  // Tracing every object that is given a text would cost more than all else, so its declaration must mention the
  // player.
  const auto declares_it = [&](const Node* each) {
    return each->form == Form::variable && each->name == call.head->head->name &&
           player_.is_mentioned(each->parent->form == Form::variable ? each->parent->source : each->source);
  };
  if (call.head->head == nullptr || call.head->head->name.empty() ||
      std::none_of(call.file->nodes.begin(), call.file->nodes.end(), declares_it))
    return false;
  const Subjects receivers = subjects_of(evaluator_.receiver_of(call));
  const auto is_sure = [](const Subject& each) { return each.certainty == Subject::Certainty::sure; };
  return !receivers.empty() && std::all_of(receivers.begin(), receivers.end(), is_sure) && !is_own_call(call);
}

const CallRow* Tracer::player_type_in(std::string_view type, const code::SourceFile& file) {
  const FileFacts& facts = facts_of(file);
  for (std::size_t at = 0; at < type.size(); ++at) {
    const std::size_t start = at;
    while (at < type.size() && code::is_word_character(type[at])) ++at;
    const std::string_view word = type.substr(start, at - start);
    for (const CallRow& row : player_.calls.named(facts.dialect, word))
      if (row.does == CallRow::Does::type &&
          (row.trust == CallRow::Trust::always ||
           (row.trust == CallRow::Trust::import ? facts.mentions_player : is_imported(word, file))))
        return &row;
  }
  return nullptr;
}

/// Whether a call with a row's name is the player's. `play()` and `stop()` are names that any library may have, so each
/// row says what else must hold. Where the evidence is weak, the call is marked as doubtful.
bool Tracer::is_trusted(const CallRow& row, Match& call) {
  using Trust = CallRow::Trust;
  using Certainty = Subject::Certainty;
  const Node& node = *call.node;
  const code::SourceFile& file = *node.file;
  if (row.trust == Trust::file) {
    const Values names = passed(call, row.slots.front()).values;
    return std::any_of(names.begin(), names.end(),
                       [&](const Value& each) { return each.kind == Value::Kind::text && player_.is_path(each.text); });
  }
  if (row.trust == Trust::imported) return is_imported(call.name, file);
  if (row.trust == Trust::always) return true;
  const Node& named = node.is_call() ? *node.head : node.form == Form::assign ? *node.items.front() : node;
  const Node* import = named.form == Form::name ? code::Program::import_of(named.name, file) : nullptr;
  if (import != nullptr) return row.trust == Trust::import && player_.is_mentioned(import->type);
  // What a setter is called on cannot be traced until all setters are known.
  if (is_noting_setters_ ||
      (row.trust == Trust::import && named.form != Form::member && facts_of(file).mentions_player))
    return facts_of(file).mentions_player;

  const Subjects receivers = subjects_of(evaluator_.receiver_of(named));
  Certainty best = receivers.empty() ? Certainty::unknown : Certainty::foreign;
  for (const Subject& each : receivers) best = std::max(best, each.certainty);
  if (!row.on.empty())
    return best >= Certainty::maybe &&
           std::all_of(receivers.begin(), receivers.end(), [&](const Subject& each) { return each.role == row.on; });
  // A name of several words, on something that an animation file went into, is no coincidence.
  const bool has_file =
      std::any_of(receivers.begin(), receivers.end(), [](const Subject& each) { return each.has_file(); });
  if (best == Certainty::sure || (best == Certainty::maybe && has_file && text::to_lower(call.name) != call.name))
    return true;
  if (best == Certainty::foreign || (best == Certainty::unknown && !facts_of(file).mentions_player)) return false;
  call.is_doubtful = row.trust == Trust::receiver;
  return !call.is_doubtful || named.form == Form::member;
}

bool Tracer::fits(const CallRow& row, Match& call, const std::string& qualifier) {
  const Node& node = *call.node;
  call.row = &row;
  if (row.does == CallRow::Does::type || row.does == CallRow::Does::inert || node.items.size() < row.least_arguments)
    return false;
  if (!node.is_call() && (node.form == Form::assign) != (row.does == CallRow::Does::sets)) return false;
  if (!row.type_argument.empty() && row.type_argument != code::bare_type(node.type)) return false;
  if (!row.qualifier.empty() && row.qualifier != qualifier) {
    // A method of one type alone, as `RiveView.setRiveFile` is.
    const Values receivers = row.does == CallRow::Does::sets ? evaluator_.receiver_of(node) : Values{};
    if (std::none_of(receivers.begin(), receivers.end(), [&](const Value& each) {
          return code::bare_type(each.text) == row.qualifier ||
                 (each.node->is_call() && code::callee_name(*each.node) == row.qualifier);
        }))
      return false;
  }
  return is_trusted(row, call);
}

std::optional<Match> Tracer::match_anew(const Node& node) {
  const auto [name, qualifier] = name_of(node);
  const FileFacts& facts = facts_of(*node.file);
  Match call{.node = &node, .name = name.starts_with('.') ? name.substr(1) : name};
  for (const CallRow& row : player_.calls.named(facts.dialect, name)) {
    call.is_doubtful = false;
    if (!fits(row, call, qualifier)) continue;
    if (row.qualifier == qualifier && !qualifier.empty())
      call.name = std::string(qualifier).append(".").append(name.ends_with('*') ? code::callee_name(node) : name);
    return is_own_call(node) ? std::nullopt : std::optional(call);
  }
  if (!node.is_call() || !facts.mentions_player) return std::nullopt;
  // Any other library's view or wrapper goes by the labels that it shares with the player's.
  for (const CallRow& row : player_.calls.named(facts.dialect, "*")) {
    call.row = &row;
    const auto is_written = [&](const std::string& label) {
      const Node& arguments = node.form == Form::markup ? *node.items.front() : node;
      return label.ends_with("Name") && code::labelled_argument(arguments, label) != nullptr;
    };
    const bool is_view =
        node.form == Form::markup && (name == player_.name || name == std::string(player_.name) + "View");
    const bool has_label = std::any_of(row.slots.begin(), row.slots.end(), [&](const Slot& slot) {
      return std::any_of(slot.labels.begin(), slot.labels.end(), is_written);
    });
    if ((is_view || has_label) && !is_own_call(node)) return call;
  }
  for (const CallRow& row : player_.calls.named(facts.dialect, "**")) {
    call.row = &row;
    const auto is_passed = [&](const Slot& slot) {
      return passed(call, slot).node != nullptr && (slot.kind == "file" || slot.kind == kinds::artboard);
    };
    if (is_from_binding(node) && std::any_of(row.slots.begin(), row.slots.end(), is_passed)) return call;
  }
  return std::nullopt;
}

bool Tracer::may_take_a_name(const Node& node) {
  if (!node.is_call() && node.form != Form::assign) return false;
  const FileFacts& facts = facts_of(*node.file);
  const auto& rows = player_.calls.named(facts.dialect, name_of(node).first);
  if (rows.empty()) return facts.mentions_player;
  return std::any_of(rows.begin(), rows.end(), [&](const CallRow& row) {
    using enum CallRow::Does;
    if (row.does == inert) return false;
    if (row.does == reads) return facts.mentions_player || player_.may_be_called(facts.dialect, node.file->text);
    if (row.does == remote) return true;
    // Tracing what a call is made on may mean parsing half the app, so the call must first have the row's arguments.
    const auto is_written = [&](const Slot& slot) {
      const bool has_label = std::any_of(slot.labels.begin(), slot.labels.end(), [&](const std::string& label) {
        return code::labelled_argument(node, label) != nullptr;
      });
      return has_label || (slot.position && code::positional_argument(node, *slot.position) != nullptr);
    };
    const bool has_options = node.form == Form::assign || node.file->language == code::Language::typescript;
    return row.does != passes && !row.slots.empty() && !node.items.empty() &&
           (has_options || std::any_of(row.slots.begin(), row.slots.end(), is_written));
  });
}

std::optional<Match> Tracer::match(const Node& node) {
  if (!node.is_call() && node.form != Form::assign && node.form != Form::member && node.form != Form::name)
    return std::nullopt;
  if (is_noting_setters_) return match_anew(node);
  const auto [entry, is_new] = matches_.try_emplace(&node);
  if (is_new) entry->second = match_anew(node);
  return entry->second;
}

/// The values of an argument that may be a record of options. Solid's bindings take a function that gives one, and
/// Angular's and Vue's have one among their attributes.
Values Tracer::options_in(const Node& argument) {
  Values records;
  for (const Value& value : evaluator_.of(&argument)) {
    if (value.kind == Value::Kind::function && value.node->items.empty()) {
      for (const Value& result : evaluator_.results(value))
        if (result.kind == Value::Kind::record) code::add(records, {result});
      continue;
    }
    code::add(records, {value});
    for (const char* nested : {"options", "config", "riveParams"})
      if (value.kind == Value::Kind::record && code::labelled_argument(*value.node, nested) != nullptr)
        code::add(records, evaluator_.member(value, nested, argument));
  }
  return records;
}

Passed Tracer::passed(const Match& call, const Slot& slot) {
  const Node& node = *call.node;
  if (node.form == Form::assign) return {node.head, evaluator_.of(node.head)};
  if (!node.is_call()) return {};
  std::optional<std::size_t> position = slot.position;
  if (slot.is_by_text)
    position = has_text(evaluator_.of(code::positional_argument(node, 0))) == (slot.kind == "of") ? 1 : 0;

  Passed found;
  const auto take = [&](const Node* argument, const Values& values) {
    if (found.node == nullptr) found.node = argument;
    for (const Value& each : values) {
      const bool is_absent =
          each.kind == Value::Kind::absent ||
          (each.kind == Value::Kind::list && each.node->form == Form::list && each.node->items.empty());
      code::add(is_absent ? found.absences : found.values, {each});
    }
  };
  for (const std::string& label : slot.labels) {
    if (const Node* argument = code::labelled_argument(node, label)) take(argument, evaluator_.of(argument));
    if (node.file->language != code::Language::typescript) continue;
    // JavaScript has a record of options where other languages have labels.
    for (const Node* options : node.items) {
      const Node* written = code::labelled_argument(*options, label);
      const bool is_sole = node.items.size() == 1 || options == node.items.front();
      for (const Value& record : options_in(*options)) {
        if (record.kind != Value::Kind::record &&
            (!is_sole || position || call.row->slot("of") != nullptr || call.row->slots.front().position))
          continue;
        const Values values = evaluator_.member(record, label, *options);
        if (!values.empty()) take(written != nullptr ? written : options, values);
      }
    }
  }
  if (const Node* argument = position && found.node == nullptr ? code::positional_argument(node, *position) : nullptr)
    take(argument, evaluator_.of(argument));
  for (std::size_t next = position.value_or(0) + 1;
       slot.takes_the_rest && code::positional_argument(node, next) != nullptr; ++next)
    take(found.node, evaluator_.of(code::positional_argument(node, next)));
  return found;
}

Values Tracer::names_in(const Values& values, int depth) {
  constexpr int deepest = 4;
  Values names;
  for (const Value& value : values) {
    const auto selector =
        value.kind == Value::Kind::opaque && value.node->is_call() ? match(*value.node) : std::nullopt;
    if (depth < deepest && value.kind == Value::Kind::list) {
      // All the names of a list are used at once.
      for (Value each : names_in(evaluator_.elements({value}), depth + 1)) {
        std::erase_if(each.conditions,
                      [&](const code::Condition& condition) { return condition.function == value.node; });
        code::add(names, {each});
      }
    } else if (depth < deepest && selector && selector->row->does == CallRow::Does::passes) {
      code::add(names, names_in(passed(*selector, selector->row->slots.front()).values, depth + 1), value.conditions);
    } else {
      code::add(names, {value});
    }
  }
  return names;
}

}  // namespace animaudit::project
