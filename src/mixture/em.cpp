#include "mixture/em.hpp"

#include "mixture/arrays.hpp"
#include "mixture/covariance.hpp"

namespace tacit::mixture {

Mixture maximisation(const Mixture& mixture, std::span<const Moments> moments,
                     std::span<const double> floors) {
    double total = 0;
    for (const Moments& sums : moments) total += sums.mass;

    Mixture next;
    next.reserve(mixture.size());
    for (std::size_t k = 0; k < mixture.size(); ++k) {
        const Moments& sums = moments[k];
        if (sums.mass <= total * Eigen::NumTraits<double>::epsilon()) continue;
        const Eigen::ArrayXd shift = as_array(sums.first) / sums.mass;
        const Eigen::ArrayXd variance = as_array(sums.second) / sums.mass - shift.square();
        next.push_back({sums.mass / total, as_vector(as_array(mixture[k].mean) + shift),
                        as_vector(variance.max(as_array(floors)))});
        if (!sums.products.empty()) fit_covariance(next.back(), sums, floors);
    }
    return next;
}

Fit expectation_maximisation(Mixture start, const Points& points, const EmLimits& limits) {
    Mixture mixture = std::move(start);
    Expectation expected = expectation(mixture, points);
    for (std::size_t iteration = 0; iteration < limits.iterations; ++iteration) {
        const double before = expected.log_likelihood;
        mixture = maximisation(mixture, expected.moments, limits.floors);
        expected = expectation(mixture, points);
        if (expected.log_likelihood - before < limits.tolerance * points.total_weight()) break;
    }
    const double criterion = bic(mixture, expected.log_likelihood, points.total_weight());
    return {std::move(mixture), expected.log_likelihood, criterion};
}

}  // namespace tacit::mixture
