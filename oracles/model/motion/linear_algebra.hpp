#pragma once

// Eigenvalues and least squares. Eigen stays behind this header, since it is slow to compile.

#include <array>
#include <cstddef>
#include <vector>

#include "oracles/model/motion/geometry.hpp"

namespace animaudit::motion {

/// Of a symmetric matrix given as xx, yy, zz, xy, xz, yz.
double least_eigenvalue(const std::array<double, 6>& entries);

/// The points after the turn, move and scaling that bring them nearest to `targets`, which are as many.
std::vector<Vec3> aligned_to(const std::vector<Vec3>& points, const std::vector<Vec3>& targets);

/// The polynomials up to `order`, orthonormal over `length` evenly spaced points. A least-squares fit is the sum of the
/// projections onto them.
std::vector<std::vector<double>> orthonormal_polynomials(std::size_t length, std::size_t order);

}  // namespace animaudit::motion
