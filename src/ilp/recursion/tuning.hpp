#pragma once

#include "ilp/recursion/program_tester.hpp"

namespace tacit::ilp {

/// Whether the clauses compare a number with a threshold.
[[nodiscard]] bool has_thresholds(std::span<const Term> clauses, const SearchState& state);

/// Moves each threshold of the program in turn to where it costs least, trying many places side by
/// side, and offers the result to the incumbent. Of places that cost the same, it takes the one
/// that passes most numbers.
void tune(std::vector<Term> clauses, ProgramTester& tester, SearchState& state);

}  // namespace tacit::ilp
