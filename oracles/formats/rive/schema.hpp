#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "oracles/formats/rive/lineage.hpp"

// What the tables say of Rive's types and properties. `Type` and `Key` also hold values that the tables lack.
namespace animaudit::rive {

/// The value of an id that refers to nothing.
inline constexpr std::uint32_t no_id = 0xFFFF'FFFF;

enum class Wire : std::uint8_t { uint, sint, boolean, real, colour, string, bytes, callback };

struct PropertyInfo {
  std::string_view name;
  std::optional<Type> owner;  ///< none for the colour channels, which two types share
  Wire wire = Wire::uint;
  double fallback = 0;
  bool is_stored = true;  ///< otherwise it is only keyed or bound
  bool is_id = false;
};

/// Null for a key that the table lacks.
const PropertyInfo* property_info(Key key);
/// For a key that the table has.
const PropertyInfo& known_property(Key key);
/// A key that the table lacks has the wire of a callback, which is never stored either.
std::span<const Wire> wires_by_key();
bool has_property(Type type, Key key);
/// The property that holds the name of such an object.
std::optional<Key> name_key(Type type);
std::optional<Type> type_named(std::string_view name);

/// "Shape", or "type 1200".
std::string name_of(Type type);
/// "rotation", or "property 1200".
std::string name_of(Key key);

}  // namespace animaudit::rive
