#include "oracles/formats/lottie/changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "oracles/formats/lottie/glossary.hpp"
#include "oracles/formats/lottie/schema.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::lottie {
namespace {

using Kind = Change::Kind;
using Pair = std::pair<const Json*, const Json*>;

std::map<std::string, std::multiset<std::string>> indices_by_name(const Json& list) {
  std::map<std::string, std::multiset<std::string>> indices;
  for (const Json& item : list) indices[word(item, "nm")].insert(word(item, "ind"));
  return indices;
}

/// By name. Namesakes go by their indices if those have stayed, and else by order. An item without a partner has null
/// beside it.
std::vector<Pair> pair_by_name(const Json& before, const Json& after) {
  auto old_indices = indices_by_name(before);
  auto new_indices = indices_by_name(after);
  const auto identity = [&](const Json& item) {
    const std::string name = word(item, "nm");
    return word(item, "ty") == "tr" ? "/"
                                    : name + '/' + (old_indices[name] == new_indices[name] ? word(item, "ind") : "");
  };
  std::multimap<std::string, const Json*> waiting;
  for (const Json& item : after) waiting.emplace(identity(item), &item);
  std::vector<Pair> pairs;
  for (const Json& item : before) {
    const auto partner = waiting.lower_bound(identity(item));
    const bool is_found = partner != waiting.end() && partner->first == identity(item);
    pairs.emplace_back(&item, is_found ? partner->second : nullptr);
    if (is_found) waiting.erase(partner);
  }
  for (const auto& [name, item] : waiting) pairs.emplace_back(nullptr, item);
  return pairs;
}

/// If one item went and one of its type came, they are taken for one that was renamed.
void pair_renamed(std::vector<Pair>& pairs) {
  const auto is_lost = [](const Pair& pair) { return pair.second == nullptr; };
  const auto is_new = [](const Pair& pair) { return pair.first == nullptr; };
  if (std::count_if(pairs.begin(), pairs.end(), is_lost) != 1 || std::count_if(pairs.begin(), pairs.end(), is_new) != 1)
    return;
  Pair& lost = *std::find_if(pairs.begin(), pairs.end(), is_lost);
  if (word(*lost.first, "ty") != word(*pairs.back().second, "ty")) return;
  lost.second = pairs.back().second;
  pairs.pop_back();
}

bool is_reordered(const std::vector<Pair>& pairs) {
  std::vector<const Json*> order;
  for (const auto& [then, now] : pairs)
    if (then != nullptr && now != nullptr) order.push_back(now);
  return !std::is_sorted(order.begin(), order.end());
}

/// How many times larger a transform ever makes what it holds, and no less than 1.
double enlargement_by(const Json& transform) {
  constexpr double percent = 100;
  double largest = percent;
  for (const double scale : all_values(field(transform, "s"))) largest = std::max(largest, std::abs(scale));
  return largest / percent;
}

const Json& layer_named_by(const Json& layer, const char* key, const Json& layers) {
  if (!field(layer, key).is_null())
    for (const Json& other : layers)
      if (number(other, "ind", NAN) == number(layer, key)) return other;
  return field(layer, "");
}

const Json& asset_of(const Json& layer, const Animation& animation) {
  for (const Json& asset : items(*animation.json, "assets"))
    if (layer.contains("refId") && word(asset, "id") == word(layer, "refId")) return asset;
  return field(layer, "");
}

std::string picture_of(const Json& layer, const Animation& animation) {
  for (const Image& image : animation.images)
    if (image.id == word(layer, "refId"))
      return fmt::format("{} {} {}", image.digest.empty() ? image.file : image.digest, image.width, image.height);
  return {};
}

class Comparer {
 public:
  Comparer(const Animation& before, const Animation& after, const Tolerance& tolerance)
      : before_(before), after_(after), tolerance_(tolerance) {}

  std::vector<Change> run() && {
    compare_header();
    compare_markers();
    const Place top{.first = after_.first_frame, .end = after_.end_frame, .offset = -after_.first_frame};
    compare_layers(items(*before_.json, "layers"), items(*after_.json, "layers"), top);
    for (const char* key : {"chars", "slots"})
      compare(field(*before_.json, key), field(*after_.json, key), key, *after_.json, top);
    return std::move(changes_);
  }

 private:
  /// Where the comparison is.
  struct Place {
    std::string layer;  ///< its key path
    std::string shape;
    /// The frames in which it is shown, in its composition's time, and what makes those the animation's.
    double first = 0;
    double end = 0;
    double offset = 0;
    double scale = 1;

