#include "oracles/formats/rive/movements.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>
#include <set>

#include "oracles/formats/rive/document.hpp"
#include "oracles/formats/rive/links.hpp"
#include "oracles/formats/rive/meaning.hpp"
#include "oracles/formats/rive/playback.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::rive {
namespace {

/// A change that has no size ranks with one of this many tolerances.
constexpr double weight_of_a_switch = 10;
constexpr double degrees_per_radian = 180 / std::numbers::pi;

struct Value {
  double number = 0;
  std::string_view text;
};

bool is_length(std::string_view name) {
  const std::string lower = text::to_lower(name);
  if (lower.starts_with("fractional")) return false;
  for (const std::string_view exact : {"x", "y", "tx", "ty", "startx", "starty", "endx", "endy", "posx", "posy"})
    if (lower == exact) return true;
  for (const std::string_view part : {"width", "height", "length", "thickness", "cornerradius", "indistance",
                                      "outdistance", "fontsize", "padding", "margin", "gap"})
    if (lower.find(part) != std::string::npos) return true;
  return false;
}

double largest_channel_step(double a, double b) {
  double largest = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    const auto channel = [&](double colour) {
      return static_cast<double>((static_cast<std::uint32_t>(colour) >> shift) & 0xFFU);
    };
    largest = std::max(largest, std::abs(channel(a) - channel(b)) / 255);
  }
  return largest;
}

/// Holds one property of one component on two sides, and keeps the worst difference in a Movement.
class Gauge {
 public:
  Gauge(const ArtboardPair& pair, const Tolerance& tolerance, std::uint32_t new_id, Key key)
      : pair_(pair), id_(new_id), key_(key), info_(*property_info(key)), limit_(tolerance.ratio) {
    if (info_.wire != Wire::real) return;
    if (info_.name.ends_with("otation")) {
      scale_ = degrees_per_radian;
      limit_ = tolerance.degrees;
      unit_ = "°";
    } else if (is_length(info_.name)) {
      limit_ = tolerance.pixels;
      unit_ = "px";
    }
  }

  /// Whether the two differ.
  bool take(Value before, Value after, std::uint32_t frame, Movement& movement) const {
    const std::optional<double> size = size_of(before.number, after.number);
    if (size ? *size <= limit_ : is_same(before, after)) return false;
    movement.first_frame = std::min(movement.first_frame, frame);
    movement.last_frame = std::max(movement.last_frame, frame);
    const double weight = size ? *size / limit_ : weight_of_a_switch;
    if (weight <= movement.weight) return true;
    movement.what = fmt::format("the {} of {}", info_.name, describe_component(pair_.after, id_));
    movement.before = words(before, pair_.old_scene, pair_.before);
    movement.after = words(after, pair_.new_scene, pair_.after);
    movement.size = size;
    movement.limit = limit_;
    movement.unit = unit_;
    movement.weight = weight;
    movement.worst_frame = frame;
    return true;
  }

  /// For keyframes that differ as stored, and whose easing only their script can tell.
  void take_scripted(Movement& movement) const {
    movement.first_frame = 0;
    if (movement.weight >= weight_of_a_switch) return;
    movement.what = fmt::format("the {} of {}", info_.name, describe_component(pair_.after, id_));
    movement.before = "one easing";
    movement.after = "another (one or both are scripted)";
    movement.size.reset();
    movement.weight = weight_of_a_switch;
  }

 private:
  static bool is_word(double value) { return value >= 0 && value <= no_id; }

  std::optional<double> size_of(double before, double after) const {
    if (info_.wire == Wire::colour && is_word(before) && is_word(after)) return largest_channel_step(before, after);
    if (info_.wire == Wire::real && std::isfinite(before) && std::isfinite(after))
      return std::abs(after - before) * scale_;
    return std::nullopt;
  }

  bool is_same(Value before, Value after) const {
    if (!info_.is_id || key_ == Key::CustomPropertyEnum_propertyValue || !is_word(before.number) ||
        !is_word(after.number))
      return before.text == after.text &&
             (before.number == after.number || (std::isnan(before.number) && std::isnan(after.number)));
    const IdProperty* link = id_property(key_);
    // These are compared with the structure, by what they lead to.
    if (key_ == Key::NestedAnimation_animationId || key_ == Key::NestedInput_inputId ||
        key_ == Key::ScrollConstraint_physicsId || key_ == Key::Artboard_defaultStateMachineId)
      return true;
    if (link == nullptr) return before.number == after.number;
    const auto old_id = static_cast<std::uint32_t>(before.number);
    const auto new_id = static_cast<std::uint32_t>(after.number);
    const Object* then = follow(pair_.old_scene, pair_.before, *link, old_id);
    const Object* now = follow(pair_.new_scene, pair_.after, *link, new_id);
    if (then == nullptr || now == nullptr) return then == now;
    if (link->space == IdSpace::component)
      return then->is(Type::Component) ? pair_.alignment.new_id[old_id] == new_id
                                       : then->type == now->type && Meanings(pair_.old_scene, nullptr).of(*then) ==
                                                                        Meanings(pair_.new_scene, nullptr).of(*now);
    if (link->space == IdSpace::asset) {
      const FileAsset& old_asset = pair_.old_scene.assets[old_id];
      const FileAsset& new_asset = pair_.new_scene.assets[new_id];
      // Content that is gone from the file is told with the media.
      const auto has_old_content = [&](const FileAsset& asset) { return digest_of(asset) == digest_of(old_asset); };
      if (!old_asset.bytes.empty() && has_old_content(new_asset)) return true;
      if (!old_asset.bytes.empty() &&
          std::any_of(pair_.new_scene.assets.begin(), pair_.new_scene.assets.end(), has_old_content))
        return false;
    }
    return then->name() == now->name() || (old_id == new_id && !is_still_there(*link, then->name()));
  }

