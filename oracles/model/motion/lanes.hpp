// Geometry on many frames at once, for the kernels. Highway includes this once for each instruction set, which is why
// its guard toggles.
#if defined(ANIMAUDIT_MOTION_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMAUDIT_MOTION_LANES
#undef ANIMAUDIT_MOTION_LANES
#else
#define ANIMAUDIT_MOTION_LANES
#endif

#include <hwy/highway.h>

#include "oracles/model/motion/lane_triple.hpp"
#include "oracles/model/motion/tracks.hpp"

HWY_BEFORE_NAMESPACE();
namespace animaudit::motion::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
inline constexpr hn::CappedTag<float, Tracks::widest_vector> tag;
inline constexpr std::size_t lanes = hn::MaxLanes(tag);
using Floats = hn::Vec<decltype(tag)>;
using Triple = motion::HWY_NAMESPACE::LaneTriple<Floats>;

HWY_INLINE Floats all(float value) { return hn::Set(tag, value); }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(tag, from); }
HWY_INLINE void store(Floats value, float* to) { hn::StoreU(value, tag, to); }
HWY_INLINE Triple load3(const float* const* rows, std::size_t t) {
  return {load(rows[0] + t), load(rows[1] + t), load(rows[2] + t)};
}
HWY_INLINE void store3(const Triple& value, float* const* rows, std::size_t t) {
  store(value.x, rows[0] + t);
  store(value.y, rows[1] + t);
  store(value.z, rows[2] + t);
}
HWY_INLINE Triple all3(Vec3 value) {
  return {all(static_cast<float>(value.x)), all(static_cast<float>(value.y)), all(static_cast<float>(value.z))};
}
HWY_INLINE Triple plus(const Triple& a, const Triple& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE Triple times(const Triple& a, Floats k) { return {a.x * k, a.y * k, a.z * k}; }
HWY_INLINE Floats norm(const Triple& a) { return hn::Sqrt(dot(a, a)); }
/// Lanes past the end are zero.
HWY_INLINE Floats load_within(const float* values, std::size_t t, std::size_t count) {
  return count - t >= lanes ? load(values + t) : hn::IfThenElseZero(hn::FirstN(tag, count - t), load(values + t));
}

/// atan(u) / u for u from 0 to 1, given the square of u. It is formula 4.4.49 of Abramowitz and Stegun.
HWY_INLINE Floats atan_ratio(Floats square) {
  Floats ratio = all(0.0028662257F) * square + all(-0.0161657367F);
  ratio = (ratio * square + all(0.0429096138F)) * square + all(-0.0752896400F);
  ratio = (ratio * square + all(0.1065626393F)) * square + all(-0.1420889944F);
  ratio = (ratio * square + all(0.1999355085F)) * square + all(-0.3333314528F);
  return ratio * square + all(1);
}

}  // namespace animaudit::motion::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
