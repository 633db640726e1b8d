#include "policy/search/validation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "policy/evidence/cuboid_proposals.hpp"
#include "policy/search/counterexamples.hpp"
#include "policy/search/remainder.hpp"

namespace tacit::policy {
namespace {

/// No more folds are tried once so many decisions have been judged.
constexpr std::size_t enough_judged = 500;

struct Validation {
    /// The index of the prices, and how they did.
    std::size_t choice = 0;
    std::optional<Estimate> estimate;
};

/// Without places and times, each fold searches the same `sample` with fewer labels.
Validation cross_validate(const Problem& problem, std::span<const Prices> prices,
                          const std::shared_ptr<Sample>& sample) {
    const std::vector<std::size_t> folds = folds_of(problem);
    std::vector<Outcomes> outcomes(prices.size());
    for (std::size_t i = 0; i < fold_count && outcomes.front().estimate.decisions() < enough_judged;
         ++i) {
        if (problem.deadline.has_passed()) return {};
        const Fold fold(problem, folds, i, sample != nullptr);
        if (fold.problem().cases.empty()) continue;
        if (prices.back().guide != Guide::routines) propose_cuboids(fold.problem());
        const std::vector<Fit> fits = fit_each(fold.problem(), prices, {sample});
        if (problem.deadline.was_noticed()) return {};
        for (std::size_t j = 0; j < fits.size(); ++j) fold.judge(fits[j], outcomes[j]);
    }
    const Outcomes& best = *std::ranges::min_element(outcomes, {}, [](const Outcomes& of) {
        return std::reduce(of.costs.begin(), of.costs.end());
    });
    const std::size_t choice =
        std::ranges::find_if_not(outcomes,
                                 [&](const Outcomes& one) { return is_plainly_worse(one, best); }) -
        outcomes.begin();
    return {choice, outcomes[choice].estimate};
}

double leak_share(const Estimate& estimate) {
    return static_cast<double>(estimate.leaked) /
           static_cast<double>(1 + estimate.leaked + estimate.allows - estimate.refused);
}

/// Whether many denials leaked, or plainly more than one in a hundred of what was granted.
bool shows_noise(const Estimate& estimate) {
    const double at_least = 1 - 2 / std::sqrt(static_cast<double>(estimate.leaked + 1));
    return can_estimate(estimate.leaked) || at_least * leak_share(estimate) > 0.01;
}

/// In a long and noisy log, rules at the usual price would fit the noise, and be slow to find. So
/// one fold starts with dear rules, and makes them cheaper only while that plainly helps. Nothing,
/// if held-out denials then seldom leak, for the log is clean.
std::optional<Validated> noisy_fit(const Problem& problem, const std::shared_ptr<Sample>& sample) {
    constexpr double dearest = 4;
    const Fold fold(problem, folds_of(problem), 0, true);
    PolicySearch search(fold.problem(), *sample, decided_evidence(fold.problem(), *sample));
    struct Trial {
        Prices prices;
        Fit fit;
        Outcomes outcomes;
    };
    const auto trial = [&](Prices prices) {
        // Until it is measured, all that is known is that there is some.
        prices.noise = 1.0 / static_cast<double>(problem.cases.size());
        const ilp::Theory found = search.best(prices);
        Trial made{prices, {.sample = sample, .allows = found, .found = found}};
        fold.judge(made.fit, made.outcomes);
        return made;
    };
    Trial best = trial({.rule = dearest, .unseen = problem.options.representative ? 0.0 : 1.0});
    const auto improves = [&](Prices prices) {
        Trial next = trial(prices);
        if (!is_plainly_worse(best.outcomes, next.outcomes)) return false;
        best = std::move(next);
        return true;
    };
    const Estimate& estimate = best.outcomes.estimate;
    const auto is_noisy = [&] { return shows_noise(estimate) || problem.deadline.has_passed(); };
    while (is_noisy() && best.prices.rule > 1 &&
           improves({best.prices.rule / 2, best.prices.unseen}))
        continue;
    if (!is_noisy()) return std::nullopt;
    if (best.prices.unseen > 0 &&
        static_cast<double>(estimate.refused) >
            problem.options.leak_cost * static_cast<double>(estimate.leaked)) {
        search.start_from(best.fit.found);
        improves({best.prices.rule, light_unseen});
    }

    best.prices.noise = leak_share(estimate);
    Validated result{fit_each(problem, {&best.prices, 1}, best.fit).front()};
    if (problem.options.estimate && !problem.deadline.was_noticed()) result.estimate = estimate;
    return result;
}

/// The rules for a complete list are fitted to a sample of what it lacks. Whatever else they grant
/// joins the sample, until they grant nothing else; once time is up, the rules at fault go instead.
Fit exact_fit(const Problem& problem) {
    propose_cuboids(problem);
    std::vector<Point> counterexamples;
    const auto fit_again = [&] {
        return fit_each(problem, prices_to_try(problem),
                        {std::make_shared<Sample>(problem, Guide::decisions, counterexamples)})
            .front();
    };
    for (Fit fit = fit_again();;) {
        ilp::Theory sound;
        for (const ilp::Body& body : fit.allows) {
            const std::vector<Point> wrong = unlisted_grants(body, problem, *fit.sample);
            counterexamples.insert(counterexamples.end(), wrong.begin(), wrong.end());
            if (wrong.empty()) sound.push_back(body);
        }
        if (sound.size() == fit.allows.size() || problem.deadline.has_passed())
            return {fit.sample, sound};
        std::ranges::sort(counterexamples);
        counterexamples.erase(std::unique(counterexamples.begin(), counterexamples.end()),
                              counterexamples.end());
        if (Fit next = fit_again(); !problem.deadline.was_noticed()) fit = std::move(next);
    }
}

/// Whether the two differ on enough decisions for held-out ones to prefer either. An undecided
/// request counts by how densely the decisions lie among what the two grant.
bool can_be_told_apart(const Fit& one, const Fit& other, const Problem& problem) {
    if (one.sample != other.sample) return true;
    const ilp::Conditions& conditions = one.sample->table.conditions();
    const ilp::Bits first = granted_by(one.allows, conditions);
    const ilp::Bits second = granted_by(other.allows, conditions);
    const auto cases = ilp::Bits::range(one.sample->size(), 0, problem.cases.size());
    const ilp::Bits either = first | second;
    const ilp::Bits differing = either - (first & second);
    const std::size_t expected =
        (differing - cases).count() * either.count_in(cases) / (1 + (either - cases).count());
    return can_be_plainly_worse(std::max(differing.count_in(cases), expected));
}

}  // namespace

Validated validated_fit(const Problem& problem) {
    if (problem.options.complete) return {exact_fit(problem)};
    std::vector<Prices> prices = prices_to_try(problem);
    if (prices.back().guide != Guide::routines) propose_cuboids(problem);
    const bool is_shared =
        prices.front().guide == Guide::decisions && !problem.cuboids.are_relevant();
    const auto sample = is_shared ? std::make_shared<Sample>(problem, Guide::decisions) : nullptr;
    const bool estimates = problem.options.estimate && can_estimate(problem.decisions.size());

    if (is_shared && problem.can_test_leaks &&
        count_unsettled(problem.cases) >= fold_count * enough_judged) {
        if (auto noisy = noisy_fit(problem, sample)) return std::move(*noisy);
    }
    std::vector<Fit> fits = fit_each(problem, prices, {sample});
    const auto is_rival = [&](const Fit& fit) {
        return std::ranges::all_of(fits.data(), &fit, [&](const Fit& earlier) {
            return can_be_told_apart(fit, earlier, problem);
        });
    };
    while (!is_rival(fits.back())) fits.pop_back();
    prices.resize(fits.size());
    const Validation validation =
        estimates || fits.size() > 1 ? cross_validate(problem, prices, sample) : Validation();
    return {fits[validation.choice], estimates ? validation.estimate : std::nullopt};
}

}  // namespace tacit::policy
