#include "oracles/gesture/tuning.hpp"

#include <cmath>
#include <set>

#include "oracles/gesture/keys.hpp"
#include "oracles/io/number.hpp"

namespace animaudit::gesture {
namespace {

const Measurement* measurement_in(const std::shared_ptr<const Measured>& source, const std::string& channel) {
  return source && source->channels.contains(channel) ? &source->channels.at(channel) : nullptr;
}

bool has_values(const Measurement* source) { return source != nullptr && !source->raw.empty(); }

/// About how far one unit of a channel moves the furthest point of its part.
double pixels_per_unit(const Manifest& manifest, const std::string& channel) {
  constexpr double mouths_per_arm = 4;
  if (is_length(channel)) return 1;
  if (!is_turn(channel)) return manifest.arm_length / 100 / (is_reach(channel) ? 1 : mouths_per_arm);
  const double lever = channel.starts_with("arm")       ? manifest.arm_length
                       : channel.starts_with("forearm") ? manifest.arm_length / 2
                       : channel.starts_with("head")    ? std::max(manifest.arm_length, manifest.body_width) / 2
                                                        : std::max(manifest.arm_length, manifest.body_width);
  return lever * motion::radians_per_degree;
}

/// In playback frames: as long as the video or, without one, the longest MoCap channel. 0 if nothing has a curve.
double length_of_take(const Inputs& inputs, const std::string& gesture) {
  double filmed = 0;
  double captured = 0;
  for (const std::string& channel : channels_of(inputs, gesture)) {
    const Claims claims(inputs, gesture, channel);
    if (const Measurement* source = claims.shaping()) {
      double& longest = source == claims.video ? filmed : captured;
      const Curve whole{.source_fps = source->fps, .source_frames = source->raw.size()};
      longest = std::max(longest, duration_of(whole, inputs.defaults.playback_fps));
    }
  }
  return filmed > 0 ? filmed : captured;
}

/// An arm that is only a paw is no measure of what shows on its body.
double plainly_seen_pixels(const Manifest& manifest) {
  return std::max(manifest.arm_length, manifest.body_width / 2) / 4;
}

/// Whether a track drifts so far, and so slowly, that its way back would take the place of much of it.
bool drifts(const Manifest& manifest, const std::string& channel, const Spec& spec) {
  constexpr double longest_way_back = 0.25;
  if (spec.keys.size() < 2) return false;
  const Keys closed = closed_loop(spec.keys);
  const double length = closed.back()[0];
  const double gap = std::abs(spec.keys.back()[1] - spec.keys.front()[1]) * pixels_per_unit(manifest, channel);
  return gap > plainly_seen_pixels(manifest) && length - closed[closed.size() - 2][0] > longest_way_back * length;
}

/// A gesture repeats if its largest track is a cycle, no large one ends in a held pose, and none drifts.
bool repeats(const Manifest& manifest, const std::map<std::string, Spec>& specs) {
  const auto largest = std::max_element(specs.begin(), specs.end(),
                                        [](const auto& a, const auto& b) { return a.second.mag < b.second.mag; });
  return largest != specs.end() && largest->second.pattern == Pattern::oscillate &&
         std::none_of(specs.begin(), specs.end(), [&](const auto& track) {
           const auto& [channel, spec] = track;
           return (spec.pattern == Pattern::hold && (spec.keys.empty() || spec.mag > largest->second.mag / 2)) ||
                  drifts(manifest, channel, spec);
         });
}

void tune_gesture(const Inputs& inputs, const std::string& gesture, Tuning& tuning) {
  constexpr double usual_seconds = 2;
  const Defaults& defaults = inputs.defaults;
  auto& schema = tuning.schema[gesture];
  auto& curves = tuning.curves[gesture];
  auto& specs = tuning.specs[gesture];
  const double length = length_of_take(inputs, gesture);
  for (const std::string& channel : channels_of(inputs, gesture)) {
    const Claims claims(inputs, gesture, channel);
    const double magnitude = io::rounded(claims.magnitude(), 6);
    schema[channel] = {magnitude, claims.video != nullptr ? "video" : claims.mocap != nullptr ? "mocap" : "at_least"};
    const Measurement* shaping = claims.shaping();
    if (shaping == nullptr) {
      specs[channel] = {.pattern = gesture == idle_gesture ? Pattern::pulse : Pattern::hold,
                        .mag = magnitude,
                        .dur = length > 0 ? length : usual_seconds * defaults.playback_fps};
      continue;
    }
    const Curve curve = curve_of(*shaping, claims.scale, defaults.rdp_epsilon);
    if (shaping == claims.leading()) curves[channel] = curve;
    const std::vector<Point> keys =
        scaled_keys(playback_keys(curve, defaults.playback_fps), claims.gain_for(magnitude) / claims.scale);
    specs[channel] = {curve.shape, magnitude, direction_of(shaping->smooth), duration_of(curve, defaults.playback_fps),
                      clamped_keys(keys_ending_at(keys, length), claims.within_cap())};
  }
  if (gesture == idle_gesture || repeats(inputs.manifest, specs))
    for (auto& [channel, spec] : specs) spec.keys = closed_loop(std::move(spec.keys));
}

}  // namespace

Scaler scaler_of(const Inputs& inputs) {
  return {inputs.manifest.arm_length / inputs.defaults.human_arm_reach, inputs.manifest.arm_length,
          inputs.manifest.body_width / 2};
}

Claims::Claims(const Inputs& inputs, const std::string& gesture, const std::string& channel) {
  const Scaler scaler = scaler_of(inputs);
  if (is_length(channel)) scale = scaler.scale;
  if (const auto evidence = inputs.evidence.find(gesture); evidence != inputs.evidence.end()) {
    video = measurement_in(evidence->second.video, channel);
    mocap = measurement_in(evidence->second.mocap, channel);
  }
  largest_seen = std::max(of(video), of(mocap));
  for (const Measurement** source : {&video, &mocap})
    if (*source != nullptr && !(*source)->counts()) *source = nullptr;
  if (const double* least = find(inputs.disambiguation.at_least, gesture, channel)) at_least = *least;
  if (channel == "root.x") {
    cap = scaler.sway_cap;
    cap_name = "lateral_sway_cap";
  } else if (is_length(channel) && channel.starts_with("arm")) {
    cap = scaler.arm_cap;
    cap_name = "arm_translation_cap";
  }
}

const Measurement* Claims::shaping() const {
  return has_values(leading()) ? leading() : has_values(mocap) ? mocap : nullptr;
}

std::vector<std::string> wanted_channels(const Inputs& inputs, const std::string& gesture) {
  std::set<std::string> channels;
  if (const auto evidence = inputs.evidence.find(gesture); evidence != inputs.evidence.end())
    for (const auto& source : {evidence->second.video, evidence->second.mocap})
      if (source)
        for (const auto& [channel, measurement] : source->channels)
          if (measurement.counts()) channels.insert(channel);
  if (const auto floors = inputs.disambiguation.at_least.find(gesture); floors != inputs.disambiguation.at_least.end())
    for (const auto& [channel, least] : floors->second)
      if (least > 0) channels.insert(channel);
  std::erase_if(channels,
                [&](const std::string& channel) { return !inputs.manifest.groups.contains(role_of(channel)); });
  return {channels.begin(), channels.end()};
}

std::vector<std::string> channels_of(const Inputs& inputs, const std::string& gesture) {
  std::vector<std::string> channels = wanted_channels(inputs, gesture);
  std::erase_if(channels, [&](const std::string& channel) {
    return inputs.manifest.unkeyable.contains(channel) ||
           (gesture == idle_gesture && inputs.manifest.held_channels.contains(channel));
  });
  return channels;
}

Curve curve_of(const Measurement& source, double scale, double rdp_epsilon) {
  const double peak = peak_of(source.smooth);
  Curve curve{.source_fps = source.fps,
              .source_frames = source.smooth.size(),
              .shape = source.period                                ? Pattern::oscillate
                       : std::abs(source.smooth.back()) >= peak / 2 ? Pattern::hold
                                                                    : Pattern::pulse,
              .peak = peak * scale,
              .p95 = magnitude_of(source.smooth) * scale};
  if (source.period) curve.period = std::round(*source.period * 10) / 10;
  for (const std::size_t frame : reduced(source.smooth, rdp_epsilon * peak))
    curve.keys.push_back({static_cast<double>(frame), source.smooth[frame] * scale});
  return curve;
}

double duration_of(const Curve& curve, double playback_fps) {
  constexpr double fewest_frames = 4;
  return std::max(fewest_frames, std::round(curve.period.value_or(static_cast<double>(curve.source_frames)) *
                                            playback_fps / curve.source_fps));
}

std::vector<Point> playback_keys(const Curve& curve, double playback_fps) {
  std::vector<Point> keys;
  for (const auto& [frame, value] : curve.keys) {
    const Point key{std::round(frame * playback_fps / curve.source_fps), value};
    // Of two that fall on one frame, the one further from rest keeps a peak.
    if (keys.empty() || keys.back()[0] < key[0]) keys.push_back(key);
    if (std::abs(value) > std::abs(keys.back()[1])) keys.back()[1] = value;
  }
  return keys;
}

double distance(const Manifest& manifest, const ByChannel<Magnitude>& schema, const ByChannel<Spec>& specs,
                const std::array<std::string, 2>& gestures) {
  // The eye follows what moves most, and misses a small difference beside that.
  constexpr double share_of_travel = 1.0 / 3;
  const double travel =
      std::max(travel_of(manifest, schema.at(gestures[0])), travel_of(manifest, schema.at(gestures[1])));
  const double plainly_seen = std::max(plainly_seen_pixels(manifest), share_of_travel * travel);
  const auto signed_size = [&](const std::string& gesture, const std::string& channel) {
    const Magnitude* magnitude = find(schema, gesture, channel);
    const Spec* spec = find(specs, gesture, channel);
    const Signal values = spec != nullptr ? values_of(spec->keys) : Signal{};
    // A curve that swings about as far each way has no side.
    const bool is_negative = !values.empty() && -std::ranges::min(values) > 2 * std::ranges::max(values);
    const bool is_positive = !values.empty() && std::ranges::max(values) > -2 * std::ranges::min(values);
    return std::pair(magnitude != nullptr ? magnitude->value : 0, (is_positive ? 1 : 0) - (is_negative ? 1 : 0));
  };
  double largest = 0;
  for (const std::string& gesture : gestures) {
    for (const auto& [channel, unused] : schema.at(gesture)) {
      const auto [a, side_a] = signed_size(gestures[0], channel);
      const auto [b, side_b] = signed_size(gestures[1], channel);
      const double least = plainly_seen / pixels_per_unit(manifest, channel);
      // The side of a small movement hangs on the frames that were taken for rest.
      const bool are_opposed = side_a * side_b < 0 && 2 * std::min(a, b) >= least;
      largest = std::max(largest, (are_opposed ? a + b : std::abs(a - b)) / std::max({a, b, least}));
    }
  }
  return std::min(largest, 1.0);
}

double travel_of(const Manifest& manifest, const std::map<std::string, Magnitude>& channels) {
  double furthest = 0;
  for (const auto& [channel, magnitude] : channels)
    furthest = std::max(furthest, magnitude.value * pixels_per_unit(manifest, channel));
  return furthest;
}

Tuning tune(const Inputs& inputs) {
  Tuning tuning;
  for (const std::string& gesture : inputs.defaults.gestures) tune_gesture(inputs, gesture, tuning);
  return tuning;
}

}  // namespace animaudit::gesture
