#include "policy/evidence/prices.hpp"

#include <cmath>
#include <numbers>

#include "places/prices.hpp"
#include "policy/conditions/length.hpp"

namespace tacit::policy {
namespace {

/// A refusal is an error that must be written down too. Pointing it out has paid for its names,
/// which leaves a bit to say that it follows, and its share of the rule that enforces them all.
double refusal_bits(double refusals) {
    constexpr double enforcing_rule = 5 * rule_bits;
    return 1 + enforcing_rule / (refusals + 1);
}

}  // namespace

double finding_bits(double requests, double examples) {
    return std::log2(std::numbers::e * std::max(1.0, requests / std::max(examples, 1.0)));
}

ilp::Score policy_score(const LogCounts& counts, const Prices& prices, double leak_cost) {
    const double error = places::Prices::of_error(counts.leaks, counts.granted);
    // A request that is granted unseen may be a leak too.
    const double unseen = prices.unseen * leak_cost / logic::default_leak_cost;
    return {.miss = error + unseen * finding_bits(counts.requests, counts.allows),
            .leak = error * leak_cost + (counts.is_placed ? 0 : refusal_bits(counts.leaks)),
            .penalty = prices.rule,
            .rule_bits = rule_bits,
            .size_weight = unseen};
}

}  // namespace tacit::policy
