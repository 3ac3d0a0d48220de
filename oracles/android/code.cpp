#include "oracles/android/code.hpp"

#include <algorithm>

#include "oracles/io/path.hpp"

namespace animaudit::android {
namespace {

bool is_among(const Token& token, std::initializer_list<std::string_view> spellings) {
  return std::any_of(spellings.begin(), spellings.end(), [&](std::string_view spelling) { return token.is(spelling); });
}

bool is_upper_case(std::string_view name) {
  return name.find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
}

/// The brace that opens the body of what is declared at `at`, if one comes before the next declaration.
std::optional<std::size_t> body_after(const Tokens& tokens, std::size_t at, std::size_t& stopped_at) {
  for (stopped_at = tokens[at].partner + 1; stopped_at < tokens.size(); stopped_at = tokens[stopped_at].partner + 1) {
    const Token& token = tokens[stopped_at];
    if (token.is("{")) return stopped_at;
    if (token.closes() || is_among(token, {";", "fun", "val", "var", "class", "object", "interface"})) break;
  }
  return std::nullopt;
}

/// The members and top-level values of that name. With no owner asked for, any member that looks like a constant fits.
void add_visible(const CodeFile& file, const std::string& name, const std::string& owner, auto& found) {
  for (auto [entry, end] = file.declarations.equal_range(name); entry != end; ++entry) {
    const Declaration& declaration = entry->second;
    const bool is_package = !owner.empty() && owner.front() >= 'a' && is_upper_case(name);
    const bool fits = owner.empty() ? declaration.owner.empty() || is_upper_case(name)
                                    : declaration.owner == owner ||
                                          (declaration.owner.empty() && (owner.ends_with("Kt") || is_package));
    if (fits && !declaration.is_local && !declaration.is_parameter) found.emplace_back(&file, &declaration);
  }
}

}  // namespace

CodeFile::CodeFile(std::string file_path, std::string_view source)
    : path(std::move(file_path)), tokens(source, path::extension(path) == ".java" ? Language::java : Language::kotlin) {
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    if (!tokens[at].is_word()) continue;
    if (tokens[at].is("import")) {
      read_import(at + 1);
    } else if (is_among(tokens[at], {"class", "object", "interface", "enum"}) &&
               !is_among(tokens[at - 1], {"::", "."})) {
      std::size_t end = 0;
      const bool is_companion = tokens[at - 1].is("companion");
      if (const auto body = body_after(tokens, at, end))
        class_bodies_[*body] = is_companion ? class_bodies_[tokens[at].enclosing] : tokens[at + 1].text;
    } else if (tokens.language() == Language::java) {
      read_java_name(at);
    } else {
      read_kotlin_name(at);
    }
  }
  // A Java local that is never assigned again is as good as final.
  for (auto& [name, declaration] : declarations)
    if (tokens.language() == Language::java && !declaration.is_parameter &&
        (declaration.is_local || is_upper_case(name)))
      declaration.is_constant |= !declaration.value.empty() && !assigned_.contains(name);
}

void CodeFile::read_import(std::size_t at) {
  std::vector<std::string> words;
  for (at += tokens[at].is("static") ? 1U : 0U;; at += 2) {
    words.push_back(tokens[at].text);
    if (!tokens[at + 1].is(".")) break;
  }
  imports_rive |= words.size() > 1 && words[0] == "app" && words[1] == "rive";
  const std::string name = tokens[at + 1].is("as") ? tokens[at + 2].text : words.back();
  imports.emplace(name, std::move(words));
}

void CodeFile::declare(Declaration declaration) {
  std::size_t block = tokens[declaration.at].enclosing;
  declaration.scope = {block, tokens[block].partner};
  if (tokens[block].is("(")) {
    declaration.is_parameter = true;
    declaration.is_constant = false;
    const auto body = body_after(tokens, block, declaration.scope.end);
    if (body) declaration.scope.end = tokens[*body].partner;
  }
  const auto owner = class_bodies_.find(block);
  declaration.is_local = block != 0 && owner == class_bodies_.end();
  if (owner != class_bodies_.end()) declaration.owner = owner->second;
  // What a companion object holds is seen from all of its class.
  if (tokens[block - 2].is("companion") || tokens[block - 3].is("companion")) {
    block = tokens[block].enclosing;
    declaration.scope = {block, tokens[block].partner};
  }
  declarations.emplace(tokens[declaration.at].text, std::move(declaration));
}

void CodeFile::read_kotlin_name(std::size_t at) {
  const bool is_property = is_among(tokens[at - 1], {"val", "var"});
  const std::size_t block = tokens[at].enclosing;
  const bool begins_item = at - 1 == block || tokens[at - 1].is(",");
  const bool is_parameter =
      tokens[block].is("(") && (tokens[at + 1].is(":") || (begins_item && tokens[at + 1].is("in")));
  const bool is_lambdas = begins_item && tokens[block].is("{") &&
                          (tokens[at + 1].is("->") || (tokens[at + 1].is(",") && tokens[at + 3].is("->"))) &&
                          !is_upper_case(tokens[at].text);
  if (!is_property && !is_parameter && !is_lambdas) {
    if (tokens[at + 1].is("=") && !tokens[block].is("(")) assigned_.emplace(tokens[at].text, at + 2);
    return;
  }
  Declaration declaration{.at = at, .is_parameter = is_lambdas};
  std::size_t next = at + 1;
  if (tokens[next].is(":")) {
    const Range rest = tokens.expression(++next);
    while (next < rest.end && !is_among(tokens[next], {"=", "by", "get"})) next = tokens[next].partner + 1;
    declaration.type = {rest.first, next};
  }
  if (is_among(tokens[next], {"=", "by"})) declaration.value = tokens.expression(next + 1);
  declaration.is_constant = tokens[at - 1].is("val") && tokens[next].is("=") && !tokens[at - 2].is("open");
  declare(std::move(declaration));
}

