#include "oracles/formats/rive/schema.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <unordered_map>
#include <vector>

#include "oracles/io/number.hpp"
#include "oracles/io/table.hpp"

namespace animaudit::embedded {
std::string_view rive_types();
std::string_view rive_properties();
}  // namespace animaudit::embedded

namespace animaudit::rive {
namespace {

struct TypeInfo {
  std::string_view name;
  std::optional<Type> parent;
  std::optional<Key> name_key;
};

/// Indexed by key, with gaps.
template <class Info>
class Slots {
 public:
  template <class Id>
  const Info* find(Id id) const {
    const auto index = static_cast<std::size_t>(id);
    return index < slots_.size() && !slots_[index].name.empty() ? &slots_[index] : nullptr;
  }
  template <class Id>
  Info& make(Id id) {
    const auto index = static_cast<std::size_t>(id);
    slots_.resize(std::max(slots_.size(), index + 1));
    return slots_[index];
  }

 private:
  std::vector<Info> slots_;
};

std::uint32_t whole(std::string_view cell) { return static_cast<std::uint32_t>(io::parse_number(cell).value()); }

Wire wire_named(std::string_view name) {
  constexpr std::array<std::string_view, 8> names{"uint",  "int",    "bool",  "float",
                                                  "color", "string", "bytes", "callback"};
  const auto* const found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) throw std::logic_error("the property table has the unknown wire " + std::string(name));
  return static_cast<Wire>(found - names.begin());
}

struct Schema {
  Slots<TypeInfo> types;
  Slots<PropertyInfo> properties;
  std::vector<Wire> wires;
  std::unordered_map<std::string_view, Type> by_name;

  Schema() {
    const io::Table rows(embedded::rive_types());
    for (const auto& row : rows) by_name[row["name"]] = Type{whole(row["type_key"])};
    for (const auto& row : rows) types.make(whole(row["type_key"])) = {row["name"], named(row["parent"])};
    for (const auto& row : io::Table(embedded::rive_properties())) add_property(row);
    for (const auto& [name, type] : by_name) types.make(type).name_key = inherited_name_key(type);
  }

  std::optional<Key> inherited_name_key(Type type) const {
    const TypeInfo& info = *types.find(type);
    return info.name_key || !info.parent ? info.name_key : inherited_name_key(*info.parent);
  }

  std::optional<Type> named(std::string_view name) const {
    const auto found = by_name.find(name);
    return found != by_name.end() ? std::optional(found->second) : std::nullopt;
  }

  void add(Key key, const PropertyInfo& info) {
    const auto index = static_cast<std::size_t>(key);
    wires.resize(std::max(wires.size(), index + 1), Wire::callback);
    wires[index] = info.wire;
    properties.make(key) = info;
  }

  void add_property(const io::Table::Row& row) {
    const Key key{whole(row["property_key"])};
    const std::string_view fallback = row["default"];
    PropertyInfo info{.name = row["name"],
                      .owner = named(row["owner"]),
                      .wire = wire_named(row["wire"]),
                      .fallback = fallback.starts_with("0x")
                                      ? static_cast<double>(std::stoull(std::string(fallback), nullptr, 16))
                                      : io::parse_number(fallback).value_or(0),
                      .is_stored = row["stored"] == "1",
                      .is_id = row["is_id"] == "1"};
    if (info.wire == Wire::real) info.fallback = static_cast<float>(info.fallback);
    add(key, info);
    if (info.name == "name" && info.owner) types.make(*info.owner).name_key = key;
    info.is_stored = false;
    for (const std::string_view alternate : text::split(row["alternate_keys"], ','))
      if (!alternate.empty()) add(Key{whole(alternate)}, info);
  }
};

[[gnu::always_inline]] inline const Schema& schema() {
  static const Schema tables;
  return tables;
}

}  // namespace

const PropertyInfo* property_info(Key key) { return schema().properties.find(key); }

const PropertyInfo& known_property(Key key) {
  const PropertyInfo* info = property_info(key);
  if (info == nullptr) throw std::logic_error(name_of(key) + " is not in the table");
  return *info;
}

std::span<const Wire> wires_by_key() { return schema().wires; }

bool has_property(Type type, Key key) {
  const PropertyInfo* info = property_info(key);
  if (info == nullptr) return false;
  return info->owner ? is_a(type, *info->owner) : type == Type::SolidColor || type == Type::GradientStop;
}

std::optional<Key> name_key(Type type) {
  const TypeInfo* info = schema().types.find(type);
  return info != nullptr ? info->name_key : std::nullopt;
}

std::optional<Type> type_named(std::string_view name) { return schema().named(name); }

std::string name_of(Type type) {
  const TypeInfo* info = schema().types.find(type);
  return info != nullptr ? std::string(info->name) : "type " + std::to_string(static_cast<std::uint32_t>(type));
}

std::string name_of(Key key) {
  const PropertyInfo* info = property_info(key);
  return info != nullptr ? std::string(info->name) : "property " + std::to_string(static_cast<std::uint32_t>(key));
}

}  // namespace animaudit::rive
