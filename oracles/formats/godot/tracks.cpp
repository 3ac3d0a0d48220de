#include "oracles/formats/godot/tracks.hpp"

#include <algorithm>
#include <cmath>

#include "oracles/formats/godot/packed_tracks.hpp"
#include "oracles/io/number.hpp"
#include "oracles/model/motion/statistics.hpp"

namespace animaudit::godot {
namespace {

using engine::Curve;
using engine::Sample;

constexpr std::string_view track_prefix = "tracks/";

/// A key's transition bends the share of the way to the next key.
double eased(double share, double transition) {
  if (transition >= 1) return std::pow(share, transition);
  if (transition > 0) return 1 - std::pow(1 - share, 1 / transition);
  if (transition == 0) return 0;
  return share < 0.5 ? std::pow(2 * share, -transition) / 2 : 1 - std::pow(2 - 2 * share, -transition) / 2;
}

Sample mixed(const Sample& a, double of_a, const Sample& b, double of_b) {
  return {a[0] * of_a + b[0] * of_b, a[1] * of_a + b[1] * of_b, a[2] * of_a + b[2] * of_b, a[3] * of_a + b[3] * of_b};
}

Sample slerp(const Sample& a, const Sample& b, double share, bool takes_short_way) {
  const double cosine = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
  const double sign = takes_short_way && cosine < 0 ? -1 : 1;
  if (!(std::abs(cosine) < 0.9999)) return mixed(a, 1 - share, b, std::copysign(share, cosine));
  const double angle = std::acos(sign * cosine);
  return mixed(a, std::sin((1 - share) * angle) / std::sin(angle), b, sign * std::sin(share * angle) / std::sin(angle));
}

/// How a track's keys are played.
struct Playing {
  enum class Interpolation : std::uint8_t { nearest, linear, cubic };

  Interpolation interpolation = Interpolation::linear;
  bool is_rotation = false;
  double length = 0;
  bool wraps = false;        ///< the last key blends into the first
  bool starts_late = false;  ///< nothing is written before the first key

  Sample at(const TrackKeys& keys, double time) const {
    const auto after =
        static_cast<std::size_t>(std::ranges::upper_bound(keys, time, {}, &TrackKey::time) - keys.begin());
    if (keys.size() == 1) return keys.front().value;
    if (after > 0 && after < keys.size())
      return between(keys, after - 1, after, (time - keys[after - 1].time) / (keys[after].time - keys[after - 1].time));
    if (!wraps) return after > 0 ? keys.back().value : starts_late ? Sample{NAN, NAN, NAN, NAN} : keys.front().value;
    const double gap = length - keys.back().time + keys.front().time;
    const double into_gap = after > 0 ? time - keys.back().time : length - keys.back().time + time;
    constexpr double least_gap = 1e-5;
    return between(keys, keys.size() - 1, 0, gap > least_gap ? into_gap / gap : 0);
  }

