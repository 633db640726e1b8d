#pragma once

#include "bridge/prolog.hpp"
#include "mixture/classifier.hpp"

namespace tacit::bridge {

/// A list of numbers. Throws ISO errors, also for a number that is too large to fit to.
[[nodiscard]] std::vector<double> to_numbers(PlTerm list);

/// A list of lists of `dimensions` numbers. Each weighs one if `weights` is empty.
[[nodiscard]] mixture::Points to_points(PlTerm list, std::size_t dimensions,
                                        std::span<const double> weights = {});

/// From a list of `component(Weight, Means, Variances)` that Prolog has checked, and back.
[[nodiscard]] mixture::Mixture to_mixture(Term list);
[[nodiscard]] Term mixture_term(const mixture::Mixture& mixture);

/// Likewise `classifier(AllowPrior, Allow, Deny)`.
[[nodiscard]] mixture::Classifier to_classifier(Term classifier);
[[nodiscard]] Term classifier_term(const mixture::Classifier& classifier);

}  // namespace tacit::bridge
