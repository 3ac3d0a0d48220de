#include "oracles/project/engine/script.hpp"

#include <algorithm>

#include "oracles/code/literals.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text_file.hpp"

namespace animaudit::engine {
namespace {

using code::Form;

/// Also ends a search among variables, or classes, that lead back to each other.
constexpr std::size_t longest_way = 12;

const Node* declared_in(const Node& scope, std::string_view name) {
  const auto found = scope.declared.find(name);
  return found != scope.declared.end() ? found->second : nullptr;
}

}  // namespace

Access access_of(const Node& node) {
  // GDScript's grammar hangs a name or a call on what is before its dot.
  if (node.form == Form::name || node.form == Form::member || (node.form == Form::call && !node.name.empty()))
    return {node.head, node.name};
  const bool calls_a_name = node.form == Form::call && node.head != nullptr && node.head->form != Form::call;
  return calls_a_name ? access_of(*node.head) : Access{};
}

bool is_own(const Node* receiver) {
  return receiver == nullptr || receiver->form == Form::self || receiver->source == "self";
}

std::optional<std::string> literal_of(const Node& node) {
  if (node.form == Form::text) return node.name;
  if (node.form != Form::constant) return std::nullopt;
  // A StringName or a NodePath has a sign before its quote.
  const std::string_view quoted = std::string_view(node.name).substr(node.name.find_first_of("&^@") == 0 ? 1 : 0);
  if (quoted.size() < 2 || (quoted.front() != '"' && quoted.front() != '\'')) return std::nullopt;
  return code::unescaped(quoted.substr(1, quoted.size() - 2));
}

Script::Script(const std::string& path, std::string text)
    : file(path, path::extension(path) == ".cs" ? code::Language::csharp : code::Language::gdscript,
           code::script_of(path, std::move(text))),
      body_(file.root) {
  // Both engines take the class that is named as its file is.
  for (const Node* node : file.nodes)
    if (file.language == code::Language::csharp && node->is_type() && node->name == path::stem(path)) body_ = node;
  base_name = code::bare_type(body_->type);
  for (const Node* extends : file.imports)
    if (extends->owner() == nullptr) base_name = extends->type;
}

std::vector<const Script*> Script::lineage() const {
  std::vector<const Script*> all;
  for (const Script* each = this; each != nullptr && all.size() < longest_way; each = each->base) all.push_back(each);
  return all;
}

bool Script::mentions(std::string_view name) const {
  return std::ranges::any_of(lineage(),
                             [&](const Script* each) { return each->file.text.find(name) != std::string::npos; });
}

const Node* Script::member(std::string_view name) const {
  for (const Script* each : lineage())
    if (const Node* found = declared_in(*each->body_, name)) return found;
  return nullptr;
}

const Node* Script::variable_of(const Node& use) const {
  if ((use.form != Form::name && use.form != Form::member) || !is_own(use.head)) return nullptr;
  const Node* found = nullptr;
  for (const Node* scope = use.scope(); scope != nullptr && found == nullptr; scope = scope->scope())
    if (use.head == nullptr || scope->is_type()) found = declared_in(*scope, use.name);
  if (found == nullptr) found = member(use.name);
  return found != nullptr && found->form == Form::variable ? found : nullptr;
}

std::vector<const Node*> Script::values_of(const Node& variable) const {
  std::vector<const Node*> values;
  if (variable.is_item() && variable.parent->is_function()) return {nullptr};
  if (variable.head != nullptr && variable.head->source != "null") values.push_back(variable.head);
  for (const Script* each : lineage())
    for (auto [use, end] = each->file.mentions.equal_range(variable.name); use != end; ++use)
      if (const Node& name = *use->second;
          name.is_item() && name.parent->form == Form::assign && variable_of(name) == &variable)
        values.push_back(name.parent->head);
  return values;
}

bool Script::add_literals(const Node& value, const MayFollow& may_follow, std::size_t depth,
                          std::vector<const Node*>& literals) const {
  constexpr std::size_t most_literals = 64;
  if (literal_of(value)) {
    literals.push_back(&value);
    return literals.size() <= most_literals;
  }
  std::vector<const Node*> sources;
  const std::string_view name = access_of(value).name;
  if (value.form == Form::choice || (value.is_call() && (name == "StringToHash" || name == "StringName")))
    sources.assign(value.items.begin(), value.items.end());
  if (const Node* variable = variable_of(value); variable != nullptr && may_follow(*variable)) {
    sources = values_of(*variable);
    // Of the values that a variable takes in turn, some may never get this far.
    if (sources.size() > 1) return false;
  }
  return depth < longest_way && !sources.empty() &&
         std::ranges::all_of(
             sources,
             [&](const Node* each) { return each != nullptr && add_literals(*each, may_follow, depth + 1, literals); });
}

std::vector<const Node*> Script::literals_of(const Node& value, const MayFollow& may_follow) const {
  std::vector<const Node*> literals;
  if (!add_literals(value, may_follow, 0, literals)) literals.clear();
  return literals;
}

std::optional<std::string> Script::joined_text_of(const Node& value, const MayFollow& may_follow,
                                                  std::size_t depth) const {
  // This also bounds the work, since each part may be a join of two others.
  if (depth >= longest_way) return std::nullopt;
  if (const Node* variable = variable_of(value); variable != nullptr && may_follow(*variable)) {
    const std::vector<const Node*> values = values_of(*variable);
    return values.size() == 1 && values.front() != nullptr ? joined_text_of(*values.front(), may_follow, depth + 1)
                                                           : std::nullopt;
  }
  if (value.form != Form::join) return literal_of(value);
  std::string text;
  for (const Node* part : value.items) {
    const auto piece = joined_text_of(*part, may_follow, depth + 1);
    if (!piece) return std::nullopt;
    text += *piece;
  }
  return text;
}

const std::string& Scripts::add(const std::string& path) {
  const auto [entry, is_new] = texts_.try_emplace(path);
  if (is_new) entry->second = io::text_if_any(source_, path);
  return entry->second;
}

std::vector<std::string> Scripts::mentioning(const std::vector<std::string>& words) const {
  std::vector<std::string> found;
  for (const auto& [path, text] : texts_)
    if (std::ranges::any_of(words,
                            [&, &in = text](const std::string& word) { return in.find(word) != std::string::npos; }))
      found.push_back(path);
  return found;
}

const Script* Scripts::at(const std::string& path) {
  const auto [entry, is_new] = by_path_.try_emplace(path);
  const std::string extension = path::extension(path);
  if (!is_new || !code::can_parse() || (extension != ".cs" && extension != ".gd")) return entry->second.get();
  if (std::string text = add(path); !text.empty()) {
    entry->second = std::make_unique<Script>(path, std::move(text));
    entry->second->base = at(path_of_base_(*entry->second));
  }
  return entry->second.get();
}

}  // namespace animaudit::engine
