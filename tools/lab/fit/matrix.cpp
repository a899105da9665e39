#include "lab/fit/matrix.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

namespace cogspan {

// Eigen's blocked product sums in an order that depends on the processor's caches; this one does not.
Matrix product(const Matrix& left, const Matrix& right) {
    Matrix result = Matrix::Zero(left.rows(), right.cols());
    for (Eigen::Index column = 0; column < right.cols(); ++column)
        for (Eigen::Index k = 0; k < left.cols(); ++k) result.col(column) += left.col(k) * right(k, column);
    return result;
}

Matrix map_eigenvalues(const Matrix& symmetric, const std::function<double(double)>& change) {
    const Eigen::SelfAdjointEigenSolver<Matrix> solver(symmetric);
    Matrix scaled = solver.eigenvectors();
    for (Eigen::Index i = 0; i < scaled.cols(); ++i) scaled.col(i) *= change(solver.eigenvalues()[i]);
    return product(scaled, solver.eigenvectors().transpose());
}

Matrix inverse(const Matrix& definite) {
    const Eigen::LLT<Matrix> factors(definite);
    Matrix result(definite.rows(), definite.cols());
    for (Eigen::Index i = 0; i < result.cols(); ++i)
        result.col(i) = factors.solve(Vector(Vector::Unit(result.rows(), i)));
    return result;
}

Matrix cholesky(const Matrix& definite) { return Eigen::LLT<Matrix>(definite).matrixL(); }

} // namespace cogspan
