#pragma once

// An FBX file as it is written: a tree of records. It points into the file's bytes.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/io/limits.hpp"

namespace animaudit::fbx {

class SyntaxError : public std::runtime_error {
 public:
  explicit SyntaxError(const std::string& message, std::size_t at_line = 0)
      : std::runtime_error(message), line(at_line) {}
  std::size_t line;
};

struct Value {
  enum class Kind : std::uint8_t { whole, real, text, array };

  Kind kind = Kind::whole;
  char element = 0;  ///< of an array: its letter for their type
  bool is_packed = false;
  std::uint32_t count = 0;
  std::int64_t whole = 0;
  double real = 0;  ///< also of a whole number
  std::string_view bytes;

  /// ASCII writes a letter as a word, and binary as its code.
  char letter() const { return kind == Kind::text ? (bytes.empty() ? '\0' : bytes.front()) : static_cast<char>(whole); }
};

struct Record;

/// Records that lie one after another. A std::span needs a complete type, and so cannot be a part of one.
struct Records {
  const Record* first = nullptr;
  const Record* past_last = nullptr;

  const Record* begin() const { return first; }
  const Record* end() const { return past_last; }
  bool empty() const { return first == past_last; }
  std::size_t size() const;
};

struct Record {
  std::string_view name;
  std::span<const Value> values;
  Records children;

  /// The first child of that name, or else a record that has nothing.
  const Record& operator[](std::string_view child) const;
  explicit operator bool() const { return !name.empty(); }
  /// These give the fallback, or nothing, for a value that is absent or of another kind.
  double number(std::size_t position = 0, double fallback = 0) const;
  std::string_view text(std::size_t position = 0) const;
};

/// Keeps many short lists in a few blocks that never move, which spares an allocation for each.
template <class Item>
class ListStore {
 public:
  /// Takes the items of `gathered` from `first` on out of it.
  std::span<const Item> take(std::vector<Item>& gathered, std::size_t first) {
    constexpr std::size_t usual_size = 1024;
    const std::span<const Item> items = std::span(gathered).subspan(first);
    if (items.empty()) return {};
    if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < items.size())
      blocks_.emplace_back().reserve(std::max(usual_size, items.size()));
    blocks_.back().insert(blocks_.back().end(), items.begin(), items.end());
    gathered.resize(first);
    return std::span(blocks_.back()).last(items.size());
  }

  ListStore() = default;
  ListStore(ListStore&&) noexcept = default;
  ListStore& operator=(ListStore&&) noexcept = default;

 private:
  std::vector<std::vector<Item>> blocks_;
};

struct File {
  Record root;
  ListStore<Value> values;
  ListStore<Record> records;
  std::size_t version = 0;
  bool is_binary = false;
  bool is_big_endian = false;
  /// How many more numbers may be unpacked.
  mutable double budget = 0;

  /// A record's list of numbers, however it is stored. They throw SyntaxError, and io::ReadError at a limit.
  std::vector<double> reals(const Record& record) const;
  std::vector<std::int64_t> wholes(const Record& record) const;
  void spend(double numbers) const;
  /// Takes the records of `gathered` from `first` on out of it, and keeps them.
  Records keep(std::vector<Record>& gathered, std::size_t first);
};

inline constexpr std::string_view binary_mark = "Kaydara FBX Binary";

/// These throw SyntaxError, and io::ReadError at a limit.
File read_binary(std::string_view bytes, const io::Limits& limits);
File read_ascii(std::string_view text, const io::Limits& limits);

/// From the start of `bytes`, which has at least its size.
template <class Number>
Number load(std::string_view bytes, bool is_big_endian) {
  std::array<char, sizeof(Number)> own{};
  std::copy_n(bytes.begin(), own.size(), own.begin());
  if (is_big_endian != (std::endian::native == std::endian::big)) std::reverse(own.begin(), own.end());
  return std::bit_cast<Number>(own);
}

Value real_value(double value);
/// One number of a binary file, whose type has that letter. `bytes` has at least its size.
Value binary_number(char type, std::string_view bytes, bool is_big_endian);
/// 0 for a letter that is no type of number.
std::size_t size_of_number(char type);

/// Throws at a limit, for the readers.
void count_record(std::size_t depth, std::uint64_t& records, const io::Limits& limits);

}  // namespace animaudit::fbx
