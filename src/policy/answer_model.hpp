#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tacit::policy {

/// Something that is true of a request, such as one of its names or their classes.
struct Feature {
    std::uint32_t id;
    double value = 1;
};

/// Each is given once.
using Features = std::vector<Feature>;

/// How often a request was allowed and denied.
struct Answer {
    Features features;
    double allowed;
    double denied;
};

/// The chance that each of `requests` would be allowed, by Bayesian logistic regression: the
/// log-odds are an intercept plus a weight for each feature, all with normal priors around zero.
/// The posterior is Laplace's, and the chances allow for its variance. It takes time cubic in the
/// answers.
[[nodiscard]] std::vector<double> chances_of_allow(std::span<const Answer> answers,
                                                   std::span<const Features> requests);

}  // namespace tacit::policy
