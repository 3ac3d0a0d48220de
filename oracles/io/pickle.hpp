#pragma once

// Reads Python's pickles as data. A call is recorded, and never made.

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/io/array.hpp"

namespace animaudit::pickle {

/// Values refer to each other as in Python, so they may be shared, or go round in a circle.
struct Value {
  enum class Kind : std::uint8_t {
    none,
    flag,
    integer,
    real,
    text,
    bytes,  ///< also a string of Python 2, and an integer too long for 64 bits
    list,   ///< also a tuple and a set
    dict,
    name,      ///< of a class or a function, as "module.name"
    object,    ///< what Python would get by calling `callee`
    reference  ///< to data outside the pickle, which `arguments` identifies
  };

  Kind kind = Kind::none;
  std::int64_t integer = 0;
  double real = 0;
  std::string_view text;
  /// The members of a list. A dict or an object has a key and then a value; what was appended has a null key.
  std::vector<const Value*> items;
  const Value* callee = nullptr;
  const Value* arguments = nullptr;
  const Value* state = nullptr;

  bool is_string() const { return kind == Kind::text || kind == Kind::bytes; }
  /// Whether it is the result of calling something whose name ends so.
  bool is_made_by(std::string_view ending) const { return callee != nullptr && callee->text.ends_with(ending); }
  /// These give None where there is no such thing.
  const Value& at(std::size_t position) const;
  const Value& at(std::string_view key) const;
  const Value& argument(std::size_t position) const;
  const Value& own_state() const;
};

/// An empty array of the type that a pickled `numpy.dtype` describes. Throws SyntaxError.
npy::Array array_of_type(const Value& dtype);
/// A tuple of counts. Throws SyntaxError.
npy::Shape counts_in(const Value& tuple);
/// As a double, which cannot overflow.
double element_count(const npy::Shape& shape);

/// Owns the values of the pickles that it has read. They point into the bytes, which must outlive them.
class Document {
 public:
  explicit Document(const io::Limits& limits) : limits_(limits) {}

  /// Takes one pickle off the front of `bytes`. The data that joblib puts after an array becomes that object's `text`,
  /// or its `arguments` if it is another pickle. Throws npy::SyntaxError, and io::ReadError at a limit.
  const Value& load(std::string_view& bytes);
  const std::vector<const Value*>& references() const { return references_; }

 private:
  class Machine;

  io::Limits limits_;
  std::deque<Value> values_;
  std::deque<std::string> texts_;
  std::vector<const Value*> references_;
};

}  // namespace animaudit::pickle
