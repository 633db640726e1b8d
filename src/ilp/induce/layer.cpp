#include "ilp/induce/layer.hpp"

#include <algorithm>

#include "ilp/top_down/atoms.hpp"
#include "logic/clause.hpp"

namespace tacit::ilp {
namespace {

/// What the prover may spend on atoms that are not vital, in looking for a loop.
constexpr std::size_t further_proving_work = 200'000;

void add_callees(Term goal, std::span<const Term> clauses, std::set<Term>& callees) {
    if (is_negation(goal) || goal.is(",", 2) || goal.is("forall", 2)) {
        for (const Term part : goal.args()) add_callees(part, clauses, callees);
    } else if (callees.insert(indicator_of(goal)).second) {
        for (const Term clause : clauses) {
            if (clause.is(":-", 2) && indicator_of(clause[0]) == indicator_of(goal))
                add_callees(clause[1], clauses, callees);
        }
    }
}

/// The clauses on which a negation depends, as a layer, if there are any.
std::unique_ptr<Layer> lower_layer(Prover& below, Database& database,
                                   std::span<const Term> clauses) {
    std::set<Term> negated;
    for (const Term clause : clauses) {
        for (const Term goal : body_of(clause)) {
            if (is_negation(goal) || goal.is("forall", 2)) add_callees(goal, clauses, negated);
        }
    }
    std::vector<Term> lower;
    std::ranges::copy_if(clauses, back_inserter(lower), [&](Term clause) {
        return negated.contains(indicator_of(head_of(clause)));
    });
    if (lower.empty()) return nullptr;
    if (lower.size() == clauses.size()) throw std::logic_error("a theory is not stratified");
    return std::make_unique<Layer>(below, database, std::vector<Term>{}, lower);
}

}  // namespace

std::set<Term> callees_of(Term predicate, std::span<const Term> clauses) {
    std::set<Term> callees;
    for (const Term clause : clauses) {
        if (clause.is(":-", 2) && indicator_of(clause[0]) == predicate)
            add_callees(clause[1], clauses, callees);
    }
    return callees;
}

Layer::Layer(Prover& below, Database& database, std::vector<Term> targets,
             std::span<const Term> clauses)
    : lower_(lower_layer(below, database, clauses)),
      below_(lower_ ? *lower_ : below),
      relations_(lower_ ? lower_database_.emplace(*lower_) : database),
      defined_(std::move(targets)) {
    std::erase_if(defined_,
                  [&](Term target) { return is_lower(target[0].name(), target[1].index()); });
    std::vector<Term> own;
    for (const Term clause : clauses) {
        const Term head = head_of(clause);
        if (is_lower(head.name(), head.arity())) continue;
        if (!defines(head.name(), head.arity())) defined_.push_back(indicator_of(head));
        own.push_back(clause);
    }
    for (const Term clause : own) clauses_.emplace_back(clause, relations_, defined_);
    recover();
}

bool Layer::is_lower(std::string_view name, std::size_t arity) const {
    return lower_ && (lower_->defines(name, arity) || lower_->is_lower(name, arity));
}

bool Layer::defines(std::string_view name, std::size_t arity) const {
    return std::ranges::any_of(defined_, [&](Term indicator) {
        return name == indicator[0].name() && arity == indicator[1].index();
    });
}

bool Layer::recover() {
    if (model_.alive() != 0) return false;
    model_.load(none_, 1, clauses_);
    return true;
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
    for (const Term atom : model_.answers(call)) {
        if (answers.instances.size() == limit || !pattern.match(atom, bindings)) continue;
        answers.outcome = Outcome::proved;
        answers.instances.push_back(atom);
    }
    if (recover()) return {Outcome::error, {}, "its learned clauses fault, or have no end"};
    return answers;
}

Bits Layer::covered(Term clause, std::span<const Term> atoms) {
    if (is_lower(head_of(clause).name(), head_of(clause).arity()))
        return lower_->covered(clause, atoms);
    const CompiledClause& first = *std::ranges::find(clauses_, clause, &CompiledClause::term);
    if (first.is_closed()) return entailed(clause, atoms, relations_.database());
    Bits rows(atoms.size());
    for (std::size_t row = 0; row < atoms.size(); ++row) {
        if (model_.entails(atoms[row], &first) != 0) rows.set(row);
        recover();
    }
    return rows;
}

Layer::Looping Layer::loops_on(std::span<const Term> atoms, std::size_t vital) {
    if (!atoms.empty() && is_lower(atoms[0].name(), atoms[0].arity()))
        return lower_->loops_on(atoms, vital);
    Tabling model;
    model.load(none_, 1, clauses_);
    // A loop makes a model slow to complete, so look for one early.
    std::size_t last_work = SIZE_MAX;
    for (std::size_t done = 0; done < atoms.size() && relations_.database().work() < last_work;) {
        if (done == vital) last_work = relations_.database().work() + further_proving_work;
        (void)model.entails(atoms[done]);
        if (model.is_endless()) return Looping::always;
        if (std::has_single_bit(++done) && model.has_looped()) return Looping::untabled;
        if (model.alive() == 0) model.load(none_, 1, clauses_);
    }
    return model.has_looped() ? Looping::untabled : Looping::never;
}

}  // namespace tacit::ilp
