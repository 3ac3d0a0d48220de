#pragma once

// The inner loops, vectorised across frames with the widest instructions that the processor has.
// Every pointer is into a Tracks row or a Series: a kernel may read and write up to `Tracks::widest_vector` values past
// `count`.

#include <cstddef>
#include <span>

#include "oracles/model/motion/tracks.hpp"

namespace animaudit::motion::kernels {

/// These two take values as a file has them, frame by frame. `rows` must have room for a multiple of four frames.
void narrow(std::span<const double> values, float* out);
void transpose(const float* rows, std::size_t count, Tracks& columns);

struct AxisAngles {
  std::size_t axis;
  const float* degrees;
};

/// The product of the turns, left to right, as w, x, y, z.
void compose_rotations(std::span<const AxisAngles> turns, std::size_t count, const TracksOut<4>& rotation);

/// Null tracks stand for "none": a root's parent, a constant translation, no scale, a leaf's unused matrix.
struct ChainStep {
  TracksIn<9> parent_matrix{};  ///< row by row
  TracksIn<3> parent_position{};
  TracksIn<4> rotation{};
  TracksIn<3> translation{};
  std::array<float, 3> offset{};
  TracksIn<3> scale{};
  TracksOut<9> matrix{};
  TracksOut<3> position{};
};

/// One joint's world transform from its parent's.
void chain(const ChainStep& link, std::size_t count);

/// `steps[t]` is the rotation vector, in degrees, from `rotation[t]` to `rotation[t + 1]`.
void rotation_steps(const TracksIn<4>& rotation, std::size_t count, const TracksOut<3>& steps);
/// `out[t]` is the length of `vectors[t]`.
void lengths(const TracksIn<3>& vectors, std::size_t count, float* out);
/// `out[t]` is the distance from `from[t]` to `to[t]`.
void distances(const TracksIn<3>& from, const TracksIn<3>& to, std::size_t count, float* out);
/// `out[t]` is the distance from `points[t]` to `points[t + 1]`.
void step_lengths(const TracksIn<3>& points, std::size_t count, float* out);
/// With a[t] = steps[t + 1] - steps[t]: `out[t]` is the shorter of a[t] and a[t + 1] where they oppose, else 0.
void reversals(const TracksIn<3>& steps, std::size_t count, float* out);

struct StretchSummary {
  float peak_turn = 0;
  float peak_move = 0;
  float peak_reversal = 0;
  float summed_reversals = 0;
  float summed_jerks = 0;  ///< the lengths of the third differences of the points
};

/// Of a joint's `rotation_steps` and its places, over so many frames.
StretchSummary summarise(const TracksIn<3>& steps, const TracksIn<3>& points, std::size_t frames);
/// `out[t]` is `values[t * stride]`.
void pick(const float* values, std::size_t stride, std::size_t count, float* out);
/// Lowers `least[t]` to `values[t]`.
void keep_least(const float* values, std::size_t count, float* least);

/// Of values that are not negative; 0 for none.
float largest(const float* values, std::size_t count);
/// The first place from `from` on whose value is over the limit, or else `end`.
std::size_t first_over(const float* values, std::size_t from, std::size_t end, float limit);
/// Whether any value differs from the first by more than `by`.
bool leaves_first(const float* values, std::size_t count, float by);
/// The square of a distance this large would overflow a float.
inline constexpr float as_good_as_infinite = 1e15F;
bool all_finite(const float* values, std::size_t count);

}  // namespace animaudit::motion::kernels
