#include "oracles/io/pattern.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <cstdint>
#include <map>

#include "oracles/io/path.hpp"
#include "oracles/io/unicode.hpp"

// RE2 matches only valid UTF-8 and a name may be any bytes, so both sides are made printable first.
namespace animaudit::pattern {
namespace {

enum class Subject : std::uint8_t { path, name };

/// The wildcard that `pattern` starts with, or nothing.
std::string_view leading_wildcard(std::string_view pattern) {
  for (const std::string_view wildcard : {"**/", "**", "*", "?"})
    if (pattern.starts_with(wildcard)) return wildcard;
  return {};
}

/// One group, which takes as little as it can.
std::string_view group_for(std::string_view wildcard, Subject subject) {
  if (subject == Subject::name) return wildcard == "?" ? "(.)" : wildcard == "**/" ? "(.*?/)" : "(.*?)";
  if (wildcard == "?") return "([^/])";
  if (wildcard == "*") return "([^/]*?)";
  return wildcard == "**" ? "(.*?)" : "(|.*?/)";
}

std::string expression_for(std::string_view pattern, Subject subject) {
  std::string expression = "(?is)";  // letter case is ignored, and a dot matches a line break
  while (!pattern.empty()) {
    const std::string_view literal = pattern.substr(0, pattern.find_first_of("*?"));
    expression += RE2::QuoteMeta(unicode::printable(literal));
    pattern.remove_prefix(literal.size());
    const std::string_view wildcard = leading_wildcard(pattern);
    if (!wildcard.empty()) expression += group_for(wildcard, subject);
    pattern.remove_prefix(wildcard.size());
  }
  return expression;
}

/// A run tries the same few patterns on every file, so each is compiled once.
const RE2& compiled(std::string_view pattern, Subject subject) {
  thread_local std::map<std::pair<std::string, Subject>, std::optional<RE2>> known;
  std::optional<RE2>& expression = known[{std::string(pattern), subject}];
  if (!expression) expression.emplace(expression_for(pattern, subject), RE2::Quiet);
  return *expression;
}

}  // namespace

std::optional<std::vector<std::string>> match(std::string_view pattern, std::string_view text) {
  const std::string subject = unicode::printable(text);
  // The first group is the whole text.
  std::vector<re2::StringPiece> groups(1 + wildcards(pattern).size());
  if (!compiled(pattern, Subject::path)
           .Match(subject, 0, subject.size(), RE2::ANCHOR_BOTH, groups.data(), static_cast<int>(groups.size())))
    return std::nullopt;
  std::vector<std::string> captures;
  for (std::size_t i = 1; i < groups.size(); ++i) {
    const std::string capture(groups[i]);
    captures.push_back(subject == text ? capture : unicode::from_printable(capture));
  }
  return captures;
}

std::string fill(std::string_view pattern, const std::vector<std::string>& captures) {
  std::string filled;
  for (auto capture = captures.begin(); !pattern.empty();) {
    const std::string_view wildcard = leading_wildcard(pattern);
    filled += wildcard.empty() || capture == captures.end() ? pattern.substr(0, 1) : std::string_view(*capture++);
    pattern.remove_prefix(std::max<std::size_t>(1, wildcard.size()));
  }
  return filled;
}

std::vector<std::string> wildcards(std::string_view pattern) {
  std::vector<std::string> found;
  while (!pattern.empty()) {
    const std::string_view wildcard = leading_wildcard(pattern);
    if (!wildcard.empty()) found.emplace_back(wildcard);
    pattern.remove_prefix(std::max<std::size_t>(1, wildcard.size()));
  }
  return found;
}

bool covers(std::string_view pattern, std::string_view path) {
  if (pattern.ends_with('/')) pattern.remove_suffix(1);
  if (pattern == ".") return true;
  const bool anchored = pattern.find('/') != std::string_view::npos;
  if (pattern.starts_with("./")) pattern.remove_prefix(1);
  if (pattern.starts_with('/')) pattern.remove_prefix(1);
  const RE2& expression = compiled(pattern, Subject::path);
  const std::string text = unicode::printable(path);
  for (std::size_t end = 0; end != std::string::npos;) {
    end = text.find('/', end + 1);
    const std::string_view ancestor = std::string_view(text).substr(0, end);
    if (RE2::FullMatch(anchored ? ancestor : path::file_name(ancestor), expression)) return true;
  }
  return false;
}

bool name_matches(std::string_view pattern, std::string_view name) {
  return RE2::FullMatch(unicode::printable(name), compiled(pattern, Subject::name));
}

}  // namespace animaudit::pattern
