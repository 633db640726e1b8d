#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "mixture/classifier.hpp"
#include "mixture/matching.hpp"

namespace tacit::mixture {

/// How a model moves towards a fresh fit, after Cranshaw, Mugan and Sadeh (AAAI 2011).
enum class Strategy {
    new_each_round,
    max_matched_kl,
    random_matched_kl,
    max_matched_weighted_kl,
    random_matched_weighted_kl,
};

/// In the order of the enumeration.
inline constexpr std::array<std::string_view, 5> strategy_names{
    "new-each-round", "max-matched-kl", "random-matched-kl", "max-matched-weighted-kl",
    "random-matched-weighted-kl"};

[[nodiscard]] std::optional<Strategy> find_strategy(std::string_view name);

/// One change to a mixture.
struct Operation {
    enum class Kind { none, add, remove, swap, replace };
    Kind kind = Kind::none;
    /// The component of the current mixture that is removed or swapped out.
    std::size_t current = 0;
    /// The component of the target that is added or swapped in.
    std::size_t target = 0;

    friend bool operator==(const Operation&, const Operation&) = default;
};

/// The divergence from each component of `current`, a row, to each of `target`.
[[nodiscard]] Costs divergences(const Mixture& current, const Mixture& target);

/// The operation that the strategy would try. An empty mixture is replaced by the first target.
[[nodiscard]] Operation propose(const Mixture& current, const Mixture& target, Strategy strategy,
                                Random& random);

/// A component that comes in keeps its weight in `target`, and then all are renormalised.
[[nodiscard]] Mixture applied(const Operation& operation, Mixture current, const Mixture& target);

struct Step {
    Mixture mixture;
    Operation operation;
};

/// Proposes an operation, and keeps it only if it makes `points` strictly more likely.
/// `new_each_round` always takes the target.
[[nodiscard]] Step step(const Mixture& current, const Mixture& target, const Points& points,
                        Strategy strategy, Random& random);

/// A step for each class. The prior is the target's.
[[nodiscard]] Classifier step(const Classifier& current, const Classifier& target,
                              const Labelled& points, Strategy strategy, Random& random);

}  // namespace tacit::mixture
