#pragma once

#include "policy/caution.hpp"
#include "policy/evidence.hpp"
#include "policy/learn.hpp"

namespace tacit::policy {

/// What is fixed while a policy is learned.
struct Problem {
    std::span<const Decision> decisions;
    std::span<const Case> cases;
    Knowledge& knowledge;
    Language& language;
    const LearnOptions& options;
    bool has_rules;
};

/// One attempt at a policy, from a table whose first rows are the cases. Its other rows are
/// requests that nobody decided: all of them if they are few, else a sample.
class Trial {
public:
    /// `counterexamples` are undecided requests that an earlier trial got wrong.
    Trial(const Problem& problem, std::span<const Point> counterexamples);

    [[nodiscard]] const Problem& problem() const { return problem_; }
    [[nodiscard]] RequestTable& table() { return table_; }
    [[nodiscard]] ilp::Conditions& conditions() { return table_.conditions(); }
    [[nodiscard]] const ilp::Labels& labels() const { return labels_; }
    [[nodiscard]] const Caution& caution() const { return caution_; }
    /// The rows that existing rules may grant, which no new deny rule may take away.
    [[nodiscard]] const ilp::Bits& untouchable() const { return untouchable_; }
    /// Whether some requests have no row.
    [[nodiscard]] bool is_sampled() const;

    /// The theory of least description length that the search finds.
    [[nodiscard]] ilp::Theory search();

    [[nodiscard]] ilp::Score score() const;

private:
    const Problem& problem_;
    RequestTable table_;
    ilp::Labels labels_;
    ilp::Bits untouchable_;
    Caution caution_;
};

/// Those of the table's `rows` that an existing rule grants, or might.
[[nodiscard]] ilp::Bits granted_already(const RequestTable& table, const ilp::Bits& rows,
                                        Knowledge& knowledge);

}  // namespace tacit::policy
