#pragma once

#include "policy/search/fit.hpp"

namespace tacit::policy {

/// How policies learned in the same way did on decisions that they had not seen.
struct Estimate {
    /// Of those settled without asking.
    std::size_t allows = 0;
    std::size_t denials = 0;
    /// Of the allows.
    std::size_t refused = 0;
    /// Of the denials.
    std::size_t leaked = 0;
    std::size_t asked = 0;

    [[nodiscard]] std::size_t decisions() const { return allows + denials + asked; }
    Estimate& operator+=(const Estimate& other);
};

/// What policies made of held-out decisions.
struct Outcomes {
    Estimate estimate;
    /// The cost of each case's errors, in wrong denies.
    std::vector<double> costs;
};

/// Whether the other's errors cost less by over two standard errors of the paired difference.
[[nodiscard]] bool is_plainly_worse(const Outcomes& one, const Outcomes& other);

/// Whether so many errors more, and none fewer, are plainly worse.
[[nodiscard]] bool can_be_plainly_worse(std::size_t errors);

inline constexpr std::size_t fold_count = 5;

/// For each decision, its fold. Decisions that are close in time are much alike, so those with
/// times are held out in runs, the latest first. Others are dealt like cards, whatever their order.
[[nodiscard]] std::vector<std::size_t> folds_of(const Problem& problem);

/// A problem with one fold of its decisions held out.
class Fold {
public:
    /// If it `shares_sample`, its cases stay in their rows, even those that are left with no
    /// decision.
    Fold(const Problem& whole, std::span<const std::size_t> folds, std::size_t fold,
         bool shares_sample);
    Fold(const Fold&) = delete;
    Fold& operator=(const Fold&) = delete;

    [[nodiscard]] const Problem& problem() const { return problem_; }
    /// Adds how a policy for that problem does on the held-out decisions.
    void judge(const Fit& fit, Outcomes& outcomes) const;

private:
    std::vector<Case> held_out_;
    std::vector<Case> kept_;
    std::vector<Case> compact_;
    bool shares_sample_;
    LearnOptions options_;
    Cuboids cuboids_;
    Problem problem_;
};

}  // namespace tacit::policy
