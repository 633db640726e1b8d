#include "policy/guessed_rules.hpp"

#include "policy/amend.hpp"
#include "policy/sureness.hpp"

namespace tacit::policy {
namespace {

/// The rows that an existing rule puts to the owner.
ilp::Bits asked_already(Attempt& attempt) {
    const Problem& problem = attempt.problem();
    ilp::Bits asked(attempt.table().points().size());
    if (!problem.has_rules) return asked;
    std::vector<Request> requests;
    for (const Point& point : attempt.table().points())
        requests.push_back(problem.language.space().request_at(point));
    const std::vector<Verdict> verdicts = problem.knowledge.decide(requests);
    for (std::size_t row = 0; row < verdicts.size(); ++row) {
        if (verdicts[row].ask) asked.set(row);
    }
    return asked;
}

}  // namespace

Fit fit_guesses(const std::shared_ptr<Attempt>& attempt, const Prices& prices) {
    const Thresholds thresholds = thresholds_for(attempt->problem());
    attempt->aim_to_allow(thresholds.allow_above);
    Fit fit{attempt, amend(attempt->search(prices), *attempt)};
    if (!thresholds.leave_doubt()) return fit;
    attempt->aim_to_ask(thresholds.deny_below, granted_by(fit.theory, attempt->conditions()) |
                                                   attempt->untouchable() |
                                                   asked_already(*attempt));
    fit.asks = attempt->search(prices);
    attempt->aim_to_allow(thresholds.allow_above);
    return fit;
}

}  // namespace tacit::policy
