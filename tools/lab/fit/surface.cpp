#include "lab/fit/surface.hpp"

#include <cmath>

namespace cogspan {

using Eigen::Index;

/// A ridge regression on weighted samples, which are its rows.
struct Surface::Regression {
    std::vector<std::uint64_t> seeds;
    Matrix solver;    ///< coefficients = solver responses
    Matrix residuals; ///< enlarged by what the fit absorbed (Bell & McCaffrey 2002)
    double cross_validated_error = 0;

    Regression(std::vector<std::uint64_t> sample_seeds, const Matrix& terms, const Matrix& responses,
               const Vector& penalties, const Vector& precisions)
        : seeds(std::move(sample_seeds)) {
        Matrix normal = product(terms.transpose(), terms);
        normal.diagonal() += penalties;
        solver = product(inverse(normal), terms.transpose());
        residuals = responses - product(terms, product(solver, responses));
        for (Index first = 0, count = 0; first < terms.rows(); first += count) {
            for (count = 1; first + count < terms.rows() && seeds[first + count] == seeds[first];) ++count;
            const Matrix leverage = product(terms.middleRows(first, count), solver.middleCols(first, count));
            const Matrix enlarge =
                map_eigenvalues(leverage, [](double h) { return 1 / std::sqrt(std::max(1 - h, 1e-4)); });
            residuals.middleRows(first, count) = product(enlarge, residuals.middleRows(first, count));
            const Matrix left_out = product(enlarge, residuals.middleRows(first, count));
            cross_validated_error += product(left_out.cwiseAbs2(), precisions).sum();
        }
    }
};

namespace {

Index term_count(Index dimensions) { return (dimensions + 1) * (dimensions + 2) / 2; }

/// 1, each z, and each product of two.
Vector quadratic_terms(const Vector& z) {
    Vector terms(term_count(z.size()));
    terms[0] = 1;
    terms.segment(1, z.size()) = z;
    Index next = z.size() + 1;
    for (Index i = 0; i < z.size(); ++i)
        for (Index j = 0; j <= i; ++j) terms[next++] = z[i] * z[j];
    return terms;
}

/// The square root of a sample's weight. What a quadratic misses grows as the cube of the distance.
double nearness(const Region& region, const SampledPoint& sample) {
    return std::pow(std::max(region.distance(sample.point) / 1.25, 1.0), -3);
}

/// A sample that lacks a prediction gets the mean of the others'.
void fill_gaps(Matrix& responses, const Objective& objective, Index first) {
    for (Index k = 0; k < responses.cols(); ++k) {
        auto column = responses.col(k).array();
        const Index known = column.size() - column.isNaN().count();
        const double mean = known > 0 ? column.isNaN().select(0, column).sum() / static_cast<double>(known)
                                      : objective.stand_in(first + k);
        column = column.isNaN().select(mean, column);
    }
}

/// The residuals of the predictions that are seen to differ between seeds. Others are only the surface's
/// misses.
Matrix unit_noise(const Matrix& residuals, std::span<const SampledPoint* const> samples, Index first) {
    Matrix noise = Matrix::Zero(residuals.cols(), residuals.rows());
    for (std::size_t i = 1; i < samples.size(); ++i) {
        if (samples[i]->point != samples[i - 1]->point) continue;
        for (Index k = 0; k < noise.rows(); ++k)
            if (samples[i]->predicted[first + k] != samples[i - 1]->predicted[first + k])
                noise.row(k) = residuals.col(k).normalized();
    }
    return noise;
}

} // namespace

Surface::Surface(const Problem& problem, const Region& region, std::span<const SampledPoint> samples) {
    std::vector<const SampledPoint*> near;
    std::vector<std::uint64_t> seeds;
    for (const SampledPoint& sample : samples)
        if (nearness(region, sample) > 0.1) {
            near.push_back(&sample);
            seeds.push_back(sample.seed);
        }
    const auto rows = static_cast<Index>(near.size());

    for (const Problem::Part& part : problem.parts) {
        Patch& patch = patches_.emplace_back(Patch{part.parameters, size_, region.centre()(part.parameters)});
        const auto size = static_cast<Index>(part.size), dimensions = patch.centre.size();
        size_ += size;
        if (dimensions > 0)
            patch.whitening = map_eigenvalues(region.shape()(part.parameters, part.parameters),
                                              [](double variance) { return 1 / std::sqrt(variance); });

        Matrix terms(rows, term_count(dimensions)), responses(rows, size);
        for (Index row = 0; row < rows; ++row) {
            terms.row(row) = quadratic_terms(patch.whiten(near[row]->point));
            responses.row(row) = near[row]->predicted.segment(patch.first, size);
        }
        fill_gaps(responses, problem.objective, patch.first);
        Vector precisions(size);
        for (Index k = 0; k < size; ++k)
            precisions[k] = problem.objective.precision(patch.first + k, responses.col(k).mean());
        for (Index row = 0; row < rows; ++row) {
            const double weight = nearness(region, *near[row]);
            terms.row(row) *= weight;
            responses.row(row) *= weight;
        }

        // Curvature is shrunk as far as cross-validation asks, so few samples give little more than a plane.
        for (const double penalty : {1e-4, 0.01, 0.1, 0.5, 2.0, 10.0}) {
            Vector penalties = Vector::Constant(terms.cols(), penalty);
            penalties.head(dimensions + 1).setConstant(1e-9);
            auto tried = std::make_shared<const Regression>(seeds, terms, responses, penalties, precisions);
            if (!patch.regression || tried->cross_validated_error < patch.regression->cross_validated_error)
                patch.regression = tried;
        }
        patch.coefficients = product(patch.regression->solver, responses).transpose();
        patch.noise =
            std::make_shared<const Matrix>(unit_noise(patch.regression->residuals, near, patch.first));
    }
}

Vector Surface::Patch::whiten(const Vector& point) const {
    return product(whitening, point(parameters) - centre);
}

Matrix Surface::Patch::term_slopes(const Vector& point) const {
    const Vector z = whiten(point);
    Matrix by_z = Matrix::Zero(term_count(z.size()), z.size());
    by_z.middleRows(1, z.size()).setIdentity();
    Index next = z.size() + 1;
    for (Index i = 0; i < z.size(); ++i)
        for (Index j = 0; j <= i; ++j, ++next) {
            by_z(next, i) += z[j];
            by_z(next, j) += z[i];
        }
    return product(by_z, whitening);
}

Vector Surface::predict(const Vector& point) const {
    Vector predicted(size_);
    for (const Patch& patch : patches_)
        predicted.segment(patch.first, patch.coefficients.rows()) =
            product(patch.coefficients, quadratic_terms(patch.whiten(point)));
    return predicted;
}

Matrix Surface::slopes(const Vector& point) const {
    Matrix slopes = Matrix::Zero(size_, point.size());
    for (const Patch& patch : patches_)
        slopes(Eigen::seqN(patch.first, patch.coefficients.rows()), patch.parameters) =
            product(patch.coefficients, patch.term_slopes(point));
    return slopes;
}

Vector Surface::gradient(const Vector& point, const Vector& loss_slopes) const {
    Vector gradient = Vector::Zero(point.size());
    for (const Patch& patch : patches_) {
        const Matrix by_term = loss_slopes.segment(patch.first, patch.coefficients.rows())
                                   .transpose()
                                   .lazyProduct(patch.coefficients);
        gradient(patch.parameters) += product(by_term, patch.term_slopes(point)).transpose();
    }
    return gradient;
}

Vector Surface::minimum(const Objective& objective, std::span<const double> observed, const Vector& start,
                        std::span<const HalfSpace> walls) const {
    Vector loss_slopes(size_);
    const auto loss_at = [&](const Vector& point) {
        return objective.loss(observed, to_span(predict(point)), {loss_slopes.data(), objective.size()});
    };
    // SLSQP's first step is as long as the gradient, so the loss is scaled to make that a short one.
    loss_at(start);
    const double scale = 0.05 / std::max(gradient(start, loss_slopes).norm(), 1e-12);
    const SmoothLoss loss = [&](std::span<const double> coordinates, std::span<double> slopes) {
        const Vector point = to_vector(coordinates);
        const double value = scale * loss_at(point);
        if (!slopes.empty())
            Eigen::Map<Vector>(slopes.data(), point.size()) = scale * gradient(point, loss_slopes);
        return value;
    };
    return to_vector(minimise_smooth(loss, {start.begin(), start.end()}, walls));
}

Surface Surface::resampled(const Random& random) const {
    Surface other = *this;
    for (Patch& patch : other.patches_) {
        Matrix noise = patch.regression->residuals;
        for (Index row = 0; row < noise.rows(); ++row)
            if (random.branch(patch.regression->seeds[row]).below(2) == 0) noise.row(row) *= -1;
        patch.coefficients += product(patch.regression->solver, noise).transpose();
    }
    return other;
}

Vector Surface::noise(Random& random) const {
    Vector noise(size_);
    for (const Patch& patch : patches_) {
        Vector draws(patch.noise->cols());
        for (double& draw : draws) draw = standard_normal(random);
        noise.segment(patch.first, patch.noise->rows()) = product(*patch.noise, draws);
    }
    for (double& draw : noise)
        if (draw == 0) draw = standard_normal(random);
    return noise;
}

} // namespace cogspan
