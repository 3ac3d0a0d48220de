#include "oracles/formats/lottie/changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "oracles/formats/lottie/glossary.hpp"
#include "oracles/formats/lottie/keyframes.hpp"
#include "oracles/formats/lottie/pairing.hpp"
#include "oracles/formats/lottie/residue.hpp"
#include "oracles/formats/lottie/schema.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/version.hpp"

namespace animaudit::lottie {
namespace {

using Kind = Change::Kind;

/// How many times larger a transform ever makes what it holds, and no less than 1.
double enlargement_by(const Json& transform) {
  constexpr double percent = 100;
  double largest = percent;
  for (const double scale : all_values(field(transform, "s"))) largest = std::max(largest, std::abs(scale));
  return largest / percent;
}

/// One side of the comparison.
struct Export {
  explicit Export(const Animation& of) {
    for (const Json& asset : items(*of.json, "assets")) assets.emplace(word(asset, "id"), &asset);
    for (const Image& image : of.images)
      pictures.emplace(image.id,
                       fmt::format("{} {} {}",
                                   image.digest.empty() || image.file.empty() ? image.folder + image.file + image.digest
                                                                              : image.digest,
                                   image.width, image.height));
  }

  const Json& asset_of(const Json& layer) const {
    const auto found = layer.contains("refId") ? assets.find(word(layer, "refId")) : assets.end();
    return found != assets.end() ? *found->second : field(layer, "");
  }
  std::string picture_of(const Json& layer) const {
    const auto found = pictures.find(word(layer, "refId"));
    return found != pictures.end() ? found->second : "";
  }

  std::map<std::string, const Json*> assets;
  std::map<std::string, std::string> pictures;
};

/// The web player converts the colours, text, paths and glyphs of exports before these versions. Versions between the
/// same two of them are read alike.
std::ptrdiff_t era_of(const Animation& animation) {
  std::vector<Version> turns{{{4, 1, 9}}, {{4, 4, 14}}, {{4, 4, 18}}};
  if (animation.has_glyphs) turns.push_back({{4, 7, 99}});
  const auto version = Version::parse(animation.exporter);
  return std::count_if(turns.begin(), turns.end(), [&](const Version& turn) { return version && *version < turn; });
}

class Comparer {
 public:
  Comparer(const Animation& before, const Animation& after, const Tolerance& tolerance)
      : before_(before), after_(after), tolerance_(tolerance) {}

  std::vector<Change> run() && {
    compare_header();
    compare_markers();
    Place top{.first = after_.first_frame, .end = after_.end_frame, .offset = -after_.first_frame};
    // Code can play a marker that lies outside the animation's own frames.
    for (const Marker& marker : after_.markers) {
      top.first = std::min(top.first, marker.frame);
      top.end = std::max(top.end, marker.frame + marker.length);
    }
    compare_layers(items(*before_.json, "layers"), items(*after_.json, "layers"), top);
    compare_objects(*before_.json, *after_.json, top, "animation");
    compare_listed(items(*before_.json, "markers"), items(*after_.json, "markers"), "marker", "cm", top);
    compare_listed(items(field(*before_.json, "fonts"), "list"), items(field(*after_.json, "fonts"), "list"), "font",
                   "fName", top);
    compare_objects(field(*before_.json, "fonts"), field(*after_.json, "fonts"), top, "fonts");
    // An expression can read a composition that no layer shows.
    for (const auto& [id, asset] : old_.assets)
      if (const auto now = new_.assets.find(id); now != new_.assets.end() && is_in_expression(word(*asset, "nm")))
        compare_compositions(*asset, *now->second, top);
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
    double step = 1;  ///< between the frames that are compared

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

  bool is_in_expression(const std::string& name) const {
    return !name.empty() && expressions_.find(name) != std::string::npos;
  }

  /// The further fields of the items that both lists have under one name.
  void compare_listed(const Json& before, const Json& after, std::string_view owner, const char* name_key,
                      const Place& place) {
    std::map<std::string, const Json*> by_name;
    for (const Json& item : after) by_name.emplace(word(item, name_key), &item);
    for (const Json& item : before)
      if (const auto now = by_name.extract(word(item, name_key))) compare_objects(item, *now.mapped(), place, owner);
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
    if (era_of(before_) != era_of(after_))
      add({Kind::structure,
           fmt::format("the version went from {} to {}, which players read in another way",
                       text::quoted(before_.exporter), text::quoted(after_.exporter)),
           "version"});
    for (const Font& then : before_.fonts) {
      const auto now = std::find_if(after_.fonts.begin(), after_.fonts.end(),
                                    [&](const Font& each) { return each.name == then.name; });
      if (now == after_.fonts.end() && then.is_drawn)
        add({Kind::structure, fmt::format("the font {} is gone", text::quoted(then.name)), then.name});
      if (now != after_.fonts.end() && (then.family != now->family || then.style != now->style))
        add({Kind::structure, fmt::format("the font {} is now {} {}", text::quoted(now->name), now->family, now->style),
             now->name});
    }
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

  struct Compositions {
    LayerList before;
    LayerList after;
    std::map<const Json*, const Json*> became;

    bool are_partners(const Json* then, const Json* now) const {
      return then == nullptr ? now == nullptr : now != nullptr && became.at(then) == now;
    }
  };

  void compare_layers(const Json& before, const Json& after, const Place& outer) {
    std::vector<Pair> pairs = pair_by_name(before, after);
    pair_renamed(pairs);
    if (is_reordered(pairs)) restructure(outer, "the layers are in another order");
    const Compositions lists{LayerList(before), LayerList(after), {pairs.begin(), pairs.end()}};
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
        compare_layer(*then, *now, lists, place);
      } else if (name.empty() || std::any_of(others.begin(), others.end(),
                                             [&](const Json& each) { return word(each, "nm") == name; })) {
        add({Kind::structure,
             fmt::format("{} {}", place.title(),
                         name.empty()     ? (now == nullptr ? "is gone" : "is new")
                         : now == nullptr ? "is there fewer times"
                                          : "is there more times"),
             place.layer});
      } else if (now == nullptr) {
        add({Kind::lost_name, place.title() + " is gone", place.layer});
      } else {
        const bool draws = !flag(layer, "hd") && type_of(layer) != null_layer;
        add({draws ? Kind::structure : Kind::new_name, place.title() + " is new", place.layer});
      }
    }
  }

