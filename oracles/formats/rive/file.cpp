#include "oracles/formats/rive/file.hpp"

#include <algorithm>
#include <set>

#include "oracles/io/varint.hpp"

namespace animaudit::rive {
namespace {

Wire as_listed(Wire wire) {
  if (wire == Wire::bytes) return Wire::string;
  return wire == Wire::sint || wire == Wire::boolean ? Wire::uint : wire;
}

}  // namespace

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
  std::vector<Property> all;
  std::ranges::copy_if(properties, std::back_inserter(all),
                       [&](const Property& each) { return each.key != property.key; });
  all.push_back(std::move(property));
  properties = PropertyList(all);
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
