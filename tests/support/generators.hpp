#pragma once

#include <rapidcheck/gtest.h>

#include "oracles/model/motion/poses.hpp"

// Values that RapidCheck draws, for use inside a property.
namespace animaudit::test {

inline std::size_t below(std::size_t count) { return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, count)); }
inline double within(double reach) { return reach * (static_cast<double>(below(2'000'001)) / 1e6 - 1); }
inline motion::Vec3 any_vector(double reach) { return {within(reach), within(reach), within(reach)}; }
inline motion::Quat any_rotation(double radians) { return motion::from_rotation_vector(any_vector(radians)); }

}  // namespace animaudit::test
