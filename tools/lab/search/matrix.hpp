#pragma once

#include <Eigen/Core>
#include <functional>
#include <span>

namespace cogspan {

using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;
using Eigen::Index;

inline Vector to_vector(std::span<const double> values) {
    return Eigen::Map<const Vector>(values.data(), static_cast<Index>(values.size()));
}
inline std::span<const double> to_span(const Vector& vector) {
    return {vector.data(), static_cast<std::size_t>(vector.size())};
}

// Eigen's products and decompositions are slow to compile, so they are instantiated once, behind these.

Matrix product(const Matrix& left, const Matrix& right);
/// columns columns': the covariance that independent sources of error add up to, each being a column.
Matrix outer_square(const Matrix& columns);
/// The eigenvectors of `symmetric` as columns, each as long as `length` makes of its eigenvalue.
Matrix principal_axes(const Matrix& symmetric, const std::function<double(double)>& length);
/// Of a positive definite matrix.
Matrix inverse(const Matrix& definite);
/// The lower triangular L for which L L' is `definite`.
Matrix cholesky(const Matrix& definite);

} // namespace cogspan
