#include "oracles/formats/lottie/names.hpp"

#include <algorithm>
#include <set>

#include "oracles/formats/lottie/schema.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::lottie {
namespace {

const std::vector<Element>& children_of(const Element& element, const Animation& animation) {
  return element.composition ? animation.compositions[*element.composition].layers : element.children;
}

/// A precomposition may be used many times over, so each list of elements is tried once at each key.
class Matcher {
 public:
  Matcher(const Animation& animation, const KeyPath& path) : animation_(animation), path_(path) {}

  bool matches(const std::vector<Element>& elements, std::size_t key) {
    if (key == path_.size()) return true;
    if (!tried_.emplace(&elements, key).second) return false;
    const bool is_any_depth = path_[key] == "**";
    if (is_any_depth && matches(elements, key + 1)) return true;
    return std::any_of(elements.begin(), elements.end(), [&](const Element& element) {
      return (is_any_depth || path_[key] == "*" || path_[key] == element.name) &&
             matches(children_of(element, animation_), is_any_depth ? key : key + 1);
    });
  }

 private:
  const Animation& animation_;
  const KeyPath& path_;
  std::set<std::pair<const void*, std::size_t>> tried_;
};

void add_names(const std::vector<Element>& elements, std::set<std::string>& names) {
  for (const Element& element : elements) {
    names.insert(element.name);
    add_names(element.children, names);
  }
}

void add_paths(const Animation& animation, const std::vector<Element>& elements, KeyPath& path, std::size_t& room,
               std::vector<KeyPath>& paths) {
  for (const Element& element : elements) {
    if (room == 0) return;
    --room;
    path.push_back(element.name);
    paths.push_back(path);
    add_paths(animation, children_of(element, animation), path, room, paths);
    path.pop_back();
  }
}

/// lottie-web reads a marker's text as JSON, or else as lines of `key: value`, and only then as the name itself.
std::string name_in_payload(const std::string& comment) {
  if (const Json json = Json::parse(comment, nullptr, false); !json.is_discarded()) return word(json, "name");
  std::optional<std::string> name;
  for (std::size_t start = 0, end = 0; end != std::string::npos; start = end + 2) {
    end = comment.find("\r\n", start);
    const std::vector<std::string_view> parts = text::split(std::string_view(comment).substr(start, end - start), ':');
    if (parts.size() == 2) name = parts[0] == "name" ? std::string(text::trim(parts[1])) : name.value_or("");
  }
  return name.value_or(comment);
}

}  // namespace

bool has_marker(const Animation& animation, std::string_view name, MarkerMatch match) {
  return std::any_of(animation.markers.begin(), animation.markers.end(), [&](const Marker& marker) {
    if (match != MarkerMatch::any_case)
      return name == (match == MarkerMatch::exact ? marker.name : name_in_payload(marker.name));
    std::string_view own = marker.name;
    if (text::equal_ignoring_case(own, name)) return true;
    if (own.ends_with('\r')) own.remove_suffix(1);
    return text::equal_ignoring_case(own, name);
  });
}

bool resolves(const Animation& animation, const KeyPath& path) {
  return Matcher(animation, path).matches(animation.compositions.front().layers, 0);
}

std::vector<std::string> element_names(const Animation& animation) {
  std::set<std::string> names;
  for (const Composition& composition : animation.compositions) add_names(composition.layers, names);
  return {names.begin(), names.end()};
}

std::vector<KeyPath> key_paths(const Animation& animation, std::size_t most) {
  KeyPath path;
  std::vector<KeyPath> paths;
  add_paths(animation, animation.compositions.front().layers, path, most, paths);
  std::set<KeyPath> seen;
  std::erase_if(paths, [&](const KeyPath& each) { return each.back().empty() || !seen.insert(each).second; });
  return paths;
}

}  // namespace animaudit::lottie
