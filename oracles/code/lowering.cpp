#include "oracles/code/lowering.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include <utility>
#include "oracles/code/literals.hpp"
#include "oracles/code/selector.hpp"
#include "oracles/io/table.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::embedded {
std::string_view code_languages();
}

namespace animaudit::code {
namespace {

/// Far more than code by hand has, and far less than the stack holds.
constexpr std::size_t deepest_nesting = 400;

/// One row of the table.
struct Shape {
  std::string_view form;
  Selector condition, name, label, type, receiver, field, head, items, trailing;
};
using Shapes = std::unordered_map<std::string_view, std::vector<Shape>>;

Shape shape_from(std::string_view form, std::string_view slots) {
  static const std::map<std::string_view, Selector Shape::*> members{
      {"if", &Shape::condition},      {"name", &Shape::name},   {"label", &Shape::label},
      {"type", &Shape::type},         {"field", &Shape::field}, {"head", &Shape::head},
      {"receiver", &Shape::receiver}, {"items", &Shape::items}, {"trailing", &Shape::trailing}};
  Shape shape{.form = form};
  for (const std::string_view slot : text::split(slots, ' '))
    if (const std::size_t sign = slot.find('='); sign != std::string_view::npos)
      shape.*members.at(slot.substr(0, sign)) = Selector(slot.substr(sign + 1));
  return shape;
}

const Shapes& shapes_of(Language language) {
  static const auto all = [] {
    std::map<std::string_view, Shapes> by_language;
    for (const auto& row : io::Table(embedded::code_languages()))
      for (const std::string_view type : text::split(row["nodes"], ','))
        by_language[row["language"]][type].push_back(shape_from(row["form"], row["slots"]));
    return by_language;
  }();
  return all.at(name_of(language));
}

Form form_named(std::string_view name) {
  // In the order of the enum.
  constexpr auto names = std::to_array<std::string_view>(
      {"other",    "statement", "block",       "constant", "text",      "join",    "name",   "self",
       "super",    "member",    "index",       "call",     "markup",    "cascade", "cast",   "choice",
       "list",     "pair",      "record",      "spread",   "equals",    "assign",  "give",   "variable",
       "function", "getter",    "constructor", "type",     "extension", "entry",   "import", "package"});
  static_assert(names.size() == static_cast<std::size_t>(Form::package) + 1);
  const auto* const found = std::find(names.begin(), names.end(), name);
  return found != names.end() ? static_cast<Form>(found - names.begin()) : Form::other;
}

class Lowering {
 public:
  Lowering(Language language, std::deque<Node>& storage, std::vector<const Node*>& unread)
      : language_(language), shapes_(shapes_of(language)), storage_(storage), unread_(unread) {}

  Node& file(Parsed& root) {
    Node& top = make(Form::block, root);
    if (root.type == "ERROR") unread_.push_back(&top);
    top.body = lower_rest(root);
    return top;
  }

 private:
  Node& make(Form form, const Parsed& from) {
    return storage_.emplace_back(Node{.form = form, .source = from.text, .line = from.line});
  }

  const Shape* shape_of(Parsed& from) const {
    for (const std::string& key :
         {"@" + std::string(from.field), std::string(from.parent_type) + ">" + std::string(from.type),
          std::string(from.type)})
      if (const auto found = shapes_.find(key); found != shapes_.end())
        for (const Shape& shape : found->second)
          if (shape.condition.is_absent() || shape.condition.first(from) != nullptr) return &shape;
    return nullptr;
  }

  /// Each of the grammar's nodes is used once, by the first slot that picks it. Null if it comes to nothing.
  Node* lower_node(Parsed* from) {
    if (from == nullptr || std::exchange(from->is_taken, true)) return nullptr;
    if (!from->is_named && (from->text == "null" || from->text == "nil")) return &constant(*from);
    if (!from->is_named && from->text != "this" && from->text != "super") return nullptr;
    if (depth_ >= deepest_nesting || from->type == "ERROR") unread_.push_back(&make(Form::other, *from));
    if (depth_ >= deepest_nesting) return &make(Form::other, *from);
    ++depth_;
    const Shape* shape = shape_of(*from);
    Node* node = shape != nullptr ? lower_shaped(*from, *shape) : lower_unlisted(*from);
    --depth_;
    return node;
  }

