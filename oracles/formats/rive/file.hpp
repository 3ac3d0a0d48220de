#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "oracles/formats/rive/property.hpp"

// A .riv as it is on the wire: a header and a flat list of objects, known or not.
namespace animaudit::rive {

struct Object {
  Type type{};
  std::uint32_t offset = 0;  ///< in the file that it was read from
  PropertyList properties;   ///< in the file's order; of a repeated one the last counts
  /// Its bytes as they were read, kept only when the writer would spell it otherwise.
  RareText verbatim;

  Object() = default;
  Object(Type of, std::initializer_list<Property> with = {}) : type(of), properties(std::span(with)) {}

  [[gnu::always_inline]] bool is_known() const { return rive::is_known(type); }
  [[gnu::always_inline]] bool is(Type base) const { return is_a(type, base) && is_known(); }
  const Property* find(Key key) const {
    for (const Property* at = properties.end(); at != properties.begin();)
      if ((--at)->key == key) return at;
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
  /// Of the objects that were read. So an object may be copied to another file, but not moved there.
  std::shared_ptr<const PropertyStore> store;

  /// Adds each key in use to the table of contents, so that a runtime that lacks one can skip it.
  void list_keys();
};

/// The run of varuints that a path or a list of triangles is.
std::vector<std::uint32_t> unpack_ids(std::string_view bytes);
std::string pack_ids(const std::vector<std::uint32_t>& ids);

}  // namespace animaudit::rive
