#pragma once

#include <Eigen/Core>
#include <functional>
#include <span>

namespace cogspan {

using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;

inline Vector to_vector(std::span<const double> values) {
    return Eigen::Map<const Vector>(values.data(), static_cast<Eigen::Index>(values.size()));
}
inline std::span<const double> to_span(const Vector& vector) {
    return {vector.data(), static_cast<std::size_t>(vector.size())};
}

// Eigen's products and decompositions are slow to compile, so they are instantiated once, behind these.

Matrix product(const Matrix& left, const Matrix& right);
/// The matrix with the same eigenvectors as `symmetric`, and `change` applied to its eigenvalues.
Matrix map_eigenvalues(const Matrix& symmetric, const std::function<double(double)>& change);
/// Of a positive definite matrix.
Matrix inverse(const Matrix& definite);
/// The lower triangular L for which L L' is `definite`.
Matrix cholesky(const Matrix& definite);

} // namespace cogspan