  void compare_layer(const Json& then, const Json& now, const Compositions& lists, Place place) {
    constexpr int most_parents = 16;
    // A layer that is hidden or over still carries its children, and an expression may read it.
    const bool is_used = lists.after.is_used(now) || !expressions_.empty();
    if (!is_used && flag(then, "hd") && flag(now, "hd")) return;
    if (!is_used) {
      place.first = std::max(place.first, number(now, "ip", place.first));
      place.end = std::min(place.end, number(now, "op", place.end));
    }
    const Json* above = &now;
    for (int step = 0; step < most_parents && above != nullptr; ++step, above = lists.after.parent_of(*above))
      place.scale *= enlargement_by(field(*above, "ks"));
    if (!lists.are_partners(lists.before.parent_of(then), lists.after.parent_of(now)))
      restructure(place, "the parent has changed");
    if (number(then, "tt") == number(now, "tt") &&
        !lists.are_partners(lists.before.matte_of(then), lists.after.matte_of(now)))
      restructure(place, "the matte is another layer");
    if (old_.picture_of(then) != new_.picture_of(now)) restructure(place, "the image has changed");
    if (is_in_expression("index") && word(then, "ind") != word(now, "ind"))
      restructure(place, "the index, which an expression reads, has changed");
    compare_objects(then, now, place, "layer");
    place.offset += number(now, "st");
    // Time that is stretched or remapped stops between the frames.
    constexpr double finest_step = 0.25;
    if (now.contains("tm") || number(now, "sr", 1) != 1) place.step = finest_step;
    compare_compositions(old_.asset_of(then), new_.asset_of(now), place);
  }

  void compare_compositions(const Json& before, const Json& after, Place place) {
    compare_objects(before, after, place, "asset");
    const Pair inner{&items(before, "layers"), &items(after, "layers")};
    // One that is used again needs another look only if it is then much larger, or finer in time.
    constexpr double largest_scale = 1e4;
    constexpr double much = 2;
    const double demand = std::min(place.scale, largest_scale) / place.step;
    if (double& met = compared_[inner]; demand > much * met) {
      met = demand;
      place.end = std::numeric_limits<double>::infinity();
      place.first = -place.end;
      compare_layers(*inner.first, *inner.second, place);
    }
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
      } else if (!flag(*then, "hd") || !flag(*now, "hd") || is_in_expression(word(shape, "nm"))) {
        compare_objects(*then, *now, place);
      }
    }
  }

