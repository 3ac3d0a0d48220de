#pragma once

// Stores values frame by frame, for vector instructions.

#include <array>
#include <cstddef>
#include <vector>

#include "oracles/io/zeroed_memory.hpp"
#include "oracles/model/motion/geometry.hpp"

namespace animaudit::motion {

template <std::size_t Count>
using TracksIn = std::array<const float*, Count>;
template <std::size_t Count>
using TracksOut = std::array<float*, Count>;

/// Rows of floats, one value a frame, zeroed at first. Each row runs along time, so that a vector instruction takes
/// many frames of one component, and is padded so that such an instruction may run past its last frame.
class Tracks {
 public:
  static constexpr std::size_t widest_vector = 16;

  Tracks() = default;
  Tracks(std::size_t rows, std::size_t capacity);

  std::size_t rows() const { return rows_; }
  std::size_t capacity() const { return capacity_; }
  float* row(std::size_t index) { return first_ + index * stride_; }
  const float* row(std::size_t index) const { return first_ + index * stride_; }

  /// `Count` rows from `first_row` on, each starting at `frame`.
  template <std::size_t Count>
  TracksIn<Count> in(std::size_t first_row, std::size_t frame = 0) const {
    TracksIn<Count> group{};
    for (std::size_t i = 0; i < Count; ++i) group[i] = row(first_row + i) + frame;
    return group;
  }
  template <std::size_t Count>
  TracksOut<Count> out(std::size_t first_row, std::size_t frame = 0) {
    TracksOut<Count> group{};
    for (std::size_t i = 0; i < Count; ++i) group[i] = row(first_row + i) + frame;
    return group;
  }

  Vec3 vec3(std::size_t first_row, std::size_t frame) const {
    return {row(first_row)[frame], row(first_row + 1)[frame], row(first_row + 2)[frame]};
  }
  void set_vec3(std::size_t first_row, std::size_t frame, Vec3 value) {
    for (std::size_t axis = 0; axis < 3; ++axis) row(first_row + axis)[frame] = static_cast<float>(value[axis]);
  }

 private:
  io::ZeroedMemory memory_;
  float* first_ = nullptr;
  std::size_t rows_ = 0;
  std::size_t capacity_ = 0;
  std::size_t stride_ = 0;
};

/// One value a frame, padded as a row of Tracks is.
class Series {
 public:
  explicit Series(std::size_t frames, float value = 0) : values_(frames + Tracks::widest_vector, value) {}

  std::size_t size() const { return values_.size() - Tracks::widest_vector; }
  float* data() { return values_.data(); }
  const float* begin() const { return values_.data(); }
  const float* end() const { return begin() + size(); }
  float& operator[](std::size_t frame) { return values_[frame]; }
  float operator[](std::size_t frame) const { return values_[frame]; }

 private:
  std::vector<float> values_;
};

}  // namespace animaudit::motion
