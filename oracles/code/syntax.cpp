#include "oracles/code/syntax.hpp"

#include <algorithm>

#include "oracles/code/lowering.hpp"

namespace animaudit::code {
namespace {

template <class Predicate>
const Node* nearest_above(const Node& node, Predicate fits) {
  const Node* above = node.parent;
  while (above != nullptr && !fits(*above)) above = above->parent;
  return above;
}

bool declares(const Node& node) {
  const bool has_name =
      node.form == Form::variable || node.form == Form::entry || node.form == Form::type || node.is_function();
  return node.form == Form::constructor || (has_name && !node.name.empty());
}

}  // namespace

bool Node::is_item() const {
  return parent != nullptr && std::find(parent->items.begin(), parent->items.end(), this) != parent->items.end();
}

bool Node::is_within(const Node& ancestor) const {
  return this == &ancestor || nearest_above(*this, [&](const Node& each) { return &each == &ancestor; }) != nullptr;
}

const Node* Node::scope() const {
  return nearest_above(*this, [](const Node& each) { return each.is_scope(); });
}

const Node* Node::function() const {
  return nearest_above(*this, [](const Node& each) { return each.is_function(); });
}

const Node* Node::owner() const {
  return nearest_above(*this, [](const Node& each) { return each.is_type(); });
}

SourceFile::SourceFile(std::string file_path, Language file_language, std::string file_text)
    : path(std::move(file_path)), language(file_language), text(std::move(file_text)) {
  std::deque<Parsed> parsed = parse(language, text);
  Node& top = lower(language, parsed.front(), storage_, unread);
  root = &top;
  for (Node& node : storage_) node.file = this;
  link(top, nullptr, nullptr);
}

void SourceFile::link(Node& node, Node* parent, Node* scope) {
  node.parent = parent;
  nodes.push_back(&node);
  if (node.form == Form::import) imports.push_back(&node);
  if (node.form == Form::package) package = node.name;
  if (node.form == Form::name || node.form == Form::member) mentions.emplace(node.name, &node);
  if (scope != nullptr && declares(node))
    scope->declared.emplace(node.form == Form::constructor ? std::string_view() : node.name, &node);
  if (scope != nullptr && declares(node) && (scope->is_type() || !node.receiver.empty()))
    members.emplace(node.name, &node);

  Node* inner = node.is_scope() ? &node : scope;
  if (node.head != nullptr) link(*node.head, &node, inner);
  for (Node* item : node.items) link(*item, &node, inner);
  for (Node* part : node.body) link(*part, &node, inner);
}

std::string_view bare_type(std::string_view type) {
  type = type.substr(0, type.find_first_of("<(|["));
  while (!type.empty() && !is_word_character(type.back())) type.remove_suffix(1);
  std::size_t start = type.size();
  while (start > 0 && is_word_character(type[start - 1])) --start;
  return type.substr(start);
}

}  // namespace animaudit::code