    std::string title() const {
      return layer.empty() ? "the animation"
                           : fmt::format("{}the layer {}", shape.empty() ? "" : text::quoted(shape) + " of ",
                                         text::quoted(layer));
    }
  };

  /// Keeps the first change of structure of a layer, and its largest change of a value.
  void add(Change change) {
    const auto [known, is_new] = positions_.try_emplace({change.kind, change.subject}, changes_.size());
    if (is_new) return changes_.push_back(std::move(change));
    Change& kept = changes_[known->second];
    if (change.kind == Kind::value && change.size * kept.limit > kept.size * change.limit) kept = std::move(change);
  }

  void restructure(const Place& place, std::string_view what) {
    add({Kind::structure, fmt::format("in {}, {}", place.title(), what), place.layer});
  }

  void compare_header() {
    for (const auto& [name, member] : {std::pair("width", &Animation::width),
                                       {"height", &Animation::height},
                                       {"frame rate", &Animation::fps},
                                       {"first frame", &Animation::first_frame},
                                       {"end frame", &Animation::end_frame}})
      if (std::abs(before_.*member - after_.*member) > tolerance_.ratio)
        add({Kind::structure,
             fmt::format("the {} went from {} to {}", name, text::figure(before_.*member, 5),
                         text::figure(after_.*member, 5)),
             name});
    for (const Font& then : before_.fonts)
      for (const Font& now : after_.fonts)
        if (then.name == now.name && (then.family != now.family || then.style != now.style))
          add({Kind::structure, fmt::format("the font {} is now {} {}", text::quoted(now.name), now.family, now.style),
               now.name});
  }

  void compare_markers() {
    const auto find = [](const Animation& animation, const Marker& wanted) {
      return std::find_if(animation.markers.begin(), animation.markers.end(),
                          [&](const Marker& each) { return each.name == wanted.name; });
    };
    for (const Marker& marker : before_.markers) {
      const std::string title = "the marker " + text::quoted(marker.name);
      const auto then = find(before_, marker);
      const auto now = find(after_, marker);
      if (now == after_.markers.end()) {
        add({Kind::lost_name, title + " is gone", "markers/" + marker.name});
      } else if (std::max(std::abs(then->frame - now->frame), std::abs(then->length - now->length)) >
                 tolerance_.ratio) {
        add({Kind::structure,
             fmt::format("{} went from frames {:g}-{:g} to {:g}-{:g}", title, then->frame, then->frame + then->length,
                         now->frame, now->frame + now->length),
             "markers/" + marker.name});
      }
    }
    for (const Marker& marker : after_.markers)
      if (find(before_, marker) == before_.markers.end())
        add({Kind::new_name, fmt::format("the marker {} is new", text::quoted(marker.name)), "markers/" + marker.name});
  }

  void compare_layers(const Json& before, const Json& after, const Place& outer) {
    std::vector<Pair> pairs = pair_by_name(before, after);
    pair_renamed(pairs);
    if (is_reordered(pairs)) restructure(outer, "the layers are in another order");
    for (const auto& [then, now] : pairs) {
      const Json& layer = then != nullptr ? *then : *now;
      const std::string name = word(layer, "nm");
      Place place = outer;
      place.layer +=
          fmt::format("{}{}", outer.layer.empty() ? "" : "/", name.empty() ? "#" + word(layer, "ind") : name);
      const Json& others = then != nullptr ? after : before;
      if (then != nullptr && now != nullptr) {
        if (!name.empty() && word(*now, "nm") != name)
          add({Kind::lost_name,
               fmt::format("{} is gone; it seems to be {} now", place.title(), text::quoted(word(*now, "nm"))),
               place.layer});
        compare_layer({then, now}, {&before, &after}, place);
      } else if (name.empty() || std::any_of(others.begin(), others.end(),
                                             [&](const Json& each) { return word(each, "nm") == name; })) {
        add({Kind::structure,
             fmt::format("{} {}", place.title(), now == nullptr ? "is there fewer times" : "is there more times"),
             place.layer});
      } else if (now == nullptr) {
        add({Kind::lost_name, place.title() + " is gone", place.layer});
      } else {
        const bool draws = !flag(layer, "hd") && type_of(layer) != null_layer;
        add({draws ? Kind::structure : Kind::new_name, place.title() + " is new", place.layer});
      }
    }
  }

