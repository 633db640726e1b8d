#pragma once

#include "ilp/top_down/clause_search.hpp"

namespace tacit::ilp {

struct CoverTerms {
    const Weights& positives;
    const Weights& negatives;
    /// Whether every positive must be entailed and no negative. If not, each error costs its
    /// weight.
    bool exact = false;
    /// What a choice must cost less than.
    double bound = 0;
    std::size_t most_clauses = std::numeric_limits<std::size_t>::max();
    /// The look-ups to spend.
    std::size_t work = std::numeric_limits<std::size_t>::max();
};

struct Choice {
    /// The cheapest found, if any is under the bound.
    std::optional<Hypothesis> hypothesis;
    /// Whether none is cheaper.
    bool optimal = true;
    std::size_t work = 0;
};

/// Chooses the clauses whose prices and errors cost least, by branch and bound.
[[nodiscard]] Choice choose_cover(std::span<const TestedClause> pool, const CoverTerms& terms);

}  // namespace tacit::ilp
