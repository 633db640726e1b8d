#pragma once

#include "mixture/mixture.hpp"

namespace tacit::mixture {

/// The mean and variance of all the points, which are not none. A variance may be zero.
[[nodiscard]] Component overall(const Points& points);

/// Variance floors for points of unknown units: the error of rounding to the finest step between
/// their values, so that ties are not taken for infinite precision.
[[nodiscard]] std::vector<double> rounding_floors(const Points& points);

/// About `count` reweighted points that stand in for all. Outlying points are drawn more often,
/// so that small, distant clusters survive.
[[nodiscard]] Points coreset(const Points& points, std::size_t count, Random& random);

/// A start for EM: up to `count` clusters around centres that greedy k-means++ chooses, with each
/// dimension measured against its entry in `scales`, a variance.
[[nodiscard]] Mixture initial_mixture(const Points& points, std::size_t count,
                                      std::span<const double> scales,
                                      std::span<const double> floors, Random& random);

/// Another start, from a mixture that is not empty: the lightest component merges into its nearest
/// neighbour, and one drawn by weight splits in two.
[[nodiscard]] Mixture rearranged(Mixture mixture, Random& random);

}  // namespace tacit::mixture
