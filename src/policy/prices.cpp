#include "policy/prices.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "places/prices.hpp"

namespace tacit::policy {

double bits_to_choose(std::size_t choices) {
    return std::log2(static_cast<double>(std::max<std::size_t>(choices, 1)));
}

ilp::Score policy_score(const LogCounts& counts, const Prices& prices, double leak_cost) {
    const double error = places::Prices::of_error(counts.leaks, counts.granted);
    // A request that is granted unseen may be a leak too.
    const double unseen = prices.unseen * leak_cost / default_leak_cost;
    return {.miss = error + unseen * std::log2(std::numbers::e *
                                               std::max(1.0, counts.requests /
                                                                 std::max(counts.allows, 1.0))),
            .leak = error * leak_cost,
            .penalty = prices.rule,
            .rule_bits = rule_bits,
            .size_weight = unseen};
}

}  // namespace tacit::policy