void CodeFile::read_java_name(std::size_t at) {
  const Token& before = tokens[at - 1];
  const bool follows_type =
      (before.is_word() && !is_among(before, {"return", "new", "else", "throw", "case", "package", "throws"})) ||
      is_among(before, {">", "]"});
  if (tokens[at + 1].is("->")) return declare({.at = at, .is_parameter = true});
  if (!follows_type || !is_among(tokens[at + 1], {"=", ";", ",", ")", ":"})) {
    if (tokens[at + 1].is("=") || (tokens[at + 1].is("+") && tokens[at + 2].is("=")))
      assigned_.emplace(tokens[at].text, at + 2);
    return;
  }
  Declaration declaration{.at = at, .type = {at - 1, at}};
  if (tokens[at + 1].is("=")) declaration.value = tokens.expression(at + 2);
  for (std::size_t word = at - 1; tokens[word].is_word() && at - word < 6; --word)
    declaration.is_constant |= tokens[word].is("final");
  declare(std::move(declaration));
}

const Declaration* CodeFile::declaration_of(std::size_t at) const {
  const Declaration* nearest = nullptr;
  for (auto [entry, end] = declarations.equal_range(tokens[at].text); entry != end; ++entry) {
    const Declaration& each = entry->second;
    const bool is_visible = each.scope.first <= at && at < each.scope.end && (!each.is_local || each.at <= at);
    if (is_visible && (nearest == nullptr || each.scope.first >= nearest->scope.first)) nearest = &each;
  }
  return nearest;
}

std::vector<Range> CodeFile::assignments(const std::string& name) const {
  std::vector<Range> values;
  for (auto [entry, end] = assigned_.equal_range(name); entry != end; ++entry)
    values.push_back(tokens.expression(entry->second));
  return values;
}

std::optional<std::string> Constants::evaluate(const CodeFile& file, Range expression) const {
  steps_ = 0;
  return sum(file, expression, 0);
}

std::optional<std::string> Constants::sum(const CodeFile& file, Range expression, int depth) const {
  constexpr int deepest = 16;
  constexpr std::size_t most_steps = 1000;
  if (expression.empty() || depth > deepest || ++steps_ > most_steps) return std::nullopt;
  const Tokens& tokens = file.tokens;
  std::string total;
  for (std::size_t at = expression.first; at < expression.end; ++at) {
    std::size_t last = tokens[at].partner;
    while (tokens[at].is_word() && last + 2 < expression.end && tokens[last + 1].is(".")) last += 2;
    const auto term = tokens[at].kind == Token::Kind::string ? std::optional(tokens[at].text)
                      : tokens[at].is("(")                   ? sum(file, {at + 1, last}, depth + 1)
                      : tokens[at].is_word()                 ? named(file, {at, last + 1}, depth + 1)
                                                             : std::nullopt;
    at = last + 1;
    if (!term || (at < expression.end && !tokens[at].is("+"))) return std::nullopt;
    total += *term;
  }
  return total;
}

Constants::Found Constants::find(const CodeFile& file, Range chain) const {
  const Tokens& tokens = file.tokens;
  std::string name = tokens[chain.end - 1].text;
  const std::size_t qualifier = chain.end - (tokens[chain.end - 3].is("Companion") ? 5 : 3);
  std::string owner = chain.end - chain.first > 1 && !tokens[qualifier].is("this") ? tokens[qualifier].text : "";
  if (owner.empty()) {
    if (const Declaration* own = file.declaration_of(chain.end - 1)) return {{&file, own}};
    if (const auto import = file.imports.find(name); import != file.imports.end() && import->second.size() > 2) {
      const std::vector<std::string>& words = import->second;
      name = words.back();
      owner = words[words.size() - (words[words.size() - 2] == "Companion" ? 3 : 2)];
    }
  }
  Found found;
  if (!owner.empty()) add_visible(file, name, owner, found);
  if (!found.empty()) return found;
  for (const CodeFile& other : module_) add_visible(other, name, owner, found);
  if (found.empty() && is_upper_case(name))
    for (const CodeFile* other : elsewhere_(name)) add_visible(*other, name, owner, found);
  return found;
}

std::optional<std::string> Constants::named(const CodeFile& file, Range chain, int depth) const {
  if (chain.end - chain.first >= 5 && file.tokens[chain.end - 3].is("raw") &&
      file.tokens[chain.end - 5].text.ends_with('R'))
    return "@raw/" + file.tokens[chain.end - 1].text;
  std::optional<std::string> agreed;
  for (const auto& [home, declaration] : find(file, chain)) {
    auto value = declaration->is_constant ? sum(*home, declaration->value, depth) : std::nullopt;
    if (!value || (agreed && agreed != value)) return std::nullopt;
    agreed = std::move(value);
  }
  return agreed;
}

}  // namespace animaudit::android
