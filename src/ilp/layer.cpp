#include "ilp/layer.hpp"

#include "ilp/atoms.hpp"
#include "ilp/enumerate.hpp"
#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

std::vector<CompiledClause> compiled(std::span<const Term> clauses, Database& database) {
    std::vector<CompiledClause> all;
    for (const Term clause : clauses) all.emplace_back(clause, database);
    return all;
}

std::vector<const CompiledClause*> addresses(std::span<const CompiledClause> clauses) {
    std::vector<const CompiledClause*> all;
    for (const CompiledClause& clause : clauses) all.push_back(&clause);
    return all;
}

}  // namespace

Layer::Layer(Prover& below, Database& database, Term indicator, std::span<const Term> clauses)
    : below_(below),
      database_(database),
      indicator_(indicator),
      clauses_(compiled(clauses, database)),
      model_(addresses(clauses_)) {}

bool Layer::defines(std::string_view name, std::size_t arity) const {
    return name == indicator_[0].name() && arity == indicator_[1].index();
}

std::optional<std::vector<Term>> Layer::facts(std::string_view name, std::size_t arity) {
    return defines(name, arity) ? std::nullopt : below_.facts(name, arity);
}

Answers Layer::solve(Term goal, std::size_t limit) {
    if (!defines(goal.name(), goal.arity())) return below_.solve(goal, limit);
    const Term call = make_clause(goal, {});
    std::vector<bool> bound(variables_of(call).size());
    Bindings bindings(bound.size());
    const Pattern pattern(call, bound);
    Answers answers;
    try {
        for (const Term atom : model_.answers(call)) {
            if (answers.instances.size() == limit || !pattern.match(atom, bindings)) continue;
            answers.outcome = Outcome::proved;
            answers.instances.push_back(atom);
        }
    } catch (const Unprovable& fault) {
        return {Outcome::error, {}, fault.what()};
    }
    return answers;
}

Bits Layer::covered(std::size_t clause, std::span<const Term> atoms) {
    const CompiledClause& first = clauses_[clause];
    if (!is_recursive(first.term())) return entailed(first.term(), atoms, database_);
    Bits rows(atoms.size());
    for (std::size_t row = 0; row < atoms.size(); ++row) {
        const Term atom = atoms[row];
        try {
            if (defines(atom.name(), atom.arity()) && model_.entails(atom, &first)) rows.set(row);
        } catch (const Unprovable&) {
            continue;
        }
    }
    return rows;
}

bool Layer::loops_on(std::span<const Term> atoms) {
    Tabling model(addresses(clauses_));
    try {
        // A loop makes a model slow to complete, so look for one early.
        for (std::size_t done = 0; done < atoms.size();) {
            (void)model.entails(atoms[done]);
            if (std::has_single_bit(++done) && model.has_looped()) return true;
        }
    } catch (const Unprovable&) {
        return true;
    }
    return model.has_looped();
}

}  // namespace tacit::ilp
