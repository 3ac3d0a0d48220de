#include "repairs/writing/json_text.hpp"

#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::repairs {

std::string text_like(const Json& json, std::string_view original) {
  const std::string_view ending = original.ends_with('\n') ? "\n" : "";
  original = text::trim(original);
  const std::size_t second_line = original.find('\n') + 1;
  if (second_line == 0) return json.dump().append(ending);
  const std::size_t indent = original.find_first_not_of(" \t", second_line) - second_line;
  return json.dump(static_cast<int>(indent), original[second_line] == '\t' ? '\t' : ' ').append(ending);
}

}  // namespace animaudit::repairs
