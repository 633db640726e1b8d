#include "policy/fit.hpp"

#include "policy/amend.hpp"
#include "policy/circles.hpp"
#include "policy/guessed_rules.hpp"
#include "policy/routine_rules.hpp"

namespace tacit::policy {
namespace {

/// With more cases than these, places and times are fitted freely.
constexpr std::size_t most_by_routines = 2000;

/// The model that suits representative decisions, if one does.
std::optional<Guide> model_for(const Problem& problem) {
    const LearnOptions& options = problem.options;
    const std::size_t count = problem.cases.size();
    if (!problem.language.space().attributes().empty()) return std::nullopt;
    if (!problem.cuboids.matter()) {
        const bool is_needed = options.crowd || options.sure;
        if (is_needed || (count > 0 && count <= most_modelled)) return Guide::regression;
    } else if (has_few_matters(problem.decisions)) {
        const bool draws_otherwise = options.cuboids.incremental || problem.language.is_declared();
        if (options.sure || (count <= most_by_routines && !draws_otherwise)) return Guide::routines;
    }
    return std::nullopt;
}

}  // namespace

std::vector<Prices> prices_to_try(const Problem& problem) {
    if (problem.options.complete) return {{}};
    if (!problem.options.representative)
        return {{.bare_guesses = false}, {}, {.unseen = 0.25}, {.rule = 2, .unseen = 0.25}};
    std::vector<Prices> prices;
    if (const auto guide = model_for(problem))
        prices = {{.rule = 0.05, .unseen = 0, .guide = *guide}};
    if (!problem.options.sure)
        prices.insert(prices.end(), {{.unseen = 0}, {.rule = 2, .unseen = 0}});
    return prices;
}

std::vector<Fit> fit_each(const Problem& problem, std::span<const Prices> prices,
                          std::span<const Point> counterexamples) {
    std::vector<Fit> fits;
    std::shared_ptr<Attempt> attempt;
    ilp::Theory found;
    for (std::size_t i = 0; i < prices.size() && (i == 0 || !problem.deadline.has_passed()); ++i) {
        const Prices& now = prices[i];
        const Prices* before = i > 0 && now.guide == prices[i - 1].guide ? &prices[i - 1] : nullptr;
        if (before == nullptr)
            attempt = std::make_shared<Attempt>(problem, now.guide, counterexamples);
        if (now.guide == Guide::regression) {
            fits.push_back(fit_guesses(attempt, now));
        } else if (now.guide == Guide::routines) {
            fits.push_back(fit_routines(attempt));
            rank_rules(fits.back().theory, *attempt);
        } else {
            if (before == nullptr || now.rule != before->rule || now.unseen != before->unseen)
                found = attempt->search(now);
            ilp::Theory theory = found;
            std::erase_if(theory, [&](const ilp::Rule& rule) {
                return !now.bare_guesses && attempt->caution().is_bare_guess(rule.body);
            });
            fits.push_back({attempt, amend(std::move(theory), *attempt)});
        }
    }
    return fits;
}

}  // namespace tacit::policy