  void compare_layer(const Pair& layer, const Pair& lists, Place place) {
    constexpr int most_parents = 16;
    const auto [then, now] = layer;
    // A layer that is hidden or over still carries its children.
    const bool is_parent = std::any_of(lists.second->begin(), lists.second->end(), [&](const Json& each) {
      return each.contains("parent") && number(each, "parent") == number(*now, "ind");
    });
    if (!is_parent && flag(*then, "hd") && flag(*now, "hd")) return;
    if (!is_parent) {
      place.first = std::max(place.first, number(*now, "ip", place.first));
      place.end = std::min(place.end, number(*now, "op", place.end));
    }
    const Json* above = now;
    for (int step = 0; step < most_parents && !above->is_null();
         ++step, above = &layer_named_by(*above, "parent", *lists.second))
      place.scale *= enlargement_by(field(*above, "ks"));
    if (word(layer_named_by(*then, "parent", *lists.first), "nm") !=
        word(layer_named_by(*now, "parent", *lists.second), "nm"))
      restructure(place, "the parent has changed");
    if (then->contains("tp") && now->contains("tp") &&
        word(layer_named_by(*then, "tp", *lists.first), "nm") != word(layer_named_by(*now, "tp", *lists.second), "nm"))
      restructure(place, "the matte is another layer");
    if (picture_of(*then, before_) != picture_of(*now, after_)) restructure(place, "the image has changed");
    compare_objects(*then, *now, place);

    const Pair inner{&items(asset_of(*then, before_), "layers"), &items(asset_of(*now, after_), "layers")};
    if (!compared_.insert(inner).second) return;
    // Its time may be stretched or remapped, and it may be used again at another time.
    place.offset += number(*now, "st");
    place.end = std::numeric_limits<double>::infinity();
    place.first = -place.end;
    compare_layers(*inner.first, *inner.second, place);
  }

  void compare_shapes(const Json& before, const Json& after, Place outer) {
    const std::vector<Pair> pairs = pair_by_name(before, after);
    if (is_reordered(pairs)) restructure(outer, "the shapes are in another order");
    if (!after.empty() && word(after.back(), "ty") == "tr") outer.scale *= enlargement_by(after.back());
    for (const auto& [then, now] : pairs) {
      const Json& shape = then != nullptr ? *then : *now;
      Place place = outer;
      if (word(shape, "ty") != "tr") place.shape += (outer.shape.empty() ? "" : "/") + word(shape, "nm");
      if (then == nullptr || now == nullptr) {
        restructure(
            outer, fmt::format("the shape {} is {}", text::quoted(word(shape, "nm")), now == nullptr ? "gone" : "new"));
      } else if (!flag(*then, "hd") || !flag(*now, "hd")) {
        compare_objects(*then, *now, place);
      }
    }
  }

  void compare_objects(const Json& before, const Json& after, const Place& place) {
    std::set<std::string> keys;
    for (const Json* side : {&before, &after})
      for (auto item = side->begin(); side->is_object() && item != side->end(); ++item) keys.insert(item.key());
    for (const std::string& key : keys)
      if (!is_bookkeeping(key)) compare(field(before, key), field(after, key), key, after, place);
  }

  static bool is_numeric_property(const Json& json) {
    return json.contains("k") && !field(json, "k").contains("k") && !all_values(json).empty();
  }

  void compare(const Json& before, const Json& after, const std::string& key, const Json& owner, const Place& place) {
    if (before == after) return;
    if (key == "shapes" || key == "it") {
      if (before.is_array() && after.is_array()) return compare_shapes(before, after, place);
    } else if (is_numeric_property(before) || is_numeric_property(after)) {
      return compare_property(before, after, key, owner, place);
    }
    if (before.is_object() || after.is_object()) return compare_objects(before, after, place);
    if (before.is_array() || after.is_array()) {
      if (before.size() != after.size() || (!before.empty() && before.type() != after.type()))
        return restructure(place, fmt::format("the {} changed", name_of_key(key)));
      for (std::size_t at = 0; at < before.size(); ++at) compare(before[at], after[at], key, owner, place);
      return;
    }
    const auto amount = [&](const Json& json) {
      return json.is_number()    ? json.get<double>()
             : json.is_boolean() ? (json == true ? 1 : 0)
             : json.is_null()    ? default_of(key, owner)
                                 : NAN;
    };
    const auto written = [&](const Json& json) {
      return json.is_string() ? text::quoted(json.get<std::string>()) : json.is_null() ? "none" : io::to_line(json);
    };
    if (!(std::abs(amount(before) - amount(after)) <= tolerance_.ratio))
      restructure(place, fmt::format("the {} went from {} to {}", name_of_key(key), written(before), written(after)));
  }

