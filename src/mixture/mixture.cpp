#include "mixture/mixture.hpp"

#include <cmath>
#include <limits>
#include <numbers>

#include "mixture/covariance.hpp"

namespace tacit::mixture {

std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t index) {
    // SplitMix64.
    std::uint64_t bits = seed + (index + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
}

Mixture normalised(Mixture mixture) {
    double total = 0;
    for (const Component& component : mixture) total += component.weight;
    for (Component& component : mixture) component.weight /= total;
    return mixture;
}

double log_density(const Component& component, std::span<const double> point) {
    const bool diagonal = component.correlation.empty();
    double sum = diagonal ? 0 : log_independence(component) + squared_distance(component, point);
    for (std::size_t d = 0; d < point.size(); ++d) {
        const double offset = diagonal ? point[d] - component.mean[d] : 0;
        sum += std::log(2 * std::numbers::pi * component.variance[d]) +
               offset * offset / component.variance[d];
    }
    return std::log(component.weight) - sum / 2;
}

double log_density(const Mixture& mixture, std::span<const double> point) {
    double total = -std::numeric_limits<double>::infinity();
    for (const Component& component : mixture) {
        const double term = log_density(component, point);
        total = std::max(total, term) + std::log1p(std::exp(-std::abs(total - term)));
    }
    return total;
}

double log_likelihood(const Mixture& mixture, const Points& points) {
    if (points.empty()) return 0;
    if (mixture.empty()) return -std::numeric_limits<double>::infinity();
    return expectation(mixture, points).log_likelihood;
}

double bic(const Mixture& mixture, double log_likelihood, double total_weight) {
    if (mixture.empty()) return 0;
    const std::size_t dimensions = mixture.front().mean.size();
    const std::size_t pairs = has_correlations(mixture) ? dimensions * (dimensions - 1) / 2 : 0;
    const std::size_t parameters = mixture.size() * (2 * dimensions + pairs + 1) - 1;
    return static_cast<double>(parameters) * std::log(std::max(total_weight, 1.0)) -
           2 * log_likelihood;
}

Points sample(const Mixture& mixture, std::size_t count, Random& random) {
    std::vector<double> weights;
    for (const Component& component : mixture) weights.push_back(component.weight);
    std::discrete_distribution<std::size_t> choose(weights.begin(), weights.end());
    std::normal_distribution<double> normal;

    std::vector<double> point(mixture.front().mean.size());
    Points points(point.size());
    while (points.size() < count) {
        const Component& component = mixture[choose(random)];
        for (double& deviate : point) deviate = normal(random);
        correlate(component, point);
        for (std::size_t d = 0; d < point.size(); ++d) {
            point[d] = component.mean[d] + std::sqrt(component.variance[d]) * point[d];
        }
        points.add(point);
    }
    return points;
}

}  // namespace tacit::mixture
