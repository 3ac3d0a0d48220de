// Reads the records of an ASCII FBX.

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "oracles/formats/fbx/record.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::fbx {
namespace {

Value value_of_word(std::string_view word) {
  std::int64_t whole = 0;
  const char* const end = std::to_address(word.end());
  if (const auto [stop, fault] = std::from_chars(std::to_address(word.begin()), end, whole);
      fault == std::errc{} && stop == end)
    return {.whole = whole, .real = word == "-0" ? -0.0 : static_cast<double>(whole)};
  // Microsoft's C library writes infinity as 1.#INF.
  if (word.find(".#") != std::string_view::npos)
    return {.kind = Value::Kind::real,
            .real = word.find("INF") == std::string_view::npos ? std::nan("")
                    : word.front() == '-'                      ? -HUGE_VAL
                                                               : HUGE_VAL};
  const auto real = word.size() > 1 ? io::parse_number(word) : std::nullopt;
  if (!real) return {.kind = Value::Kind::text, .bytes = word};
  return real_value(*real);
}

class AsciiReader {
 public:
  AsciiReader(std::string_view text, const io::Limits& limits) : text_(text), limits_(limits) {}

  File read() && {
    file_.root.children = read_children("", 0);
    const double version = file_.root["FBXHeaderExtension"]["FBXVersion"].number();
    constexpr double largest_version = 1e6;
    file_.version = version > 0 && version < largest_version ? static_cast<std::size_t>(version) : 0;
    return std::move(file_);
  }

 private:
  [[noreturn]] void fail(const std::string& message) const {
    const std::string_view before = text_.substr(0, at_);
    throw SyntaxError(message, static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n')) + 1);
  }

  /// The next sign that matters, or 0 at the end.
  char peek() {
    for (; at_ < text_.size(); ++at_) {
      if (text_[at_] == ';')
        at_ = std::min(text_.find_first_of("\r\n", at_), text_.size() - 1);
      else if (!text::is_space(text_[at_]) && text_[at_] != ',')
        return text_[at_];
    }
    return 0;
  }

  std::string_view word() const {
    const auto ends_word = [](char c) {
      return text::is_space(c) || c == ',' || c == ':' || c == '{' || c == '}' || c == '"' || c == ';';
    };
    const std::string_view rest = text_.substr(at_);
    return {rest.begin(), std::find_if(rest.begin(), rest.end(), ends_word)};
  }
  bool is_name(std::string_view word) const {
    return !word.empty() && text_.substr(at_ + word.size()).starts_with(':');
  }

  std::span<const Value> read_values() {
    for (char sign = peek(); sign != 0 && sign != '{' && sign != '}'; sign = peek()) {
      if (sign == '"') {
        const std::size_t close = text_.find('"', at_ + 1);
        if (close == std::string_view::npos) fail("it is cut short inside a string");
        values_.push_back({.kind = Value::Kind::text, .bytes = text_.substr(at_ + 1, close - at_ - 1)});
        at_ = close + 1;
        continue;
      }
      const std::string_view next = word();
      if (is_name(next)) break;
      if (next.empty()) fail("a colon stands where a value is expected");
      values_.push_back(value_of_word(next));
      at_ += next.size();
    }
    return file_.values.take(values_, 0);
  }

  Records read_children(std::string_view parent, std::size_t depth) {
    const std::size_t first = unfinished_.size();
    for (char sign = peek(); sign != (depth > 0 ? '}' : '\0'); sign = peek()) {
      if (sign == 0) fail(fmt::format("it is cut short inside {}", parent));
      const std::string_view name = word();
      if (!is_name(name)) fail("a record's name and a colon are expected");
      at_ += name.size() + 1;
      count_record(depth, records_, limits_);
      Record record{name, read_values()};
      if (peek() == '{') {
        ++at_;
        record.children = read_children(name, depth + 1);
        ++at_;
      }
      unfinished_.push_back(record);
    }
    return file_.keep(unfinished_, first);
  }

  std::string_view text_;
  const io::Limits& limits_;
  File file_;
  std::vector<Value> values_;
  std::vector<Record> unfinished_;  ///< the children so far of each record that is being read
  std::size_t at_ = 0;
  std::uint64_t records_ = 0;
};

}  // namespace

File read_ascii(std::string_view text, const io::Limits& limits) { return AsciiReader(text, limits).read(); }

}  // namespace animaudit::fbx
