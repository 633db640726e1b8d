#pragma once

#include <set>

#include "ilp/top_down/definition.hpp"

namespace tacit::ilp {

/// The clauses of one predicate, with any that were invented for it, and what the search made them
/// cost with their errors.
struct Costed {
    std::vector<Term> clauses;
    double cost = 0;
};

/// A definition, and how it was found.
struct Solution {
    std::vector<Term> clauses;
    double cost = 0;
    bool is_exact = false;
    /// Whether every definition that the bias allows was tried or soundly pruned, but for the
    /// `omissions`.
    bool exhaustive = false;
    std::set<std::string> omissions;
    Ending ending = Ending::exhausted;
    std::chrono::steady_clock::time_point found_at = std::chrono::steady_clock::now();
    std::vector<Costed> runners_up;
};

/// What the fault keeps from being searched, in words.
[[nodiscard]] std::string omission_for(const Fault& fault);

/// What bottom clauses give.
struct FirstAnswer {
    std::vector<Term> clauses;
    /// If those were found in haste, it finds them with full care.
    std::function<std::vector<Term>()> careful;
};

/// Searches for a better definition than the `first`, of the predicate whose heads are
/// `targets`, in a way that in the limit finds the best. It stops when nothing is left to try, when
/// an exact one has stood for a while, or after so many look-ups as `work`.
///
/// Most of the clauses that it tries are nonsense, so the faults that it leaves in the session's
/// database deserve no warning.
[[nodiscard]] Solution improve(std::span<const Target> targets, std::span<const Term> positives,
                               std::span<const Term> negatives, const FirstAnswer& first,
                               const Session& session, std::size_t work);

}  // namespace tacit::ilp
