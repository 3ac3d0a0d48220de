#pragma once

#include "oracles/gesture/files.hpp"
#include "oracles/rive/playback.hpp"

// An artboard seen through a group map.
namespace animaudit::gesture {

inline const std::string idle_gesture = "idle";
inline const std::string blink_animation = "blink";
inline std::string viseme_animation(const std::string& viseme) { return "viseme_" + viseme; }

/// What an animation plays on one channel.
struct Played {
  std::vector<double> frames;
  Signal values;  ///< changes from rest, in the channel's unit
};

class Rig {
 public:
  Rig(const rive::Artboard& board, const GroupMap& groups);

  /// The first node, shape or bone of the role's name, as the runtime finds it.
  std::optional<std::uint32_t> node_of(const std::string& role) const;
  /// Nothing if the role has no node, or the node lacks the property.
  std::optional<std::pair<std::uint32_t, rive::Key>> property_of(const std::string& channel) const;
  /// In quarter frames, or 64 steps between keyframes that lie far apart. Nothing if the channel has no track.
  std::optional<Played> play(const rive::Animation& animation, const std::string& channel) const;
  /// Whether the animation keys the role's node, or anything under it.
  bool keys(const rive::Animation& animation, const std::string& role) const;
  /// Where the node's origin is at rest, in the artboard.
  Point origin_of(std::uint32_t node) const;
  /// That of the manifest, or else the artboard's centre.
  Point pivot_of(const Manifest& manifest, const std::string& role) const;
  /// "head.rotation" if a role has that node, else the node's own name.
  std::string describe(std::uint32_t node, rive::Key key) const;
  std::vector<std::string> node_names() const;

  const rive::Artboard& artboard;

 private:
  std::map<std::string, std::uint32_t> nodes_;
  rive::Pose rest_;
};

/// How much of the channel's unit one of the file's is.
double units_per_stored(const std::string& channel);

}  // namespace animaudit::gesture
