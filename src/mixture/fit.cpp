#include "mixture/fit.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <stdexcept>
#include <thread>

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
              options.min_support.value_or(std::clamp(points.total_weight() / 10, 2.0, 5.0))) {
        const std::size_t wanted =
            sample_per_component *
            std::clamp<std::size_t>(options.max_components, 9, points.size() + 9);
        if (points.size() > 2 * wanted) {
            Random random(options.seed);
            sample_ = coreset(points, wanted, random);
        }
    }

    [[nodiscard]] Fit with(std::size_t count) const {
        const Points& few = sample_ ? *sample_ : points_;
        Random random(derive_seed(options_.seed, count));
        Fit best = trial(few, count, spread_, random);
        for (std::size_t start = 1; count > 1 && start < options_.starts; ++start) {
            // Distances against the overall spread hide clusters that are narrow in one dimension,
            // so every other start measures against the spread within the best clusters so far.
            Fit next = trial(few, count, start % 2 == 0 ? spread_ : within(best.mixture), random);
            if (better(next, best)) best = std::move(next);
        }
        best =
            expectation_maximisation(best.mixture, few, {floors_, max_iterations, fine_tolerance});
        if (!sample_) return best;
        return expectation_maximisation(best.mixture, points_,
                                        {floors_, max_iterations, coarse_tolerance});
    }

    [[nodiscard]] bool better(const Fit& a, const Fit& b) const {
        return std::pair(!supported(a.mixture), a.bic) < std::pair(!supported(b.mixture), b.bic);
    }

private:
    Fit trial(const Points& points, std::size_t count, std::span<const double> scales,
              Random& random) const {
        return expectation_maximisation(initial_mixture(points, count, scales, floors_, random),
                                        points, {floors_, trial_iterations, coarse_tolerance});
    }

    [[nodiscard]] static std::vector<double> within(const Mixture& mixture) {
        std::vector<double> pooled(mixture.front().mean.size());
        for (const Component& component : mixture) {
            for (std::size_t d = 0; d < pooled.size(); ++d) {
                pooled[d] += component.weight * component.variance[d];
            }
        }
        return pooled;
    }

    [[nodiscard]] bool supported(const Mixture& mixture) const {
        // Neighbours take a little of each component's points.
        constexpr double slack = 0.25;
        return mixture.size() == 1 || std::ranges::all_of(mixture, [&](const Component& component) {
                   return component.weight * points_.total_weight() >= min_support_ - slack;
               });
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

    Fit best =
        std::ranges::min(fits, [&](const Fit& a, const Fit& b) { return sweep.better(a, b); });
    std::ranges::stable_sort(best.mixture, std::greater(), &Component::weight);
    return best;
}

}  // namespace tacit::mixture
