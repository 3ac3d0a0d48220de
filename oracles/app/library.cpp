#include "oracles/app/library.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "oracles/io/table.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::embedded {
std::string_view app_calls();
}

namespace animaudit::app {
namespace {

using CallsByName = std::map<std::string, std::vector<LibraryCall>, std::less<>>;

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
  if (places.size() > 1) slot.labels.assign(places.begin() + 1, places.end());
  return slot;
}

void add_call(const io::Table::Row& row, std::string name, std::string_view type, CallsByName& calls) {
  const auto cell = [&](std::string_view column) { return std::string(row[column] == "-" ? "" : row[column]); };
  LibraryCall call{
      .trust = word_among<LibraryCall::Trust>(row["trust"], {"always", "import", "imported", "receiver", "file"}),
      .on = cell("on"),
      .does = word_among<LibraryCall::Does>(row["does"],
                                            {"gives", "sets", "same", "reads", "waits", "remote", "passes", "type"}),
      .role = cell("role")};
  if (const std::size_t bracket = name.find('<'); bracket != std::string::npos) {
    call.type_argument = code::bare_type(name.substr(bracket + 1));
    name.resize(bracket);
  }
  if (const std::size_t dot = name.find('.'); dot != std::string::npos && dot > 0) {
    call.qualifier = name.substr(0, dot);
    name.erase(0, dot + 1);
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

const CallsByName& calls_of(Framework library) {
  static const auto all = [] {
    std::map<Framework, CallsByName> by_library;
    for (const auto& row : io::Table(embedded::app_calls())) {
      for (const std::string_view each : text::split(row["libraries"], ',')) {
        CallsByName& calls =
            by_library[word_among<Framework>(each, {"android", "flutter", "react-native", "ios", "web"})];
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
    return by_library;
  }();
  return all.at(library);
}

}  // namespace

const Slot* LibraryCall::slot(std::string_view kind) const {
  const auto found = std::find_if(slots.begin(), slots.end(), [&](const Slot& each) { return each.kind == kind; });
  return found != slots.end() ? &*found : nullptr;
}

const std::vector<LibraryCall>& calls_named(Framework library, std::string_view name) {
  static const std::vector<LibraryCall> none;
  const CallsByName& calls = calls_of(library);
  const auto found = calls.find(name);
  return found != calls.end() ? found->second : none;
}

bool mentions_rive(std::string_view text) {
  const auto is_small = [&](std::size_t at) { return at < text.size() && text[at] >= 'a' && text[at] <= 'z'; };
  for (std::size_t at = text.find("ive", 1); at != std::string_view::npos; at = text.find("ive", at + 1)) {
    const bool starts_word = text[at - 1] == 'R' || (text[at - 1] == 'r' && !is_small(at - 2) &&
                                                     !(at > 1 && text[at - 2] >= 'A' && text[at - 2] <= 'Z'));
    if (starts_word && (!is_small(at + 3) || text.substr(at + 3).starts_with("cmp"))) return true;
  }
  return false;
}

bool may_call_rive(Framework library, std::string_view code) {
  if (mentions_rive(code) || code.find(".riv") != std::string_view::npos) return true;
  const CallsByName& calls = calls_of(library);
  return std::any_of(calls.begin(), calls.end(), [&](const auto& each) {
    const LibraryCall& call = each.second.front();
    return call.trust == LibraryCall::Trust::always && call.does != LibraryCall::Does::reads &&
           code.find(call.qualifier.empty() ? each.first : call.qualifier) != std::string_view::npos;
  });
}

bool is_rive_path(std::string_view path) {
  path = path.substr(0, path.find('?'));
  return path.ends_with(".riv") && path != ".riv" && path.find('*') == std::string_view::npos;
}

}  // namespace animaudit::app
