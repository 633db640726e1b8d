#include "policy/learn.hpp"

#include <algorithm>

#include "ilp/parallel.hpp"
#include "policy/audiences.hpp"
#include "policy/counterexamples.hpp"
#include "policy/cuboid_proposals.hpp"
#include "policy/report.hpp"
#include "policy/validation.hpp"

namespace tacit::policy {
namespace {

std::size_t count_unsettled(std::span<const Case> cases) {
    std::size_t count = 0;
    for (const Case& c : cases) count += c.is_settled() ? 0 : c.allows.size() + c.denials.size();
    return count;
}

/// The same names at other places and times are no further check on a guess about names.
bool is_short(std::span<const Case> cases, const Cuboids& cuboids) {
    if (!cuboids.matter()) return !can_choose_prices(count_unsettled(cases));
    return !can_choose_prices(series_of(cases).size());
}

bool grant_alike(const Fit& one, const Fit& other) {
    return one.attempt == other.attempt &&
           granted_by(one.theory, one.attempt->conditions()) ==
               granted_by(other.theory, other.attempt->conditions());
}

/// A fit to a sample of the undecided requests may break a hard limit on the others. Those that
/// show it join the sample, until there are none; once time is up, the rules at fault go instead.
Fit within_limits(Fit fit, const Problem& problem, std::span<const Prices> prices) {
    std::vector<Point> lessons;
    while (true) {
        const auto [points, sound] = counterexamples(fit.theory, *fit.attempt);
        if (points.empty()) return fit;
        if (problem.deadline.has_passed()) {
            fit.theory = sound;
        } else {
            lessons.insert(lessons.end(), points.begin(), points.end());
            Fit next = fit_each(problem, prices, lessons).back();
            if (!problem.deadline.was_noticed()) fit = std::move(next);
        }
    }
}

Learned solve(const Problem& problem) {
    const LearnOptions& options = problem.options;
    propose_cuboids(problem);
    std::vector<Prices> prices = prices_to_try(problem);
    if (!can_choose_prices(count_unsettled(problem.cases))) prices.resize(1);
    std::vector<Fit> fits = fit_each(problem, prices);
    while (fits.size() > 1 && grant_alike(fits.back(), fits[fits.size() - 2])) fits.pop_back();
    prices.resize(fits.size());

    const bool estimates =
        options.estimate && !options.complete && can_estimate(problem.decisions.size());
    const auto validation =
        estimates || fits.size() > 1 ? cross_validate(problem, prices) : std::nullopt;
    prices.resize(validation ? validation->choice + 1 : 1);
    const Fit fit = within_limits(fits[prices.size() - 1], problem, prices);

    Learned learned = report(fit.theory, *fit.attempt);
    if (validation && estimates) learned.estimate = validation->estimate;
    learned.timed_out = problem.deadline.was_noticed();
    if (learned.timed_out)
        learned.warnings.push_back(
            {logic::Location{}, "the time ran out, so this is the best policy found so far"});
    return learned;
}

}  // namespace

Learned learn(std::span<const Decision> decisions, Knowledge& knowledge,
              const LearnOptions& options) {
    Deadline deadline(options.timeout);
    const Schema schema = knowledge.schema(values_in(decisions));
    const RequestSpace space(schema.entities, decisions, options.given);
    Cuboids cuboids(space, knowledge, options.zone);
    Language language(schema, space, knowledge);
    std::vector<Case> cases = gather_cases(decisions, space);
    if (schema.has_rules) judge(cases, space, knowledge);

    Learned learned;
    ilp::with_jobs(options.jobs, [&] {
        learned = solve({decisions, cases, knowledge, language, cuboids, options, deadline,
                         schema.has_rules, is_short(cases, cuboids)});
    });
    return learned;
}

}  // namespace tacit::policy
