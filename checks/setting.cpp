#include "checks/setting.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/text.hpp"

namespace animaudit::checks {

const Setting* Setting::find(std::string_view wanted) const {
  const auto found = std::find_if(items.begin(), items.end(), [&](const Setting& item) { return item.key == wanted; });
  return found == items.end() ? nullptr : &*found;
}

bool Setting::is_texts() const {
  const auto is_text = [](const Setting& item) { return item.type == Type::text; };
  return is_text(*this) || (type == Type::list && std::all_of(items.begin(), items.end(), is_text));
}

std::vector<std::string> Setting::texts() const {
  if (type == Type::text) return {text};
  std::vector<std::string> all;
  all.reserve(items.size());
  for (const Setting& item : items) all.push_back(item.text);
  return all;
}

bool Setting::is_range() const {
  return type == Type::list && items.size() == 2 && items[0].type == Type::number && items[1].type == Type::number &&
         items[0].number <= items[1].number;
}

std::optional<Complaint> unknown_key(const Setting& table, const std::vector<std::string>& known) {
  for (const Setting& item : table.items) {
    if (std::find(known.begin(), known.end(), item.key) != known.end()) continue;
    std::string help = text::suggestion(item.key, known);
    if (help.empty()) help = fmt::format("; the keys here are {}", text::listing(known, known.size()));
    return Complaint{fmt::format("unknown key {}{}", text::quoted(item.key), help), item.line};
  }
  return std::nullopt;
}

std::string toml_string(std::string_view text) {
  std::string out = "\"";
  for (const char c : text) out.append(c == '"' || c == '\\' ? 1 : 0, '\\').push_back(c);
  return out + '"';
}

std::string toml_key(std::string_view text) {
  const bool is_bare = !text.empty() && text::to_lower(text).find_first_not_of(
                                            "abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
  return is_bare ? std::string(text) : toml_string(text);
}

void require_table(const Setting& table) {
  if (table.type != Setting::Type::table)
    throw SettingError(table.line, fmt::format("{} must be a table", text::quoted(table.key)));
}

void require_keys(const Setting& table, const std::vector<std::string>& known) {
  require_table(table);
  if (const auto complaint = unknown_key(table, known)) throw SettingError(complaint->line, complaint->message);
}

const std::string& text_of(const Setting& value) {
  if (value.type != Setting::Type::text || value.text.empty())
    throw SettingError(value.line, fmt::format("{} must be a string that is not empty", text::quoted(value.key)));
  return value.text;
}

}  // namespace animaudit::checks
