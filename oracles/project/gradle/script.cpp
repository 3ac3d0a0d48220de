#include "oracles/project/gradle/script.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "oracles/io/text.hpp"

namespace animaudit::project::gradle {
namespace {

/// By the configuration that the statement begins with, such as `debugImplementation`.
bool is_never_released(const std::string& statement) {
  static const RE2 configuration(R"((?i)^\s*\w*(?:debug|test))", RE2::Latin1);
  return RE2::PartialMatch(statement, configuration);
}

Script::Version version_from(const std::string& expression) {
  static const RE2 literal(R"(^\s*["']([^"'$]*)["'])", RE2::Latin1);
  static const RE2 word(R"(([A-Za-z_][\w-]*))", RE2::Latin1);
  Script::Version version;
  if (RE2::PartialMatch(expression, literal, &version.literal)) return version;
  std::string name;
  for (re2::StringPiece rest(expression); RE2::FindAndConsume(&rest, word, &name);)
    version.variables.insert(version.variables.begin(), name);
  return version;
}

}  // namespace

Script::Script(std::string text) : text_(std::move(text)) {
  // Most scripts that are looked for do not exist, and the pattern is slow to compile.
  if (text_.empty()) return;
  // Strings are matched too, and kept, since a URL has two slashes.
  static const RE2 string_or_comment(R"(("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|//[^\r\n]*|/\*(?s:.*?)\*/)",
                                     RE2::Latin1);
  std::replace(text_.begin(), text_.end(), '\r', '\n');
  RE2::GlobalReplace(&text_, string_or_comment, R"(\1)");
}

std::optional<Script::Version> Script::dependency(const std::string& group, const std::string& name) const {
  if (text_.find(name) == std::string::npos) return std::nullopt;
  constexpr std::string_view statement = R"(([^\n{;]*?))";
  constexpr std::string_view in_one_string = R"((?::((?:\$\{[^}]*\}|[^"'])*))?["'](?:\s*\+([^\n;,}]*))?)";
  constexpr std::string_view constraint = R"((?:\)?\s*\{[^}]*?\b(?:strictly|require)[\s(]*([^\n;}]*))?)";
  constexpr std::string_view as_argument = R"(["']\s*,\s*(?:\w+\s*[:=]\s*)?)";
  const RE2 pattern(fmt::format(R"({0}["']{1}(?::{2}{3}{4}|{5}["']{2}{5}([^\n;,}}]*)))", statement,
                                RE2::QuoteMeta(group), RE2::QuoteMeta(name), in_one_string, constraint, as_argument),
                    RE2::Latin1);
  std::string before;
  std::string within;
  std::string appended;
  std::string required;
  std::string argument;
  for (re2::StringPiece rest(text_);
       RE2::FindAndConsume(&rest, pattern, &before, &within, &appended, &required, &argument);) {
    if (is_never_released(before)) continue;
    for (const std::string* expression : {&required, &appended, &argument})
      if (!expression->empty()) return version_from(*expression);
    return version_from('"' + within + '"');
  }
  return std::nullopt;
}

std::string Script::version_named(const std::string& variable) const {
  std::string version;
  if (text_.find(variable) == std::string::npos) return version;
  const RE2 assignment(
      fmt::format(R"(\b{}["']?\]?\s*(?::\s*String\s*)?[=:,(]\s*["'](\d[^"']*))", RE2::QuoteMeta(variable)),
      RE2::Latin1);
  RE2::PartialMatch(text_, assignment, &version);
  return version;
}

std::map<std::string, std::vector<std::string>> Script::flavours() const {
  static const RE2 start(R"(\bproductFlavors\s*\{)", RE2::Latin1);
  static const RE2 flavour(
      R"re(\s*(?:(?:create|register|maybeCreate)\s*\(\s*)?["']?(\w+)["']?\s*\)?\s*(\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})?)re",
      RE2::Latin1);
  static const RE2 dimension(R"re(\bdimension\b[\s=(]*["']?([\w.]+))re", RE2::Latin1);
  std::map<std::string, std::vector<std::string>> found;
  re2::StringPiece rest(text_);
  std::string name;
  std::string body;
  for (const bool has_block = RE2::FindAndConsume(&rest, start);
       has_block && RE2::Consume(&rest, flavour, &name, &body);) {
    std::string own;
    RE2::PartialMatch(body, dimension, &own);
    found[own].push_back(name);
  }
  return found;
}

bool Script::adds_folders() const {
  static const RE2 added(
      R"((?m)^(.*\b(?:(?:assets|res)\s*[.{]\s*(?:setS|s)rcDir|addGeneratedSourceDirectory|addStaticSourceDirectory).*))",
      RE2::Latin1);
  static const RE2 for_tests(R"((?i)test|schemas)", RE2::Latin1);
  std::string line;
  for (re2::StringPiece rest(text_); RE2::FindAndConsume(&rest, added, &line);)
    if (!RE2::PartialMatch(line, for_tests)) return true;
  return false;
}

std::map<std::string, bool> Script::modules_used() const {
  static const RE2 used(R"(([^\n{;]*?)\b(?:project\s*\(\s*(?:path\s*[:=]\s*)?["']:?|projects\.)([\w:.-]+))",
                        RE2::Latin1);
  std::map<std::string, bool> modules;
  std::string before;
  std::string name;
  for (re2::StringPiece rest(text_); RE2::FindAndConsume(&rest, used, &before, &name);)
    modules[module_key(name)] |= !is_never_released(before);
  return modules;
}

bool Script::builds_an_app() const {
  static const RE2 plug_in(R"((?i)android\W?application\b|\bapplicationId\b)", RE2::Latin1);
  return RE2::PartialMatch(text_, plug_in);
}

bool Script::has_word(const std::string& word) const {
  return RE2::PartialMatch(text_, RE2(R"(\b)" + RE2::QuoteMeta(word) + R"(\b)", RE2::Latin1));
}

std::string module_key(std::string_view name) {
  std::string key = text::to_lower(name);
  std::erase_if(key, [](char c) { return c == '-' || c == '_'; });
  std::ranges::replace_if(key, [](char c) { return c == ':' || c == '.'; }, '/');
  return key;
}

Script::Includes Script::includes() const {
  static const RE2 include(R"(\binclude\b\s*(\([^)]*\)|(?:[^\n;]*,\s*\n)*[^\n;]*))", RE2::Latin1);
  static const RE2 literal(R"(["']([^"'$]*)["'])", RE2::Latin1);
  Includes found{.are_all_known = text_.find("projectDir") == std::string::npos};
  std::string arguments;
  for (re2::StringPiece rest(text_); RE2::FindAndConsume(&rest, include, &arguments);) {
    std::string project;
    for (re2::StringPiece list(arguments); RE2::FindAndConsume(&list, literal, &project);)
      found.projects.push_back(project);
    RE2::GlobalReplace(&arguments, literal, "");
    found.are_all_known &= arguments.find_first_not_of("(),} \t\n") == std::string::npos;
  }
  return found;
}

}  // namespace animaudit::project::gradle