  /// If not, another name in the same position is a rename.
  bool is_still_there(const IdProperty& link, std::string_view name) const {
    for (std::uint32_t id = 0; const Object* each = follow(pair_.new_scene, pair_.after, link, id); ++id)
      if (each->name() == name) return true;
    return false;
  }

  std::string words(Value value, const Scene& scene, const Artboard& artboard) const {
    if (info_.wire == Wire::bytes) return text::count_of(value.text.size(), "byte");
    if (info_.wire == Wire::string) return text::quoted(value.text);
    if (info_.wire == Wire::colour && is_word(value.number))
      return fmt::format("#{:08X}", static_cast<std::uint32_t>(value.number));
    const IdProperty* link = id_property(key_);
    if (link == nullptr || !is_word(value.number))
      return text::figure(value.number * scale_, 4) + (unit_ == "px" ? " px" : std::string(unit_));
    const auto id = static_cast<std::uint32_t>(value.number);
    const Object* target = follow(scene, artboard, *link, id);
    if (target == nullptr) return "nothing";
    return link->space == IdSpace::component ? describe_component(artboard, id) : text::quoted(target->name());
  }

  const ArtboardPair& pair_;
  std::uint32_t id_;
  Key key_;
  const PropertyInfo& info_;
  double scale_ = 1;
  double limit_;
  std::string_view unit_;
};

Value at_rest(const Object& object, Key key) {
  const Wire wire = property_info(key)->wire;
  return wire == Wire::string || wire == Wire::bytes ? Value{.text = object.text(key)}
                                                     : Value{.number = object.number(key)};
}

/// One side of a property in an animation: its track, or its value at rest.
struct Curve {
  const Track* track = nullptr;
  const Object* component = nullptr;

  Value at(Key key, double frame) const {
    if (track == nullptr) return at_rest(*component, key);
    const Keyframe& held = keyframe_at(*track, frame);
    if (held.object->is(Type::KeyFrameCallback)) return {.number = held.frame == frame ? 1.0 : 0.0};
    if (held.object->is(Type::KeyFrameString)) return {.text = held.object->text(Key::KeyFrameString_value)};
    return {.number = value_at(*track, frame)};
  }
};

bool has_same_keyframes(const Track& a, const Track& b) {
  const auto is_same = [](const Keyframe& one, const Keyframe& other) {
    if ((one.interpolator == nullptr) != (other.interpolator == nullptr) || one.object->is(Type::KeyFrameId))
      return false;
    return one.object->type == other.object->type && one.object->properties == other.object->properties &&
           (one.interpolator == nullptr || (one.interpolator->type == other.interpolator->type &&
                                            one.interpolator->properties == other.interpolator->properties));
  };
  return std::equal(a.keyframes.begin(), a.keyframes.end(), b.keyframes.begin(), b.keyframes.end(), is_same);
}

bool is_eased_by_script(const Track* track) {
  return track != nullptr &&
         std::any_of(track->keyframes.begin(), track->keyframes.end(),
                     [](const Keyframe& keyframe) { return is_a(keyframe.interpolator, Type::ScriptedInterpolator); });
}

/// Every frame. Between keyframes that lie very far apart, the frame before each, and steps.
std::set<std::uint32_t> frames_to_compare(const Curve& before, const Curve& after, double old_frames_per_new,
                                          std::uint32_t last) {
  constexpr std::uint64_t steps = 2000;
  std::set<std::uint32_t> keys{0, last};
  for (const auto& [track, rate] : {std::pair(before.track, old_frames_per_new), std::pair(after.track, 1.0)})
    if (track != nullptr)
      for (const Keyframe& keyframe : track->keyframes)
        keys.insert(static_cast<std::uint32_t>(std::min<double>(keyframe.frame / rate, last)));
  std::set<std::uint32_t> frames = keys;
  for (auto key = keys.begin(); std::next(key) != keys.end(); ++key) {
    const std::uint32_t gap = *std::next(key) - *key;
    frames.insert(*key + gap - 1);
    const std::uint64_t count = std::min<std::uint64_t>(gap, steps);
    for (std::uint64_t step = 1; step < count; ++step)
      frames.insert(*key + static_cast<std::uint32_t>(gap * step / count));
  }
  return frames;
}

