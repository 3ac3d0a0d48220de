#include "oracles/model/motion/linear_algebra.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/QR>
#include <algorithm>

namespace animaudit::motion {

double least_eigenvalue(const std::array<double, 6>& entries) {
  const auto [xx, yy, zz, xy, xz, yz] = entries;
  const Eigen::Matrix3d matrix{{xx, xy, xz}, {xy, yy, yz}, {xz, yz, zz}};
  return Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d>()
      .computeDirect(matrix, Eigen::EigenvaluesOnly)
      .eigenvalues()[0];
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
