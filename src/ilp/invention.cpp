#include "ilp/invention.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "ilp/incumbent.hpp"
#include "ilp/tabling.hpp"
#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

/// Bodies of no more goals than this are compared in every order.
constexpr std::size_t reordered_goals = 5;

/// A name that no clause has. The first clause is for the target.
std::string unused_name(std::span<const Term> clauses) {
    for (std::size_t number = 1;; ++number) {
        std::string name = fmt::format("{}_inv{}", head_of(clauses.front()).name(), number);
        if (std::ranges::none_of(clauses,
                                 [&](Term other) { return head_of(other).name() == name; }))
            return name;
    }
}

/// Moves the longest run of goals that fits in a clause out of one that does not.
bool fold_once(std::vector<Term>& clauses, std::size_t number, const Settings& settings) {
    const Term head = head_of(clauses[number]);
    const std::vector<Term> goals = body_of(clauses[number]);
    for (std::size_t count = goals.size(); count-- > 2;) {
        for (std::size_t first = goals.size() - count + 1; first-- > 0;) {
            const auto run = std::span(goals).subspan(first, count);
            std::vector<Term> rest(goals.data(), run.data());
            rest.push_back(head);
            rest.insert(rest.end(), run.end(), std::span(goals).end());
            const auto outside = variables_of(conjunction(rest));
            std::vector<Term> shared;
            for (const std::size_t variable : variables_of(conjunction(run))) {
                if (std::ranges::count(outside, variable) > 0)
                    shared.push_back(Term::variable(variable));
            }
            const auto defined_as = [&](std::string_view name) {
                return make_clause(Term::compound(name, shared), run);
            };
            const Term invented = defined_as(unused_name(clauses));
            if (!is_within(invented, settings)) continue;
            const auto same = std::ranges::find_if(clauses, [&](Term other) {
                const std::string_view name = head_of(other).name();
                return name != head_of(clauses.front()).name() && other == defined_as(name);
            });
            const bool is_new = same == clauses.end();
            rest[first] = Term::compound(head_of(is_new ? invented : *same).name(), shared);
            clauses[number] = make_clause(head, rest);
            if (is_new) clauses.push_back(invented);
            return true;
        }
    }
    return false;
}

/// The same for clauses that differ only in the order of their goals.
Term in_standard_order(Term clause) {
    std::vector<Term> goals = body_of(clause);
    if (goals.size() > reordered_goals) return clause;
    std::ranges::sort(goals);
    Term least = clause;
    do {
        least = std::min(least, make_clause(head_of(clause), goals));
    } while (std::next_permutation(goals.begin(), goals.end()));
    return least;
}

/// The clauses with `united` in place of a goal of `one` in a clause and of `other` in another that
/// is otherwise the same, again and again.
std::vector<Term> merged(std::vector<Term> clauses, Term one, Term other, std::string_view united) {
    const auto variants = [&](Term clause, Term indicator) {
        std::map<Term, Term> by_order;
        const std::vector<Term> goals = body_of(clause);
        for (std::size_t i = 0; i < goals.size(); ++i) {
            if (indicator_of(goals[i]) != indicator) continue;
            std::vector<Term> changed = goals;
            changed[i] = Term::compound(united, goals[i].args());
            const Term variant = make_clause(head_of(clause), changed);
            by_order.emplace(in_standard_order(variant), variant);
        }
        return by_order;
    };
    const auto merge_two = [&] {
        for (Term& kept : clauses) {
            const auto ours = variants(kept, one);
            for (auto twin = clauses.begin(); !ours.empty() && twin != clauses.end(); ++twin) {
                if (&*twin == &kept) continue;
                for (const auto& theirs : variants(*twin, other)) {
                    if (!ours.contains(theirs.first)) continue;
                    kept = ours.at(theirs.first);
                    clauses.erase(twin);
                    return true;
                }
            }
        }
        return false;
    };
    while (merge_two()) continue;
    return clauses;
}

}  // namespace

Settings unfolded_limits(Settings settings) {
    if (settings.variables) *settings.variables += 2;
    if (settings.body_length) *settings.body_length *= 2;
    return settings;
}

std::optional<std::vector<Term>> folded(std::span<const Term> clauses, const Settings& settings) {
    std::vector<Term> program(clauses.begin(), clauses.end());
    for (std::size_t number = 0; number < clauses.size(); ++number) {
        while (!is_within(program[number], settings)) {
            if (!fold_once(program, number, settings)) return std::nullopt;
        }
    }
    if (program.size() > clauses.size() &&
        program.size() > settings.recursive_clauses.value_or(program.size())) {
        return std::nullopt;
    }
    return program;
}

std::vector<Term> factored(std::vector<Term> clauses, Database& database) {
    // Facts can be looked up from any argument, so the order of goals does not matter to them.
    std::set<Term> facts;
    for (const Term clause : clauses) {
        for (const Term goal : body_of(clause)) {
            if (database.index(goal, {}) != nullptr) facts.insert(indicator_of(goal));
        }
    }
    std::vector<Term> best = clauses;
    for (const Term one : facts) {
        for (const Term other : facts) {
            if (one >= other || one[1] != other[1]) continue;
            const std::string name = unused_name(clauses);
            std::vector<Term> program = merged(clauses, one, other, name);
            std::vector<Term> args;
            while (args.size() < one[1].index()) args.push_back(Term::variable(args.size()));
            for (const Term part : {one, other}) {
                const Term goal = Term::compound(part[0].name(), args);
                program.push_back(make_clause(Term::compound(name, args), {&goal, 1}));
            }
            if (size_of(program) < size_of(best)) best = std::move(program);
        }
    }
    return best == clauses ? best : factored(best, database);
}

}  // namespace tacit::ilp