  Node& constant(const Parsed& from) {
    Node& node = make(Form::constant, from);
    node.name = from.text;
    return node;
  }

  std::vector<Node*> lower_all(const std::vector<Parsed*>& all) {
    std::vector<Node*> nodes;
    for (Parsed* each : all)
      if (Node* node = lower_node(each)) nodes.push_back(node);
    return nodes;
  }

  std::vector<Node*> lower_rest(const Parsed& from) { return lower_all(from.children); }

  /// What only wraps one thing, as brackets and `await` do, is that thing.
  Node* lower_unlisted(Parsed& from) {
    std::vector<Node*> rest = lower_rest(from);
    if (rest.size() <= 1) return rest.empty() ? nullptr : rest.front();
    Node& node = make(Form::other, from);
    node.body = std::move(rest);
    return &node;
  }

  static std::string text_at(const Selector& selector, Parsed& from) {
    Parsed* found = selector.first(from);
    if (found == nullptr) return std::string(selector.constant());
    found->is_taken = true;
    return std::string(found->text);
  }

  Node* lower_shaped(Parsed& from, const Shape& shape) {
    if (shape.form == "skip") return nullptr;
    if (shape.form == "constant") return &constant(from);
    if (shape.form == "text") return &lower_text(from, shape);
    if (shape.form == "chain") return lower_chain(from);
    if (shape.form == "pattern") {
      Node* value = lower_node(shape.head.first(from));
      Node& pattern = lower_pattern(*shape.items.first(from), value != nullptr, 0);
      pattern.head = value;
      pattern.is_matched = value == nullptr;
      return &pattern;
    }

    Node& node = make(form_named(shape.form), from);
    node.name = text_at(shape.name, from);
    node.label = unquoted(text_at(shape.label, from));
    node.type = unquoted(text_at(shape.type, from));
    node.receiver = text_at(shape.receiver, from);
    node.is_field = shape.field.first(from) != nullptr;
    node.head = lower_node(shape.head.first(from));
    if (shape.form == "same") {
      Node* same = node.head != nullptr ? node.head : &node;
      same->label = node.label;
      return same;
    }
    node.items = lower_all(shape.items.all(from));
    const bool has_only_trailing = node.items.empty();
    for (Node* lambda : lower_all(shape.trailing.all(from))) {
      if (lambda->label.empty()) lambda->label = trailing_label;
      node.items.push_back(lambda);
    }
    node.body = lower_rest(from);
    // A grammar may take `f(a) { }` for a call of what `f(a)` gives.
    if (node.is_call() && has_only_trailing && !node.items.empty() && node.head != nullptr && node.head->is_call()) {
      node.head->items.insert(node.head->items.end(), node.items.begin(), node.items.end());
      return node.head;
    }
    if (shape.form == "loop") return &finish_loop(node, from);
    if (shape.form == "each") finish_loop_variable(node, from);
    if (shape.form == "method") finish_method(node, from, shape.name.first(from));
    if (shape.form == "export") finish_export(node, from);
    if (shape.form == "declarations")
      for (Node* variable : node.items) variable->type = node.type;
    finish(node, from);
    return &node;
  }

  void finish_method(Node& node, const Parsed& from, const Parsed* name) {
    Node& member = make(Form::member, name != nullptr ? *name : from);
    member.name = std::exchange(node.name, {});
    member.head = std::exchange(node.head, &member);
    node.form = Form::call;
  }

  void finish_export(Node& node, const Parsed& from) {
    if (node.head == nullptr) return;
    Node& exported = make(Form::name, from);
    exported.name = node.head->name;
    node.body.push_back(std::exchange(node.head, &exported));
    node.form = Form::variable;
    node.name = "default";
  }

