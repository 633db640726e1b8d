#pragma once

#include <functional>
#include <span>
#include <vector>

#include "logic/term.hpp"

namespace tacit::logic {

/// `term` with each variable replaced by what `value_of` gives for its number.
[[nodiscard]] Term substitute(Term term, const std::function<Term(std::size_t)>& value_of);

/// The numbers of the variables in `term`, each once, from left to right.
[[nodiscard]] std::vector<std::size_t> variables_of(Term term);

/// The goals joined by commas; `true` if there are none.
[[nodiscard]] Term conjunction(std::span<const Term> goals);

/// The goals that commas join in `body`, at any nesting; none for `true`.
[[nodiscard]] std::vector<Term> conjuncts(Term body);

/// `head :- goals`, or the fact `head`, with its variables numbered in order of appearance.
[[nodiscard]] Term make_clause(Term head, std::span<const Term> goals);

/// `Name/Arity` of the goal's predicate.
[[nodiscard]] Term indicator_of(Term goal);

[[nodiscard]] Term head_of(Term clause);
[[nodiscard]] std::vector<Term> body_of(Term clause);

}  // namespace tacit::logic
