#include "ilp/top_down/objective.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

/// With no negatives: what a miss costs, what a variable that occurs once does, and how many bits
/// of the size principle make a literal.
constexpr double lone_miss_cost = 6;
constexpr double singleton_cost = 3;
constexpr double literal_bits = 5;

/// An exact definition may be longer than an inexact one by a literal for so many of the bits that
/// say where the errors are. A few errors are worth more than that.
constexpr double error_bits_per_literal = 3;
constexpr double least_worth = 8;
constexpr double few_errors = 6;

/// About how many look-ups it takes to ask for a price.
constexpr std::size_t pricing_work = 600;

double log2_binomial(double all, double some) {
    return (std::lgamma(all + 1) - std::lgamma(some + 1) - std::lgamma(all - some + 1)) /
           std::log(2.0);
}

std::size_t occurrences(Term variable, Term term) {
    std::size_t count = term == variable ? 1 : 0;
    if (term.is_ground()) return count;
    for (const Term arg : term.args()) count += occurrences(variable, arg);
    return count;
}

std::size_t singletons_in(std::span<const Term> clauses) {
    std::size_t count = 0;
    for (const Term clause : clauses) {
        for (const std::size_t variable : variables_of(clause))
            count += occurrences(Term::variable(variable), clause) == 1 ? 1 : 0;
    }
    return count;
}

std::size_t negated_conjunctions_in(std::span<const Term> clauses) {
    std::size_t count = 0;
    for (const Term clause : clauses) {
        count += std::ranges::count_if(
            body_of(clause), [](Term goal) { return is_negation(goal) && goal[0].is(",", 2); });
    }
    return count;
}

}  // namespace

std::size_t size_of(std::span<const Term> clauses) {
    std::size_t size = 0;
    for (const Term clause : clauses) size += 1 + (clause.is(":-", 2) ? count_goals(clause[1]) : 0);
    return size;
}

Weights::Weights(std::span<const Term> atoms, bool positive, const ExampleWeight& weight)
    : Weights(atoms.size()) {
    if (!weight || atoms.empty()) return;
    for (const Term atom : atoms) each_.push_back(weight(atom, positive));
    total_ = std::accumulate(each_.begin(), each_.end(), 0.0);
    heaviest_ = std::ranges::max(each_);
}

double Weights::of(const Bits& rows) const {
    if (each_.empty()) return static_cast<double>(rows.count());
    double sum = 0;
    for (const std::size_t row : rows.rows()) sum += each_[row];
    return sum;
}

double Weights::of(const Bits& rows, const Bits& others) const {
    return each_.empty() ? static_cast<double>(rows.count_in(others)) : of(rows & others);
}

Objective::Objective(std::span<const Term> positives, std::span<const Term> negatives,
                     double sampling, const Session& session)
    : session_(session),
      positives_(positives, true, session.weight),
      negatives_(negatives, false, session.weight),
      sampling_(sampling) {}

double Objective::price(std::span<const Term> clauses) {
    if (counts_literals()) {
        const std::size_t more = session_.settings.negation ? negated_conjunctions_in(clauses) : 0;
        return static_cast<double>(size_of(clauses) + invention_size * more);
    }
    double sum = 0;
    for (const Term clause : clauses) {
        const auto [entry, added] = prices_.try_emplace(clause);
        if (added) entry->second = session_.cost(clause);
        sum += entry->second;
    }
    return sum;
}

double Objective::cost(const Hypothesis& hypothesis) {
    const std::size_t singletons = negatives_.size() == 0 ? singletons_in(hypothesis.clauses) : 0;
    return least_cost(price(hypothesis.clauses), hypothesis.misses, hypothesis.leaks) +
           singleton_cost * static_cast<double>(singletons);
}

double Objective::least_cost(double price, double misses, double leaks) const {
    if (negatives_.size() > 0) return price + misses + leaks;
    const double instances = static_cast<double>(positives_.size()) + sampling_ * leaks;
    return price + lone_miss_cost * misses +
           positives_.total() * std::log2(instances) / literal_bits;
}

std::size_t Objective::work() const {
    return pricing_work * prices_.size();
}

std::size_t longest_worth_having(std::size_t size, std::size_t errors, std::size_t examples) {
    const auto wrong = static_cast<double>(errors);
    const double bits = log2_binomial(static_cast<double>(examples), wrong);
    return size + static_cast<std::size_t>(
                      std::max({static_cast<double>(size), bits / error_bits_per_literal,
                                least_worth + 2 * std::min(wrong, few_errors)}));
}

}  // namespace tacit::ilp