  void finish(Node& node, const Parsed& from) {
    if (node.form == Form::variable || node.is_function())
      for (Node* item : node.items)
        if (item->form == Form::name) item->form = Form::variable;
    if (node.form == Form::markup) {
      Node& attributes = make(Form::record, from);
      attributes.items = std::exchange(node.items, {&attributes});
    }
    if (node.form == Form::import) {
      // One statement may import several names from its module.
      for (Node* part : node.items) {
        part->form = Form::import;
        part->type = node.type;
        if (part->label.empty()) part->label = "default";
      }
    }
  }

  /// The variable of a loop is each element of what the loop goes over.
  Node& finish_loop_variable(Node& node, const Parsed& from) {
    Node& element = make(Form::index, from);
    element.head = std::exchange(node.head, &element);
    node.form = Form::variable;
    finish(node, from);
    return node;
  }

  Node& finish_loop(Node& node, const Parsed& from) {
    Node& block = make(Form::block, from);
    block.body = std::exchange(node.body, {});
    block.body.insert(block.body.begin(), &finish_loop_variable(node, from));
    return block;
  }

  /// One of Dart's patterns, as a variable with parts. A bare name is a new variable only where the pattern `declares`.
  Node& lower_pattern(const Parsed& from, bool declares, std::size_t depth) {
    Node& variable = make(Form::variable, from);
    const bool has_parts =
        from.type == "record_pattern" || from.type == "object_pattern" || from.type == "list_pattern";
    std::string_view label;
    bool is_labelled = false;
    for (Parsed* child : from.children) {
      if (child->type == "string_literal") variable.body = lower_all({child});
      if (child->type == "type_identifier") variable.type = child->text;
      if (child->type == "identifier" && has_parts) label = child->text;
      if (child->type == "identifier" && !has_parts && (declares || from.type == "variable_pattern"))
        variable.name = child->text;
      is_labelled |= child->type == ":";
      if (!child->type.ends_with("_pattern") || depth >= deepest_nesting) continue;
      Node& part = lower_pattern(*child, declares, depth + 1);
      if (!has_parts) return part;
      if (is_labelled) part.label = label.empty() ? part.name : std::string(label);
      label = {};
      is_labelled = false;
      variable.items.push_back(&part);
    }
    return variable;
  }

  /// `a`, `.b` and `[c]` in a row.
  Node* lower_chain(const Parsed& from) {
    const std::vector<Node*> links = lower_rest(from);
    if (links.size() > deepest_nesting) return &make(Form::other, from);
    Node* whole = nullptr;
    for (Node* link : links) {
      if (whole != nullptr && link->head == nullptr) {
        link->head = whole;
        link->source =
            from.text.substr(0, static_cast<std::size_t>(link->source.data() - from.text.data()) + link->source.size());
      }
      whole = link;
    }
    return whole;
  }

  Node& lower_text(Parsed& from, const Shape& shape) {
    Node& joined = make(Form::join, from);
    for (StringPiece& piece : pieces_of(language_, from, shape.items.all(from))) {
      Node* inserted = lower_node(piece.inserted);
      Node& item = inserted != nullptr ? *inserted : make(piece.inserted != nullptr ? Form::other : Form::text, from);
      if (piece.inserted == nullptr) item.name = std::move(piece.text);
      joined.items.push_back(&item);
    }
    return joined.items.size() == 1 && joined.items[0]->form == Form::text ? *joined.items[0] : joined;
  }

  Language language_;
  const Shapes& shapes_;
  std::deque<Node>& storage_;
  std::vector<const Node*>& unread_;
  std::size_t depth_ = 0;
};

}  // namespace

Node& lower(Language language, Parsed& root, std::deque<Node>& storage, std::vector<const Node*>& unread) {
  return Lowering(language, storage, unread).file(root);
}

}  // namespace animaudit::code
