#include "ilp/core/database.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

/// A goal with more answers than this is taken to have no end of them.
constexpr std::size_t max_answers = 100'000;

/// Each call that runs to the limit is slow, so a predicate gets only so many.
constexpr std::size_t max_exhaustions = 3;

/// About how many table look-ups a short proof takes.
constexpr std::size_t proof_work = 200;

}  // namespace

FactIndex::FactIndex(std::span<const Term> facts, std::span<const std::size_t> positions) {
    const auto key_of = [&](Term fact) {
        std::size_t key = 0;
        for (const std::size_t position : positions) key = extend(key, fact[position]);
        return key;
    };
    const auto arity = static_cast<std::uint32_t>(facts.empty() ? 0 : facts[0].arity());
    for (const Term fact : facts) ++groups_[key_of(fact)].count;
    std::uint32_t next_cell = 0;
    for (auto group = groups_.begin(); group != groups_.end(); ++group) {
        next_cell += group->second.count * arity;
        group.value().first_cell = next_cell;
    }
    cells_.resize(next_cell);
    for (auto fact = facts.rbegin(); fact != facts.rend(); ++fact) {
        const std::uint32_t cell = groups_[key_of(*fact)].first_cell -= arity;
        std::ranges::copy(fact->args(), cells_.begin() + cell);
    }
}

Database::Predicate& Database::predicate(Term goal) {
    const auto [entry, added] = predicates_.try_emplace({goal.name(), goal.arity()});
    if (added) entry->second.facts = prover_.facts(goal.name(), goal.arity());
    return entry->second;
}

const FactIndex* Database::index(Term goal, const std::vector<std::size_t>& positions) {
    Predicate& known = predicate(goal);
    if (!known.facts) return nullptr;
    return &known.indexes.try_emplace(positions, *known.facts, positions).first->second;
}

Database::Memo Database::prove(Term goal, std::size_t limit) {
    Predicate& called = predicate(goal);
    if (called.exhaustions >= max_exhaustions) return {.unprovable = true};

    work_ += proof_work;
    Answers answers = prover_.solve(goal, limit);
    const bool unbound = !std::ranges::all_of(answers.instances, &Term::is_ground);
    if (answers.instances.size() >= max_answers) {
        answers = {Outcome::exhausted, {}, fmt::format("it has over {} answers", max_answers)};
    } else if (unbound) {
        answers = {Outcome::error, {}, "an answer leaves an argument unbound"};
    }
    if (answers.outcome == Outcome::exhausted) ++called.exhaustions;
    if (answers.outcome == Outcome::exhausted || answers.outcome == Outcome::error) {
        const Fault::Kind kind = answers.outcome == Outcome::exhausted ? Fault::Kind::exhaustion
                                 : unbound                             ? Fault::Kind::unbound_answer
                                                                       : Fault::Kind::error;
        const auto is_known = [&, indicator = indicator_of(goal)](const Fault& fault) {
            return fault.predicate == indicator && fault.kind == kind;
        };
        if (std::ranges::none_of(faults_, is_known)) {
            faults_.push_back(
                {indicator_of(goal), kind,
                 fmt::format("{}/{} is left out of any rule in which it faults: {}: {}",
                             goal.name(), goal.arity(), to_string(goal), answers.reason)});
        }
        return {.unprovable = true};
    }

    Memo memo{.count = answers.instances.size(), .asked = limit};
    for (const Term instance : answers.instances) {
        memo.cells.insert(memo.cells.end(), instance.args().begin(), instance.args().end());
    }
    return memo;
}

bool Database::proves(Term body) {
    work_ += proof_work;
    return prover_.solve(body, 1).outcome == Outcome::proved;
}

Tuples Database::call(Term goal, std::optional<std::size_t> limit) {
    const std::size_t wanted =
        goal.is_ground() ? 1 : std::min(limit.value_or(max_answers), max_answers);
    Memo* memo = &memos_[goal];
    if (!memo->unprovable && memo->count == memo->asked && memo->asked < wanted) {
        if (memo->count > 0) superseded_.push_back(std::move(memo->cells));
        *memo = prove(goal, wanted);
    }
    if (memo->unprovable) throw Unprovable(to_string(goal));
    return {memo->cells.data(), std::min(memo->count, wanted)};
}

}  // namespace tacit::ilp
