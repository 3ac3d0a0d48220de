#pragma once

// An engine's clip as curves that can be evaluated, and what is made of them: samples to compare, and poses to judge.

#include <array>
#include <functional>
#include <optional>

#include "oracles/asset/numbers.hpp"
#include "oracles/model/engine/skeleton.hpp"

namespace animaudit::skin {
struct Character;
}  // namespace animaudit::skin

namespace animaudit::engine {

/// Fewer are a door, a lever or a button, to which the rules on bodies do not apply.
inline constexpr std::size_t fewest_bones = 5;

/// As many numbers as its curve is wide, with a rotation as x, y, z, w. The first is NaN where nothing is written.
using Sample = std::array<double, 4>;

struct Curve {
  enum class Kind : std::uint8_t { position, rotation, scale, numbers };

  /// What it drives, as the file spells that.
  std::string target;
  Kind kind = Kind::numbers;
  std::size_t width = 1;
  /// By the time since the clip began. Positions and rotations are right-handed.
  std::function<Sample(double seconds)> at;
  /// The address of the bone that it moves, if it moves one.
  std::optional<std::string> bone;
  bool is_stepped = false;
  bool is_from_rest = false;  ///< it applies on top of the bone's rest pose, and not in its place
  /// Its samples stand for its keys in a comparison. False where the engine's interpolation is not confirmed.
  bool is_compared = true;
};

struct Clip {
  std::string name;
  std::string part;  ///< such as "clip 'Walk'"
  double length = 0;
  double rate = 30;
  bool loops = false;
  std::vector<Curve> curves;
  /// Why it cannot be posed, although it moves a skeleton.
  std::string obstacle;

  /// The addresses of the bones that it turns, if they are so many that it is skeletal.
  std::vector<std::string> turned_bones() const;
};

/// Keeps the samples of one file within bounds. A clip that would pass them is compared by its keys.
class SampleBudget {
 public:
  bool takes(double seconds, std::size_t curves);

 private:
  double spent_ = 0;
};

/// The clips' curves as arrays, which are made when they are first compared. `clips` outlives them.
Numbers samples_of(const std::vector<Clip>& clips);

/// The skeleton that curves with paths make by themselves. Empty unless each bone that turns has its position too.
Skeleton skeleton_within(const Clip& clip);

/// Adds to a character without clips the skeleton, and each skeletal clip that fits it. The others get an obstacle.
void pose_clips(std::vector<Clip>& clips, const Skeleton& skeleton, skin::Character& character);

}  // namespace animaudit::engine
