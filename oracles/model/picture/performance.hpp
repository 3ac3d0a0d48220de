#pragma once

// Plays a character as its app would, and measures what is seen.

#include "oracles/model/picture/drawing.hpp"
#include "oracles/model/picture/pictures.hpp"

namespace animaudit::picture {

/// The worst of one measure in one gesture, with the frames that show it.
struct Moment {
  std::string gesture;
  std::string other;  ///< the gesture that it looks like, or where it jumps
  double size = 0;
  std::size_t first_frame = 0;  ///< counted at `performance_fps` from where the gesture is asked for
  std::size_t last_frame = 0;
  std::size_t worst_frame = 0;
  std::vector<Panel> panels;
};

inline constexpr double performance_fps = 30;

struct Performance {
  std::size_t pieces_at_rest = 0;
  std::vector<Moment> detached;  ///< the count of pieces, where it is more than at rest
  // These are shares of the figure at rest.
  std::vector<Moment> clipped;   ///< beyond the artboard, and not so at rest
  std::vector<Moment> likeness;  ///< the most that differs from idle, or from the gesture that it is most like
  std::vector<Moment> visemes;   ///< the same
  std::vector<Moment> jumps;     ///< what changes in one frame beyond the frames on either side
};

/// Nothing if the runtime fails on it.
std::optional<Performance> perform(const Drawing& drawing, const Character& character);

}  // namespace animaudit::picture
