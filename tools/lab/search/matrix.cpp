#include "lab/search/matrix.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

namespace cogspan {

// Eigen's blocked product sums in an order that depends on the processor's caches; this one does not.
Matrix product(const Matrix& left, const Matrix& right) {
    Matrix result = Matrix::Zero(left.rows(), right.cols());
    for (Index column = 0; column < right.cols(); ++column)
        for (Index k = 0; k < left.cols(); ++k) result.col(column) += left.col(k) * right(k, column);
    return result;
}

Matrix outer_square(const Matrix& columns) { return product(columns, columns.transpose()); }

Matrix principal_axes(const Matrix& symmetric, const std::function<double(double)>& length) {
    const Eigen::SelfAdjointEigenSolver<Matrix> solver(symmetric);
    Matrix axes = solver.eigenvectors();
    for (Index i = 0; i < axes.cols(); ++i) axes.col(i) *= length(solver.eigenvalues()[i]);
    return axes;
}

Matrix inverse(const Matrix& definite) {
    const Eigen::LLT<Matrix> factors(definite);
    Matrix result(definite.rows(), definite.cols());
    for (Index i = 0; i < result.cols(); ++i)
        result.col(i) = factors.solve(Vector(Vector::Unit(result.rows(), i)));
    return result;
}

Matrix cholesky(const Matrix& definite) { return Eigen::LLT<Matrix>(definite).matrixL(); }

} // namespace cogspan
