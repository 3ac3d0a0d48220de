#pragma once

// Offers a character and its clips to the rules.

#include <deque>

#include "oracles/asset/format.hpp"
#include "oracles/model/motion/views.hpp"
#include "oracles/model/skin/body.hpp"
#include "oracles/model/skin/import.hpp"
#include "oracles/model/skin/morph_tracks.hpp"

namespace animaudit::skin {

/// The view of one clip on a skin.
struct SkinnedClip {
  const Body* body = nullptr;
  const Animation* animation = nullptr;
  std::vector<double> frame_times;

  /// Of the whole body at each time, exact only beyond the two bounds. The last answer is kept.
  const std::vector<Figures>& figures(const std::vector<double>& times, double least_stretch,
                                      double least_collapse) const;

  mutable std::tuple<std::vector<double>, double, double> asked;
  mutable std::vector<Figures> answer;
};

/// The view of one clip's keys, as the file has them.
struct KeyedClip {
  const Character* character = nullptr;
  const Animation* animation = nullptr;
};

/// The view of a character whose looks were read.
struct Looks {
  const Character* character = nullptr;
};

/// The view by which two files' lists of clips are compared.
struct ClipNames {
  std::vector<std::string> names;
  const Character* character = nullptr;  ///< which has their keys; null if only their frames are known
};

/// A character as every format offers it: the views Character, Body and ClipNames, and for each clip a KeyedClip, a
/// MorphedClip, a SkinnedClip and those of its motion.
class CharacterViews {
 public:
  struct Played {
    std::string name;
    motion::Motion motion;
    KeyedClip keyed;
    MorphedClip morphed;
    SkinnedClip skinned;
    std::optional<motion::MotionViews> views;
    bool is_decoded = true;
    View::Role role = View::Role::both;
  };

  /// Throws io::ReadError at a limit.
  CharacterViews(Character character, const LoadOptions& options, std::optional<Import> import = std::nullopt);
  /// For a golden, whose skin is only compared and so has no Body.
  explicit CharacterViews(Character character);
  CharacterViews(const CharacterViews&) = delete;
  CharacterViews& operator=(const CharacterViews&) = delete;

  static Views missing(const std::string& why_not);
  Views views() const;
  /// Only those of its clips, in the role of what a game plays.
  Views played_views() const;
  const Character& character() const { return character_; }
  const std::deque<Played>& clips() const { return clips_; }

  void describe(Json& out) const;
  std::string outline() const;
  void sample(const SampleRequest& request, Json& out) const;

 private:
  Played& play(std::deque<Played>& among, const Animation& animation, std::string name,
               const std::vector<bool>& helpers, bool is_mirrored = false);
  void play_clips();
  void play_cuts(const Import& import, const io::Limits& limits);
  void add_views_of(const Played& played, Views& all) const;

  Character character_;
  std::optional<Body> body_;
  ClipNames names_{.character = &character_};
  Looks looks_{&character_};
  std::deque<Played> clips_;
  Metrics metrics_;
  std::optional<Import> import_;
  std::deque<Animation> cut_animations_;
  std::deque<Played> cuts_;
};

/// Those that are asked for, or else every frame. Throws UserError.
std::vector<double> times_to_sample(const SampleRequest& request, double duration, double interval);

/// By name, or "#3"; the first if `wanted` is empty, and null if there is then none. Throws UserError.
const Animation* choose_animation(const Character& character, const std::string& wanted);

}  // namespace animaudit::skin
