#pragma once

// A run of frames.

#include <cstddef>
#include <vector>

namespace animaudit {

/// Both ends are included.
struct FrameRange {
  std::size_t first = 0;
  std::size_t last = 0;

  std::size_t count() const { return last - first + 1; }
  bool operator==(const FrameRange&) const = default;
};

/// The runs of consecutive frames in [begin, end) for which `holds` is true.
template <class Predicate>
std::vector<FrameRange> runs_where(std::size_t begin, std::size_t end, Predicate holds) {
  std::vector<FrameRange> runs;
  for (std::size_t frame = begin; frame < end; ++frame) {
    if (!holds(frame)) continue;
    if (runs.empty() || runs.back().last + 1 != frame) runs.push_back({frame, frame});
    runs.back().last = frame;
  }
  return runs;
}

}  // namespace animaudit
