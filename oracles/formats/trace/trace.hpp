#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "oracles/asset/diagnostic.hpp"
#include "oracles/model/motion/capsules.hpp"

// A recording of gameplay beside its presentation. An hour has 216,000 frames, so each text is kept once.
namespace animaudit::trace {

using motion::Vec3;
/// A position in Gameplay::words.
using Word = std::uint32_t;
inline constexpr Word no_word = 0;

struct Tick {
  double time = 0;
  Vec3 position;
  double facing = 0;
  std::vector<double> collider;
  Word state = no_word;
  Word hits = no_word;  ///< sorted, and joined by commas
  Word cancels = no_word;
  bool may_turn = false;  ///< an overlay declares `turns_facing`
};

/// The view of the authoritative side.
struct Gameplay {
  std::vector<std::string> words{""};
  std::vector<Tick> ticks;
  std::vector<std::size_t> lines;

  std::size_t line_of(std::size_t frame) const { return frame < lines.size() ? lines[frame] : 0; }
};

struct Displacement {
  Word owner = no_word;
  Vec3 delta;
};

/// All of a layer but its weight.
struct LayerKind {
  enum class Role : std::uint8_t { blend, additive, overlay, corrective, foot_lock };
  struct Cache {
    Word rig;
    Word body;
    Word clip;
    Word actor;
    auto operator<=>(const Cache&) const = default;
  };
  Word name = no_word;
  Role role = Role::blend;
  Word clip = no_word;
  Word space = no_word;
  std::vector<Word> mask;
  bool has_weight = true;
  std::optional<Cache> cache;

  auto operator<=>(const LayerKind&) const = default;
};

struct Layer {
  std::uint32_t kind = 0;
  float weight = 0;
};

/// How a clip is authored to come in.
struct Fade {
  double seconds = 0;
  std::string easing;  ///< one of `easing_names`, or empty for any curve
  /// The weights change over at once, and the pose eases from where it was.
  bool is_inertialised = false;

  static const std::vector<std::string>& easing_names();
  /// The weight that its easing gives at a share of its time.
  double weight_at(double share) const;
};

struct Header {
  double rate = 0;
  std::vector<motion::Joint> joints;
  std::string policy;
  std::map<std::string, std::string> owners;
  std::map<std::string, Fade> fades;
  std::vector<motion::Capsule> capsules;
  std::optional<double> overlap_tolerance;
  std::string actor;

  /// Null for a state that a hybrid policy does not publish.
  const char* owner_of(const std::string& state) const;
};

struct Transition {
  std::size_t frame = 0;
  std::string name;         ///< "run -> attack"
  bool interrupts = false;  ///< a fade that had begun earlier was still going
};

struct Trace {
  /// Where a frame's items end in the lists below.
  struct Frame {
    std::size_t layers_end = 0;
    std::size_t displacements_end = 0;
    Word rig = no_word;
    Word body = no_word;
  };
  Header header;
  Gameplay gameplay;
  std::vector<Frame> frames;
  std::vector<LayerKind> kinds;
  std::vector<Layer> all_layers;
  std::vector<Displacement> all_displacements;

  const std::string& text(Word word) const { return gameplay.words[word]; }
  const std::string& state(std::size_t frame) const { return text(gameplay.ticks[frame].state); }
  bool follows_gap(std::size_t frame) const {
    return (gameplay.ticks[frame].time - gameplay.ticks[frame - 1].time) * header.rate > 1.75;
  }
  std::span<const Layer> layers(std::size_t frame) const;
  /// Those of no length are left out.
  std::span<const Displacement> displacements(std::size_t frame) const;
  double blend_weight(std::size_t frame, Word clip) const;
  /// Whether a clip's blend weight differs from the frame before.
  bool is_fading(std::size_t frame) const;
  std::vector<Transition> transitions() const;
};

namespace faults {
inline constexpr std::string_view syntax = "syntax";  ///< nothing after it was read
inline constexpr std::string_view field = "field";    ///< only the first record that has a bad field is named
}  // namespace faults

/// The view of what kept a trace from being read whole.
struct Faults : Diagnostics {};

}  // namespace animaudit::trace
