#pragma once

#include <vector>

#include "mixture/mixture.hpp"

namespace tacit::mixture {

/// Sums over the points, each weighted by a component's responsibility for it. They are taken
/// about the component's mean, so a tight cluster far from the origin loses no precision.
struct Moments {
    double mass = 0;
    std::vector<double> first;
    std::vector<double> second;
    /// The matrix of products, of which `second` is the diagonal, if the mixture has correlations.
    std::vector<double> products;
};

struct Expectation {
    double log_likelihood = 0;
    /// One for each component.
    std::vector<Moments> moments;
};

/// EM's E-step, in log space. Without correlations it runs on the widest vectors that the processor
/// has. The mixture is not empty, and has the points' dimensions.
[[nodiscard]] Expectation expectation(const Mixture& mixture, const Points& points);

/// The logarithm of the density at each point, by the same kernel.
[[nodiscard]] std::vector<double> log_densities(const Mixture& mixture, const Points& points);

}  // namespace tacit::mixture
