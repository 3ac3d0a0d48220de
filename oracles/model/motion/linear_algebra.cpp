#include "oracles/model/motion/linear_algebra.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/Geometry>
#include <Eigen/QR>
#include <algorithm>

namespace animaudit::motion {

double least_eigenvalue(const std::array<double, 6>& entries) {
  const auto [xx, yy, zz, xy, xz, yz] = entries;
  Eigen::Matrix3d matrix;
  matrix << xx, xy, xz, xy, yy, yz, xz, yz, zz;
  return Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d>()
      .computeDirect(matrix, Eigen::EigenvaluesOnly)
      .eigenvalues()[0];
}

std::vector<Vec3> aligned_to(const std::vector<Vec3>& points, const std::vector<Vec3>& targets) {
  const auto columns_of = [](const std::vector<Vec3>& all) {
    Eigen::Matrix3Xd columns(3, all.size());
    for (Eigen::Index i = 0; const Vec3& each : all) columns.col(i++) << each.x, each.y, each.z;
    return columns;
  };
  const Eigen::Matrix4d fit = Eigen::umeyama(columns_of(points), columns_of(targets));
  std::vector<Vec3> aligned;
  for (const Vec3& point : points) {
    const Eigen::Vector4d moved = fit * Eigen::Vector4d(point.x, point.y, point.z, 1);
    aligned.push_back({moved.x(), moved.y(), moved.z()});
  }
  return aligned;
}

std::vector<std::vector<double>> orthonormal_polynomials(std::size_t length, std::size_t order) {
  const auto rows = static_cast<Eigen::Index>(length);
  const auto columns = static_cast<Eigen::Index>(std::min(order + 1, length));
  const Eigen::VectorXd points = Eigen::VectorXd::LinSpaced(rows, -1, 1);
  Eigen::MatrixXd powers = Eigen::MatrixXd::Ones(rows, columns);
  for (Eigen::Index degree = 1; degree < columns; ++degree)
    powers.col(degree) = powers.col(degree - 1).cwiseProduct(points);

  const Eigen::HouseholderQR<Eigen::MatrixXd> factors(powers);
  std::vector<std::vector<double>> basis;
  for (Eigen::Index degree = 0; degree < columns; ++degree) {
    const Eigen::VectorXd polynomial = factors.householderQ() * Eigen::VectorXd::Unit(rows, degree);
    basis.emplace_back(polynomial.begin(), polynomial.end());
  }
  return basis;
}

}  // namespace animaudit::motion
