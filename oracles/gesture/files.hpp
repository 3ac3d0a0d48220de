#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "oracles/formats/landmarks/settings.hpp"
#include "oracles/formats/rive/playback.hpp"
#include "oracles/gesture/signal.hpp"
#include "oracles/io/fields.hpp"

// What the files of a gesture pipeline hold. A channel is ROLE.PROP: a change from rest, in degrees, px or,
// for how far a mouth opens and an arm reaches, percent of its size.
namespace animaudit::gesture {

inline std::string role_of(const std::string& channel) { return channel.substr(0, channel.rfind('.')); }
inline std::string prop_of(const std::string& channel) { return channel.substr(channel.rfind('.') + 1); }
inline bool is_length(const std::string& channel) { return channel.ends_with(".x") || channel.ends_with(".y"); }
inline bool is_turn(const std::string& channel) { return channel.ends_with(".rotation"); }
inline const std::string idle_gesture = "idle";
inline const std::string mouth_opening = "mouth.open";
inline std::string reach_of(const std::string& arm) { return arm + ".reach"; }
inline bool is_reach(const std::string& channel) { return channel.ends_with(".reach"); }
inline bool is_channel(const std::string& name) {
  return name.size() > 2 && (is_length(name) || is_turn(name) || is_reach(name) || name == mouth_opening);
}
inline std::string unit_of(const std::string& channel) {
  return is_length(channel) ? "px" : is_turn(channel) ? "°" : "%";
}
/// "41.3 px" or "12°".
std::string amount(double value, const std::string& channel);

/// A role or a channel with "_left" and "_right" exchanged.
std::string other_side(std::string name);

/// By gesture, then by channel.
template <class T>
using ByChannel = std::map<std::string, std::map<std::string, T>>;

template <class T>
const T* find(const ByChannel<T>& all, const std::string& gesture, const std::string& channel) {
  const auto channels = all.find(gesture);
  return channels != all.end() && channels->second.contains(channel) ? &channels->second.at(channel) : nullptr;
}

using Point = std::array<double, 2>;
using GroupMap = std::map<std::string, std::string>;

struct Range {
  double low = -1e30;
  double high = 1e30;

  double clamp(double value) const { return std::clamp(value, low, high); }
};
using PoseLimits = std::map<std::string, Range>;

inline Range limit_of(const PoseLimits& limits, const std::string& channel) {
  return limits.contains(channel) ? limits.at(channel) : Range{};
}

struct Manifest {
  std::string name;
  std::string art;
  std::string artboard;
  double arm_length = 0;
  double body_width = 0;
  GroupMap groups;
  std::map<std::string, Point> pivots;  ///< those of `parts_metadata`, else those of `layers`
  std::map<std::string, Point> tips;    ///< where an arm or a forearm ends, if its outline does not tell
  /// Degrees outwards from hanging, for the arms and forearms that the art does not draw hanging.
  std::map<std::string, double> rest_angles;
  std::set<std::string> floating;  ///< the arms that are only a hand, whose pivot is a shoulder that is not drawn
  std::string svg;
  /// The channels that the art's nodes cannot take, and why. It is filled in once the art has been read.
  std::map<std::string, std::string> unkeyable;
  /// What the art's own animations have set at rest. It is filled in likewise, if the method is by hands. Channels are
  /// then changes from that, and lengths are the artboard's; if not, they are those of the node's parent.
  std::optional<rive::Pose::Values> look;
  /// The properties that the art's own idle moves or holds, and the channels that lie on those. Idle leaves them to it.
  std::set<std::pair<std::uint32_t, rive::Key>> held;
  std::set<std::string> held_channels;
};

/// What the defaults say of one gesture's sources.
struct TakeSetup {
  std::string file;             ///< in `video` or `mocap`, if it is not named after the gesture
  landmarks::Settings leading;  ///< for the video, or else the MoCap
  landmarks::Settings added_mocap;
};

struct Defaults {
  double human_arm_reach = 0;
  double playback_fps = 0;
  std::vector<std::string> gestures;
  PoseLimits limits;
  Smoothing smoothing;
  double rdp_epsilon = 0;
  std::vector<std::string> visemes;
  std::string machine;
  std::size_t layers = 0;
  std::string viseme_input;
  std::string view_model;
  std::map<std::string, std::string> properties;
  landmarks::Settings video;  ///< for the takes that give no rate, image size or exaggeration
  std::map<std::string, TakeSetup> takes;
  std::map<std::string, std::vector<std::string>> babel_actions;
};

struct Disambiguation {
  struct Pair {
    std::array<std::string, 2> gestures;
    double min_distance = 0;
  };

  std::vector<Pair> pairs;
  ByChannel<double> at_least;  ///< of all the pairs, the largest
};

struct Scaler {
  double scale = 0;
  double arm_cap = 0;
  double sway_cap = 0;
};

struct Magnitude {
  double value = 0;
  std::string source;
};

enum class Pattern : std::uint8_t { oscillate, hold, pulse };
std::string name_of(Pattern pattern);

struct Curve {
  double source_fps = 0;
  std::size_t source_frames = 0;
  Pattern shape = Pattern::pulse;
  double peak = 0;
  double p95 = 0;
  std::optional<double> period;
  std::vector<Point> keys;  ///< frame and value
};

struct Spec {
  Pattern pattern = Pattern::pulse;
  double mag = 0;
  int direction = 1;
  double dur = 0;
  /// Playback frames and values. Where there are any, they are played in place of the pattern.
  std::vector<Point> keys;
};

inline constexpr std::array<std::string_view, 5> input_names{"manifest", "defaults", "disambiguation", "video",
                                                             "mocap"};

/// How a pipeline read its sources. A bundle is held to its own method.
struct Method {
  /// Arms are posed by where the hands are, and the art rests as its own machine shows it. If not, each bone takes the
  /// performer's angle, and the art rests as it is stored.
  bool is_by_hands = false;
  /// By gesture, the frames of its video that the pipeline chose to keep.
  std::map<std::string, FrameRange> kept;
  /// By gesture and then by arm, what the pipeline multiplied a hand's swing by, once it had seen the export play.
  ByChannel<double> swings;
};

struct Metadata {
  std::string character;
  /// Relative to the bundle. Empty for one that is null: the project has none.
  std::map<std::string, std::string> inputs;
  std::optional<Scaler> scaler;
  std::string wired;  ///< empty before wiring
  Method method;
};

/// What step 1 leaves.
struct Tuning {
  ByChannel<Magnitude> schema;
  ByChannel<Curve> curves;
  ByChannel<Spec> specs;
};

/// A user writes these two by hand, so they read all that they can, and add each fault to `faults`.
Manifest read_manifest(const io::Field& root, io::Faults& faults);
Defaults read_defaults(const io::Field& root, io::Faults& faults);

/// These throw io::BadFile.
Disambiguation read_disambiguation(const io::Field& root);
ByChannel<Magnitude> read_schema(const io::Field& root);
ByChannel<Curve> read_curves(const io::Field& root);
ByChannel<Spec> read_specs(const io::Field& root);
Scaler read_scaler(const io::Field& scaler);
/// The inputs that are in `given` need not be in the file.
Metadata read_metadata(const io::Field& root, const std::map<std::string, std::string>& given);

Json to_json(const ByChannel<Magnitude>& schema);
Json to_json(const ByChannel<Curve>& curves);
Json to_json(const ByChannel<Spec>& specs);
Json to_json(const Metadata& metadata);

}  // namespace animaudit::gesture
