#pragma once

#include <string_view>

#include "mixture/strategy.hpp"
#include "places/search.hpp"
#include "places/space.hpp"

namespace tacit::places {

inline constexpr std::string_view one_rule_edit = "one-rule-edit";

/// A way to get from labels to rules.
struct Method {
    /// Whether `learn_rules` takes the labels in rounds, rather than searching them all at once.
    bool incremental = false;
    std::size_t rounds = 30;
    /// The paper's strategy for each round. Without one, a round makes the best edit of one rule.
    std::optional<mixture::Strategy> strategy;
    double width = default_width;
    /// Fixes that nobody decided, for semi-supervised EM.
    std::vector<Fix> unlabelled;
    double unlabelled_weight = mixture::default_unlabelled_weight;
    SearchOptions search;
};

/// The incremental method that `one_rule_edit` or one of the paper's strategies names.
[[nodiscard]] std::optional<Method> find_method(std::string_view name);

/// The method's unlabelled fixes; if they are many, a weighted sample.
[[nodiscard]] mixture::Points unlabelled_points(const Space& space, const Method& method);

/// The paper's unrestricted model: a fit to the labelled points, and then to the unlabelled too.
[[nodiscard]] mixture::Classifier fresh_classifier(const mixture::Labelled& labelled,
                                                   const mixture::Points& unlabelled,
                                                   const Method& method, std::uint64_t seed);

/// The search's options, with the cuboids that semi-supervised EM proposes as further hints.
[[nodiscard]] SearchOptions search_options(std::span<const Label> labels, const Method& method);

/// An incremental method needs the labels in order of time.
[[nodiscard]] Rules learn_rules(std::span<const Label> labels, const Method& method);

}  // namespace tacit::places
