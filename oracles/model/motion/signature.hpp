#pragma once

// Tells the same motion in two clips, though one is trimmed, moved, turned or resampled.

#include <array>
#include <string>
#include <vector>

#include "oracles/model/motion/clip.hpp"

namespace animaudit::motion {

/// The peaks and troughs of the distances between a body's ends. None of those depends on where the clip starts, where
/// it stands or how often it is sampled.
struct Signature {
  struct Peak {
    float seconds = 0;
    float distance = 0;  ///< in S

    bool operator==(const Peak&) const = default;
  };
  static constexpr std::size_t signal_count = 3;

  std::array<std::vector<Peak>, signal_count> peaks;
  std::string digest;  ///< of the motion as it is, for one too short or too still to have peaks

  static Signature of(const Clip& clip);
  /// As a short text, and back.
  std::string packed() const;
  static Signature unpacked(const std::string& text);
};

}  // namespace animaudit::motion
