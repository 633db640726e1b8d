#pragma once

#include <span>
#include <string>

#include "bridge/problem.hpp"

namespace tacit::bridge {

/// The clause with its variables named `A`, `B` and so on, ending with its full stop.
[[nodiscard]] std::string induced_text(logic::Term clause);

/// The directives that the theory's clauses need before them.
[[nodiscard]] std::vector<logic::Term> directives_of(const ilp::Assessed& theory,
                                                     std::span<const logic::Term> targets);

/// A Prolog program, with each clause's coverage and the confusion matrices as comments.
[[nodiscard]] std::string theory_text(const Findings& findings);

/// As JSON and Prolog name them.
[[nodiscard]] std::string_view standing_name(ilp::Standing standing);
[[nodiscard]] std::string_view ending_name(ilp::Ending ending);

/// `Name/Arity`, as Prolog reads it.
[[nodiscard]] std::string indicator_text(logic::Term indicator);

[[nodiscard]] ilp::Confusion total(std::span<const ilp::Confusion> folds);

}  // namespace tacit::bridge
