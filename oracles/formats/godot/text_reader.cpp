// The text form of Godot's files.

#include <fmt/core.h>

#include <algorithm>

#include "oracles/formats/godot/resource_file.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::godot {
namespace {

class TextReader {
 public:
  explicit TextReader(std::string_view text) : rest_(text) {}

  std::vector<Section> sections() && {
    std::vector<Section> all;
    for (skip_space(); !rest_.empty(); skip_space()) {
      if (take('[')) {
        all.push_back(heading());
      } else {
        (all.empty() ? all.emplace_back() : all.back()).properties.items.push_back(property());
      }
    }
    return all;
  }

 private:
  [[noreturn]] void refuse(std::string_view due) const {
    throw io::ReadError(io::Fault::unreadable,
                        rest_.empty() ? fmt::format("ends where {} is due", due)
                                      : fmt::format("has {} where {} is due",
                                                    text::quoted(rest_.substr(0, rest_.find_first_of("\r\n"))), due),
                        line_);
  }

  std::string_view take_bytes(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    line_ += static_cast<std::size_t>(std::ranges::count(taken, '\n'));
    return taken;
  }

  void skip_space() {
    while (!rest_.empty() && (text::is_space(rest_.front()) || rest_.front() == ';'))
      take_bytes(rest_.front() == ';' ? rest_.find('\n') : 1);
  }

  bool take(char sign) {
    skip_space();
    return rest_.starts_with(sign) && !take_bytes(1).empty();
  }

  void require(char sign) {
    if (!take(sign)) refuse(text::quoted(std::string_view(&sign, 1)));
  }

  std::string_view word() {
    skip_space();
    const auto is_in_word = [](char c) {
      return text::is_digit(c) || (text::to_lower(c) >= 'a' && text::to_lower(c) <= 'z') || c == '_' || c == '.' ||
             c == '-' || c == '+' || c == '#';
    };
    const auto size = static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_in_word) - rest_.begin());
    if (size == 0) refuse("a value");
    return take_bytes(size);
  }

  /// After its opening quote.
  std::string string() {
    std::string made;
    for (;;) {
      made += take_bytes(rest_.find_first_of("\"\\"));
      if (rest_.empty()) refuse("a closing quote");
      if (take_bytes(1) == "\"") break;
      const std::string_view escaped = take_bytes(1);
      made += escaped == "n" ? "\n" : escaped == "t" ? "\t" : escaped == "u" ? "\\u" : escaped;
    }
    // Git may have given a text of several lines the endings of Windows.
    std::erase(made, '\r');
    return made;
  }

  Section heading() {
    Section section{.tag = std::string(word())};
    section.attributes.line = line_;
    while (!take(']')) {
      std::string key(word());
      require('=');
      section.attributes.items.emplace_back(value(0)).key = std::move(key);
    }
    return section;
  }

  Value property() {
    const std::size_t end = rest_.find_first_of("=\n");
    if (!rest_.starts_with('"') && (end == std::string_view::npos || rest_[end] != '=')) refuse("a property");
    std::string key = take('"') ? string() : std::string(text::trim(take_bytes(end)));
    require('=');
    Value made = value(0);
    made.key = std::move(key);
    return made;
  }

  template <class Read>
  void read_until(char end, Read read) {
    while (!take(end)) {
      read();
      if (take(',')) continue;
      require(end);
      return;
    }
  }

  void read_arguments(Value& call, std::size_t depth) {
    read_until(')', [&] {
      Value item = value(depth + 1);
      const auto number = item.kind == Value::Kind::word ? io::parse_number(item.text) : std::nullopt;
      if (number && call.items.empty()) return call.numbers.push_back(*number);
      call.items.push_back(std::move(item));
      // `Object(Class, "property": value)` has pairs.
      if (take(':')) call.items.push_back(value(depth + 1));
    });
  }

  Value value(std::size_t depth) {
    skip_space();
    engine::limit_depth(depth, line_);
    Value made{.kind = Value::Kind::list, .line = line_};
    if (rest_.starts_with("&\"") || rest_.starts_with("@\"") || rest_.starts_with("^\"")) take_bytes(1);
    if (take('"')) {
      made.kind = Value::Kind::text;
      made.text = string();
    } else if (take('[')) {
      read_until(']', [&] { made.items.push_back(value(depth + 1)); });
    } else if (take('{')) {
      made.kind = Value::Kind::map;
      read_until('}', [&] { made.items.push_back(entry(depth + 1)); });
    } else {
      made.text = word();
      // `Array[int]([1, 2])` is the array within.
      const bool is_typed = (made.text == "Array" || made.text == "Dictionary") && rest_.starts_with('[');
      if (is_typed) value(depth + 1);
      if (rest_.starts_with('(') && take('(')) {
        read_arguments(made, depth);
      } else {
        made.kind = Value::Kind::word;
      }
      if (is_typed && made.items.size() == 1) return std::move(made.items.front());
    }
    return made;
  }

  Value entry(std::size_t depth) {
    const std::string_view before = rest_;
    const Value key = value(depth);
    const std::string_view written = text::trim(before.substr(0, before.size() - rest_.size()));
    require(':');
    Value made = value(depth);
    made.key = key.kind == Value::Kind::text ? key.text : written;
    return made;
  }

  std::string_view rest_;
  std::size_t line_ = 1;
};

}  // namespace

std::vector<Section> read_text_sections(std::string_view text) { return TextReader(text).sections(); }

}  // namespace animaudit::godot
