#include "oracles/project/call_table.hpp"

#include <algorithm>
#include <array>

#include "oracles/code/syntax.hpp"
#include "oracles/io/table.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::project {
namespace {

/// As the runtimes' calls spell each type of property, and as a file's names do.
constexpr auto property_types =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"Number", "number"},
                                                                  {"String", "string"},
                                                                  {"Boolean", "boolean"},
                                                                  {"Bool", "boolean"},
                                                                  {"Color", "color"},
                                                                  {"Enum", "enum-type"},
                                                                  {"Trigger", "trigger"},
                                                                  {"Image", "image"},
                                                                  {"List", "list"},
                                                                  {"Font", "font"},
                                                                  {"Artboard", "artboard"}});

template <class Enum>
Enum word_among(std::string_view word, std::initializer_list<std::string_view> words) {
  const auto* const found = std::find(words.begin(), words.end(), word);
  if (found == words.end()) throw std::logic_error("the table of calls has the unknown word " + std::string(word));
  return static_cast<Enum>(found - words.begin());
}

std::string filled(std::string_view pattern, std::string_view blank, std::string_view value) {
  std::string result(pattern);
  if (const std::size_t at = result.find(blank); at != std::string::npos) result.replace(at, blank.size(), value);
  return result;
}

Slot slot_from(std::string_view written, std::string_view type) {
  const std::vector<std::string_view> sides = text::split(written, '=');
  const std::vector<std::string_view> kind = text::split(sides.at(0), ':');
  const std::vector<std::string_view> places = text::split(sides.at(1), '/');
  Slot slot{.kind = std::string(kind.at(0)), .is_by_text = sides[1] == "text"};
  if (kind.size() > 1)
    slot.type = kind[1].starts_with('{') ? type : kind[1] == "settable" ? "boolean or number" : kind[1];
  if (!sides[1].empty() && text::is_digit(sides[1][0])) slot.position = static_cast<std::size_t>(sides[1][0] - '0');
  slot.takes_the_rest = !places.empty() && places[0].ends_with('+');
  if (places.size() > 1) slot.labels.assign(places.begin() + 1, places.end());
  return slot;
}

void add_call(const io::Table::Row& row, std::string name, std::string_view type, CallTable::RowsByName& calls) {
  const auto cell = [&](std::string_view column) { return std::string(row[column] == "-" ? "" : row[column]); };
  CallRow call{.trust = word_among<CallRow::Trust>(row["trust"], {"always", "import", "imported", "receiver", "file"}),
               .on = cell("on"),
               .does = word_among<CallRow::Does>(
                   row["does"], {"gives", "sets", "same", "reads", "waits", "remote", "passes", "type", "inert"}),
               .role = cell("role")};
  if (const std::size_t bracket = name.find('<'); bracket != std::string::npos) {
    call.type_argument = code::bare_type(name.substr(bracket + 1));
    name.resize(bracket);
  }
  if (const std::size_t dot = name.find('.'); dot != std::string::npos && dot > 0) {
    call.qualifier = name.substr(0, dot);
    name.erase(0, dot + 1);
    if (name == "*") name.insert(0, call.qualifier);
  }
  for (const std::string_view written : text::split(row["slots"], ' ')) {
    if (written == "-") continue;
    Slot slot = slot_from(written, type);
    if (slot.kind == "needs") {
      call.least_arguments = slot.position.value_or(0);
    } else {
      call.slots.push_back(std::move(slot));
    }
  }
  calls[name].push_back(std::move(call));
}

}  // namespace

const Slot* CallRow::slot(std::string_view kind) const {
  const auto found = std::find_if(slots.begin(), slots.end(), [&](const Slot& each) { return each.kind == kind; });
  return found != slots.end() ? &*found : nullptr;
}

void CallTable::read() const {
  for (const auto& row : io::Table(tsv_)) {
    for (const std::string_view platform : text::split(row["platforms"], ',')) {
      RowsByName& calls = by_platform_[std::string(platform)];
      for (const std::string_view name : text::split(row["names"], ',')) {
        if (name.find('{') == std::string_view::npos) {
          add_call(row, std::string(name), name, calls);
          continue;
        }
        for (const auto& [word, type] : property_types)
          add_call(row, filled(filled(name, "{Type}", word), "{lower}", text::to_lower(word)), type, calls);
      }
    }
  }
}

const CallTable::RowsByName& CallTable::rows_for(std::string_view platform) const {
  static const RowsByName none;
  std::call_once(is_read_, [this] { read(); });
  const auto found = by_platform_.find(platform);
  return found != by_platform_.end() ? found->second : none;
}

const std::vector<CallRow>& CallTable::named(std::string_view platform, std::string_view name) const {
  static const std::vector<CallRow> none;
  const RowsByName& rows = rows_for(platform);
  const auto found = rows.find(name);
  return found != rows.end() ? found->second : none;
}

bool CallTable::has_unmistakable_call(std::string_view platform, std::string_view code) const {
  const RowsByName& rows = rows_for(platform);
  return std::any_of(rows.begin(), rows.end(), [&](const auto& each) {
    const CallRow& row = each.second.front();
    const std::string_view name = std::string_view(each.first).substr(each.first.starts_with('.') ? 1 : 0);
    return row.trust == CallRow::Trust::always && row.does != CallRow::Does::reads &&
           row.does != CallRow::Does::inert &&
           code.find(row.qualifier.empty() ? name : row.qualifier) != std::string_view::npos;
  });
}

}  // namespace animaudit::project
