#include "oracles/model/motion/kernels.hpp"

#include "oracles/io/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "oracles/model/motion/kernels.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "oracles/model/motion/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace animaudit::motion::kernels::HWY_NAMESPACE {
namespace {

/// A clip is worked through in blocks of frames, each of which touches more rows than the processor can follow by
/// itself.
HWY_INLINE void fetch_ahead(const float* place, std::size_t block) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): after the last block it lies past the tracks, where no pointer may.
  hwy::Prefetch(reinterpret_cast<const float*>(reinterpret_cast<std::uintptr_t>(place) + block * sizeof(float)));
}

/// Sine and cosine of half the angle, up to a common sign, which a quaternion does not mind.
HWY_INLINE void half_angle(Floats degrees, Floats& sine, Floats& cosine) {
  const Floats wrapped = degrees - hn::Round(degrees * all(1.0F / 360)) * all(360);
  // The wrap of an absurdly large angle is inexact. NaN fails the comparison and so stays NaN.
  const Floats x =
      hn::IfThenZeroElse(hn::Abs(wrapped) > all(181), wrapped) * all(static_cast<float>(radians_per_degree / 2));
  const Floats x2 = x * x;
  // Taylor series; on a quarter turn the first term left out is under 1e-7.
  Floats s = (all(-1.0F / 39916800.0F) * x2 + all(1.0F / 362880)) * x2 + all(-1.0F / 5040);
  s = ((s * x2 + all(1.0F / 120)) * x2 + all(-1.0F / 6)) * x2 + all(1);
  Floats c = (all(1.0F / 479001600.0F) * x2 + all(-1.0F / 3628800)) * x2 + all(1.0F / 40320);
  c = ((c * x2 + all(-1.0F / 720)) * x2 + all(1.0F / 24)) * x2 + all(-0.5F);
  sine = s * x;
  cosine = c * x2 + all(1);
}

/// Multiplies (w, a, b, c) on the right by a turn about a's axis; a, b and c are in cyclic order.
HWY_INLINE void turn(Floats sine, Floats cosine, Floats& w, Floats& a, Floats& b, Floats& c) {
  const Floats old_w = w;
  const Floats old_b = b;
  w = w * cosine - a * sine;
  a = a * cosine + old_w * sine;
  b = b * cosine + c * sine;
  c = c * cosine - old_b * sine;
}

void transpose(const float* rows, std::size_t count, Tracks& columns) {
  const std::size_t width = columns.rows();
  std::size_t done = 0;
#if HWY_TARGET != HWY_SCALAR
  constexpr hn::FixedTag<float, 4> four;
  constexpr hn::FixedTag<std::uint64_t, 2> pairs;
  for (; done + 4 <= width; done += 4) {
    const std::array<float*, 4> to = columns.out<4>(done);
    for (std::size_t t = 0; t < count; t += 4) {
      const auto row = [&](std::size_t at) HWY_ATTR { return hn::LoadU(four, rows + (t + at) * width + done); };
      const std::array mixed{hn::BitCast(pairs, hn::InterleaveLower(four, row(0), row(1))),
                             hn::BitCast(pairs, hn::InterleaveLower(four, row(2), row(3))),
                             hn::BitCast(pairs, hn::InterleaveUpper(four, row(0), row(1))),
                             hn::BitCast(pairs, hn::InterleaveUpper(four, row(2), row(3)))};
      hn::StoreU(hn::BitCast(four, hn::InterleaveLower(pairs, mixed[0], mixed[1])), four, to[0] + t);
      hn::StoreU(hn::BitCast(four, hn::InterleaveUpper(pairs, mixed[0], mixed[1])), four, to[1] + t);
      hn::StoreU(hn::BitCast(four, hn::InterleaveLower(pairs, mixed[2], mixed[3])), four, to[2] + t);
      hn::StoreU(hn::BitCast(four, hn::InterleaveUpper(pairs, mixed[2], mixed[3])), four, to[3] + t);
    }
  }
#endif
  for (; done < width; ++done)
    for (std::size_t t = 0; t < count; ++t) columns.row(done)[t] = rows[t * width + done];
}

void narrow(std::span<const double> values, float* out) {
  constexpr hn::ScalableTag<double> wide;
  constexpr hn::Rebind<float, decltype(wide)> half;
  std::size_t at = 0;
  for (; at + hn::Lanes(wide) <= values.size(); at += hn::Lanes(wide))
    hn::StoreU(hn::DemoteTo(half, hn::LoadU(wide, &values[at])), half, out + at);
  for (; at < values.size(); ++at) out[at] = static_cast<float>(values[at]);
}