  /// Every member that the table does not account for, under `owner` or for any object.
  void compare_objects(const Json& before, const Json& after, const Place& place, std::string_view owner = "any") {
    std::set<std::string> keys;
    for (const Json* side : {&before, &after})
      for (auto item = side->begin(); side->is_object() && item != side->end(); ++item) keys.insert(item.key());
    for (const std::string& key : keys) {
      // Android's player tells the parameters of an effect by their names.
      const bool is_parameter = key == "nm" && before.contains("v") && field(before, "ty").is_number();
      const bool is_read_name =
          (key == "nm" || key == "mn") && owner == "any" && (is_parameter || is_in_expression(word(before, key)));
      if (is_read_name || (!field_table().accounts_for(owner, key) && !field_table().accounts_for("any", key)))
        compare(field(before, key), field(after, key), key, after, place);
    }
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
    if (before.type() != after.type() && !before.is_null() && !after.is_null() &&
        (before.is_structured() || after.is_structured()))
      return restructure(place, fmt::format("the {} changed", name_of_key(key)));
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
      if (json.is_null()) return std::string("none");
      return json.is_string() ? text::quoted(json.get<std::string>()) : io::to_line(json);
    };
    if (!(std::abs(amount(before) - amount(after)) <= tolerance_.ratio))
      restructure(place, fmt::format("the {} went from {} to {}", name_of_key(key), written(before), written(after)));
  }

  double limit_of(const std::string& unit, const Place& place) const {
    constexpr double percent = 100;
    if (unit == "px") return tolerance_.pixels / place.scale;
    if (unit == "°") return tolerance_.degrees;
    return unit == "%" ? percent * tolerance_.ratio : tolerance_.ratio;
  }

  void compare_property(const Json& before, const Json& after, const std::string& key, const Json& owner,
                        const Place& place) {
    if (word(before, "x") != word(after, "x"))
      restructure(place, fmt::format("the expression of the {} changed", meaning_of(key, owner).name));
    if (closings_of(before) != closings_of(after)) restructure(place, "a path was opened or closed");
    compare_objects(before, after, place, "property");
    compare(unknown_in_keyframes(before), unknown_in_keyframes(after), "k", after, place);
    if (compare_values(before, after, key, owner, place) || place.step < 1) return;
    // Players draw between the frames too, and only there does a hold differ from a slide of one frame.
    Place finer = place;
    finer.step = place.step / 2;
    compare_values(before, after, key, owner, finer);
  }

  /// Whether they differ.
  bool compare_values(const Json& before, const Json& after, const std::string& key, const Json& owner,
                      const Place& place) {
    constexpr std::size_t most_dimensions = 4;
    const Meaning meaning = meaning_of(key, owner);
    Change change{
        .kind = Kind::value, .subject = place.layer, .limit = limit_of(meaning.unit, place), .unit = meaning.unit};
    const std::vector<double> frames = frames_to_compare(before, after, place.first, place.end, place.step);
    std::string detail;
    for (const double frame : frames) {
      std::vector<double> then = value_at(before, frame);
      std::vector<double> now = value_at(after, frame);
      if (then.empty()) then.assign(now.size(), default_of(key, owner));
      if (now.empty()) now.assign(then.size(), default_of(key, owner));
      // A third dimension or an alpha may be left out.
      if (then.size() != now.size() && std::max(then.size(), now.size()) > most_dimensions) {
        restructure(place, fmt::format("the {} has another number of points", meaning.name));
        return true;
      }
      if (key == "c" && std::max(then.size(), now.size()) == most_dimensions) {
        then.resize(most_dimensions, 1);
        now.resize(most_dimensions, 1);
      }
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
    if (!change.frames) return false;
    const double last_frame = std::max(0.0, after_.end_frame - after_.first_frame - 1);
    for (double* frame : {&change.frames->first, &change.frames->second, &change.worst_frame})
      *frame = std::clamp(*frame + place.offset, 0.0, last_frame);
    change.message = fmt::format("in {}, the {} {}{}{}", place.title(), meaning.name, detail,
                                 meaning.unit == "px" ? " " : "", meaning.unit);
    add(std::move(change));
    return true;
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
  Export old_{before_};
  Export new_{after_};
  std::string expressions_ = expressions_in(*after_.json);
  std::map<Pair, double> compared_;
  std::vector<Change> changes_;
  std::map<std::pair<Kind, std::string>, std::size_t> positions_;
};

}  // namespace

std::vector<Change> changes_between(const Animation& before, const Animation& after, const Tolerance& tolerance) {
  return Comparer(before, after, tolerance).run();
}

}  // namespace animaudit::lottie
