#pragma once

#include "ilp/induce/anytime.hpp"
#include "ilp/induce/schedule.hpp"

namespace tacit::ilp {

/// Takes a quick first answer from bottom clauses, and then improves on it for as long as that is
/// called for: for so many look-ups as `work`, if that is given. The session's database shows
/// `background`.
[[nodiscard]] Solution solve_subproblem(Subproblem subproblem, std::span<const Term> positives,
                                        std::span<const Term> negatives, Prover& background,
                                        const Session& session, std::optional<std::size_t> work);

/// Why the subproblem may have got no clause, or only ones that say nothing. It lifts each limit in
/// turn, and names the first without which a short search does better.
[[nodiscard]] std::string blame(const Subproblem& subproblem, std::span<const Term> positives,
                                std::span<const Term> negatives, Prover& background,
                                const Session& session, const Solution& solution);

/// Whether there is no clause, or one that entails every instance of the predicate.
[[nodiscard]] bool is_vacuous(std::span<const Term> clauses);

}  // namespace tacit::ilp