  Sample between(const TrackKeys& keys, std::size_t left, std::size_t right, double share) const {
    const Sample& from = keys[left].value;
    const Sample& to = keys[right].value;
    const double u = eased(share, keys[left].transition);
    if (interpolation == Interpolation::nearest || u == 0) return from;
    if (interpolation == Interpolation::linear)
      return is_rotation ? slerp(from, to, u, true) : mixed(from, 1 - u, to, u);
    const Sample& before = keys[left > 0 ? left - 1 : 0].value;
    const Sample& beyond = keys[std::min(right + 1, keys.size() - 1)].value;
    if (is_rotation) return slerp(slerp(from, to, u, true), slerp(before, beyond, u, false), 2 * u * (1 - u), false);
    // Catmull-Rom.
    return mixed(mixed(before, u * (u * (2 - u) - 1), from, 2 + u * u * (3 * u - 5)), 0.5,
                 mixed(to, u * (1 + u * (4 - 3 * u)), beyond, u * u * (u - 1)), 0.5);
  }
};

/// A part of each key of a track whose keys are one flat list: a time, a transition, and then its numbers.
struct FlatPart {
  std::string_view type;
  Curve::Kind kind;
  std::size_t offset;
  std::size_t width;
  std::size_t stride;
};

TrackKeys flat_keys(const Value& written, const FlatPart& part) {
  TrackKeys keys;
  for (std::size_t at = 0;
       written.items.empty() && written.numbers.size() % part.stride == 0 && at < written.numbers.size();
       at += part.stride) {
    TrackKey& key = keys.emplace_back(TrackKey{written.numbers[at], written.numbers[at + 1]});
    std::copy_n(&written.numbers[at + part.offset], part.width, key.value.begin());
  }
  return keys;
}

/// Of a value track that blends numbers, vectors or colours of one type. Empty for any other.
TrackKeys value_keys(const Value& written, std::size_t& width) {
  constexpr std::size_t known_fields = 4;
  const std::vector<double>& times = written["times"].numbers;
  const std::vector<double>& transitions = written["transitions"].numbers;
  const std::vector<Value>& values = written["values"].items;
  if (written["update"].text != "0" || written.items.size() != known_fields || times.size() != values.size() ||
      transitions.size() != values.size())
    return {};
  TrackKeys keys;
  for (const Value& value : values) {
    const auto number = value.kind == Value::Kind::word ? io::parse_number(value.text) : std::nullopt;
    const std::vector<double> numbers = number ? std::vector{*number} : value.numbers;
    const bool is_vector = value.text.starts_with("Vector") || value.text == "Color";
    if (numbers.empty() || numbers.size() > Sample().size() || !value.items.empty() || (!number && !is_vector) ||
        (!keys.empty() && numbers.size() != width))
      return {};
    width = numbers.size();
    TrackKey key{times[keys.size()], transitions[keys.size()]};
    std::ranges::copy(numbers, key.value.begin());
    keys.push_back(key);
  }
  return keys;
}

/// Godot passes over the keys after a clip's end. False if the rest cannot be played.
bool keep_played_keys(TrackKeys& keys, double length) {
  constexpr double rounding = 1e-5;
  std::erase_if(keys, [&](const TrackKey& key) { return key.time > length * (1 + rounding); });
  const auto is_sound = [](const TrackKey& key) {
    return std::isfinite(key.time + key.transition + key.value[0] + key.value[1] + key.value[2] + key.value[3]);
  };
  return !keys.empty() && std::ranges::all_of(keys, is_sound) &&
         std::ranges::adjacent_find(keys, std::greater_equal{}, &TrackKey::time) == keys.end();
}

class ClipReader {
 public:
  ClipReader(const Section& clip, bool is_godot_3, std::set<const Value*>& sampled)
      : properties_(clip.properties), is_godot_3_(is_godot_3), sampled_(sampled) {
    clip_.length = properties_["length"].exists() ? io::parse_number(properties_["length"].text).value_or(NAN) : 1;
    clip_.loops = properties_["loop"].text == "true" || properties_["loop_mode"].text == "1";
  }

  engine::Clip run(const std::vector<Track>& tracks, engine::SampleBudget& budget) && {
    constexpr std::size_t most_curves_a_track = 3;
    const bool is_in_budget = budget.takes(clip_.length, tracks.size() * (is_godot_3_ ? most_curves_a_track : 1));
    std::size_t unread_turns = 0;
    for (const Track& track : tracks) {
      const std::string& type = field_of(track, "type").text;
      if (field_of(track, "enabled").text == "false" || (is_in_budget && add(track))) continue;
      const bool has_keys = track.contains("compressed_track") || !field_of(track, "keys").numbers.empty();
      unread_turns += has_keys && (type == "rotation_3d" || type == "transform") ? 1U : 0U;
    }
    if (unread_turns >= engine::fewest_bones) clip_.obstacle = "its tracks are damaged or very long";
    constexpr double slowest_baked = 1.0 / 19;
    constexpr double fastest_rate = 60;
    if (steps_.size() > 1 && motion::median(steps_) < slowest_baked)
      clip_.rate = std::min(fastest_rate, std::round(1 / motion::median(steps_)));
    return std::move(clip_);
  }

