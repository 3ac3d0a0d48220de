#include "oracles/model/motion/body_kernels.hpp"

#include "oracles/io/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "oracles/model/motion/body_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "oracles/model/motion/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace animaudit::motion::kernels::HWY_NAMESPACE {
namespace {

struct Turn {
  Floats w;
  Triple v;
};

HWY_INLINE Turn all4(Quat q) { return {all(static_cast<float>(q.w)), all3(q.vector())}; }
HWY_INLINE Turn product(const Turn& a, const Turn& b) {
  return {a.w * b.w - dot(a.v, b.v), plus(plus(times(b.v, a.w), times(a.v, b.w)), cross(a.v, b.v))};
}
HWY_INLINE Triple turned(const Turn& q, const Triple& p) {
  const Triple twice = times(cross(q.v, p), all(2));
  return plus(plus(p, times(twice, q.w)), cross(q.v, twice));
}
HWY_INLINE Turn turn_at(const TurnChain& chain, std::size_t t) {
  Turn turn = all4(chain.before);
  for (const TracksIn<4>& link : chain.links) turn = product(turn, {load(link[0] + t), load3(&link[1], t)});
  return product(turn, all4(chain.after));
}

/// 0 where there is nothing to divide by.
HWY_INLINE Floats quotient(Floats a, Floats b) { return hn::IfThenElseZero(b > all(0), a / b); }
HWY_INLINE Triple direction(const Triple& a) { return times(a, quotient(all(1), norm(a))); }
HWY_INLINE Triple span_of(const Bone& bone, std::size_t t) {
  return minus(load3(bone.to.data(), t), load3(bone.from.data(), t));
}
HWY_INLINE Triple square_to(const Triple& a, const Triple& axis) {
  return direction(minus(a, times(axis, dot(a, axis))));
}

/// From 0 to 180, for a sine that is not negative. The two need only be in proportion to the true ones.
HWY_INLINE Floats degrees_of(Floats sine, Floats cosine) {
  const Floats level = hn::Abs(cosine);
  const Floats tangent = quotient(hn::Min(sine, level), hn::Max(sine, level));
  const Floats octant = tangent * atan_ratio(tangent * tangent) * all(static_cast<float>(1 / radians_per_degree));
  const Floats acute = hn::IfThenElse(sine > level, all(90) - octant, octant);
  return hn::IfThenElse(cosine < all(0), all(180) - acute, acute);
}
HWY_INLINE Floats degrees_between(const Triple& a, const Triple& b) { return degrees_of(norm(cross(a, b)), dot(a, b)); }

void knee_bends(const Leg& leg, Series& bend, Series& behind) {
  // With the thigh raised against the chest, which way it is twisted cannot be told.
  constexpr float most_raised = -0.3F;
  for (std::size_t t = 0; t < bend.size(); t += lanes) {
    const Triple left = direction(span_of(leg.to_left, t));
    const Triple down = square_to(span_of(leg.down, t), left);
    const Triple thigh = direction(span_of(leg.thigh, t));
    const Triple shin = direction(span_of(leg.shin, t));
    store(degrees_between(thigh, shin), bend.data() + t);

    // The body's back, carried along by the shortest turn from straight down to the thigh.
    const Floats cosine = dot(down, thigh);
    const Triple back = cross(left, down);
    const Triple carried = minus(back, times(plus(down, thigh), quotient(dot(back, thigh), all(1) + cosine)));
    store(hn::IfThenZeroElse(cosine < all(most_raised), dot(square_to(shin, thigh), carried)), behind.data() + t);
  }
}

void wrong_bends(const TurnChain& turn, const Hinge& hinge, Series& out) {
  const Triple upper = all3(hinge.upper);
  for (std::size_t t = 0; t < out.size(); t += lanes) {
    const Triple lower = turned(turn_at(turn, t), all3(hinge.lower));
    const auto is_wrong = dot(square_to(lower, upper), all3(hinge.wrong_way)) > all(straight_back);
    store(hn::IfThenElseZero(is_wrong, degrees_between(upper, lower)), out.data() + t);
  }
}

void turn_angles(const TurnChain& turn, Series& out) {
  for (std::size_t t = 0; t < out.size(); t += lanes) {
    const Turn q = turn_at(turn, t);
    store(all(2) * degrees_of(norm(q.v), hn::Abs(q.w)), out.data() + t);
  }
}

/// From -180 to 180.
HWY_INLINE Floats twist_of(const Turn& q, const Triple& axis) {
  const Floats along = dot(q.v, axis);
  return hn::CopySign(all(2) * degrees_of(hn::Abs(along), hn::Abs(q.w)), along * q.w);
}

void twists(const TurnChain& first, const TurnChain& second, Vec3 axis, Series& out) {
  for (std::size_t t = 0; t < out.size(); t += lanes) {
    const Floats a = twist_of(turn_at(first, t), all3(axis));
    const Floats b = twist_of(turn_at(second, t), all3(axis));
    const Floats both = hn::Min(hn::Abs(a + b), all(360) - hn::Abs(a + b));
    store(hn::Max(hn::Max(hn::Abs(a), hn::Abs(b)), both), out.data() + t);
  }
}

void stretches(const TracksIn<3>& bone, double rest, double unit, Series& out) {
  const Floats due = all(static_cast<float>(rest));
  const Floats scale = all(static_cast<float>(1 / unit));
  for (std::size_t t = 0; t < out.size(); t += lanes)
    store(hn::Abs(norm(load3(bone.data(), t)) - due) * scale, out.data() + t);
}

/// How far along the segment from the origin to `end` the point nearest to `point` lies.
HWY_INLINE Floats nearest_share(const Triple& end, const Triple& point) {
  return hn::Min(hn::Max(quotient(dot(point, end), dot(end, end)), all(0)), all(1));
}

/// No more than the distance between the segment from the origin to `u` and that from `start` along `v`: the widest gap
/// between them along any axis.
HWY_INLINE Floats gap_between(const Triple& u, const Triple& start, const Triple& v) {
  const Triple middles = plus(start, times(minus(v, u), all(0.5F)));
  const auto gap = [](Floats apart, Floats one, Floats other)
                       HWY_ATTR { return hn::Abs(apart) - (hn::Abs(one) + hn::Abs(other)) * all(0.5F); };
  return hn::Max(hn::Max(gap(middles.x, u.x, v.x), gap(middles.y, u.y, v.y)), gap(middles.z, u.z, v.z));
}

/// Starts where the two lines are nearest, and clamps to each segment in turn.
void overlaps(const Bone& a, const Bone& b, float reach, double unit, Series& out) {
  const Floats scale = all(static_cast<float>(1 / unit));
  for (std::size_t t = 0; t < out.size(); t += lanes) {
    const Triple u = times(span_of(a, t), scale);
    const Triple v = times(span_of(b, t), scale);
    const Triple apart = times(span_of({a.from, b.from}, t), scale);
    if (hn::AllTrue(tag, gap_between(u, apart, v) > all(reach))) {
      store(all(0), out.data() + t);
      continue;
    }
    const Floats start = nearest_share(cross(u, v), cross(apart, v));
    const Triple on_b = plus(apart, times(v, nearest_share(v, minus(times(u, start), apart))));
    const Floats distance = norm(minus(times(u, nearest_share(u, on_b)), on_b));
    store(hn::IfThenElseZero(distance < all(reach), all(reach) - distance), out.data() + t);
  }
}

}  // namespace
}  // namespace animaudit::motion::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace animaudit::motion::kernels {

