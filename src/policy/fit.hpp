#pragma once

#include <memory>

#include "policy/attempt.hpp"

namespace tacit::policy {

/// A theory, and the attempt in whose table its conditions are.
struct Fit {
    std::shared_ptr<Attempt> attempt;
    ilp::Theory theory;
    /// Rules that put a request to the owner, if the theory does not allow it.
    ilp::Theory asks;
};

/// The prices worth trying, from those that give the narrowest and simplest policy.
[[nodiscard]] std::vector<Prices> prices_to_try(const Problem& problem);

/// A theory for each of the prices in turn; once time is up, only for those so far.
[[nodiscard]] std::vector<Fit> fit_each(const Problem& problem, std::span<const Prices> prices,
                                        std::span<const Point> counterexamples = {});

}  // namespace tacit::policy
