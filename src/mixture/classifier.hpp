#pragma once

#include "mixture/fit.hpp"

namespace tacit::mixture {

/// The points of each class.
struct Labelled {
    explicit Labelled(std::size_t dimensions) : allow(dimensions), deny(dimensions) {}

    /// The share of the weight that is allowed; zero if there is none.
    [[nodiscard]] double allow_prior() const;

    Points allow;
    Points deny;
};

/// A mixture for each class, combined by Bayes' rule.
struct Classifier {
    Mixture allow;
    Mixture deny;
    double allow_prior = 0;

    friend bool operator==(const Classifier&, const Classifier&) = default;
};

[[nodiscard]] Classifier fit_classifier(const Labelled& points, const FitOptions& options = {});

/// For each point, the posterior probability that it is allowed. It is zero until the classifier
/// has an allow component.
[[nodiscard]] std::vector<double> allow_probabilities(const Classifier& classifier,
                                                      const Points& points);

/// A tie denies.
[[nodiscard]] constexpr bool is_allowed(double allow_probability) {
    return allow_probability > 0.5;
}

/// The weight of an unlabelled point beside a labelled one, unless the user says otherwise. At full
/// weight the mixtures describe where people go rather than what they allow.
inline constexpr double default_unlabelled_weight = 0.1;

/// Semi-supervised EM: climbs from `start` to a maximum of the joint likelihood of the labelled
/// points and, each counted `unlabelled_weight` times, the unlabelled ones.
[[nodiscard]] Classifier refit_with_unlabelled(Classifier start, const Labelled& labelled,
                                               const Points& unlabelled, double unlabelled_weight,
                                               const FitOptions& options = {});

}  // namespace tacit::mixture
