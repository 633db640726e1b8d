#include "mixture/divergence.hpp"

#include <limits>

#include "mixture/arrays.hpp"
#include "mixture/covariance.hpp"

namespace tacit::mixture {

double divergence(const Component& a, const Component& b) {
    if (!a.correlation.empty() || !b.correlation.empty()) return correlated_divergence(a, b);
    const auto u = as_array(a.variance);
    const auto v = as_array(b.variance);
    const auto apart = (as_array(a.mean) - as_array(b.mean)).square();
    return std::max(0.0, ((u + apart) / v + (v + apart) / u - 2).sum() / 2);
}

double divergence(const Mixture& a, const Mixture& b, const MonteCarlo& options) {
    if (a == b) return 0;
    if (a.empty() || b.empty()) return std::numeric_limits<double>::infinity();
    if (a.size() == 1 && b.size() == 1) return divergence(a[0], b[0]);
    const auto directed = [&](const Mixture& from, const Mixture& to) {
        Random random(options.seed);
        const Points points = sample(from, options.samples, random);
        return (log_likelihood(from, points) - log_likelihood(to, points)) / points.total_weight();
    };
    return std::max(0.0, directed(a, b) + directed(b, a));
}

}  // namespace tacit::mixture
