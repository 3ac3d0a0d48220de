#pragma once

// Builds motion from the rows of a BVH file.

#include <span>
#include <vector>

#include "oracles/formats/bvh/document.hpp"
#include "oracles/model/motion/motion.hpp"

namespace animaudit::bvh {

/// Turns rows of channel values into a Motion, a block at a time, so that the rows are never all in memory.
class FrameBuilder {
 public:
  explicit FrameBuilder(const Header& header);

  void reserve(std::size_t frames) {
    motion_.reserve(frames);
    lines_.reserve(frames);
  }
  /// `rows` are so many frames, each on the line after the last.
  void add(std::span<const double> rows, std::size_t count, std::size_t first_line);
  motion::Motion finish() &&;

 private:
  void flush();

  const Header& header_;
  motion::Motion motion_;
  std::vector<float> rows_;
  motion::Tracks columns_;
  std::size_t waiting_ = 0;
  std::vector<std::size_t> lines_;
};

}  // namespace animaudit::bvh
