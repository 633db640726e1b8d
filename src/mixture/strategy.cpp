#include "mixture/strategy.hpp"

#include <algorithm>

#include "mixture/divergence.hpp"

namespace tacit::mixture {
namespace {

using Kind = Operation::Kind;

/// An operation and the paper's objective for it.
struct Option {
    Operation operation;
    double merit;
};

/// The operations of one kind between two mixtures that are not empty.
class Options {
public:
    Options(const Mixture& current, const Mixture& target, bool weighted)
        : current_(current),
          target_(target),
          weighted_(weighted),
          costs_(divergences(current, target)),
          matches_(cheapest_matching(costs_)) {}

    [[nodiscard]] std::vector<Option> of(Kind kind) const {
        std::vector<Option> options;
        if (kind == Kind::swap) {
            for (const Match match : matches_) {
                const double weight =
                    weighted_ ? current_[match.row].weight * target_[match.column].weight : 1;
                options.push_back(
                    {{kind, match.row, match.column}, weight * costs_[match.row][match.column]});
            }
            return options;
        }
        // Adding looks from the target at the current mixture, and removing looks the other way.
        const bool adding = kind == Kind::add;
        const Costs costs = adding ? transposed(costs_) : costs_;
        for (std::size_t k = 0; k < costs.size(); ++k) {
            const Operation operation = adding ? Operation{kind, 0, k} : Operation{kind, k, 0};
            if (weighted_) {
                const double weight = (adding ? target_ : current_)[k].weight;
                options.push_back({operation, weight * std::ranges::min(costs[k])});
            } else if (std::ranges::count(matches_, k, adding ? &Match::column : &Match::row) ==
                       0) {
                options.push_back({operation, std::ranges::max(costs[k])});
            }
        }
        return options;
    }

private:
    const Mixture& current_;
    const Mixture& target_;
    bool weighted_;
    Costs costs_;
    std::vector<Match> matches_;
};

/// The weighted strategies close a gap in size only with a probability that grows with the gap.
Kind choose_kind(std::size_t current, std::size_t target, bool weighted, Random& random) {
    if (current == target) return Kind::swap;
    const auto [fewer, more] = std::minmax(current, target);
    const double gap = static_cast<double>(more - fewer) / static_cast<double>(more);
    if (weighted && !std::bernoulli_distribution(gap)(random)) return Kind::swap;
    return current < target ? Kind::add : Kind::remove;
}

Operation choose(const std::vector<Option>& options, bool at_random, Random& random) {
    const Option best = std::ranges::max(options, {}, &Option::merit);
    if (!at_random || best.merit == 0) return best.operation;
    std::vector<double> merits;
    merits.reserve(options.size());
    for (const Option& option : options) merits.push_back(option.merit);
    std::discrete_distribution<std::size_t> draw(merits.begin(), merits.end());
    return options[draw(random)].operation;
}

}  // namespace

std::optional<Strategy> find_strategy(std::string_view name) {
    const auto* const found = std::ranges::find(strategy_names, name);
    if (found == strategy_names.end()) return std::nullopt;
    return static_cast<Strategy>(found - strategy_names.begin());
}

Costs divergences(const Mixture& current, const Mixture& target) {
    Costs costs;
    for (const Component& from : current) {
        auto& row = costs.emplace_back();
        for (const Component& to : target) row.push_back(divergence(from, to));
    }
    return costs;
}

Operation propose(const Mixture& current, const Mixture& target, Strategy strategy,
                  Random& random) {
    if (target.empty() || current == target) return {};
    if (current.empty() || strategy == Strategy::new_each_round) return {Kind::replace};
    const bool weighted = strategy == Strategy::max_matched_weighted_kl ||
                          strategy == Strategy::random_matched_weighted_kl;
    const bool at_random =
        strategy == Strategy::random_matched_kl || strategy == Strategy::random_matched_weighted_kl;
    const Kind kind = choose_kind(current.size(), target.size(), weighted, random);
    return choose(Options(current, target, weighted).of(kind), at_random, random);
}

Mixture applied(const Operation& operation, Mixture current, const Mixture& target) {
    switch (operation.kind) {
    case Kind::none: return current;
    case Kind::replace: return target;
    case Kind::add: current.push_back(target[operation.target]); break;
    case Kind::swap: current[operation.current] = target[operation.target]; break;
    case Kind::remove:
        current.erase(current.begin() + static_cast<std::ptrdiff_t>(operation.current));
        break;
    }
    return normalised(std::move(current));
}

Step step(const Mixture& current, const Mixture& target, const Points& points, Strategy strategy,
          Random& random) {
    const Operation operation = propose(current, target, strategy, random);
    Mixture next = applied(operation, current, target);
    if (operation.kind == Kind::replace ||
        log_likelihood(next, points) > log_likelihood(current, points)) {
        return {std::move(next), operation};
    }
    return {current, {}};
}

Classifier step(const Classifier& current, const Classifier& target, const Labelled& points,
                Strategy strategy, Random& random) {
    return {step(current.allow, target.allow, points.allow, strategy, random).mixture,
            step(current.deny, target.deny, points.deny, strategy, random).mixture,
            target.allow_prior};
}

}  // namespace tacit::mixture
