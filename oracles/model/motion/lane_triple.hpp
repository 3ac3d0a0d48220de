// A point or a direction in each lane of a vector. Highway includes this once for each instruction set, which is why
// its guard toggles.
#if defined(ANIMAUDIT_LANE_TRIPLE) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMAUDIT_LANE_TRIPLE
#undef ANIMAUDIT_LANE_TRIPLE
#else
#define ANIMAUDIT_LANE_TRIPLE
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace animaudit::motion::HWY_NAMESPACE {

template <class Vector>
struct LaneTriple {
  Vector x, y, z;
};

template <class Vector>
HWY_INLINE LaneTriple<Vector> minus(const LaneTriple<Vector>& a, const LaneTriple<Vector>& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class Vector>
HWY_INLINE Vector dot(const LaneTriple<Vector>& a, const LaneTriple<Vector>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class Vector>
HWY_INLINE LaneTriple<Vector> cross(const LaneTriple<Vector>& a, const LaneTriple<Vector>& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

}  // namespace animaudit::motion::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
