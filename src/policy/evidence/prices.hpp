#pragma once

#include "ilp/bottom_up/score.hpp"
#include "logic/widening.hpp"

namespace tacit::policy {

/// What rules are fitted to: the decisions themselves, or a model of them. A regression is over
/// what the conditions say of a request, and routines are over places and times.
enum class Guide { decisions, regression, routines };

/// What the decisions cannot fix by themselves, and so held-out ones choose.
struct Prices {
    /// How many times its length a rule costs.
    double rule = 1;
    /// The weight of the size principle: of what is granted and was never seen.
    double unseen = 1;
    Guide guide = Guide::decisions;
    /// In a log that is taken to be noisy: the share of denials among the held-out decisions that
    /// rules grant.
    double noise = 0;
};

/// The other weight of the size principle that held-out decisions may choose.
inline constexpr double light_unseen = 0.25;

/// What is measured of a log.
struct LogCounts {
    /// The requests that the known names make, and those that were allowed.
    double requests;
    double allows;
    /// The decisions that the rules grant, and the denials among them.
    double granted;
    double leaks;
    /// Whether they have places or times. If not, each leak must be written down as a refusal.
    bool is_placed;
};

/// What it takes to find one of so many `examples` among all the `requests`.
[[nodiscard]] double finding_bits(double requests, double examples);

/// The score of policies, in bits. An error costs what it takes to point it out, which is less
/// where errors are common. An allow that no rule explains must also be found among all the
/// requests.
[[nodiscard]] ilp::Score policy_score(const LogCounts& counts, const Prices& prices = {},
                                      double leak_cost = logic::default_leak_cost);

}  // namespace tacit::policy
