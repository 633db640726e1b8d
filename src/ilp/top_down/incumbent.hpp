#pragma once

#include "ilp/top_down/definition.hpp"
#include "ilp/top_down/objective.hpp"

namespace tacit::ilp {

/// The best definition so far. It keeps the cheapest that is exact, and the one that costs least
/// with its errors. The exact one wins unless it is so much longer that it must be learning noise
/// by heart, or the problem has prices of its own.
class Incumbent {
public:
    Incumbent(Objective& objective, const Session& session);

    enum class Origin {
        search,
        tuning,          ///< It wins a tie.
        bottom_clauses,  ///< It wins, whatever it costs, if only it entails most of the positives.
    };
    /// Keeps the hypothesis if it is better, and the problem allows it.
    void offer(const Hypothesis& hypothesis, Origin origin = Origin::search);
    /// Notes a hypothesis only as a runner-up.
    void mention(const Hypothesis& hypothesis);

    [[nodiscard]] const Hypothesis& best() const { return is_exact() ? *exact_ : tolerant_; }
    [[nodiscard]] bool is_exact() const { return exact_ && exact_price_ < worth_; }
    /// How often `best` has changed, and when it last did.
    [[nodiscard]] std::size_t changes() const { return changes_; }
    [[nodiscard]] std::chrono::steady_clock::time_point changed_at() const { return changed_at_; }
    /// So many of the others that have been best or were mentioned, the exact ones first if the
    /// best is one, and then the cheapest.
    [[nodiscard]] std::vector<Hypothesis> runners_up(std::size_t count);

    /// What a hypothesis with errors must cost less than, and an exact one.
    [[nodiscard]] double bound() const { return bound_; }
    [[nodiscard]] double exact_bound() const;
    /// The greatest size at which an exact hypothesis could be better.
    [[nodiscard]] std::size_t longest_exact() const;

    /// Whether the problem's limits and constraints allow these clauses together.
    [[nodiscard]] bool allows(std::span<const Term> clauses) { return check(clauses, true); }
    /// The same, but it takes the slow constraints to allow them until they have refused others
    /// that are not recursive.
    [[nodiscard]] bool may_allow(std::span<const Term> clauses) { return check(clauses, wary_); }
    /// The time that asking them has taken, in look-ups.
    [[nodiscard]] std::size_t work() const { return work_; }
    /// Whether `may_allow` has come to ask them.
    [[nodiscard]] bool is_wary() const { return wary_; }
    /// Whether they have ever not.
    [[nodiscard]] bool has_refused() const { return refused_; }

private:
    [[nodiscard]] bool check(std::span<const Term> clauses, bool fully);
    [[nodiscard]] bool is_forbidden(std::vector<std::vector<Term>> programs);
    [[nodiscard]] bool is_timid(const Hypothesis& hypothesis) const;
    void tolerate(const Hypothesis& hypothesis);

    Objective& objective_;
    const Session& session_;
    Hypothesis tolerant_;
    double bound_ = 0;
    /// What an exact hypothesis must cost less than, to be preferred to that one.
    double worth_ = 0;
    std::optional<Hypothesis> exact_;
    double exact_price_ = 0;
    std::vector<Hypothesis> met_;
    std::size_t changes_ = 0;
    std::chrono::steady_clock::time_point changed_at_ = std::chrono::steady_clock::now();
    std::unordered_map<Term, bool> rejected_;
    std::unordered_map<Term, bool> forbidden_;
    std::size_t work_ = 0;
    bool refused_ = false;
    bool wary_ = false;
};

}  // namespace tacit::ilp
