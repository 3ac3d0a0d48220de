#include "oracles/asset/field_table.hpp"

#include <algorithm>

#include "oracles/io/json.hpp"
#include "oracles/io/table.hpp"

namespace animaudit {

FieldTable::FieldTable(std::string_view tsv) {
  for (const io::Table table(tsv); const io::Table::Row& row : table) {
    const std::string_view treatment = row["treatment"];
    if (treatment == "inert" && row["why"].empty()) throw std::logic_error("an inert field needs its reason");
    for (const std::string_view owner : text::split(row["owners"], ',')) {
      for (const std::string_view field : text::split(row["fields"], ',')) {
        Entry* entry = &owners_.members[owner];
        for (const std::string_view step : text::split(field, '.')) entry = &entry->members[step];
        entry->is_accounted_for = treatment == "inert" || treatment == "compared";
        entry->fallback = entry->is_accounted_for ? "" : treatment;
      }
    }
  }
}

const FieldTable::Entry* FieldTable::Entry::find(std::string_view name) const {
  if (const auto exact = members.find(name); exact != members.end()) return &exact->second;
  for (const auto& [pattern, member] : members)
    if (pattern.ends_with('*') && name.starts_with(pattern.substr(0, pattern.size() - 1))) return &member;
  return nullptr;
}

bool FieldTable::accounts_for(std::string_view owner, std::string_view field) const {
  const Entry* fields = owners_.find(owner);
  const Entry* entry = fields != nullptr ? fields->find(field) : nullptr;
  return entry != nullptr && entry->is_accounted_for;
}

Json FieldTable::rest_of(const Entry* entry, const Json& value, const Resolver& resolve) {
  if (entry != nullptr &&
      (entry->is_accounted_for || (!entry->fallback.empty() && Json::parse(entry->fallback) == value)))
    return {};
  if (value.is_primitive() || (entry == nullptr && !resolve)) return value;
  Json rest;
  if (value.is_array()) {
    for (const Json& item : value) rest.push_back(item.is_object() ? rest_of(entry, item, resolve) : item);
    return std::all_of(rest.begin(), rest.end(), [](const Json& item) { return item.is_null(); }) ? Json() : rest;
  }
  for (const auto& member : value.items()) {
    const Entry* known = entry != nullptr ? entry->find(member.key()) : nullptr;
    if (known != nullptr && known->is_accounted_for) continue;
    Json part = resolve ? resolve(member.key(), member.value()) : Json();
    if (part.is_null()) part = rest_of(known, member.value(), resolve);
    if (!part.is_null()) rest[member.key()] = std::move(part);
  }
  // An extension that we do not know may say something by being there at all.
  return rest.is_null() && entry == nullptr ? Json::object() : rest;
}

Json FieldTable::rest_of(std::string_view owner, const Json& object, const Resolver& resolve) const {
  static const Entry without_rows;
  const Entry* fields = owners_.find(owner);
  return rest_of(fields != nullptr ? fields : &without_rows, object, resolve);
}

void FieldTable::add_rest(std::string_view owner, const Json& object, Residue& residue, const std::string& place,
                          const Resolver& resolve) const {
  if (const Json rest = rest_of(owner, object, resolve); !rest.is_null()) residue.add(place, rest);
}

}  // namespace animaudit
