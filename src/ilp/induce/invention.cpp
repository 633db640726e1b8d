#include "ilp/induce/invention.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "ilp/top_down/definition.hpp"
#include "ilp/top_down/objective.hpp"
#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

constexpr std::size_t max_unions = 64;
constexpr std::size_t max_quantified_modes = 256;

/// A name that no clause has. The first clause is for the target.
std::string unused_name(std::span<const Term> clauses) {
    for (std::size_t number = 1;; ++number) {
        std::string name = invented_name(head_of(clauses.front()).name(), number);
        if (std::ranges::none_of(clauses,
                                 [&](Term other) { return head_of(other).name() == name; }))
            return name;
    }
}

/// The clause of a predicate for the goals, with the variables that they share with the `rest`.
Term invention_for(std::span<const Term> goals, std::span<const Term> rest, std::string_view name) {
    const auto outside = variables_of(conjunction(rest));
    std::vector<Term> shared;
    for (const std::size_t variable : variables_of(conjunction(goals))) {
        if (std::ranges::count(outside, variable) > 0) shared.push_back(Term::variable(variable));
    }
    return Term::compound(":-", {Term::compound(name, shared), conjunction(goals)});
}

/// A call of the invention, or of one that the clauses have and that is just the same.
Term adopt(Term invention, std::vector<Term>& clauses) {
    const auto defined_as = [&](std::string_view name) {
        return make_clause(Term::compound(name, invention[0].args()), body_of(invention));
    };
    const auto name_of_head = [](Term clause) { return head_of(clause).name(); };
    for (const Term other : clauses) {
        const std::string_view name = name_of_head(other);
        if (name != name_of_head(clauses.front()) && other == defined_as(name) &&
            std::ranges::count(clauses, name, name_of_head) == 1) {
            return Term::compound(name, invention[0].args());
        }
    }
    clauses.push_back(defined_as(invention[0].name()));
    return invention[0];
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
            const Term invention = invention_for(run, rest, unused_name(clauses));
            if (!is_within(invention, settings)) continue;
            rest[first] = adopt(invention, clauses);
            clauses[number] = make_clause(head, rest);
            return true;
        }
    }
    return false;
}

void name_negated_conjunctions(std::vector<Term>& clauses, std::size_t number) {
    const Term head = head_of(clauses[number]);
    std::vector<Term> goals = body_of(clauses[number]);
    for (Term& goal : goals) {
        if (!is_negation(goal) || !goal[0].is(",", 2)) continue;
        const std::vector<Term> negated = conjuncts(std::exchange(goal, head)[0]);
        const Term invention = invention_for(negated, goals, unused_name(clauses));
        goal = Term::compound("\\+", {adopt(invention, clauses)});
    }
    clauses[number] = make_clause(head, goals);
}

/// The ways to declare the mode with variable 0 in the slot `link`. Its other outputs are all
/// inputs, or are all local variables, numbered from `first_local`.
std::vector<Term> linked_declarations(const Mode& mode, std::size_t link, std::size_t first_local) {
    std::vector<Term> declarations;
    for (const bool given : {false, true}) {
        const Term declaration = substitute(mode.goal, [&](std::size_t slot) {
            const auto [role, type] = mode.slots[slot];
            if (slot == link) return Term::variable(0);
            if (role == Mode::Role::output && !given) return Term::variable(first_local + slot);
            return Term::compound("+", {type});
        });
        if (std::ranges::count(declarations, declaration) == 0) declarations.push_back(declaration);
    }
    return declarations;
}

/// The declarations that may test variable 0, if it has this type.
std::vector<Term> tests_of(Term type, std::span<const Mode> modes, std::size_t first_local) {
    std::vector<Term> tests;
    for (const Mode& mode : modes) {
        for (std::size_t slot = 0; slot < mode.slots.size(); ++slot) {
            if (mode.slots[slot].type == type)
                std::ranges::copy(linked_declarations(mode, slot, first_local),
                                  back_inserter(tests));
        }
    }
    return tests;
}

/// Whether the mode is a plain call of facts.
bool is_of_facts(const Mode& mode, Prover& background) {
    return mode.length == 1 && mode.locals == 0 && mode.goal.arity() == mode.slots.size() &&
           std::ranges::all_of(mode.goal.args(), &Term::is_variable) &&
           background.facts(mode.goal.name(), mode.goal.arity());
}

bool have_same_slots(const Mode& one, const Mode& other) {
    return std::ranges::equal(one.slots, other.slots, [](const auto& left, const auto& right) {
        return left.role == right.role && left.type == right.type;
    });
}

}  // namespace

std::string invented_name(std::string_view target, std::size_t number) {
    return fmt::format("{}_inv{}", target, number);
}

Term renamed(Term term, Term like, std::string_view name) {
    if (term.is(like.name(), like.arity())) return Term::compound(name, term.args());
    if (!term.is(":-", 2) && !term.is(",", 2) && !is_negation(term)) return term;
    std::vector<Term> parts;
    for (const Term part : term.args()) parts.push_back(renamed(part, like, name));
    return Term::compound(term.name(), parts);
}

