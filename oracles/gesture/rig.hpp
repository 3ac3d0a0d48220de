#pragma once

#include "oracles/formats/rive/playback.hpp"
#include "oracles/gesture/files.hpp"

// An artboard seen through a group map.
namespace animaudit::gesture {

inline const std::string blink_animation = "blink";
inline std::string viseme_animation(const std::string& viseme) { return "viseme_" + viseme; }

/// The node above the mouth that opens it, since the visemes scale the mouth itself.
inline std::string opening_node(const std::string& mouth) { return mouth + " (opening)"; }

/// The node within an arm of one piece that lies along it, so that its width is the arm's reach. A bone needs none.
inline std::string reach_node(const std::string& arm) { return arm + " (reach)"; }
/// The node of a floating hand that lies as far from the shoulder as the hand does, so that its x is the reach.
inline std::string slide_node(const std::string& arm) { return arm + " (slide)"; }
/// What wiring calls a part of the art whose name it needs.
inline std::string set_aside_name(std::string_view name) { return std::string(name) + " (art)"; }

/// What an animation plays on one channel.
struct Played {
  std::vector<double> frames;
  Signal values;  ///< changes from rest, in the channel's unit
};

class Rig {
 public:
  Rig(const rive::Artboard& board, const GroupMap& groups);
  /// At rest it has the manifest's look, and the arms hang if the manifest says that the art draws them elsewhere.
  Rig(const rive::Artboard& board, const Manifest& manifest);

  std::optional<std::uint32_t> node_of(const std::string& role) const;
  /// The same, unless wiring has put nodes of its own around the artist's.
  std::optional<std::uint32_t> artists_node(const std::string& role) const;
  /// As the file stores it.
  const rive::Pose& drawn() const { return drawn_; }
  /// As the art shows it when no input is set.
  const rive::Pose& shown() const { return shown_; }
  /// With every channel at 0.
  const rive::Pose& rest() const { return rest_; }
  /// Nothing if the role has no node, or the node lacks the property.
  std::optional<std::pair<std::uint32_t, rive::Key>> property_of(const std::string& channel) const;
  /// What that property holds when the channel has this value.
  double stored_value(const std::string& channel, double change) const;
  /// The channels whose rest is not the pose that the art draws, and what their properties hold in that pose.
  const std::map<std::string, double>& turned_at_rest() const { return turned_at_rest_; }
  /// Whether the art's own idle sets the channel's property.
  bool is_held(const std::string& channel) const;
  /// The channels that its nodes cannot take, and why.
  std::map<std::string, std::string> unkeyable_channels() const;
  /// In quarter frames, or 64 steps between keyframes that lie far apart. Nothing if the channel has no track.
  std::optional<Played> play(const rive::Animation& animation, const std::string& channel) const;
  /// Whether the animation keys the role's node, or anything under it.
  bool keys(const rive::Animation& animation, const std::string& role) const;
  /// Where the node's origin is stored, in the artboard.
  Point origin_of(std::uint32_t node) const;
  /// That of the manifest, or else a bone's own joint, or else the artboard's centre.
  Point pivot_of(const Manifest& manifest, const std::string& role) const;
  /// "head.rotation" if a role has that node, else the node's own name.
  std::string describe(std::uint32_t node, rive::Key key) const;
  std::vector<std::string> node_names() const;

  const rive::Artboard& artboard;

 private:
  void turn_at_rest(std::uint32_t node, Point pivot, double rotation);
  /// How much of the channel's unit one of the file's is.
  double units_per_stored(const std::string& channel) const;

  std::map<std::string, std::uint32_t> nodes_;
  std::map<std::string, std::uint32_t> artists_nodes_;
  std::map<std::string, std::pair<std::uint32_t, rive::Key>> shares_;  ///< what each channel in percent changes
  std::map<std::string, double> turned_at_rest_;
  std::set<std::pair<std::uint32_t, rive::Key>> held_;
  bool has_artboards_lengths_ = false;
  rive::Pose drawn_;
  rive::Pose shown_;
  rive::Pose rest_;
};

/// The values that the art's own animations set at rest, but for the angles that the manifest decides.
rive::Pose::Values resting_look(const rive::Artboard& art, const Manifest& manifest);

/// Many bones have no name. After a node's name, this stands for the first bone that the node holds, directly or
/// in a group.
inline constexpr std::string_view next_bone_ending = "/bone";
/// This stands for the node's parent.
inline constexpr std::string_view parent_ending = "/..";

/// The first node, shape or bone of that name, as the runtime finds it. "Front/Arm" is the first "Arm" under "Front".
std::optional<std::uint32_t> node_named(const rive::Artboard& artboard, std::string_view name);
/// What `node_named` finds the node by, if anything does.
std::optional<std::string> address_of(const rive::Artboard& artboard, std::uint32_t node);

}  // namespace animaudit::gesture