void compose_rotations(std::span<const AxisAngles> turns, std::size_t count, const TracksOut<4>& rotation) {
  for (std::size_t t = 0; t < count; t += lanes) {
    Floats w = all(1);
    Triple v{all(0), all(0), all(0)};
    for (const AxisAngles& angles : turns) {
      Floats sine;
      Floats cosine;
      half_angle(load(angles.degrees + t), sine, cosine);
      if (angles.axis == 0) turn(sine, cosine, w, v.x, v.y, v.z);
      if (angles.axis == 1) turn(sine, cosine, w, v.y, v.z, v.x);
      if (angles.axis == 2) turn(sine, cosine, w, v.z, v.x, v.y);
    }
    for (const float* row : rotation) fetch_ahead(row + t, count);
    store(w, rotation[0] + t);
    store3(v, &rotation[1], t);
  }
}

void chain(const ChainStep& link, std::size_t count) {
  const Floats one = all(1);
  const Floats zero = all(0);
  const bool is_root = link.parent_matrix[0] == nullptr;
  for (std::size_t t = 0; t < count; t += lanes) {
    const Triple row0 = is_root ? Triple{one, zero, zero} : load3(link.parent_matrix.data(), t);
    const Triple row1 = is_root ? Triple{zero, one, zero} : load3(&link.parent_matrix[3], t);
    const Triple row2 = is_root ? Triple{zero, zero, one} : load3(&link.parent_matrix[6], t);
    const Triple origin = is_root ? Triple{zero, zero, zero} : load3(link.parent_position.data(), t);
    const Triple local = link.translation[0] != nullptr
                             ? load3(link.translation.data(), t)
                             : Triple{all(link.offset[0]), all(link.offset[1]), all(link.offset[2])};
    store3({origin.x + dot(row0, local), origin.y + dot(row1, local), origin.z + dot(row2, local)},
           link.position.data(), t);
    for (const float* row : link.position) fetch_ahead(row + t, count);
    if (link.matrix[0] == nullptr) continue;

    for (const float* row : link.rotation) fetch_ahead(row + t, count);
    const Floats w = load(link.rotation[0] + t);
    const Triple v = load3(&link.rotation[1], t);
    const Triple d = times(v, all(2));
    Triple column0{one - d.y * v.y - d.z * v.z, d.x * v.y + d.z * w, d.x * v.z - d.y * w};
    Triple column1{d.x * v.y - d.z * w, one - d.x * v.x - d.z * v.z, d.y * v.z + d.x * w};
    Triple column2{d.x * v.z + d.y * w, d.y * v.z - d.x * w, one - d.x * v.x - d.y * v.y};
    if (link.scale[0] != nullptr) {
      const Triple scale = load3(link.scale.data(), t);
      column0 = times(column0, scale.x);
      column1 = times(column1, scale.y);
      column2 = times(column2, scale.z);
    }
    store3({dot(row0, column0), dot(row0, column1), dot(row0, column2)}, link.matrix.data(), t);
    store3({dot(row1, column0), dot(row1, column1), dot(row1, column2)}, &link.matrix[3], t);
    store3({dot(row2, column0), dot(row2, column1), dot(row2, column2)}, &link.matrix[6], t);
  }
}

void rotation_steps(const TracksIn<4>& rotation, std::size_t count, const TracksOut<3>& steps) {
  for (std::size_t t = 0; t < count; t += lanes) {
    const Floats aw = load(rotation[0] + t);
    const Floats bw = load(rotation[0] + t + 1);
    const Triple a = load3(&rotation[1], t);
    const Triple b = load3(&rotation[1], t + 1);
    const Floats w = aw * bw + dot(a, b);
    const Triple v{aw * b.x - bw * a.x - (a.y * b.z - a.z * b.y), aw * b.y - bw * a.y - (a.z * b.x - a.x * b.z),
                   aw * b.z - bw * a.z - (a.x * b.y - a.y * b.x)};
    // u = |v| / (1 + |w|) is the tangent of a quarter of the angle, so atan(u) / u is needed on [0, 1] only.
    const Floats k = all(1) / (all(1) + hn::Abs(w));
    const Floats ratio = atan_ratio(dot(v, v) * k * k);
    store3(times(v, hn::CopySign(ratio * k * all(static_cast<float>(4 / radians_per_degree)), w)), steps.data(), t);
  }
}

