#include "mixture/classifier.hpp"

#include <cmath>
#include <limits>

#include "mixture/initialise.hpp"

namespace tacit::mixture {
namespace {

/// The density of a point whose class is hidden: the allow components, then the deny components.
Mixture marginal(const Classifier& classifier) {
    Mixture both = classifier.allow;
    both.insert(both.end(), classifier.deny.begin(), classifier.deny.end());
    for (std::size_t k = 0; k < both.size(); ++k) {
        const bool allows = k < classifier.allow.size();
        both[k].weight *= allows ? classifier.allow_prior : 1 - classifier.allow_prior;
    }
    return both;
}

/// One class's part in semi-supervised EM.
struct ClassUpdate {
    const Points& points;
    std::vector<double> floors;
    /// Of the class's labelled points, before the last update.
    double log_likelihood = 0;
    /// The weight, labelled and not, that the class explains.
    double mass = 0;

    ClassUpdate(const Points& labelled, const FitOptions& options)
        : points(labelled),
          floors(options.floors.empty() && !points.empty() ? rounding_floors(points)
                                                           : options.floors) {}

    /// Refits `mixture` to the class's own points and to its share, `hidden`, of the others.
    void applied(Mixture& mixture, double prior, std::span<const Moments> hidden, double weight) {
        if (mixture.empty() || points.empty()) return;
        Expectation own = expectation(mixture, points);
        log_likelihood = own.log_likelihood + points.total_weight() * std::log(prior);
        mass = 0;
        for (std::size_t k = 0; k < mixture.size(); ++k) {
            Moments& sums = own.moments[k];
            sums.mass += weight * hidden[k].mass;
            for (std::size_t d = 0; d < points.dimensions(); ++d) {
                sums.first[d] += weight * hidden[k].first[d];
                sums.second[d] += weight * hidden[k].second[d];
            }
            for (std::size_t i = 0; i < sums.products.size(); ++i)
                sums.products[i] += weight * hidden[k].products[i];
            mass += sums.mass;
        }
        mixture = maximisation(mixture, own.moments, floors);
    }
};

}  // namespace

double Labelled::allow_prior() const {
    return allow.empty() ? 0 : allow.total_weight() / (allow.total_weight() + deny.total_weight());
}

Classifier fit_classifier(const Labelled& points, const FitOptions& options) {
    return {fit(points.allow, options).mixture, fit(points.deny, options).mixture,
            points.allow_prior()};
}

std::vector<double> allow_probabilities(const Classifier& classifier, const Points& points) {
    std::vector<double> probabilities(points.size());
    if (classifier.allow.empty() || classifier.allow_prior == 0) return probabilities;
    const std::vector<double> allow = log_densities(classifier.allow, points);
    const std::vector<double> deny = log_densities(classifier.deny, points);
    const double prior = std::log(classifier.allow_prior) - std::log1p(-classifier.allow_prior);
    for (std::size_t i = 0; i < points.size(); ++i) {
        probabilities[i] = 1 / (1 + std::exp(deny[i] - allow[i] - prior));
    }
    return probabilities;
}

Classifier refit_with_unlabelled(Classifier start, const Labelled& labelled,
                                 const Points& unlabelled, double unlabelled_weight,
                                 const FitOptions& options) {
    constexpr int max_iterations = 100;
    constexpr double tolerance = 1e-5;
    const double known = labelled.allow.total_weight() + labelled.deny.total_weight();
    const double unknown = unlabelled_weight * unlabelled.total_weight();
    if (known == 0 || unknown == 0) return start;

    Classifier model = std::move(start);
    ClassUpdate allow(labelled.allow, options);
    ClassUpdate deny(labelled.deny, options);
    double before = -std::numeric_limits<double>::infinity();
    for (int iteration = 0; iteration < max_iterations; ++iteration) {
        if (options.poll) options.poll();
        const Expectation hidden = expectation(marginal(model), unlabelled);
        const std::span moments(hidden.moments);
        deny.applied(model.deny, 1 - model.allow_prior, moments.last(model.deny.size()),
                     unlabelled_weight);
        allow.applied(model.allow, model.allow_prior, moments, unlabelled_weight);
        model.allow_prior = allow.mass / (allow.mass + deny.mass);

        const double joint =
            allow.log_likelihood + deny.log_likelihood + unlabelled_weight * hidden.log_likelihood;
        if (joint - before < tolerance * (known + unknown)) break;
        before = joint;
    }
    return model;
}

}  // namespace tacit::mixture
