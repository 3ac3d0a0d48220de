#include "oracles/formats/bvh/tokens.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::bvh {

std::optional<double> parse_value(std::string_view token, std::size_t line, Document& document) {
  if (const auto value = io::parse_number(token)) return value;
  const std::size_t exponent = token.find_first_of("Dd");
  if (exponent == std::string_view::npos) return std::nullopt;
  std::string respelt(token);
  respelt[exponent] = 'e';
  const auto value = io::parse_number(respelt);
  if (value) document.note(Quirk::fortran_exponent, line);
  return value;
}

std::string_view unseen_cause(std::string_view token) {
  return token.find("\xC2\xA0") != std::string_view::npos ? ": it has a no-break space; BVH needs spaces or tabs" : "";
}

void refuse_value(std::string_view token, std::string_view what, std::size_t line) {
  if (token.empty()) throw Malformed(fmt::format("the file ends where {} is expected", what), line);
  std::string with_point(token);
  std::replace(with_point.begin(), with_point.end(), ',', '.');
  std::string_view cause = unseen_cause(token);
  if (token.find(',') != std::string_view::npos && !token.ends_with(',') && io::parse_number(with_point)) {
    cause = ": it has a decimal comma, so the file was written under a comma locale; BVH needs decimal points";
  } else if (token.find_first_of(",;") != std::string_view::npos) {
    cause = ": values are separated by spaces or tabs, not by commas or semicolons";
  }
  throw Malformed(fmt::format("{} is not a number, where {} is expected{}", text::quoted(token), what, cause), line);
}

std::string_view Tokens::find_next() {
  while ((rest_ = text::trim(rest_)).empty()) {
    const auto line = lines_.next();
    if (!line) return {};
    rest_ = *line;
  }
  const auto ends_word = [](char c) { return text::is_space(c) || c == '{' || c == '}' || c == ':'; };
  return {rest_.begin(),
          ends_word(rest_.front()) ? rest_.begin() + 1 : std::find_if(rest_.begin(), rest_.end(), ends_word)};
}

std::string_view Tokens::take() {
  const std::string_view token = peek();
  next_ = {};
  rest_.remove_prefix(token.size());
  return token;
}

std::string_view Tokens::take_name() {
  const std::string_view name = rest_.substr(0, rest_.find('{'));
  rest_.remove_prefix(name.size());
  next_ = {};
  return text::trim(name);
}

std::string_view Tokens::take_rest_of_line() {
  next_ = {};
  return std::exchange(rest_, {});
}

}  // namespace animaudit::bvh
