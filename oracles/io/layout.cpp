#include "oracles/io/layout.hpp"

#include <fmt/core.h>

#include <map>
#include <span>

#include "oracles/io/json.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::io {
namespace {

using Bindings = std::map<std::string, std::string>;

std::vector<std::string> steps_of(std::string text) {
  // In version 1 of the configuration, a tilde that begins no escape stands for itself.
  for (std::size_t at = text.find('~'); at != std::string::npos; at = text.find('~', at + 1))
    if (text[at + 1] != '0' && text[at + 1] != '1') text.insert(at + 1, "0");
  std::vector<std::string> steps;
  for (Json::json_pointer pointer(text); !pointer.empty(); pointer.pop_back())
    steps.insert(steps.begin(), pointer.back());
  return steps;
}

bool is_placeholder(std::string_view step) { return step.starts_with('{') && step.find('}') == step.size() - 1; }

/// The name of `{name}` or `{name=key}`, and the key.
std::pair<std::string, std::string> parts_of(std::string_view step) {
  const std::string_view inside = step.substr(1, step.size() - 2);
  const std::size_t sign = inside.find('=');
  return {std::string(inside.substr(0, sign)),
          sign == std::string_view::npos ? "" : std::string(inside.substr(sign + 1))};
}

std::string filled(std::string step, const Bindings& bindings) {
  for (const auto& [name, value] : bindings)
    if (const std::size_t at = step.find('{' + name + '}'); at != std::string::npos)
      step.replace(at, name.size() + 2, value);
  return step;
}

Json* item_at(Json& list, const std::string& step) {
  const auto position = list.is_array() ? parse_number(step) : std::nullopt;
  return position && *position >= 0 && *position < static_cast<double>(list.size())
             ? &list[static_cast<std::size_t>(*position)]
             : nullptr;
}

void clear_at(Json& value, std::span<const std::string> steps) {
  if (steps.empty()) value = nullptr;
  if (value.is_primitive()) return;
  for (const auto& item : value.items())
    if (is_placeholder(steps.front()) || item.key() == steps.front()) clear_at(item.value(), steps.subspan(1));
}

class Mover {
 public:
  Mover(const std::string& ours, const std::string& theirs, Json& result)
      : ours_(steps_of(ours)), theirs_(steps_of(theirs)), result_(result) {}

  void visit(const Json& value, std::size_t depth) {
    if (depth == theirs_.size()) return place(value);
    if (value.is_primitive()) return;
    const std::string& step = theirs_[depth];
    for (const auto& item : value.items()) {
      if (is_placeholder(step)) {
        const auto [name, key] = parts_of(step);
        const bool is_named = item.value().is_object() && item.value().contains(key) && item.value()[key].is_string();
        if (!key.empty() && !is_named) continue;
        bindings_[name] = key.empty() ? item.key() : item.value()[key].get<std::string>();
      } else if (item.key() != step) {
        continue;
      }
      visit(item.value(), depth + 1);
    }
  }

 private:
  void place(const Json& value) const {
    Json* slot = &result_;
    for (const std::string& pattern : ours_) {
      const std::string step = filled(pattern, bindings_);
      Json* listed = item_at(*slot, step);
      if (listed == nullptr && !slot->is_object()) *slot = Json::object();
      slot = listed != nullptr ? listed : &(*slot)[step];
    }
    *slot = value;
  }

  std::vector<std::string> ours_;
  std::vector<std::string> theirs_;
  Json& result_;
  Bindings bindings_;
};

}  // namespace

std::optional<std::string> fault_in_layout(const std::string& ours, const std::string& theirs) {
  for (const std::string& pointer : {ours, theirs})
    if (!pointer.empty() && !pointer.starts_with('/'))
      return fmt::format("{} is no JSON Pointer, which begins with a slash", text::quoted(pointer));
  Bindings bindings;
  for (const std::string& step : steps_of(theirs))
    if (is_placeholder(step)) bindings[parts_of(step).first] = "";
  for (const std::string& step : steps_of(ours))
    if (filled(step, bindings).find('{') != std::string::npos)
      return fmt::format("{} has a placeholder that {} lacks", text::quoted(ours), text::quoted(theirs));
  return std::nullopt;
}

Json apply_layout(const Json& document, const Layout& layout) {
  Json result = document;
  for (const auto& [ours, theirs] : layout) Mover(ours, theirs, result).visit(document, 0);
  return result;
}

Json without_origins(Json document, const Layout& layout) {
  for (const auto& [ours, theirs] : layout) clear_at(document, steps_of(theirs));
  return document;
}

std::optional<std::string> origin_in_layout(const std::string& pointer, const Layout& layout) {
  const std::vector<std::string> steps = steps_of(pointer);
  const auto fits = [](const std::string& step, const std::string& pattern) {
    return step == pattern || pattern.find('{') != std::string::npos;
  };
  for (const auto& [ours, theirs] : layout) {
    const std::vector<std::string> pattern = steps_of(ours);
    if (!steps.empty() && steps.size() <= pattern.size() &&
        std::equal(steps.begin(), steps.end(), pattern.begin(), fits))
      return theirs;
  }
  return std::nullopt;
}

}  // namespace animaudit::io