HWY_EXPORT(knee_bends);
HWY_EXPORT(wrong_bends);
HWY_EXPORT(turn_angles);
HWY_EXPORT(twists);
HWY_EXPORT(stretches);
HWY_EXPORT(overlaps);

void knee_bends(const Leg& leg, Series& bend, Series& behind) { HWY_DYNAMIC_DISPATCH(knee_bends)(leg, bend, behind); }
void wrong_bends(const TurnChain& turn, const Hinge& hinge, Series& out) {
  HWY_DYNAMIC_DISPATCH(wrong_bends)(turn, hinge, out);
}
void turn_angles(const TurnChain& turn, Series& out) { HWY_DYNAMIC_DISPATCH(turn_angles)(turn, out); }
void twists(const TurnChain& first, const TurnChain& second, Vec3 axis, Series& out) {
  HWY_DYNAMIC_DISPATCH(twists)(first, second, axis, out);
}
void stretches(const TracksIn<3>& bone, double rest, double unit, Series& out) {
  HWY_DYNAMIC_DISPATCH(stretches)(bone, rest, unit, out);
}
void overlaps(const Bone& a, const Bone& b, float reach, double unit, Series& out) {
  HWY_DYNAMIC_DISPATCH(overlaps)(a, b, reach, unit, out);
}

}  // namespace animaudit::motion::kernels
#endif
