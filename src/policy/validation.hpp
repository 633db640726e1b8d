#pragma once

#include "policy/fit.hpp"

namespace tacit::policy {

/// Whether so many decisions are enough to estimate a policy's errors, and to choose its prices.
[[nodiscard]] constexpr bool can_estimate(std::size_t decisions) {
    return decisions >= 20;
}
[[nodiscard]] constexpr bool can_choose_prices(std::size_t decisions) {
    return decisions >= 100;
}

struct Validation {
    /// The first of the prices that held-out decisions cannot tell from the best.
    std::size_t choice;
    /// How those prices did.
    Estimate estimate;
};

/// Learns again at each of the prices, with a fifth of the decisions held out in turn, until enough
/// have been judged. Nothing, if time runs out first.
[[nodiscard]] std::optional<Validation> cross_validate(const Problem& problem,
                                                       std::span<const Prices> prices);

}  // namespace tacit::policy
