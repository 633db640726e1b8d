#pragma once

#include "ilp/core/bits.hpp"
#include "ilp/top_down/search_state.hpp"

namespace tacit::ilp {

/// A clause that does not call itself, and the positives and negatives that it entails.
struct TestedClause {
    Term clause;
    /// With its helpers.
    double price = 0;
    Bits hits;
    Bits leaks;
    /// The clauses of the invented predicates that it calls.
    std::vector<Term> helpers;

    /// The clause, and then those.
    [[nodiscard]] std::vector<Term> program() const {
        std::vector<Term> clauses{clause};
        clauses.insert(clauses.end(), helpers.begin(), helpers.end());
        return clauses;
    }
};

/// Runs a clause that calls nothing learned on every example.
[[nodiscard]] TestedClause tested_alone(Term clause, SearchState& state);

/// What a search for clauses is after.
struct Quest {
    enum class Aim {
        /// The clause that most exceeds its size in positives, and entails no negative.
        consistent,
        /// The clause that most exceeds its size and its negatives in positives.
        compressive,
        /// Every clause that could be in a smallest exact theory.
        census,
        /// The most promising of each length, which may leave the head's variables unbound, as
        /// parts for a longer clause.
        parts,
        /// The same, but only those that could stand in a theory.
        rivals,
    };

    Aim aim;
    /// The examples that count.
    Bits positives;
    Bits negatives;
    /// The look-ups to spend on the clauses of each length.
    std::size_t work;
    std::size_t longest;
    /// For a census, the consistent clauses that are known.
    std::span<const TestedClause> known;
    /// How many positives a negative is worth, and a literal.
    double leak = 1;
    double literal = 1;
    /// If there are any, it specialises these clauses, and not the bare heads.
    std::span<const Term> starts;
};

struct Haul {
    /// Each is better than those before it, if the quest is for one clause.
    std::vector<TestedClause> clauses;
    /// Whether only sound pruning kept clauses from being tried.
    bool exhaustive = true;
};

/// A beam search from the head down, a goal at a time. It drops a clause that entails too few
/// positives for any specialisation to matter, one that entails no negative, and one whose proofs
/// are those of a clause already met. So with enough work it is exhaustive.
class ClauseSearch {
public:
    explicit ClauseSearch(SearchState& state);

    [[nodiscard]] Haul run(const Quest& quest);

private:
    /// The examples that are instances of a head, with the values of its variables.
    struct Instances {
        std::vector<std::uint32_t> ids;
        std::vector<Term> cells;
    };
    struct Root {
        Language* language;
        const Head* head;
        Instances positives;
        Instances negatives;
    };
    class Beam;

    SearchState& state_;
    std::vector<Root> roots_;
};

}  // namespace tacit::ilp