void lengths(const TracksIn<3>& vectors, std::size_t count, float* out) {
  for (std::size_t t = 0; t < count; t += lanes) store(norm(load3(vectors.data(), t)), out + t);
}

void distances(const TracksIn<3>& from, const TracksIn<3>& to, std::size_t count, float* out) {
  for (std::size_t t = 0; t < count; t += lanes)
    store(norm(minus(load3(to.data(), t), load3(from.data(), t))), out + t);
}

HWY_INLINE Floats reversal_at(const TracksIn<3>& steps, std::size_t t) {
  const Triple middle = load3(steps.data(), t + 1);
  const Triple a = minus(middle, load3(steps.data(), t));
  const Triple b = minus(load3(steps.data(), t + 2), middle);
  return hn::IfThenElseZero(dot(a, b) < all(0), hn::Sqrt(hn::Min(dot(a, a), dot(b, b))));
}

void reversals(const TracksIn<3>& steps, std::size_t count, float* out) {
  for (std::size_t t = 0; t < count; t += lanes) store(reversal_at(steps, t), out + t);
}

StretchSummary summarise(const TracksIn<3>& steps, const TracksIn<3>& points, std::size_t frames) {
  Floats turns = all(0);  // these two are squares
  Floats moves = all(0);
  Floats peak_reversals = all(0);
  Floats summed_reversals = all(0);
  Floats jerks = all(0);
  for (std::size_t t = 0; t + 1 < frames; t += lanes) {
    const auto has_step = hn::FirstN(tag, std::min(lanes, frames - 1 - t));
    const auto has_three_steps = hn::FirstN(tag, std::min(lanes, frames - std::min(frames, t + 3)));
    const Triple turn = load3(steps.data(), t);
    const Triple first = load3(points.data(), t);
    const Triple second = load3(points.data(), t + 1);
    const Triple move = minus(second, first);
    turns = hn::Max(turns, hn::IfThenElseZero(has_step, dot(turn, turn)));
    moves = hn::Max(moves, hn::IfThenElseZero(has_step, dot(move, move)));
    const Floats reversal = hn::IfThenElseZero(has_three_steps, reversal_at(steps, t));
    peak_reversals = hn::Max(peak_reversals, reversal);
    summed_reversals = summed_reversals + reversal;
    const Triple outer_step = minus(load3(points.data(), t + 3), first);
    const Triple inner_step = minus(load3(points.data(), t + 2), second);
    jerks = jerks + hn::IfThenElseZero(has_three_steps, norm(minus(outer_step, times(inner_step, all(3)))));
  }
  return {hn::GetLane(hn::Sqrt(hn::MaxOfLanes(tag, turns))), hn::GetLane(hn::Sqrt(hn::MaxOfLanes(tag, moves))),
          hn::GetLane(hn::MaxOfLanes(tag, peak_reversals)), hn::GetLane(hn::SumOfLanes(tag, summed_reversals)),
          hn::GetLane(hn::SumOfLanes(tag, jerks))};
}

void pick(const float* values, std::size_t stride, std::size_t count, float* out) {
  std::size_t t = 0;
  // These are the strides of clips at 60 to 120 fps.
  for (; stride >= 2 && stride <= 4 && t + lanes < count; t += lanes) {
    std::array<Floats, 4> phases;
    if (stride == 2) hn::LoadInterleaved2(tag, values + 2 * t, phases[0], phases[1]);
    if (stride == 3) hn::LoadInterleaved3(tag, values + 3 * t, phases[0], phases[1], phases[2]);
    if (stride == 4) hn::LoadInterleaved4(tag, values + 4 * t, phases[0], phases[1], phases[2], phases[3]);
    store(phases[0], out + t);
  }
  for (; t < count; ++t) out[t] = values[t * stride];
}

std::size_t first_over(const float* values, std::size_t from, std::size_t end, float limit) {
  for (std::size_t t = from; t < end; t += lanes)
    if (const auto lane = hn::FindFirstTrue(tag, load(values + t) > all(limit)); lane >= 0)
      return std::min(end, t + static_cast<std::size_t>(lane));
  return end;
}

void keep_least(const float* values, std::size_t count, float* least) {
  for (std::size_t t = 0; t < count; t += lanes) store(hn::Min(load(least + t), load(values + t)), least + t);
}

