#pragma once

#include <set>

#include "ilp/core/database.hpp"
#include "ilp/induce/schedule.hpp"

/// Predicates that answer with an argument unbound, as `same_rank([X, _], [X, _])` does. The
/// searches know only ground values.
namespace tacit::ilp {

/// For each mode of such a predicate that the database has met, adds one in which its outputs are
/// inputs. Tells whether there were any.
bool add_bound_modes(Subproblem& subproblem, const Database& database);

/// A background in which such an answer stands for its instances among the values that the facts
/// and the examples give the argument's type.
class Grounding final : public Prover {
public:
    /// The database shows `background`.
    Grounding(Prover& background, Database& database, const Subproblem& subproblem,
              std::span<const Term> examples);

    [[nodiscard]] std::optional<std::vector<Term>> facts(std::string_view name,
                                                         std::size_t arity) override {
        return background_.facts(name, arity);
    }
    [[nodiscard]] Answers solve(Term goal, std::size_t limit) override;

private:
    void add_instances(Term answer, std::span<const Term> types, std::size_t limit,
                       std::vector<Term>& instances) const;

    Prover& background_;
    /// By `Name/Arity`, the type of each argument.
    std::map<Term, std::vector<Term>> types_;
    std::map<Term, std::set<Term>> values_;
};

}  // namespace tacit::ilp
