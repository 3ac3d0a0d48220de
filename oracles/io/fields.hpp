#pragma once

#include <array>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "oracles/io/json_fwd.hpp"
#include "oracles/io/layout.hpp"
#include "oracles/io/limits.hpp"
#include "oracles/io/place.hpp"
#include "oracles/io/source.hpp"

// Reading a JSON document field by field, so that each complaint names its place.
namespace animaudit::io {

/// A file that is not as its format says.
class BadFile : public std::runtime_error {
 public:
  BadFile(std::string file, const std::string& message, std::string at_pointer = {}, std::size_t at_line = 0)
      : std::runtime_error(message), path(std::move(file)), pointer(std::move(at_pointer)), line(at_line) {}

  std::string path;
  std::string pointer;
  std::size_t line;
};

/// Gathers what is wrong with several files or fields, so that one run can name it all.
class Faults {
 public:
  /// Runs `read`, and keeps its BadFile if it throws one.
  template <class Read>
  bool attempt(Read read) {
    try {
      read();
      return true;
    } catch (const BadFile& fault) {
      add(fault);
      return false;
    }
  }
  /// Unless it is known already.
  void add(const BadFile& fault);

  std::vector<BadFile> all;
};

class JsonFile;

/// A value in a JsonFile. Everything here throws BadFile if the value is not what was asked for.
class Field {
 public:
  Field operator[](std::string_view key) const;
  /// Nothing if the key is absent or null.
  std::optional<Field> find(std::string_view key) const;
  bool has(std::string_view key) const;
  /// Those of a list, or the members of an object.
  std::vector<Field> items() const;
  std::vector<Field> members() const;
  /// Of a list that has it.
  Field item(std::size_t position) const;

  /// Its key in the object that holds it, or its position in the list.
  const std::string& key() const { return key_; }
  Place place() const { return {.pointer = pointer_}; }
  const Json& json() const { return *json_; }

  double number() const;
  double positive() const;
  double non_negative() const;
  std::size_t count(std::size_t least, std::size_t most) const;
  bool flag() const;
  std::string text() const;
  std::string one_of(const std::vector<std::string>& choices) const;
  /// With NaN for null, if `with_gaps`.
  std::vector<double> numbers(bool with_gaps = false) const;
  template <std::size_t Count>
  std::array<double, Count> tuple() const {
    const std::vector<double> all = numbers();
    if (all.size() != Count) fail("must hold " + std::to_string(Count) + " numbers");
    std::array<double, Count> values{};
    std::copy(all.begin(), all.end(), values.begin());
    return values;
  }

  [[noreturn]] void fail(std::string_view complaint) const;

 private:
  friend class JsonFile;
  Field(const JsonFile& file, const Json& json, std::string pointer, std::string key)
      : file_(&file), json_(&json), pointer_(std::move(pointer)), key_(std::move(key)) {}
  Field child(const Json& json, std::string_view key) const;
  /// Null if it has none of that name.
  const Json* member(std::string_view key) const;

  const JsonFile* file_;
  const Json* json_;
  std::string pointer_;
  std::string key_;
};

/// A whole file. Throws BadFile where `read_file` throws ReadError.
std::string read_named_file(const Source& source, const std::string& path, const Limits& limits);

class JsonFile {
 public:
  /// Throws BadFile.
  JsonFile(std::string path, std::string bytes, Layout layout = {});
  JsonFile(const JsonFile&) = delete;
  JsonFile& operator=(const JsonFile&) = delete;
  ~JsonFile();

  Field root() const { return {*this, *document_, "", ""}; }

 private:
  friend class Field;
  std::string path_;
  Layout layout_;
  std::unique_ptr<Json> document_;
};

}  // namespace animaudit::io
