#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include "mixture/points.hpp"

namespace tacit::mixture {

/// A Gaussian, and its share of a mixture.
struct Component {
    double weight;
    std::vector<double> mean;
    std::vector<double> variance;
    /// The matrix of correlations between the dimensions. It is empty if the covariance is
    /// diagonal.
    std::vector<double> correlation;

    friend bool operator==(const Component&, const Component&) = default;
};

/// Its weights sum to one. The empty mixture, of a class with no points, has no density anywhere.
using Mixture = std::vector<Component>;

using Random = std::mt19937_64;

/// A seed for the `index`th of many independent tasks, so that their order does not matter.
[[nodiscard]] std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t index);

/// Rescales the weights to sum to one.
[[nodiscard]] Mixture normalised(Mixture mixture);

/// The logarithm of the component's weight times its density at `point`.
[[nodiscard]] double log_density(const Component& component, std::span<const double> point);
[[nodiscard]] double log_density(const Mixture& mixture, std::span<const double> point);

[[nodiscard]] double log_likelihood(const Mixture& mixture, const Points& points);

/// The Bayesian information criterion, of a mixture with this likelihood. Lower is better.
[[nodiscard]] double bic(const Mixture& mixture, double log_likelihood, double total_weight);

/// Draws points from a mixture that is not empty.
[[nodiscard]] Points sample(const Mixture& mixture, std::size_t count, Random& random);

}  // namespace tacit::mixture
