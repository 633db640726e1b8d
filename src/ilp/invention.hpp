#pragma once

#include "ilp/database.hpp"
#include "ilp/induce.hpp"

/// Predicate invention, by rewriting. Unfolding the invented predicates of a program gives longer
/// clauses with more variables, so the search looks for those, and they are folded back.
namespace tacit::ilp {

/// The limits on clauses whose invented predicates are unfolded.
[[nodiscard]] Settings unfolded_limits(Settings settings);

/// The same definition, with runs of goals moved into invented predicates until every clause is
/// within the limits. Nothing if they cannot be met.
[[nodiscard]] std::optional<std::vector<Term>> folded(std::span<const Term> clauses,
                                                      const Settings& settings);

/// The same definition, with clauses that differ in one goal made one by inventing the union of the
/// two predicates, for as long as that shortens it.
[[nodiscard]] std::vector<Term> factored(std::vector<Term> clauses, Database& database);

}  // namespace tacit::ilp
