#pragma once

// What a game engine writes into its files, whether as YAML, as Godot's text or as Godot's binary.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace animaudit::engine {

/// Far more than an editor writes, and far less than the stack holds.
inline constexpr std::size_t deepest_value = 200;

struct Value {
  /// A word has no quotes, as a number or `true`.
  enum class Kind : std::uint8_t { none, word, text, list, map };

  Kind kind = Kind::none;
  std::string key;   ///< under which its map has it
  std::string text;  ///< of a list, the name of its constructor, such as "Vector2"
  std::vector<Value> items;
  std::vector<double> numbers;  ///< in place of `items`, where a constructor has nothing else
  std::size_t line = 0;

  /// One of kind `none` if there is no such member.
  const Value& operator[](std::string_view name) const;
  bool exists() const { return kind != Kind::none; }
  bool is_made_by(std::string_view constructor) const { return kind == Kind::list && text == constructor; }
};

/// Throws io::ReadError past `deepest_value`.
void limit_depth(std::size_t depth, std::size_t line);

}  // namespace animaudit::engine
