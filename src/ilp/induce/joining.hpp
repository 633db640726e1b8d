#pragma once

#include <set>

#include "ilp/top_down/covering.hpp"

namespace tacit::ilp {

/// The search for clauses that are too large for any beam. It gathers *parts*, which share only the
/// head's variables, so that a clause entails just the examples that all of its parts do. Then it
/// puts them together without a further proof.
///
/// A part is a short body, or an invented predicate that is recursive, or the negation of either.
/// Each is sought for the examples that the parts before it leave to be told apart.
class Joining {
public:
    /// It gives its clauses to the covering to choose from.
    Joining(SearchState& state, std::span<const Target> targets, Covering& covering);

    /// Gathers parts for one set of examples.
    void advance();
    /// Whether more work would give no further part.
    [[nodiscard]] bool is_finished() const { return finished_; }

private:
    void gather();
    void gather_from_bottom_clauses();
    void gather_recursive(bool negated);
    /// The part that calls a predicate invented for the clauses, or negates it.
    void add_invented(std::span<const Term> clauses, bool negated, Bits hits, Bits leaks);
    void add(TestedClause part);
    /// Narrows the clause in the making by the part that best tells its examples apart, if any
    /// does.
    bool narrow();
    void combine();
    /// The clauses of the best theory that the parts make.
    [[nodiscard]] std::vector<TestedClause> theory(bool exact);
    [[nodiscard]] std::optional<TestedClause> joined(std::span<const std::uint32_t> numbers) const;
    void start_round();

    SearchState& state_;
    std::span<const Target> targets_;
    Covering& covering_;
    ClauseSearch search_;
    /// With every argument an input, and the signs of the examples exchanged.
    std::vector<Target> opposite_targets_;
    std::optional<SearchState> opposite_;
    std::optional<ClauseSearch> opposite_search_;

    std::vector<TestedClause> parts_;
    /// Whether there are parts that have not been combined.
    bool has_news_ = false;
    std::size_t inventions_ = 0;
    /// The sets of examples that need not be searched again.
    std::set<std::size_t> settled_;

    /// The positives that the round's clauses have yet to explain, and what the next one entails.
    Bits open_;
    Bits hits_;
    Bits leaks_;
    std::size_t work_;
    std::size_t rounds_ = 0;
    std::size_t steps_ = 0;
    bool exhaustive_ = true;
    bool finished_ = false;
};

}  // namespace tacit::ilp
