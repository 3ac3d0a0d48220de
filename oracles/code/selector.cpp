#include "oracles/code/selector.hpp"

#include <algorithm>

#include "oracles/io/text.hpp"

namespace animaudit::code {
namespace {

using Selection = std::vector<Parsed*>;

template <class Predicate>
Selection children_that(const Parsed& node, Predicate fits) {
  Selection found;
  std::copy_if(node.children.begin(), node.children.end(), std::back_inserter(found),
               [&](const Parsed* child) { return fits(*child); });
  return found;
}

Selection only(Parsed* node) { return node != nullptr ? Selection{node} : Selection{}; }

bool is_token(const Parsed* node, std::string_view token) { return node != nullptr && node->text == token; }

Selection nth_named(const Parsed& node, std::string_view number) {
  const Selection named = children_that(node, [](const Parsed& child) { return child.is_named; });
  const auto distance = static_cast<std::size_t>(number.back() - '0');
  const std::size_t at = number.starts_with('-') ? named.size() - distance : distance;
  return at < named.size() ? only(named[at]) : Selection{};
}

Selection take_step(Parsed& node, std::string_view step) {
  const std::string_view rest = step.substr(1);
  switch (step.front()) {
    case '.': return {&node};
    case '*': return children_that(node, [](const Parsed& child) { return child.is_named; });
    case '@': return children_that(node, [&](const Parsed& child) { return child.field == rest; });
    case '#': return nth_named(node, rest);
    case '$': return only(node.children.empty() ? nullptr : node.children.back());
    case '~': return only(node.next);
    case '+': return only(is_token(node.next, "=") ? node.next->next : nullptr);
    case ':': return only(node.text == rest ? &node : nullptr);
    case '?': return only(node.type == rest ? &node : nullptr);
    case '!': return only(node.type != rest ? &node : nullptr);
    case '<': return children_that(node, [&](const Parsed& child) { return is_token(child.next, rest); });
    case '>': {
      const Selection tokens = children_that(node, [&](const Parsed& child) { return is_token(&child, rest); });
      return only(tokens.empty() ? nullptr : tokens.front()->next);
    }
    default: return children_that(node, [&](const Parsed& child) { return child.type == step; });
  }
}

}  // namespace

Selector::Selector(std::string_view written) {
  if (written.starts_with('\'')) {
    constant_ = written.substr(1, written.size() - 2);
  } else {
    for (const std::string_view path : text::split(written, ',')) paths_.push_back(text::split(path, '/'));
  }
}

std::vector<Parsed*> Selector::all(Parsed& from) const {
  Selection found;
  for (const std::vector<std::string_view>& path : paths_) {
    Selection reached{&from};
    for (const std::string_view step : path) {
      Selection further;
      for (Parsed* node : reached)
        for (Parsed* next : take_step(*node, step)) further.push_back(next);
      reached = std::move(further);
    }
    found.insert(found.end(), reached.begin(), reached.end());
  }
  return found;
}

Parsed* Selector::first(Parsed& from) const {
  const Selection found = all(from);
  return found.empty() ? nullptr : found.front();
}

}  // namespace animaudit::code
