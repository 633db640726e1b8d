#include "mixture/fit.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <thread>

#include "mixture/covariance.hpp"
#include "mixture/initialise.hpp"

namespace tacit::mixture {
namespace {

/// Starts are compared on about this many points for each component; only the winners meet all.
constexpr std::size_t sample_per_component = 450;
constexpr std::size_t trial_iterations = 10;
constexpr std::size_t max_iterations = 200;
/// Gains in log-likelihood a point that are not worth another pass over the sample, and over all.
constexpr double fine_tolerance = 2e-5;
constexpr double coarse_tolerance = 2e-4;

/// The fits of one set of points with each number of components.
class Sweep {
public:
    Sweep(const Points& points, const FitOptions& options)
        : points_(points),
          options_(options),
          floors_(options.floors.empty() ? rounding_floors(points) : options.floors),
          spread_(overall(points).variance),
          min_support_(
              options.min_support.value_or(std::clamp(points.total_weight() / 10, 2.0, 5.0)) +
              (options.correlated ? static_cast<double>(points.dimensions() - 1) * 2 : 0)) {
        const std::size_t wanted =
            sample_per_component *
            std::clamp<std::size_t>(options.max_components, 9, points.size() + 9);
        if (points.size() > 2 * wanted) {
            Random random(options.seed);
            sample_ = coreset(points, wanted, random);
        }
    }

    [[nodiscard]] Fit with(std::size_t count) const {
        Random random(derive_seed(options_.seed, count));
        Fit best = trial(initial_mixture(few(), count, spread_, floors_, random));
        for (std::size_t start = 1; count > 1 && start < options_.starts; ++start) {
            // Distances against the overall spread see outliers and little else, so later starts
            // measure against the spread within clusters, or rearrange the best fit so far.
            Fit next = trial(start % 3 == 1 ? initial_mixture(few(), count, within(best.mixture),
                                                              floors_, random)
                                            : rearranged(best.mixture, random));
            if (score(next) < score(best)) best = std::move(next);
        }
        best = expectation_maximisation(best.mixture, few(),
                                        {floors_, max_iterations, fine_tolerance});
        if (!sample_) return best;
        return expectation_maximisation(best.mixture, points_,
                                        {floors_, max_iterations, coarse_tolerance});
    }

    /// BIC, but a component of very few points gets no credit for being sharper than the others:
    /// some points always lie close together by chance.
    [[nodiscard]] double score(const Fit& fit) const {
        const std::vector<double> usual = within(fit.mixture);
        double total = fit.bic;
        for (const Component& component : fit.mixture) {
            if (is_supported(component)) continue;
            total -= component.weight * points_.total_weight() * log_independence(component);
            for (std::size_t d = 0; d < usual.size(); ++d) {
                total += component.weight * points_.total_weight() *
                         std::log(std::max(1.0, usual[d] / component.variance[d]));
            }
        }
        return total;
    }

private:
    [[nodiscard]] const Points& few() const { return sample_ ? *sample_ : points_; }

    [[nodiscard]] Fit trial(Mixture start) const {
        if (options_.correlated) start = with_correlations(std::move(start));
        return expectation_maximisation(std::move(start), few(),
                                        {floors_, trial_iterations, coarse_tolerance});
    }

    /// The geometric mean of the variances of the components that have support.
    [[nodiscard]] std::vector<double> within(const Mixture& mixture) const {
        std::vector<double> usual(spread_.size());
        double total = 0;
        for (const Component& component : mixture) {
            if (!is_supported(component)) continue;
            total += component.weight;
            for (std::size_t d = 0; d < usual.size(); ++d) {
                usual[d] += component.weight * std::log(component.variance[d]);
            }
        }
        if (total == 0) return spread_;
        for (double& variance : usual) variance = std::exp(variance / total);
        return usual;
    }

    [[nodiscard]] bool is_supported(const Component& component) const {
        // Neighbours take a little of each component's points.
        constexpr double slack = 0.25;
        return component.weight * points_.total_weight() >= min_support_ - slack;
    }

    const Points& points_;
    const FitOptions& options_;
    std::vector<double> floors_;
    std::vector<double> spread_;
    double min_support_;
    std::optional<Points> sample_;
};

}  // namespace

Fit fit(const Points& points, const FitOptions& options) {
    if (options.min_components == 0 || options.min_components > options.max_components) {
        throw std::invalid_argument("the range of numbers of components is empty");
    }
    if (points.empty()) return {};
    if (!options.floors.empty() && options.floors.size() != points.dimensions()) {
        throw std::invalid_argument("the floors and the points differ in length");
    }

    const Sweep sweep(points, options);
    const std::size_t fewest = std::min(options.min_components, points.size());
    std::vector<Fit> fits(std::min(options.max_components, points.size()) - fewest + 1);
    const auto caller = std::this_thread::get_id();
    tbb::parallel_for(std::size_t{0}, fits.size(), [&](std::size_t i) {
        if (options.poll && std::this_thread::get_id() == caller) options.poll();
        fits[i] = sweep.with(fewest + i);
    });

    Fit best = std::ranges::min(fits, {}, [&](const Fit& one) { return sweep.score(one); });
    std::ranges::stable_sort(best.mixture, std::greater(), &Component::weight);
    return best;
}

}  // namespace tacit::mixture
