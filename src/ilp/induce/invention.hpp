#pragma once

#include "ilp/induce/induce.hpp"

/// Predicate invention. A conjunction needs no search of its own: unfolding it gives a longer
/// clause with more variables, so the search looks for those, and they are folded back.
namespace tacit::ilp {

[[nodiscard]] std::string invented_name(std::string_view target, std::size_t number);

/// The clause or goal, with `name` for the predicate of the goal `like`.
[[nodiscard]] Term renamed(Term term, Term like, std::string_view name);

/// The same definition, with its invented predicates numbered from one.
[[nodiscard]] std::vector<Term> renumbered(std::vector<Term> clauses);

/// Adds the negation of each mode, and modes that say of some things that none, or all, have a
/// property. The things are those that one mode gives, and the property is another mode: `\+
/// (piece(+state, P), \+ red(P))`.
void add_quantified_modes(Target& target);

/// The limits on clauses whose invented predicates are unfolded.
[[nodiscard]] Settings unfolded_limits(Settings settings);

/// The same definition, with runs of goals moved into invented predicates until every clause is
/// within the limits. So is each conjunction under a negation. Nothing if they cannot be met.
[[nodiscard]] std::optional<std::vector<Term>> folded(std::span<const Term> clauses,
                                                      const Settings& settings);

/// A background with a predicate invented for each two of facts that the modes call alike, which
/// holds when either does.
class Unions final : public Prover {
public:
    Unions(Prover& background, std::span<const Target> targets);

    [[nodiscard]] bool is_empty() const { return parts_.empty(); }
    /// The targets, with modes for the unions too.
    [[nodiscard]] std::span<const Target> targets() const { return targets_; }
    /// The clauses of the unions that these call.
    [[nodiscard]] std::vector<Term> called_in(std::span<const Term> clauses) const;
    /// The clauses, and after them those.
    [[nodiscard]] std::vector<Term> defined_in(std::span<const Term> clauses) const;

    [[nodiscard]] std::optional<std::vector<Term>> facts(std::string_view name,
                                                         std::size_t arity) override;
    [[nodiscard]] Answers solve(Term goal, std::size_t limit) override {
        return background_.solve(goal, limit);
    }

private:
    Prover& background_;
    std::vector<Target> targets_;
    std::map<Term, std::vector<Term>> parts_;
};

}  // namespace tacit::ilp