float largest(const float* values, std::size_t count) {
  Floats most = all(0);
  for (std::size_t t = 0; t < count; t += lanes) most = hn::Max(most, load_within(values, t, count));
  return hn::GetLane(hn::MaxOfLanes(tag, most));
}

bool leaves_first(const float* values, std::size_t count, float by) {
  for (std::size_t t = 0; t < count; t += lanes) {
    const auto is_far = hn::Abs(load(values + t) - all(values[0])) > all(by);
    if (!hn::AllFalse(tag, hn::And(is_far, hn::FirstN(tag, std::min(lanes, count - t))))) return true;
  }
  return false;
}

bool all_finite(const float* values, std::size_t count) {
  auto finite = hn::FirstN(tag, lanes);
  for (std::size_t t = 0; t < count; t += lanes)
    finite = hn::And(finite, hn::Abs(load_within(values, t, count)) < all(as_good_as_infinite));
  return hn::AllTrue(tag, finite);
}

}  // namespace
}  // namespace animaudit::motion::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace animaudit::motion::kernels {

HWY_EXPORT(narrow);
HWY_EXPORT(transpose);
HWY_EXPORT(compose_rotations);
HWY_EXPORT(chain);
HWY_EXPORT(rotation_steps);
HWY_EXPORT(lengths);
HWY_EXPORT(distances);
HWY_EXPORT(reversals);
HWY_EXPORT(summarise);
HWY_EXPORT(pick);
HWY_EXPORT(first_over);
HWY_EXPORT(keep_least);
HWY_EXPORT(largest);
HWY_EXPORT(leaves_first);
HWY_EXPORT(all_finite);

void narrow(std::span<const double> values, float* out) { HWY_DYNAMIC_DISPATCH(narrow)(values, out); }
void transpose(const float* rows, std::size_t count, Tracks& columns) {
  HWY_DYNAMIC_DISPATCH(transpose)(rows, count, columns);
}
void compose_rotations(std::span<const AxisAngles> turns, std::size_t count, const TracksOut<4>& rotation) {
  HWY_DYNAMIC_DISPATCH(compose_rotations)(turns, count, rotation);
}
void chain(const ChainStep& link, std::size_t count) { HWY_DYNAMIC_DISPATCH(chain)(link, count); }
void rotation_steps(const TracksIn<4>& rotation, std::size_t count, const TracksOut<3>& steps) {
  HWY_DYNAMIC_DISPATCH(rotation_steps)(rotation, count, steps);
}
void lengths(const TracksIn<3>& vectors, std::size_t count, float* out) {
  HWY_DYNAMIC_DISPATCH(lengths)(vectors, count, out);
}
void distances(const TracksIn<3>& from, const TracksIn<3>& to, std::size_t count, float* out) {
  HWY_DYNAMIC_DISPATCH(distances)(from, to, count, out);
}
void step_lengths(const TracksIn<3>& points, std::size_t count, float* out) {
  distances(points, {points[0] + 1, points[1] + 1, points[2] + 1}, count, out);
}
void reversals(const TracksIn<3>& steps, std::size_t count, float* out) {
  HWY_DYNAMIC_DISPATCH(reversals)(steps, count, out);
}
StretchSummary summarise(const TracksIn<3>& steps, const TracksIn<3>& points, std::size_t frames) {
  return HWY_DYNAMIC_DISPATCH(summarise)(steps, points, frames);
}
void pick(const float* values, std::size_t stride, std::size_t count, float* out) {
  HWY_DYNAMIC_DISPATCH(pick)(values, stride, count, out);
}
std::size_t first_over(const float* values, std::size_t from, std::size_t end, float limit) {
  return HWY_DYNAMIC_DISPATCH(first_over)(values, from, end, limit);
}
void keep_least(const float* values, std::size_t count, float* least) {
  HWY_DYNAMIC_DISPATCH(keep_least)(values, count, least);
}
float largest(const float* values, std::size_t count) { return HWY_DYNAMIC_DISPATCH(largest)(values, count); }
bool leaves_first(const float* values, std::size_t count, float by) {
  return HWY_DYNAMIC_DISPATCH(leaves_first)(values, count, by);
}
bool all_finite(const float* values, std::size_t count) { return HWY_DYNAMIC_DISPATCH(all_finite)(values, count); }

}  // namespace animaudit::motion::kernels
#endif
