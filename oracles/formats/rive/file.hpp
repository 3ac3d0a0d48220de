#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "oracles/formats/rive/schema.hpp"

// A .riv as it is on the wire: a header and a flat list of objects, known or not.
namespace animaudit::rive {

/// A string that takes only a pointer's room. Most properties and objects have none, and a file has a million of them.
class RareText {
 public:
  RareText() = default;
  explicit RareText(std::string_view text) : text_(text.empty() ? nullptr : std::make_unique<std::string>(text)) {}
  RareText(const RareText& other) : RareText(other.view()) {}
  RareText(RareText&&) noexcept = default;
  RareText& operator=(const RareText& other) { return *this = RareText(other); }
  RareText& operator=(RareText&&) noexcept = default;
  ~RareText() = default;

  std::string_view view() const { return text_ ? std::string_view(*text_) : std::string_view{}; }
  bool operator==(const RareText& other) const { return view() == other.view(); }

 private:
  std::unique_ptr<std::string> text_;
};

struct Property {
  Key key{};
  Wire wire = Wire::uint;
  std::uint32_t bits = 0;  ///< any value but a string or bytes, as it is stored
  RareText bytes;

  Property() = default;
  /// For a key that the table has.
  Property(Key of, double value);
  Property(Key of, std::string_view value);
  template <std::integral Whole>
  Property(Key of, Whole value) : Property(of, static_cast<double>(value)) {}

  bool is_text() const { return wire == Wire::string || wire == Wire::bytes; }
  double number() const;
  bool operator==(const Property&) const = default;
};

struct Object {
  Type type{};
  std::vector<Property> properties;  ///< in the file's order; of a repeated one the last counts
  std::size_t offset = 0;            ///< in the file that it was read from
  /// Its bytes as they were read, kept only when the writer would spell it otherwise.
  RareText verbatim;

  Object() = default;
  Object(Type of, std::initializer_list<Property> with = {}) : type(of), properties(with) {}

  [[gnu::always_inline]] bool is_known() const { return rive::is_known(type); }
  [[gnu::always_inline]] bool is(Type base) const { return is_a(type, base) && is_known(); }
  const Property* find(Key key) const {
    for (std::size_t at = properties.size(); at-- > 0;)
      if (properties[at].key == key) return &properties[at];
    return nullptr;
  }

  /// These give the table's default for a property that is absent.
  double number(Key key) const;
  std::uint32_t whole(Key key) const {
    const Property* property = find(key);
    return property != nullptr && property->wire == Wire::uint ? property->bits
                                                               : static_cast<std::uint32_t>(number(key));
  }
  bool flag(Key key) const { return number(key) != 0; }
  std::string_view text(Key key) const;
  std::string_view name() const;

  Object& set(Property property);
};

/// False for null, so that the result of a look-up can be tested in one step.
[[gnu::always_inline]] inline bool is_a(const Object* object, Type base) {
  return object != nullptr && object->is(base);
}

struct File {
  static constexpr std::uint32_t readable_major = 7;

  std::uint32_t major = readable_major;
  std::uint32_t minor = 0;
  std::uint32_t id = 0;
  /// The table of contents: how to skip each key. Only uint, string, real and colour occur.
  std::vector<std::pair<Key, Wire>> contents;
  /// As `Object::verbatim`.
  std::string verbatim_header;
  std::vector<Object> objects;

  /// Adds each key in use to the table of contents, so that a runtime that lacks one can skip it.
  void list_keys();
};

/// The run of varuints that a path or a list of triangles is.
std::vector<std::uint32_t> unpack_ids(std::string_view bytes);
std::string pack_ids(const std::vector<std::uint32_t>& ids);

}  // namespace animaudit::rive
