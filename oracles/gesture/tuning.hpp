#pragma once

#include "oracles/gesture/sources.hpp"

// Step 1: from a human's motion to a character's magnitudes, curves and track specs.
namespace animaudit::gesture {

/// All that the pipeline is given for one character, but its art.
struct Inputs {
  Manifest manifest;
  Defaults defaults;
  Disambiguation disambiguation;
  Method method;
  std::optional<Figure> figure;              ///< of the art at rest, if the method is by hands
  std::map<std::string, Evidence> evidence;  ///< by gesture
  std::vector<UnusedFile> unused;
};

Scaler scaler_of(const Inputs& inputs);

/// What bears on one channel of one gesture, in the character's units.
struct Claims {
  Claims(const Inputs& inputs, const std::string& gesture, const std::string& channel);

  double scale = 1;
  /// Null unless the source measured the channel.
  const Measurement* video = nullptr;
  const Measurement* mocap = nullptr;
  /// The most that either source shows, even if that is too little to count.
  double largest_seen = 0;
  double at_least = 0;
  std::optional<double> cap;
  std::string_view cap_name;

  double of(const Measurement* source) const { return source != nullptr ? source->magnitude * scale : 0; }
  /// The video if it measured the channel, else the MoCap.
  const Measurement* leading() const { return video != nullptr ? video : mocap; }
  /// The source whose curve is played: the leading one or, if that gives only a magnitude, the MoCap. May be null.
  const Measurement* shaping() const;
  /// What the shaping source's values are multiplied by, for them to have that magnitude.
  double gain_for(double wanted) const { return wanted / shaping()->magnitude; }
  Range within_cap() const { return cap ? Range{-*cap, *cap} : Range{}; }
  double capped(double value) const { return std::min(value, cap.value_or(value)); }
  double magnitude() const { return capped(std::max(of(leading()), at_least)); }
};

/// The channels that a source measured or `at_least` names, on the roles that the character has.
std::vector<std::string> wanted_channels(const Inputs& inputs, const std::string& gesture);
/// Those of them that the art can take.
std::vector<std::string> channels_of(const Inputs& inputs, const std::string& gesture);

/// `source` has values.
Curve curve_of(const Measurement& source, double scale, double rdp_epsilon);
/// In playback frames, and never too few to key its pattern.
double duration_of(const Curve& curve, double playback_fps);
/// Its keys in playback frames, which are whole.
std::vector<Point> playback_keys(const Curve& curve, double playback_fps);
/// About how many pixels the part that moves most does move.
double travel_of(const Manifest& manifest, const std::map<std::string, Magnitude>& channels);
/// The largest relative difference over the channels of either gesture, from 0 to 1. Channels that hardly move the
/// drawing count for less, and keys that go opposite ways differ wholly. The schema has both gestures.
double distance(const Manifest& manifest, const ByChannel<Magnitude>& schema, const ByChannel<Spec>& specs,
                const std::array<std::string, 2>& gestures);

Tuning tune(const Inputs& inputs);

}  // namespace animaudit::gesture
