#pragma once

#include <span>

#include "mixture/expectation.hpp"

namespace tacit::mixture {

struct Fit {
    Mixture mixture;
    double log_likelihood = 0;
    double bic = 0;
};

struct EmLimits {
    /// The least variance in each dimension.
    std::span<const double> floors;
    std::size_t iterations;
    /// Stop when an iteration raises the log-likelihood by less than this for each unit of weight.
    double tolerance;
};

/// EM's M-step. A component that explains no point is dropped.
[[nodiscard]] Mixture maximisation(const Mixture& mixture, std::span<const Moments> moments,
                                   std::span<const double> floors);

/// Climbs from `start` towards a local maximum of the likelihood. Neither argument is empty.
[[nodiscard]] Fit expectation_maximisation(Mixture start, const Points& points,
                                           const EmLimits& limits);

}  // namespace tacit::mixture
