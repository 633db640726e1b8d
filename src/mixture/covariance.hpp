#pragma once

#include "mixture/expectation.hpp"

/// Components with full covariance. Each function also takes one that is diagonal.
namespace tacit::mixture {

[[nodiscard]] bool has_correlations(const Mixture& mixture);

/// The same density, as a start from which EM finds correlations.
[[nodiscard]] Mixture with_correlations(Mixture mixture);

/// A row at a time.
[[nodiscard]] std::vector<double> covariance_of(const Component& component);
/// Gives the component this symmetric matrix. False unless that is positive definite.
[[nodiscard]] bool set_covariance(Component& component, std::span<const double> matrix);

/// The logarithm of the determinant of the correlations. It is zero if there are none.
[[nodiscard]] double log_independence(const Component& component);

/// The square of the Mahalanobis distance from the mean.
[[nodiscard]] double squared_distance(const Component& component, std::span<const double> point);

/// Gives independent normal deviates the component's correlations.
void correlate(const Component& component, std::span<double> deviates);

/// EM's E-step, which adds the density at each point to `log_densities` if that is given.
[[nodiscard]] Expectation correlated_expectation(const Mixture& mixture, const Points& points,
                                                 std::vector<double>* log_densities = nullptr);

/// The M-step for the covariance: the likeliest that is in no direction narrower than the floors.
void fit_covariance(Component& component, const Moments& sums, std::span<const double> floors);

/// The symmetrised Kullback-Leibler divergence.
[[nodiscard]] double correlated_divergence(const Component& a, const Component& b);

}  // namespace tacit::mixture
