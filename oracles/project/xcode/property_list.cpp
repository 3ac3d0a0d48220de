#include "oracles/project/xcode/property_list.hpp"

#include <stdexcept>

#include "oracles/code/literals.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::project::xcode {
namespace {

class ListReader {
 public:
  explicit ListReader(std::string_view text) : rest_(text) {}

  Json value(int depth) {
    constexpr int deepest = 50;
    if (depth > deepest) throw std::invalid_argument("too deep");
    if (skip('{')) return dictionary(depth);
    if (!skip('(')) return word();
    Json list = Json::array();
    for (; !skip(')'); skip(',')) list.push_back(value(depth + 1));
    return list;
  }

 private:
  Json dictionary(int depth) {
    // A project has tens of thousands of objects, and a search for each new key would cost their square.
    Json::object_t members;
    for (; !skip('}'); skip(';')) {
      std::string key = word();
      comment_ = {};
      if (!skip('=')) throw std::invalid_argument("no equals sign");
      const std::string_view comment = comment_;
      Json member = value(depth + 1);
      if (member.is_object()) member[comment_key] = text::trim(comment);
      members.emplace_back(std::move(key), std::move(member));
    }
    return members;
  }

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void skip_spaces() {
    for (take(rest_.find_first_not_of(" \t\r\n")); rest_.starts_with("/*") || rest_.starts_with("//");
         take(rest_.find_first_not_of(" \t\r\n"))) {
      const bool is_block = take(2) == "/*";
      comment_ = take(is_block ? rest_.find("*/") : rest_.find_first_of("\r\n"));
      take(is_block ? 2 : 0);
    }
  }

  bool skip(char mark) {
    skip_spaces();
    return rest_.starts_with(mark) && !take(1).empty();
  }

  std::string word() {
    if (!skip('"')) {
      const std::string_view bare = take(rest_.find_first_of(" \t\r\n=;,(){}"));
      if (bare.empty()) throw std::invalid_argument("no value");
      return std::string(bare);
    }
    std::size_t end = 0;
    while (end < rest_.size() && rest_[end] != '"') end += rest_[end] == '\\' ? 2U : 1U;
    std::string quoted = code::unescaped(take(end));
    take(1);
    return quoted;
  }

  std::string_view rest_;
  std::string_view comment_;
};

}  // namespace

Json read_property_list(std::string_view text) try {
  return ListReader(text).value(0);
} catch (const std::invalid_argument&) {
  return {};
}

}  // namespace animaudit::project::xcode
