#pragma once

#include <bitset>
#include <map>

#include "places/posterior.hpp"

namespace tacit::places {

/// What a circle's answers say of the fixes at which its members might ask.
class Beliefs {
public:
    static constexpr std::size_t most_fixes = 768;
    using Fixes = std::bitset<most_fixes>;
    /// Some of the policies that were drawn.
    using Votes = std::bitset<policies_drawn>;

    /// Of more than `most_answers`, an even sample counts.
    Beliefs(const Routines& routines, std::span<const Fix> fixes, std::span<const Answer> answers,
            std::uint64_t seed);

    /// For each fix, the policies that allow the circle there.
    [[nodiscard]] std::span<const Votes> votes() const { return votes_; }
    /// For each fix, the chance that the owner would say yes.
    [[nodiscard]] std::span<const double> chances() const { return chances_; }

    /// The few habits that lose least, if a fix is worth allowing when its chance is above
    /// `threshold`. Each agrees with some answer, unless they are `guessed`.
    [[nodiscard]] Habits best(double threshold, bool guessed = false) const;

    /// The fixes at which the habits allow the whole circle.
    [[nodiscard]] Fixes allowed_by(const Habits& habits) const;

private:
    [[nodiscard]] double worth(const Habits& habits, double threshold) const;
    [[nodiscard]] Habit on_days_seen(Habit habit) const;

    std::span<const Fix> fixes_;
    std::vector<Answer> answers_;
    std::vector<Habits> policies_;
    /// For each rule and hole that was drawn.
    mutable std::map<Rule, Fixes> covered_;
    std::vector<Votes> votes_;
    std::vector<double> chances_;
};

}  // namespace tacit::places
