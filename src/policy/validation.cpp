#include "policy/validation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "policy/cuboid_proposals.hpp"

namespace tacit::policy {
namespace {

constexpr std::size_t fold_count = 5;

/// No more folds are tried once so many decisions have been judged.
constexpr std::size_t enough_judged = 500;

/// For each decision, its fold. Decisions that are close in time are much alike, so those with
/// times are held out in runs, the latest first. Others are dealt like cards, whatever their order.
std::vector<std::size_t> folds_of(const Problem& problem) {
    std::set<spacetime::Instant, std::greater<>> times;
    for (const Decision& decision : problem.decisions) {
        if (const auto time = decision.request.context.time) times.insert(*time);
    }
    std::map<spacetime::Instant, std::size_t> runs;
    if (can_estimate(times.size())) {
        for (const auto time : times) runs.emplace(time, runs.size() * fold_count / times.size());
    }

    std::vector<std::size_t> folds(problem.decisions.size());
    std::vector<std::tuple<bool, std::size_t, std::size_t>> deck;
    for (const Case& c : problem.cases) {
        std::size_t key = logic::mix(problem.options.seed, PointHash()(c.point));
        for (const auto* decisions : {&c.allows, &c.denials}) {
            for (const std::size_t index : *decisions) {
                const auto time = problem.decisions[index].request.context.time;
                if (time && !runs.empty()) {
                    folds[index] = runs.at(*time);
                } else {
                    deck.emplace_back(decisions == &c.allows, key = logic::mix(key, 1), index);
                }
            }
        }
    }
    std::ranges::sort(deck);
    for (std::size_t i = 0; i < deck.size(); ++i) folds[std::get<2>(deck[i])] = i % fold_count;
    return folds;
}

/// What the policies at one set of prices made of the held-out decisions.
struct Outcomes {
    Estimate estimate;
    /// The cost of each case's errors, in wrong denies.
    std::vector<double> costs;
};

void judge_held_out(const Fit& fit, std::span<const Case> held_out, Outcomes& outcomes) {
    RequestTable& source = fit.attempt->table();
    RequestTable table = source.with_points(points_of(held_out));
    const ilp::Bits granted = table.granted_by(fit.theory, source);
    const ilp::Bits asked = table.granted_by(fit.asks, source) - granted;
    for (std::size_t row = 0; row < held_out.size(); ++row) {
        const Case& c = held_out[row];
        if (!c.is_settled() && (asked.test(row) || (c.verdict.ask && !granted.test(row)))) {
            outcomes.estimate.asked += c.allows.size() + c.denials.size();
            outcomes.costs.push_back(0);
            continue;
        }
        const bool allowed = c.is_allowed(granted.test(row));
        const std::size_t refused = allowed ? 0 : c.allows.size();
        const std::size_t leaked = allowed ? c.denials.size() : 0;
        outcomes.estimate.allows += c.allows.size();
        outcomes.estimate.denials += c.denials.size();
        outcomes.estimate.refused += refused;
        outcomes.estimate.leaked += leaked;
        outcomes.costs.push_back(static_cast<double>(refused) +
                                 static_cast<double>(leaked) *
                                     fit.attempt->problem().options.leak_cost);
    }
}

/// Whether the other's errors cost less by over two standard errors of the paired difference.
bool is_plainly_worse(const Outcomes& one, const Outcomes& other) {
    double excess = 0;
    double variance = 0;
    for (std::size_t i = 0; i < one.costs.size(); ++i) {
        const double difference = one.costs[i] - other.costs[i];
        excess += difference;
        variance += difference * difference;
    }
    return excess > 2 * std::sqrt(variance);
}

}  // namespace

std::optional<Validation> cross_validate(const Problem& problem, std::span<const Prices> prices) {
    const std::vector<std::size_t> folds = folds_of(problem);
    std::vector<Outcomes> outcomes(prices.size());
    for (std::size_t fold = 0;
         fold < fold_count && outcomes.front().estimate.decisions() < enough_judged; ++fold) {
        if (problem.deadline.has_passed()) return std::nullopt;
        const auto is_held_out = [&](std::size_t decision) { return folds[decision] == fold; };
        const std::vector<Case> held_out = cases_among(problem.cases, is_held_out);
        const std::vector<Case> kept = cases_among(problem.cases, std::not_fn(is_held_out));
        if (held_out.empty() || kept.empty()) continue;

        LearnOptions options = problem.options;
        if (options.progress) {
            options.progress = [&](std::string_view status) {
                problem.options.progress(fmt::format("held-out fold {}: {}", fold + 1, status));
            };
        }
        Cuboids cuboids(problem.language.space(), problem.knowledge, options.zone,
                        problem.whereabouts.places);
        const Problem part{
            problem.decisions, kept,    problem.knowledge, problem.language,  problem.whereabouts,
            cuboids,           options, problem.deadline,  problem.has_rules, problem.is_short};
        if (prices.back().guide == Guide::decisions) propose_cuboids(part);
        const std::vector<Fit> fits = fit_each(part, prices);
        if (problem.deadline.was_noticed()) return std::nullopt;
        for (std::size_t i = 0; i < fits.size(); ++i)
            judge_held_out(fits[i], held_out, outcomes[i]);
    }

    const Outcomes& best = *std::ranges::min_element(outcomes, {}, [](const Outcomes& of) {
        return std::reduce(of.costs.begin(), of.costs.end());
    });
    const auto chosen = std::ranges::find_if_not(
        outcomes, [&](const Outcomes& one) { return is_plainly_worse(one, best); });
    return Validation{static_cast<std::size_t>(chosen - outcomes.begin()), chosen->estimate};
}

}  // namespace tacit::policy
