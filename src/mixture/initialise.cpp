#include "mixture/initialise.hpp"

#include <algorithm>
#include <cmath>

#include "mixture/arrays.hpp"
#include "mixture/em.hpp"

namespace tacit::mixture {
namespace {

using Eigen::ArrayXd;

ArrayXd squared_distances(const Points& points, std::span<const double> centre,
                          std::span<const double> scales) {
    ArrayXd distances = ArrayXd::Zero(std::ssize(points));
    for (std::size_t d = 0; d < centre.size(); ++d) {
        if (scales[d] == 0) continue;
        distances += (as_array(points.column(d)) - centre[d]).square() * (1 / scales[d]);
    }
    return distances;
}

/// An index, with probability in proportion to `odds`.
std::size_t draw(const ArrayXd& odds, Random& random) {
    double left = std::uniform_real_distribution(0.0, odds.sum())(random);
    Eigen::Index index = 0;
    while (index + 1 < odds.size() && left >= odds[index]) left -= odds[index++];
    return static_cast<std::size_t>(index);
}

/// The mixture in which each point belongs wholly to the centre that `owners` gives it.
Mixture partition(const Points& points, const Mixture& centres, const Eigen::ArrayXi& owners,
                  std::span<const double> floors) {
    const std::vector<double> zeros(points.dimensions());
    std::vector moments(centres.size(), Moments{0, zeros, zeros});
    for (std::size_t i = 0; i < points.size(); ++i) {
        const int k = owners[static_cast<Eigen::Index>(i)];
        const double weight = points.weights()[i];
        moments[k].mass += weight;
        for (std::size_t d = 0; d < points.dimensions(); ++d) {
            const double offset = points.column(d)[i] - centres[k].mean[d];
            moments[k].first[d] += weight * offset;
            moments[k].second[d] += weight * offset * offset;
        }
    }
    return maximisation(centres, moments, floors);
}

/// The one Gaussian with the mean and variance of both.
Component merged(const Component& a, const Component& b) {
    const double share = b.weight / (a.weight + b.weight);
    const ArrayXd apart = as_array(b.mean) - as_array(a.mean);
    return {a.weight + b.weight, as_vector(as_array(a.mean) + share * apart),
            as_vector((1 - share) * (as_array(a.variance) + share * apart.square()) +
                      share * as_array(b.variance))};
}

/// What a component costs its points in log-likelihood, up to constants.
double weighted_volume(const Component& component) {
    return component.weight * as_array(component.variance).log().sum();
}

/// The least gap between distinct values, judged on at most a few thousand of them.
double finest_step(std::span<const double> column) {
    std::vector<double> values;
    for (std::size_t i = 0; i < column.size(); i += 1 + column.size() / 4096) {
        values.push_back(column[i]);
    }
    std::ranges::sort(values);
    double step = largest_magnitude;
    for (std::size_t i = 1; i < values.size(); ++i) {
        if (values[i] > values[i - 1]) step = std::min(step, values[i] - values[i - 1]);
    }
    return step;
}

}  // namespace

Component overall(const Points& points) {
    const auto weights = as_array(points.weights());
    Component all{1, points[0], {}};
    for (std::size_t d = 0; d < points.dimensions(); ++d) {
        const auto column = as_array(points.column(d));
        all.mean[d] += ((column - all.mean[d]) * weights).sum() / points.total_weight();
        all.variance.push_back(((column - all.mean[d]).square() * weights).sum() /
                               points.total_weight());
    }
    return all;
}

std::vector<double> rounding_floors(const Points& points) {
    constexpr double of_a_constant = 1e-6;
    constexpr double least = 1 / (largest_magnitude * largest_magnitude);
    std::vector<double> floors = overall(points).variance;
    for (std::size_t d = 0; d < floors.size(); ++d) {
        const double spread = floors[d];
        const double step = finest_step(points.column(d));
        // The upper bound keeps a few repeated values apart.
        const double rounding = std::clamp(step * step / 12, spread * 1e-12, spread * 1e-2);
        floors[d] = spread > 0 ? std::max(rounding, least) : of_a_constant;
    }
    return floors;
}

Points coreset(const Points& points, std::size_t count, Random& random) {
    const Component all = overall(points);
    const auto weights = as_array(points.weights());
    ArrayXd odds = weights * (squared_distances(points, all.mean, all.variance) +
                              static_cast<double>(points.dimensions()));
    odds = (odds * (static_cast<double>(count) / odds.sum())).min(1.0);

    Points chosen(points.dimensions());
    std::uniform_real_distribution<double> uniform;
    for (Eigen::Index i = 0; i < odds.size(); ++i) {
        if (uniform(random) < odds[i]) chosen.add(points[i], weights[i] / odds[i]);
    }
    return chosen;
}

Mixture initial_mixture(const Points& points, std::size_t count, std::span<const double> scales,
                        std::span<const double> floors, Random& random) {
    constexpr int trials = 3;
    const auto weights = as_array(points.weights());
    Mixture centres{{1, points[draw(weights, random)], {}}};
    ArrayXd nearest = squared_distances(points, centres[0].mean, scales);
    Eigen::ArrayXi owners = Eigen::ArrayXi::Zero(nearest.size());

    while (centres.size() < count && nearest.maxCoeff() > 0) {
        const ArrayXd odds = weights * nearest;
        std::vector<double> best;
        ArrayXd best_distances;
        double least_cost = 0;
        for (int trial = 0; trial < trials; ++trial) {
            std::vector<double> centre = points[draw(odds, random)];
            ArrayXd distances = squared_distances(points, centre, scales);
            const double cost = (weights * distances.min(nearest)).sum();
            if (trial > 0 && cost >= least_cost) continue;
            best = std::move(centre);
            best_distances = std::move(distances);
            least_cost = cost;
        }
        owners = (best_distances < nearest).select(static_cast<int>(centres.size()), owners);
        nearest = nearest.min(best_distances);
        centres.push_back({1, std::move(best), {}});
    }
    return partition(points, centres, owners, floors);
}

Mixture rearranged(Mixture mixture, Random& random) {
    if (mixture.size() > 1) {
        std::ranges::stable_sort(mixture, std::greater(), &Component::weight);
        const Component lightest = mixture.back();
        mixture.pop_back();
        Component& host = *std::ranges::min_element(mixture, {}, [&](const Component& other) {
            return weighted_volume(merged(other, lightest)) - weighted_volume(other);
        });
        host = merged(host, lightest);
    }
    ArrayXd weights(std::ssize(mixture));
    std::ranges::transform(mixture, weights.begin(), &Component::weight);
    Component& left = mixture[draw(weights, random)];
    const std::size_t d = random() % left.mean.size();
    // The halves keep the mean and variance of the whole.
    const double shift = std::sqrt(left.variance[d] * 3 / 4);
    left.weight /= 2;
    left.variance[d] /= 4;
    Component right = left;
    left.mean[d] -= shift;
    right.mean[d] += shift;
    mixture.push_back(std::move(right));
    return mixture;
}

}  // namespace tacit::mixture
