#pragma once

#include "oracles/formats/rive/playback.hpp"
#include "oracles/gesture/files.hpp"

// An artboard seen through a group map.
namespace animaudit::gesture {

inline const std::string blink_animation = "blink";
inline std::string viseme_animation(const std::string& viseme) { return "viseme_" + viseme; }

/// The node above the mouth that opens it, since the visemes scale the mouth itself.
inline std::string opening_node(const std::string& mouth) { return mouth + " (opening)"; }

/// What an animation plays on one channel.
struct Played {
  std::vector<double> frames;
  Signal values;  ///< changes from rest, in the channel's unit
};

class Rig {
 public:
  Rig(const rive::Artboard& board, const GroupMap& groups);
  /// Also with the arms at rest where they hang, if the manifest says that the art draws them elsewhere.
  Rig(const rive::Artboard& board, const Manifest& manifest);

  std::optional<std::uint32_t> node_of(const std::string& role) const;
  /// Nothing if the role has no node, or the node lacks the property.
  std::optional<std::pair<std::uint32_t, rive::Key>> property_of(const std::string& channel) const;
  /// What that property holds when the channel has this value.
  double stored_value(const std::string& channel, double change) const;
  /// The channels whose rest is not the pose that the art draws.
  std::vector<std::string> turned_at_rest() const;
  /// The channels that its nodes cannot take, and why.
  std::map<std::string, std::string> unkeyable_channels() const;
  /// In quarter frames, or 64 steps between keyframes that lie far apart. Nothing if the channel has no track.
  std::optional<Played> play(const rive::Animation& animation, const std::string& channel) const;
  /// Whether the animation keys the role's node, or anything under it.
  bool keys(const rive::Animation& animation, const std::string& role) const;
  /// Where the node's origin is at rest, in the artboard.
  Point origin_of(std::uint32_t node) const;
  /// That of the manifest, or else a bone's own joint, or else the artboard's centre.
  Point pivot_of(const Manifest& manifest, const std::string& role) const;
  /// "head.rotation" if a role has that node, else the node's own name.
  std::string describe(std::uint32_t node, rive::Key key) const;
  std::vector<std::string> node_names() const;

  const rive::Artboard& artboard;

 private:
  /// How much of the channel's unit one of the file's is.
  double units_per_stored(const std::string& channel) const;

  std::map<std::string, std::uint32_t> nodes_;
  std::optional<std::uint32_t> opening_;
  std::map<std::string, double> rest_turns_;  ///< by channel, in degrees
  rive::Pose rest_;
};

/// The first node, shape or bone of that name, as the runtime finds it.
std::optional<std::uint32_t> node_named(const rive::Artboard& artboard, std::string_view name);

}  // namespace animaudit::gesture