  /// Whole frames, over the time in which either side has keyframes.
  static std::vector<double> frames_to_compare(const Json& before, const Json& after, const Place& place) {
    constexpr double most_samples = 2000;
    constexpr double latest = 1e9;
    double first = latest;
    double last = -latest;
    for (const Json* side : {&before, &after})
      for (const Json& key : keyframes_of(*side)) {
        first = std::min(first, std::max(std::floor(number(key, "t")), -latest));
        last = std::max(last, std::min(std::ceil(number(key, "t")), latest));
      }
    if (!(place.first < place.end)) return {};
    const double last_shown = std::max(place.first, std::ceil(place.end) - 1);
    first = std::clamp(std::min(first, last), place.first, last_shown);
    last = std::clamp(last, first, last_shown);
    const double step = std::max(1.0, std::ceil((last - first) / most_samples));
    std::vector<double> frames(static_cast<std::size_t>((last - first) / step) + 1);
    for (std::size_t at = 0; at < frames.size(); ++at) frames[at] = first + step * static_cast<double>(at);
    return frames;
  }

  double limit_of(const std::string& unit, const Place& place) const {
    constexpr double percent = 100;
    if (unit == "px") return tolerance_.pixels / place.scale;
    return unit == "°" ? tolerance_.degrees : unit == "%" ? percent * tolerance_.ratio : tolerance_.ratio;
  }

  void compare_property(const Json& before, const Json& after, const std::string& key, const Json& owner,
                        const Place& place) {
    constexpr std::size_t most_dimensions = 4;
    const Meaning meaning = meaning_of(key, owner);
    if (word(before, "x") != word(after, "x"))
      restructure(place, fmt::format("the expression of the {} changed", meaning.name));
    if (field(field(before, "k"), "c") != field(field(after, "k"), "c"))
      restructure(place, "a path was opened or closed");
    Change change{
        .kind = Kind::value, .subject = place.layer, .limit = limit_of(meaning.unit, place), .unit = meaning.unit};
    const std::vector<double> frames = frames_to_compare(before, after, place);
    std::string detail;
    for (const double frame : frames) {
      std::vector<double> then = value_at(before, frame);
      std::vector<double> now = value_at(after, frame);
      if (then.empty()) then.assign(now.size(), default_of(key, owner));
      if (now.empty()) now.assign(then.size(), default_of(key, owner));
      // A third dimension or an alpha may be left out.
      if (then.size() != now.size() && std::max(then.size(), now.size()) > most_dimensions)
        return restructure(place, fmt::format("the {} has another number of points", meaning.name));
      for (std::size_t at = 0; at < std::min(then.size(), now.size()); ++at) {
        const double size = std::abs(then[at] - now[at]);
        if (!(size > change.limit)) continue;
        // What differs at the first or the last keyframe stays so for as long as the layer is shown.
        change.frames = {change.frames             ? change.frames->first
                         : frame == frames.front() ? place.first
                                                   : frame,
                         frame == frames.back() ? place.end - 1 : frame};
        if (size <= change.size) continue;
        change.size = size;
        change.worst_frame = frame;
        detail = then.size() > most_dimensions ? "changed by " + text::figure(size)
                                               : fmt::format("went from {} to {}", spelt(then), spelt(now));
      }
    }
    if (!change.frames) return;
    const double last_frame = std::max(0.0, after_.end_frame - after_.first_frame - 1);
    for (double* frame : {&change.frames->first, &change.frames->second, &change.worst_frame})
      *frame = std::clamp(*frame + place.offset, 0.0, last_frame);
    change.message = fmt::format("in {}, the {} {}{}{}", place.title(), meaning.name, detail,
                                 meaning.unit == "px" ? " " : "", meaning.unit);
    add(std::move(change));
  }

  static std::string spelt(const std::vector<double>& value) {
    std::vector<std::string> parts;
    parts.reserve(value.size());
    for (const double part : value) parts.push_back(text::figure(part, 4));
    return parts.size() == 1 ? parts.front() : fmt::format("({})", text::join(parts, ", "));
  }

  const Animation& before_;
  const Animation& after_;
  const Tolerance& tolerance_;
  std::set<Pair> compared_;
  std::vector<Change> changes_;
  std::map<std::pair<Kind, std::string>, std::size_t> positions_;
};

}  // namespace

std::vector<Change> changes_between(const Animation& before, const Animation& after, const Tolerance& tolerance) {
  return Comparer(before, after, tolerance).run();
}

}  // namespace animaudit::lottie
