#include "policy/fit.hpp"

#include "policy/amend.hpp"

namespace tacit::policy {
namespace {

/// The model takes time cubic in the answers, and with more than these they speak for themselves.
constexpr std::size_t most_modelled = 500;

}  // namespace

std::vector<Prices> prices_to_try(const Problem& problem) {
    if (problem.options.complete) return {{}};
    std::vector<Prices> prices;
    if (!problem.options.representative) {
        prices = {{.bare_guesses = false}, {}, {.unseen = 0.25}, {.rule = 2, .unseen = 0.25}};
    } else {
        if (!problem.cases.empty() && problem.cases.size() <= most_modelled &&
            !problem.cuboids.matter())
            prices = {{.rule = 0.05, .unseen = 0, .modelled = true}};
        prices.insert(prices.end(), {{.unseen = 0}, {.rule = 2, .unseen = 0}});
    }
    return prices;
}

std::vector<Fit> fit_each(const Problem& problem, std::span<const Prices> prices,
                          std::span<const Point> counterexamples) {
    std::vector<Fit> fits;
    std::shared_ptr<Attempt> attempt;
    ilp::Theory found;
    for (std::size_t i = 0; i < prices.size() && (i == 0 || !problem.deadline.has_passed()); ++i) {
        const Prices& now = prices[i];
        const Prices* before =
            i > 0 && now.modelled == prices[i - 1].modelled ? &prices[i - 1] : nullptr;
        if (before == nullptr)
            attempt = std::make_shared<Attempt>(problem, now.modelled, counterexamples);
        if (before == nullptr || now.rule != before->rule || now.unseen != before->unseen)
            found = attempt->search(now);
        ilp::Theory theory = found;
        std::erase_if(theory, [&](const ilp::Rule& rule) {
            return !now.bare_guesses && attempt->caution().is_bare_guess(rule.body);
        });
        fits.push_back({attempt, amend(std::move(theory), *attempt)});
    }
    return fits;
}

}  // namespace tacit::policy
