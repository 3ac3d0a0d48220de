#include "oracles/formats/rive/file.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <stdexcept>

#include "oracles/io/varint.hpp"

namespace animaudit::rive {
namespace {

const PropertyInfo& known_property(Key key) {
  const PropertyInfo* info = property_info(key);
  if (info == nullptr) throw std::logic_error(name_of(key) + " is not in the table");
  return *info;
}

Wire as_listed(Wire wire) {
  if (wire == Wire::bytes) return Wire::string;
  return wire == Wire::sint || wire == Wire::boolean ? Wire::uint : wire;
}

}  // namespace

Property::Property(Key of, double value) : key(of), wire(known_property(of).wire) {
  if (is_text()) throw std::logic_error(name_of(key) + " takes no number");
  bits = wire == Wire::real   ? std::bit_cast<std::uint32_t>(static_cast<float>(value))
         : wire == Wire::sint ? static_cast<std::uint32_t>(io::zigzag(static_cast<std::int64_t>(value)))
                              : static_cast<std::uint32_t>(value);
}

Property::Property(Key of, std::string_view value) : key(of), wire(known_property(of).wire), bytes(value) {
  if (!is_text()) throw std::logic_error(name_of(key) + " takes no text");
}

double Property::number() const {
  if (wire == Wire::real) return std::bit_cast<float>(bits);
  if (wire == Wire::sint) return static_cast<double>(io::unzigzag(bits));
  if (wire == Wire::boolean) return bits == 1 ? 1 : 0;
  return bits;
}

double Object::number(Key key) const {
  const Property* property = find(key);
  return property != nullptr ? property->number() : known_property(key).fallback;
}

std::string_view Object::text(Key key) const {
  const Property* property = find(key);
  return property != nullptr ? property->bytes.view() : std::string_view{};
}

std::string_view Object::name() const {
  const auto key = name_key(type);
  return key ? text(*key) : std::string_view{};
}

Object& Object::set(Property property) {
  verbatim = {};
  std::erase_if(properties, [&](const Property& each) { return each.key == property.key; });
  properties.push_back(std::move(property));
  return *this;
}

void File::list_keys() {
  std::set<Key> listed;
  for (const auto& entry : contents) listed.insert(entry.first);
  for (const Object& object : objects) {
    for (const Property& property : object.properties) {
      if (!listed.insert(property.key).second) continue;
      contents.emplace_back(property.key, as_listed(property.wire));
      verbatim_header.clear();
    }
  }
}

std::vector<std::uint32_t> unpack_ids(std::string_view bytes) {
  std::vector<std::uint32_t> ids;
  while (const auto id = io::take_varint(bytes))
    ids.push_back(static_cast<std::uint32_t>(std::min<std::uint64_t>(*id, no_id)));
  return ids;
}

std::string pack_ids(const std::vector<std::uint32_t>& ids) {
  std::string bytes;
  for (const std::uint32_t id : ids) io::append_varint(bytes, id);
  return bytes;
}

}  // namespace animaudit::rive