Movement movement_in(const ArtboardPair& pair, const Animation& before, const Animation& after,
                     const Tolerance& tolerance) {
  std::map<std::pair<std::uint32_t, Key>, std::pair<const Track*, const Track*>> tracks;
  for (const Track& track : before.tracks)
    if (const std::uint32_t id = pair.alignment.new_id[track.target]; id != no_id)
      tracks[{id, track.key}].first = &track;
  for (const Track& track : after.tracks)
    if (pair.alignment.old_id[track.target] != no_id) tracks[{track.target, track.key}].second = &track;

  Movement movement{
      .subject = fmt::format("{}/{}", pair.after.name(), after.name()),
      .place = fmt::format("the animation {} of {}", text::quoted(after.name()), text::quoted(pair.after.name())),
      .is_animated = true};
  const double rate = before.fps() > 0 && after.fps() > 0 ? before.fps() / after.fps() : 1;
  for (const auto& [property, sides] : tracks) {
    const auto [id, key] = property;
    if (sides.first != nullptr && sides.second != nullptr && rate == 1 &&
        has_same_keyframes(*sides.first, *sides.second))
      continue;
    const Curve then{sides.first, pair.before.components[pair.alignment.old_id[id]]};
    const Curve now{sides.second, pair.after.components[id]};
    const Gauge gauge(pair, tolerance, id, key);
    bool differs = false;
    for (const std::uint32_t frame : frames_to_compare(then, now, rate, after.last_frame()))
      differs |= gauge.take(then.at(key, frame * rate), now.at(key, frame), frame, movement);
    if (!differs && (is_eased_by_script(sides.first) || is_eased_by_script(sides.second))) {
      differs = true;
      gauge.take_scripted(movement);
    }
    movement.values_changed += differs ? 1 : 0;
  }
  return movement;
}

/// A component's place in the artboard, in the terms of its own properties.
std::map<Key, double> placement(const Matrix& world) {
  const auto& m = world.m;
  const double width = std::hypot(m[0], m[1]);
  return {{Key::Node_x, m[4]},
          {Key::Node_y, m[5]},
          {Key::TransformComponent_rotation, std::atan2(m[1], m[0])},
          {Key::TransformComponent_scaleX, width},
          {Key::TransformComponent_scaleY, width > 0 ? (m[0] * m[3] - m[1] * m[2]) / width : 0}};
}

}  // namespace

Movement movement_at_rest(const ArtboardPair& pair, const Tolerance& tolerance) {
  Movement movement{.subject = std::string(pair.after.name()),
                    .place = fmt::format("the artboard {} at rest", text::quoted(pair.after.name()))};
  const Pose old_pose(pair.before);
  const Pose new_pose(pair.after);
  for (std::uint32_t id = 0; id < pair.after.components.size(); ++id) {
    const std::uint32_t old_id = pair.alignment.old_id[id];
    if (old_id == no_id) continue;
    const Object& then = *pair.before.components[old_id];
    const Object& now = *pair.after.components[id];
    const auto take = [&](Key key, Value before, Value after) {
      movement.values_changed += Gauge(pair, tolerance, id, key).take(before, after, 0, movement) ? 1U : 0U;
    };
    // Under another parent, a node's own numbers say nothing, and where it ends up does.
    const bool was_moved = id != 0 &&
                           pair.alignment.new_id[pair.before.parent_of(old_id)] != pair.after.parent_of(id) &&
                           now.is(Type::TransformComponent);
    const auto old_place = was_moved ? placement(old_pose.world(old_id)) : std::map<Key, double>{};
    if (was_moved)
      for (const auto& [key, value] : placement(new_pose.world(id))) take(key, {old_place.at(key)}, {value});
    for (const Key key : stored_keys(then, now)) {
      const bool is_placement = old_place.contains(key) || key == Key::RootBone_x || key == Key::RootBone_y;
      // An artboard's own x and y are where it lies in the editor.
      if (key == Key::Component_parentId || (was_moved && is_placement) ||
          (id == 0 && (key == Key::Node_x || key == Key::Node_y)))
        continue;
      const Value before = at_rest(then, key);
      const Value after = at_rest(now, key);
      if (property_info(key)->is_id || before.number != after.number || before.text != after.text)
        take(key, before, after);
    }
  }
  return movement;
}

std::vector<Movement> movements(const Scene& before, const Scene& after, const Tolerance& tolerance) {
  std::vector<Movement> all;
  for (const auto& [old_artboard, new_artboard] : pair_up(before.artboards, after.artboards)) {
    const ArtboardPair pair{before, after, *old_artboard, *new_artboard};
    all.push_back(movement_at_rest(pair, tolerance));
    for (const auto& [old_animation, new_animation] : pair_up(old_artboard->animations, new_artboard->animations))
      all.push_back(movement_in(pair, *old_animation, *new_animation, tolerance));
  }
  std::erase_if(all, [](const Movement& movement) { return movement.values_changed == 0; });
  return all;
}

}  // namespace animaudit::rive
