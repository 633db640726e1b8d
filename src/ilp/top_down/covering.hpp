#pragma once

#include "ilp/top_down/set_cover.hpp"

namespace tacit::ilp {

/// The search for a definition that does not call itself. Each round covers the positives a clause
/// at a time, as if the examples were clean and as if they were noisy, with more work than the last
/// round had. Then it chooses the best theory from all the clauses that it has ever found.
class Covering {
public:
    /// The clauses are known to be worth choosing from.
    Covering(SearchState& state, std::span<const TestedClause> clauses);

    void round();
    /// Chooses again, with these clauses too.
    void consider(std::span<const TestedClause> clauses);
    /// Whether the best theory has a clause that is longer than the positives are many that only it
    /// entails.
    [[nodiscard]] bool has_weak_clause() const;
    /// Mentions to the incumbent the best theories that are left as chosen clauses are banned.
    void find_runners_up();

    /// Whether every clause of the languages has been tried or soundly pruned.
    [[nodiscard]] bool is_finished() const { return finished_; }
    /// The same, and the best theory is still the one by which they were pruned.
    [[nodiscard]] bool is_exhaustive() const {
        return finished_ && changes_ == state_.best.changes();
    }

private:
    /// True if each of its searches was exhaustive.
    bool cover(Quest::Aim aim, double strictness = 1);
    [[nodiscard]] bool tolerates_errors() const;
    bool take_census();
    void keep(TestedClause clause);
    [[nodiscard]] Choice choice_from(std::span<const TestedClause> pool, bool exact, double bound);
    /// True if the choice is optimal.
    bool choose(bool exact);
    bool widen();

    SearchState& state_;
    ClauseSearch search_;
    std::vector<TestedClause> pool_;
    /// Clauses for runners-up, which the pool would drop as no better than others.
    std::vector<TestedClause> rivals_;
    /// The exhaustive searches, which need not be made again.
    std::map<std::size_t, Haul> settled_;
    std::size_t work_;
    bool finished_ = false;
    /// How often the best theory had changed by the last round.
    std::size_t changes_ = 0;
};

}  // namespace tacit::ilp
