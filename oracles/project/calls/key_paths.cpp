#include "oracles/project/calls/key_paths.hpp"

#include <algorithm>
#include <set>

#include "oracles/code/signature.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::project {
namespace {

using KeyPaths = std::vector<KeyPathValue>;

/// Each way to take one value of every part.
KeyPaths combined(const code::Nodes& parts, const code::Conditions& conditions, code::Evaluator& evaluator) {
  constexpr std::size_t most_paths = 64;
  KeyPaths paths{{.conditions = conditions}};
  for (const code::Node* part : parts) {
    KeyPaths longer;
    for (const code::Value& key : evaluator.of(part)) {
      if (key.kind != code::Value::Kind::text || longer.size() > most_paths) return {{}};
      for (KeyPathValue path : paths) {
        const auto joint = code::both(path.conditions, key.conditions);
        path.keys.push_back(key.text);
        if (joint) longer.push_back({std::move(path.keys), *joint});
      }
    }
    paths = std::move(longer);
  }
  return paths;
}

KeyPathValue split_at_dots(const code::Value& value) {
  if (value.kind != code::Value::Kind::text) return {};
  const std::vector<std::string_view> keys = text::split(value.text, '.');
  return {{keys.begin(), keys.end()}, value.conditions, value.node};
}

/// On iOS a key path goes on to a property, which has no name in the file.
void drop_property(std::vector<std::string>& keys) {
  static const std::set<std::string> properties{
      "Anchor Point", "Color",    "Colors",   "End",         "End Point",    "Offset",     "Opacity",
      "Path",         "Position", "Rotation", "Rotation X",  "Rotation Y",   "Rotation Z", "Roundness",
      "Scale",        "Size",     "Start",    "Start Point", "Stroke Width", "Transform"};
  while (keys.size() > 1 && properties.contains(keys.back())) keys.pop_back();
}

}  // namespace

KeyPaths key_paths_in(const code::Node& call, const Slot& slot, const code::Values& given, code::Evaluator& evaluator) {
  const auto is_list = [](const code::Value& value) { return value.kind == code::Value::Kind::list; };
  code::Nodes arguments;
  for (std::size_t at = slot.position.value_or(0);
       slot.takes_the_rest && code::positional_argument(call, at) != nullptr; ++at)
    arguments.push_back(code::positional_argument(call, at));
  if (!arguments.empty() && std::none_of(given.begin(), given.end(), is_list))
    return combined(arguments, {}, evaluator);

  KeyPaths paths;
  for (const code::Value& value : slot.type == "filters" ? evaluator.elements(given) : given) {
    if (slot.type == "filters") {
      for (const code::Value& path : evaluator.member(value, "keypath", call)) paths.push_back(split_at_dots(path));
    } else if (is_list(value) && arguments.size() < 2) {
      for (KeyPathValue& path :
           combined({value.node->items.begin(), value.node->items.end()}, value.conditions, evaluator))
        paths.push_back(std::move(path));
    } else {
      paths.push_back(split_at_dots(value));
    }
  }
  if (slot.type == "dotted" || slot.type == "property")
    for (KeyPathValue& path : paths) drop_property(path.keys);
  return paths;
}

}  // namespace animaudit::project
