#include "oracles/app/library.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "oracles/io/table.hpp"
#include "oracles/io/text.hpp"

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
  slot.takes_the_rest = !places.empty() && places[0].ends_with('+');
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

bool ends_in_one_of(std::string_view path, const std::vector<std::string_view>& endings) {
  path = path.substr(0, path.find('?'));
  return path.find('*') == std::string_view::npos &&
         std::any_of(endings.begin(), endings.end(),
                     [&](std::string_view ending) { return path.ends_with(ending) && path != ending; });
}

}  // namespace

const Slot* LibraryCall::slot(std::string_view kind) const {
  const auto found = std::find_if(slots.begin(), slots.end(), [&](const Slot& each) { return each.kind == kind; });
  return found != slots.end() ? &*found : nullptr;
}

Library::Library(Traits traits) : traits_(std::move(traits)) {
  for (const auto& row : io::Table(traits_.table)) {
    for (const std::string_view each : text::split(row["libraries"], ',')) {
      CallsByName& calls = calls_[word_among<Framework>(each, {"android", "flutter", "react-native", "ios", "web"})];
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

const std::vector<LibraryCall>& Library::calls_named(Framework framework, std::string_view name) const {
  static const std::vector<LibraryCall> none;
  const CallsByName& calls = calls_.at(framework);
  const auto found = calls.find(name);
  return found != calls.end() ? found->second : none;
}

bool Library::may_be_called(Framework framework, std::string_view code) const {
  const auto has = [&](std::string_view word) { return code.find(word) != std::string_view::npos; };
  if (is_mentioned(code) || std::any_of(traits_.own_endings.begin(), traits_.own_endings.end(), has)) return true;
  const CallsByName& calls = calls_.at(framework);
  return std::any_of(calls.begin(), calls.end(), [&](const auto& each) {
    const LibraryCall& call = each.second.front();
    return call.trust == LibraryCall::Trust::always && call.does != LibraryCall::Does::reads &&
           has(call.qualifier.empty() ? std::string_view(each.first).substr(each.first.starts_with('.') ? 1 : 0)
                                      : call.qualifier);
  });
}

bool Library::is_path(std::string_view path) const {
  return is_surely_path(path) || ends_in_one_of(path, traits_.shared_endings);
}

bool Library::is_surely_path(std::string_view path) const { return ends_in_one_of(path, traits_.own_endings); }

std::vector<std::string_view> Library::endings() const {
  std::vector<std::string_view> all = traits_.shared_endings;
  all.insert(all.end(), traits_.own_endings.begin(), traits_.own_endings.end());
  return all;
}

bool Library::is_file(const io::Source& source, const std::string& path) const {
  return is_surely_path(text::to_lower(path)) || traits_.is_file(source, path);
}

}  // namespace animaudit::app
