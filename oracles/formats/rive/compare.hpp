#pragma once

#include <string>

#include "oracles/formats/rive/alignment.hpp"

// How two exports differ, apart from their names.
namespace animaudit::rive {

struct StructureChange {
  std::string subject;
  std::string description;
  bool is_idle = false;  ///< it changes nothing that is drawn or played
};

struct Tolerance {
  double degrees = 0.5;
  double pixels = 0.5;
  double ratio = 0.01;  ///< of a scale, an opacity, or a colour channel
};

/// The value that changed most in one animation, or in one artboard at rest.
struct Movement {
  std::string subject;
  std::string place;  ///< "the animation 'idle' of 'Main'"
  std::string what;   ///< "the rotation of Node 'arm'"
  std::string before;
  std::string after;
  std::optional<double> size;  ///< none for a value that has no more or less, such as a text
  double limit = 0;
  std::string unit;
  double weight = 0;  ///< how many times its tolerance
  std::size_t values_changed = 0;
  bool is_animated = false;
  std::uint32_t worst_frame = 0;
  std::uint32_t first_frame = no_id;
  std::uint32_t last_frame = 0;
};

/// One artboard of each of two files, aligned.
struct ArtboardPair {
  const Scene& old_scene;
  const Scene& new_scene;
  const Artboard& before;
  const Artboard& after;
  Alignment alignment{before, after};
};

}  // namespace animaudit::rive
