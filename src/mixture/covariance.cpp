#include "mixture/covariance.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <algorithm>

#include "mixture/arrays.hpp"

namespace tacit::mixture {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

/// Correlations are shrunk by this share, so that points on a line have a finite density.
constexpr double shrinkage = 1e-9;
/// The E-step takes so many points at a time.
constexpr Eigen::Index points_a_block = 1024;

MatrixXd as_matrix(std::span<const double> cells, std::size_t dimensions) {
    const auto size = static_cast<Eigen::Index>(dimensions);
    if (cells.empty()) return MatrixXd::Identity(size, size);
    return Eigen::Map<const MatrixXd>(cells.data(), size, size);
}

std::vector<double> cells_of(const MatrixXd& matrix) {
    return {matrix.data(), matrix.data() + matrix.size()};
}

/// The lower triangle whose product with its transpose is the correlations.
MatrixXd root_of(const Component& component) {
    return as_matrix(component.correlation, component.mean.size()).llt().matrixL();
}

/// The map that takes offsets from the mean to independent normal deviates.
MatrixXd whitening(const Component& component) {
    const MatrixXd scaling = as_array(component.variance).rsqrt().matrix().asDiagonal();
    return root_of(component).triangularView<Eigen::Lower>().solve(scaling);
}

MatrixXd scaled(const MatrixXd& matrix, const VectorXd& factors) {
    return matrix.cwiseProduct(factors * factors.transpose());
}

void store(Component& component, const MatrixXd& covariance, double shrink) {
    component.variance = as_vector(covariance.diagonal());
    MatrixXd correlation = (1 - shrink) * scaled(covariance, covariance.diagonal().array().rsqrt());
    correlation.diagonal().setOnes();
    component.correlation = cells_of((correlation + correlation.transpose()) / 2);
}

}  // namespace

bool has_correlations(const Mixture& mixture) {
    return std::ranges::any_of(mixture,
                               [](const Component& one) { return !one.correlation.empty(); });
}

Mixture with_correlations(Mixture mixture) {
    for (Component& component : mixture)
        component.correlation = cells_of(as_matrix(component.correlation, component.mean.size()));
    return mixture;
}

std::vector<double> covariance_of(const Component& component) {
    MatrixXd covariance = scaled(as_matrix(component.correlation, component.mean.size()),
                                 as_array(component.variance).sqrt());
    covariance.diagonal() = as_array(component.variance);
    return cells_of(covariance);
}

bool set_covariance(Component& component, std::span<const double> matrix) {
    store(component, as_matrix(matrix, component.mean.size()), 0);
    const MatrixXd correlation = as_matrix(component.correlation, component.mean.size());
    return correlation.allFinite() && correlation.llt().info() == Eigen::Success;
}

double log_independence(const Component& component) {
    return component.correlation.empty() ? 0
                                         : 2 * root_of(component).diagonal().array().log().sum();
}

double squared_distance(const Component& component, std::span<const double> point) {
    const VectorXd offset = as_array(point) - as_array(component.mean);
    return (whitening(component) * offset).squaredNorm();
}

void correlate(const Component& component, std::span<double> deviates) {
    if (component.correlation.empty()) return;
    const VectorXd correlated = root_of(component) * as_array(deviates).matrix();
    std::ranges::copy(correlated, deviates.begin());
}

Expectation correlated_expectation(const Mixture& mixture, const Points& points,
                                   std::vector<double>* log_densities) {
    const auto dimensions = static_cast<Eigen::Index>(points.dimensions());
    const Eigen::Index count = std::ssize(mixture);
    std::vector<MatrixXd> whitenings;
    std::vector<double> peaks;
    for (const Component& component : mixture) {
        whitenings.emplace_back(whitening(component).transpose());
        peaks.push_back(log_density(component, component.mean));
    }
    Expectation expected;
    VectorXd masses = VectorXd::Zero(count);
    MatrixXd firsts = MatrixXd::Zero(dimensions, count);
    std::vector<MatrixXd> products(mixture.size(), MatrixXd::Zero(dimensions, dimensions));
    for (Eigen::Index first = 0; first < std::ssize(points); first += points_a_block) {
        const Eigen::Index size = std::min(points_a_block, std::ssize(points) - first);
        MatrixXd offsets(size, dimensions);
        const auto centre_on = [&](const Component& component) {
            for (Eigen::Index d = 0; d < dimensions; ++d)
                offsets.col(d) =
                    as_array(points.column(d)).segment(first, size) - component.mean[d];
        };
        Eigen::ArrayXXd shares(size, count);
        for (Eigen::Index k = 0; k < count; ++k) {
            centre_on(mixture[k]);
            shares.col(k) =
                peaks[k] - (offsets * whitenings[k]).rowwise().squaredNorm().array() / 2;
        }
        const Eigen::ArrayXd greatest = shares.rowwise().maxCoeff();
        shares = (shares.colwise() - greatest).exp();
        const Eigen::ArrayXd totals = shares.rowwise().sum();
        const Eigen::ArrayXd logarithms = greatest + totals.log();
        if (log_densities != nullptr) std::ranges::copy(logarithms, back_inserter(*log_densities));
        const Eigen::ArrayXd weights = as_array(points.weights()).segment(first, size);
        expected.log_likelihood += (weights * logarithms).sum();
        for (Eigen::Index k = 0; k < count; ++k) {
            centre_on(mixture[k]);
            const VectorXd own = shares.col(k) * weights / totals;
            const MatrixXd weighted = own.asDiagonal() * offsets;
            masses[k] += own.sum();
            firsts.col(k) += weighted.colwise().sum().transpose();
            products[k] += weighted.transpose() * offsets;
        }
    }
    for (Eigen::Index k = 0; k < count; ++k) {
        expected.moments.push_back({masses[k], as_vector(firsts.col(k)),
                                    as_vector(products[k].diagonal()), cells_of(products[k])});
    }
    return expected;
}

void fit_covariance(Component& component, const Moments& sums, std::span<const double> floors) {
    const VectorXd shift = as_array(sums.first) / sums.mass;
    const MatrixXd observed =
        as_matrix(sums.products, floors.size()) / sums.mass - shift * shift.transpose();
    const VectorXd units = as_array(floors).sqrt();
    const Eigen::SelfAdjointEigenSolver<MatrixXd> axes(scaled(observed, units.cwiseInverse()));
    const VectorXd lacking = (1 - axes.eigenvalues().array()).max(0).min(1);
    const MatrixXd added =
        axes.eigenvectors() * lacking.asDiagonal() * axes.eigenvectors().transpose();
    MatrixXd covariance = observed + scaled(added, units);
    covariance.diagonal() = covariance.diagonal().array().max(as_array(floors));
    store(component, covariance, shrinkage);
    // Rounding may spoil a matrix that is nearly singular.
    if (as_matrix(component.correlation, floors.size()).llt().info() != Eigen::Success)
        component.correlation = cells_of(as_matrix({}, floors.size()));
}

double correlated_divergence(const Component& a, const Component& b) {
    const auto directed = [](const Component& from, const Component& to) {
        const MatrixXd root = as_array(from.variance).sqrt().matrix().asDiagonal() * root_of(from);
        return (whitening(to) * root).squaredNorm() + squared_distance(to, from.mean) -
               static_cast<double>(from.mean.size());
    };
    return std::max(0.0, (directed(a, b) + directed(b, a)) / 2);
}

}  // namespace tacit::mixture