 private:
  /// Whether it became curves.
  bool add(const Track& track) {
    static constexpr std::array<FlatPart, 7> flat_parts{{{"position_3d", Curve::Kind::position, 2, 3, 5},
                                                         {"rotation_3d", Curve::Kind::rotation, 2, 4, 6},
                                                         {"scale_3d", Curve::Kind::scale, 2, 3, 5},
                                                         {"blend_shape", Curve::Kind::numbers, 2, 1, 3},
                                                         {"transform", Curve::Kind::position, 2, 3, 12},
                                                         {"transform", Curve::Kind::rotation, 5, 4, 12},
                                                         {"transform", Curve::Kind::scale, 9, 3, 12}}};
    const std::string& type = field_of(track, "type").text;
    const Value& written = field_of(track, "keys");
    std::vector<std::pair<Curve, TrackKeys>> parts;
    const auto packed = io::parse_count(field_of(track, "compressed_track").text);
    for (const FlatPart& part : flat_parts)
      if (part.type == type)
        parts.emplace_back(Curve{.kind = part.kind, .width = part.width},
                           packed ? packed_.keys_of(*packed, part.kind, clip_.length) : flat_keys(written, part));
    if (type == "value") {
      auto& [curve, keys] = parts.emplace_back();
      keys = value_keys(written, curve.width);
    }
    if (parts.empty() ||
        !std::ranges::all_of(parts, [&](auto& part) { return keep_played_keys(part.second, clip_.length); }))
      return false;
    for (auto& [curve, keys] : parts) add_curve(track, std::move(curve), std::move(keys));
    if (clip_.curves.back().is_compared) sampled_.insert(&written);
    return true;
  }

  void add_curve(const Track& track, Curve curve, TrackKeys keys) {
    using enum Playing::Interpolation;
    const std::string& interp = field_of(track, "interp").text;
    const bool is_linear = interp.empty() || interp == "1";
    const bool is_packed = track.contains("compressed_track");
    const Playing playing{.interpolation = interp == "0"   ? nearest
                                           : interp == "2" ? cubic
                                                           : linear,
                          .is_rotation = curve.kind == Curve::Kind::rotation,
                          .length = clip_.length,
                          .wraps = clip_.loops && !is_packed && field_of(track, "loop_wrap").text != "false",
                          .starts_late = is_godot_3_ && !clip_.loops};
    curve.target = text_of(field_of(track, "path"));
    if (const std::size_t colon = curve.target.find(':');
        colon != std::string::npos && curve.kind != Curve::Kind::numbers)
      curve.bone = curve.target.substr(colon + 1);
    curve.is_stepped = playing.interpolation == nearest;
    curve.is_from_rest = field_of(track, "type").text == "transform";
    // Godot 4's compression, and its cubic and angle interpolations, have not been held to the engine.
    curve.is_compared =
        !is_packed && (is_linear || curve.is_stepped || (is_godot_3_ && playing.interpolation == cubic));
    if (curve.bone && keys.size() > steps_.size() + 1) {
      steps_.clear();
      for (std::size_t at = 1; at < keys.size(); ++at) steps_.push_back(keys[at].time - keys[at - 1].time);
    }
    curve.at = [playing, keys = std::move(keys)](double seconds) { return playing.at(keys, seconds); };
    clip_.curves.push_back(std::move(curve));
  }

  const Value& properties_;
  const PackedTracks packed_{properties_["_compression"]};
  bool is_godot_3_;
  std::set<const Value*>& sampled_;
  engine::Clip clip_;
  std::vector<double> steps_;  ///< between the keys of the bone that has the most
};

}  // namespace

bool is_of_track(std::string_view key) {
  return key.starts_with(track_prefix) && key.find('/', track_prefix.size()) != std::string_view::npos;
}

std::vector<Track> tracks_of(const Section& clip) {
  std::map<std::string_view, Track> by_number;
  for (const Value& property : clip.properties.items) {
    const std::string_view key = property.key;
    if (const std::size_t slash = key.find('/', track_prefix.size()); is_of_track(key))
      by_number[key.substr(0, slash)][key.substr(slash + 1)] = &property;
  }
  std::vector<Track> tracks;
  tracks.reserve(by_number.size());
  for (auto& [number, track] : by_number) tracks.push_back(std::move(track));
  return tracks;
}

const Value& field_of(const Track& track, std::string_view name) {
  static const Value nothing;
  const auto found = track.find(name);
  return found != track.end() ? *found->second : nothing;
}

engine::Clip clip_of(const Section& clip, bool is_godot_3, engine::SampleBudget& budget,
                     std::set<const Value*>& sampled) {
  return ClipReader(clip, is_godot_3, sampled).run(tracks_of(clip), budget);
}

}  // namespace animaudit::godot