std::vector<Term> renumbered(std::vector<Term> clauses) {
    if (clauses.empty()) return clauses;
    const std::string_view target = head_of(clauses.front()).name();
    std::vector<Term> heads;
    for (const Term clause : clauses) {
        const Term head = head_of(clause);
        if (head.name().starts_with(fmt::format("{}_inv", target)) &&
            std::ranges::count(heads, head.name(), &Term::name) == 0) {
            heads.push_back(head);
        }
    }
    // By way of numbers that none of them has.
    for (const std::size_t first : {SIZE_MAX / 2, std::size_t{1}}) {
        for (std::size_t i = 0; i < heads.size(); ++i) {
            const std::string name = invented_name(target, first + i);
            for (Term& clause : clauses) clause = renamed(clause, heads[i], name);
            heads[i] = renamed(heads[i], heads[i], name);
        }
    }
    return clauses;
}

void add_quantified_modes(Target& target) {
    std::vector<Mode> plain = target.body;
    std::erase_if(plain, [&](const Mode& mode) {
        return mode.length > 1 || mode.locals > 0 || is_negation(mode.goal) ||
               !mode.slots_with(Mode::Role::constant).empty() ||
               indicator_of(mode.goal) == indicator_of(target.head.goal);
    });
    const auto negation = [](Term goal) { return Term::compound("\\+", {goal}); };
    std::vector<Term> declarations;
    for (const Mode& mode : plain) {
        declarations.push_back(negation(linked_declarations(mode, SIZE_MAX, 1).back()));
        for (const std::size_t slot : mode.slots_with(Mode::Role::output)) {
            for (const Term things : linked_declarations(mode, slot, 1)) {
                declarations.push_back(negation(things));
                for (const Term test :
                     tests_of(mode.slots[slot].type, plain, 1 + mode.slots.size())) {
                    declarations.push_back(negation(conjunction(std::array{things, test})));
                    declarations.push_back(
                        negation(conjunction(std::array{things, negation(test)})));
                }
            }
        }
    }
    std::vector<Mode> modes;
    std::set<Term> seen;
    for (const Term declaration : declarations) {
        const Term normal = make_clause(declaration, {});
        if (!seen.insert(normal).second) continue;
        Mode& mode = modes.emplace_back(parse_mode(Term::integer(1), normal));
        mode.length += mode.length > 1 ? invention_size : 0;
        mode.bits = static_cast<double>(mode.length);
    }
    std::ranges::stable_sort(modes, {}, [](const Mode& mode) { return mode.slots.size(); });
    modes.resize(std::min(modes.size(), max_quantified_modes));
    std::ranges::move(modes, back_inserter(target.body));
}

Settings unfolded_limits(Settings settings) {
    settings.joins = false;
    if (settings.variables) *settings.variables += 2;
    if (settings.body_length) *settings.body_length *= 2;
    return settings;
}

std::optional<std::vector<Term>> folded(std::span<const Term> clauses, const Settings& settings) {
    std::vector<Term> program(clauses.begin(), clauses.end());
    for (std::size_t number = 0; number < program.size(); ++number) {
        name_negated_conjunctions(program, number);
        while (!is_within(program[number], settings)) {
            if (!fold_once(program, number, settings)) return std::nullopt;
        }
    }
    return program;
}

Unions::Unions(Prover& background, std::span<const Target> targets)
    : background_(background), targets_(targets.begin(), targets.end()) {
    for (Target& target : targets_) {
        std::vector<Mode> modes = target.body;
        std::erase_if(modes, [&](const Mode& mode) { return !is_of_facts(mode, background); });
        for (const Mode& one : modes) {
            for (const Mode& other : modes) {
                if (one.goal.name() >= other.goal.name() || !have_same_slots(one, other)) continue;
                const Term goal = Term::compound(fmt::format("{}_{}_or_{}", target.head.goal.name(),
                                                             one.goal.name(), other.goal.name()),
                                                 one.goal.args());
                if (parts_.size() == max_unions && !parts_.contains(indicator_of(goal))) continue;
                parts_[indicator_of(goal)] = {one.goal, other.goal};
                target.body.emplace_back(one).goal = goal;
            }
        }
    }
}

std::vector<Term> Unions::defined_in(std::span<const Term> clauses) const {
    std::vector<Term> program(clauses.begin(), clauses.end());
    std::ranges::copy(called_in(clauses), back_inserter(program));
    return program;
}

std::vector<Term> Unions::called_in(std::span<const Term> clauses) const {
    std::vector<Term> program;
    for (const auto& [indicator, parts] : parts_) {
        const auto calls = [wanted = indicator](Term clause) {
            return std::ranges::count(body_of(clause), wanted, logic::indicator_of) > 0;
        };
        if (std::ranges::none_of(clauses, calls)) continue;
        for (const Term& part : parts)
            program.push_back(
                make_clause(Term::compound(indicator[0].name(), part.args()), {&part, 1}));
    }
    return program;
}

std::optional<std::vector<Term>> Unions::facts(std::string_view name, std::size_t arity) {
    const auto found = std::ranges::find_if(parts_, [&](const auto& entry) {
        return entry.first[0].name() == name && entry.first[1].index() == arity;
    });
    if (found == parts_.end()) return background_.facts(name, arity);
    std::vector<Term> all;
    for (const Term part : found->second) {
        const auto own = background_.facts(part.name(), arity);
        for (const Term fact : *own) all.push_back(Term::compound(name, fact.args()));
    }
    return all;
}

}  // namespace tacit::ilp
