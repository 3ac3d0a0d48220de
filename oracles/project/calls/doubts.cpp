#include "oracles/project/calls/doubts.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "oracles/code/signature.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::project {
namespace {

/// In a `#Preview`, a PreviewProvider or an `#if DEBUG`.
bool is_for_previews(const code::Node& call) {
  constexpr std::size_t none = std::string_view::npos;
  const std::string_view text = call.file->text;
  const std::string_view before = text.substr(0, static_cast<std::size_t>(call.source.data() - text.data()));
  const auto is_open = [&](std::string_view start, std::initializer_list<std::string_view> ends) {
    const std::size_t at = before.rfind(start);
    return at != none && std::ranges::all_of(ends, [&](std::string_view end) { return before.find(end, at) == none; });
  };
  // `#if DEBUG || BETA` and `#if DEBUG_MENU` may hold in a build that ships.
  static const RE2 only_debug(R"(^#if DEBUG\b[^|\r\n]*[\r\n])");
  const bool in_debug = is_open("#if DEBUG", {"#else", "#endif"}) &&
                        RE2::PartialMatch(before.substr(before.rfind("#if DEBUG")), only_debug);
  return in_debug || is_open("\n#Preview", {"\n}"}) || is_open(": PreviewProvider", {"\n}"});
}

}  // namespace

bool has_kind(const code::Conditions& conditions, code::Condition::Kind kind) {
  return std::any_of(conditions.begin(), conditions.end(),
                     [&](const code::Condition& each) { return each.kind == kind; });
}

bool is_probe(const code::Value& name, const code::Node& call) {
  for (const code::Node* at = &call; at->parent != nullptr && !at->is_function(); at = at->parent) {
    const code::Node& choice = *at->parent;
    if (choice.form != code::Form::choice || !at->is_item()) continue;
    const code::Node& fallback = *choice.items.back();
    if (choice.head == nullptr && at == &call && &fallback != &call && fallback.is_call() &&
        code::callee_name(fallback) == code::callee_name(call))
      return true;
    const code::Node* asked =
        choice.head != nullptr && choice.head->is_call() ? code::positional_argument(*choice.head, 0) : nullptr;
    if (asked != nullptr && asked->name == name.text &&
        choice.head->head->source.find("Names") != std::string_view::npos)
      return true;
  }
  return false;
}

bool may_be_ruled_out(const code::Value& name, const code::Node& call) {
  const bool is_placeholder = !name.conditions.empty() && text::equal_ignoring_case(name.node->name, "none");
  if (is_placeholder || has_kind(name.conditions, code::Condition::Kind::guess) || is_probe(name, call)) return true;
  const code::Node* function = call.function();
  if (function == nullptr || name.node->is_within(call)) return false;
  while (function->name.empty() && function->function() != nullptr) function = function->function();
  return std::any_of(call.file->nodes.begin(), call.file->nodes.end(), [&](const code::Node* each) {
    return each->form == code::Form::text && each->name == name.text && each->is_within(*function) &&
           (each->parent->form == code::Form::equals || each->parent->form == code::Form::other);
  });
}

bool is_for_one_platform(const code::Value& file_name, const code::Node& call) {
  const auto tests_platform = [](const code::Condition& each) {
    return each.point.find("Platform") != std::string_view::npos || each.point.find("kIsWeb") != std::string_view::npos;
  };
  const std::string& path = call.file->path;
  const code::Node* selector = file_name.node->parent->parent;
  return path.find(".ios.") != std::string::npos || path.find(".android.") != std::string::npos ||
         std::any_of(file_name.conditions.begin(), file_name.conditions.end(), tests_platform) ||
         std::ranges::any_of(code::conditions_at(call), tests_platform) ||
         (selector != nullptr && selector->source.starts_with("Platform"));
}

bool asks_for_its_build(const code::Node& call) {
  const code::Node* around = &call;
  while (around->function() != nullptr) around = around->function();
  return around->source.find("BuildConfig.") != std::string_view::npos ||
         around->source.find("lavor") != std::string_view::npos ||
         (call.file->language == code::Language::swift && is_for_previews(call));
}

bool speaks_of_downloads(std::string_view code) {
  for (const std::string_view word : {"Http", "URL(", "ownload"})
    if (code.find(word) != std::string_view::npos) return true;
  return false;
}

}  // namespace animaudit::project
